"""For a fact that failed, the value, quote and address with which it would pass."""

from collections.abc import Iterator
from dataclasses import replace

from trustladder import pipeline
from trustladder.corroborate.figure_lookup import Reader
from trustladder.corroborate.wanted import WantedTerms, wordings
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact, GradedFact
from trustladder.rules.review.queue import is_doubted
from trustladder.rules.snapshot import Access
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status
from trustladder.run import Run


def suggested_fix(graded: GradedFact, run: Run) -> GroundedFact | None:
    """The fact as it would pass. None if it passed, or the source has nothing that surely is its figure."""
    fact, verdict = graded.fact, graded.verdict
    if better := verdict.suggestion:
        return replace(fact, value=better.value, quote=better.quote, source_url=better.source_url)
    if not is_doubted(verdict) or verdict.status is Status.SOURCE_UNREADABLE:
        return None
    return next((each for each in _candidates(graded, run) if each != fact and _passes(each, run)), None)


def _candidates(graded: GradedFact, run: Run) -> Iterator[GroundedFact]:
    """Possible fixes, the smallest first. The value changes only where the labels pick the figure."""
    fact, verdict = graded.fact, graded.verdict
    if verdict.found_at:
        yield replace(fact, source_url=verdict.found_at)
    page = run.snapshots.get(source_key(verdict.found_at or fact.source_url))
    if page is None or page.access is not Access.READ:
        return
    if verdict.nearest and not verdict.found_at:
        yield replace(fact, quote=verdict.nearest.passage.of(page.text))
    if fact.field:
        terms = WantedTerms.of(fact, verdict.figures, run.policy)
        wanted = wordings([CheckedFact(fact, verdict)], terms, run.policy)
        for found in Reader(page, run.policy, run.as_of).facts(wanted, terms):
            yield replace(fact, value=found.value, quote=found.quote, source_url=found.source_url)


def _passes(fact: GroundedFact, run: Run) -> bool:
    """Whether the fact passes without doubt, and without resting on OCR."""
    key = source_key(fact.source_url)
    [checked] = pipeline.check([fact], {key: run.snapshots[key]}, run.policy)
    return not is_doubted(checked.verdict) and Flag.OCR not in checked.verdict.flags
