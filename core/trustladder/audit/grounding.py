"""A cited report in, graded run out."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from trustladder import pipeline
from trustladder.audit.claims import Claim, cells, pieces, whole
from trustladder.audit.passages import quotes_for
from trustladder.audit.strength import flag_weak_support
from trustladder.inputs.cited.lines import Kind
from trustladder.inputs.cited.report import CitedReport
from trustladder.inputs.facts import to_facts
from trustladder.judge.interface import Judge
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status
from trustladder.run import Run


def audit_report(
    report: CitedReport,
    sources: Mapping[str, Snapshot],
    policy: Policy,
    offline: bool = False,
    as_of: date | None = None,
    *,
    judge: Judge | None = None,
    allow_private: bool = False,
    progress: pipeline.Progress | None = None,
) -> Run:
    """The facts of sentence 7 have the id "7", or "7.1", "7.2"… Nothing is stored."""
    urls = [url for _, sentence in report.audited() for url in sentence.urls]
    snapshots = {**sources, **pipeline.gather(urls, sources, offline, allow_private, progress)}
    ways = [
        ([], cells(sentence, policy))
        if block.kind is Kind.ROW
        else ([whole(sentence, policy)], pieces(sentence, policy))
        for block, sentence in report.audited()
    ]
    claims = [claim for entire, parts in ways for claim in entire + parts]
    best = _best_quotes(claims, snapshots, policy, progress and partial(progress, "passages"))
    facts = []
    for way in ways:
        entire, parts = ([best[claim.fact.id] for claim in each] for each in way)
        in_parts = not entire or (not _passes(entire[0]) and any(map(_passes, parts)))
        facts += [each.fact for each in (parts if in_parts else entire)]
    checked = pipeline.check(
        to_facts(facts), snapshots, policy, judge=judge, further=flag_weak_support, progress=progress
    )
    return pipeline.grade_run(checked, snapshots, policy, as_of or date.today())


def _best_quotes(
    claims: list[Claim],
    snapshots: Mapping[str, Snapshot],
    policy: Policy,
    progress: Callable[[int, int], None] | None,
) -> dict[str, CheckedFact]:
    """By fact id, the source and quote that fare best. Sources are taken in turn, so each is indexed once."""
    asked = sorted(
        ((url, claim.fact) for claim in claims for url in claim.urls), key=lambda each: source_key(each[0])
    )
    tried: list[GroundedFact] = []
    for done, (url, fact) in enumerate(asked, 1):
        snapshot = snapshots[source_key(url)]
        quotes = quotes_for(fact.claim or "", url, snapshot.text) if snapshot.access is Access.READ else []
        # With no passage, the report's own words stand as the quote, so that the fault named is the source's.
        tried += [replace(fact, source_url=url, quote=quote) for quote in quotes or [fact.claim or ""]]
        if progress:
            progress(done, len(asked))
    tried += [
        replace(each.fact, quote=(each.fact.claim or "") * each.is_cited) for each in claims if not each.urls
    ]
    checked = pipeline.check(tried, snapshots, policy)
    choices = defaultdict(list)
    for plain, held in zip(checked, flag_weak_support(checked, snapshots), strict=True):
        choices[held.fact.id].append(((not _passes(held), not _passes(plain), *_distance(held)), held))
    return {id: min(each, key=lambda pair: pair[0])[1] for id, each in choices.items()}


def _passes(checked: CheckedFact) -> bool:
    return checked.verdict.status is Status.OK and set(checked.verdict.flags) <= {Flag.STITCHED}


def _distance(checked: CheckedFact) -> tuple[int, float]:
    """How early it failed, then how little of the claim its passages have, each."""
    shared = set((checked.fact.claim or "").lower().split()) & set(checked.fact.quote.lower().split())
    closeness = 0 if _passes(checked) else len(shared) / max(1, len(checked.verdict.passages))
    return -list(Status).index(checked.verdict.status), -closeness
