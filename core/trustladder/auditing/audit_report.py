"""A cited report in, graded run out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from urllib.parse import unquote

from trustladder import pipeline
from trustladder.auditing.claims import Claim, cells, figures, pieces, whole
from trustladder.auditing.figure_lookup import amount_claimed, other_figure, question_of, quotes_by_labels
from trustladder.auditing.support import contradiction_in, flag_weak_support, is_sound
from trustladder.inputs.cited.lines import LineKind
from trustladder.inputs.cited.report import CitedReport
from trustladder.inputs.facts import to_facts
from trustladder.judge.interface import Judge
from trustladder.monitor.claims import score_claim
from trustladder.monitor.coverage import indexed
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.text.layout import Layout
from trustladder.text.matching import find_quote
from trustladder.text.span import Span

_UNREAD = (Status.URL_KHONG_TON_TAI, Status.SOURCE_UNREADABLE, Status.NO_QUOTE)
_MOST_JOINED = 3
_LONGEST_FRAGMENT = 700  # characters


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
    found = _search(
        report, policy, partial(_best_quotes, snapshots=snapshots, policy=policy, progress=progress)
    )
    facts = [each.fact for each in found]
    checked = pipeline.check(
        to_facts(facts), snapshots, policy, judge=judge, further=flag_weak_support, progress=progress
    )
    return pipeline.grade_run(checked, snapshots, policy, as_of or date.today())


def _search(
    report: CitedReport, policy: Policy, best: Callable[[list[Claim]], dict[Claim, CheckedFact]]
) -> list[CheckedFact]:
    """A sentence that does not pass as it stands is tried in its cited parts, and then figure by figure."""
    ways = [
        (cells(each, policy), [])
        if block.kind is LineKind.ROW
        else ([whole(each, policy)], pieces(each, policy))
        for block, each in report.audited()
    ]
    found = best([claim for entire, _ in ways for claim in entire])
    ways = [(entire, [] if is_sound(found[entire[0]].verdict) else parts) for entire, parts in ways]
    found |= best([claim for _, parts in ways for claim in parts])
    claims = [
        claim
        for entire, parts in ways
        for claim in (
            parts if any(is_sound(found[each].verdict) or figures(each) for each in parts) else entire
        )
    ]
    stated = {claim: figures(claim) if _is_open(found[claim]) else [] for claim in claims}
    found |= best([each for claim in claims for each in stated[claim]])
    return [
        each for claim in claims for each in _telling(found[claim], [found[one] for one in stated[claim]])
    ]


def _is_open(sentence: CheckedFact) -> bool:
    """Whether its source was read, and has neither borne it out nor contradicted it."""
    verdict = sentence.verdict
    return verdict.status not in _UNREAD and not (is_sound(verdict) or contradiction_in(verdict))


def _telling(sentence: CheckedFact, stated: list[CheckedFact]) -> list[CheckedFact]:
    """A sentence stays one item to review, unless its figures tell more than it does."""
    verdicts = [each.verdict for each in stated]
    is_settled = any(map(contradiction_in, verdicts)) or (bool(verdicts) and all(map(is_sound, verdicts)))
    are_located = any(each.value_at for each in verdicts) and not sentence.verdict.value_at
    return stated if is_settled or are_located else [sentence]


def _best_quotes(
    claims: list[Claim],
    snapshots: Mapping[str, Snapshot],
    policy: Policy,
    progress: pipeline.Progress | None = None,
) -> dict[Claim, CheckedFact]:
    """The source and quote that fare best. Sources are taken in turn, so each is indexed once."""
    citing = defaultdict(list)
    for claim in claims:
        for key, url in {source_key(url): url for url in claim.urls or ("",)}.items():
            citing[key].append((claim, replace(claim.fact, source_url=url)))
    best: dict[Claim, tuple[tuple[float, ...], CheckedFact]] = {}
    for done, (key, asked) in enumerate(citing.items(), 1):
        cited = {key: snapshots[key]} if key in snapshots else {}
        quotes = [(claim, fact, _quotes(fact, claim, cited.get(key), policy)) for claim, fact in asked]
        # Binding a figure is slow, so a claim's next quote is tried only while none has passed.
        while tried := [
            (claim, replace(fact, quote=quote))
            for claim, fact, rest in quotes
            if claim not in best or not is_sound(best[claim][1].verdict)
            for quote in islice(rest, 1)
        ]:
            checked = pipeline.check([fact for _, fact in tried], cited, policy)
            for (claim, _), plain, held in zip(
                tried, checked, flag_weak_support(checked, cited), strict=True
            ):
                choice = _shortfall(plain, held), held
                best[claim] = min(best.get(claim, choice), choice, key=lambda pair: pair[0])
        if progress:
            progress("passages", done, len(citing))
    return {claim: checked for claim, (_, checked) in best.items()}


def _quotes(fact: GroundedFact, claim: Claim, snapshot: Snapshot | None, policy: Policy) -> Iterator[str]:
    """With no passage, the report's own words stand as the quote, so that the fault named is the source's."""
    text, quotes = fact.claim or "", []
    if snapshot and snapshot.access is Access.READ:
        amount = amount_claimed(fact) if fact.value != text else None
        labelled = quotes_by_labels(question_of(fact, amount, snapshot, policy)) if amount else []
        # A table gives a figure's period and scale apart from it, so only labels can ask for one.
        quotes = labelled + quotes_for(
            text,
            claim.sentence.pointing(fact.source_url),
            snapshot.text,
            in_tables=not (labelled or figures(claim)),
        )
    yield from dict.fromkeys(quotes) or [text * claim.is_cited]
    if quotes and snapshot and fact.value != text and (right := other_figure(fact, snapshot)):
        yield from {right.quote}.difference(quotes)


def _shortfall(plain: CheckedFact, held: CheckedFact) -> tuple[float, ...]:
    """Support comes first, then a passage that says otherwise, then one that came near."""
    verdict = held.verdict
    if is_sound(verdict):
        return (0,)
    if contradiction_in(verdict):
        right = verdict.suggestion
        return (
            1,
            not (right and any(each.holds(right.at) for each in verdict.passages)),
            len(verdict.passages),
        )
    shared = set((held.fact.claim or "").lower().split()) & set(held.fact.quote.lower().split())
    closeness = len(shared) / max(1, len(verdict.passages))
    return 2, not is_sound(plain.verdict), -list(Status).index(verdict.status), -closeness


def quotes_for(claim: str, url: str, text: str, in_tables: bool = True) -> list[str]:
    """Where the link points, then each passage that covers the claim, then several of them together."""
    covering = list(
        dict.fromkeys(span for each in score_claim(claim, text).sentences for span in each.passages)
    )
    covering = [span for span in covering if in_tables or not indexed(text).layout.table_at(span.start)]
    joined = (sorted(covering[:size]) for size in range(2, min(len(covering), _MOST_JOINED) + 1))
    choices = [*([span] for span in (*_pointed_at(url, text), *covering[:_MOST_JOINED])), *joined]
    return list(dict.fromkeys(" … ".join(span.of(text) for span in spans) for spans in choices))


def _pointed_at(url: str, text: str) -> Iterator[Span]:
    """The sentences of each "#:~:text=[before-,]start[,end][,-after]"."""
    for directive in re.findall(r"(?:^|&)text=([^&]+)", url.partition(":~:")[2])[:_MOST_JOINED]:
        terms = [unquote(term) for term in directive.split(",") if "-" not in (term[:1], term[-1:])]
        if start := terms and find_quote(terms[0], text):
            first, last = start[0]
            end = find_quote(terms[-1], text[last : last + _LONGEST_FRAGMENT]) if terms[1:] else ()
            layout = Layout(text)
            yield Span(
                layout.sentence_at(first).start, layout.sentence_at(last + (end[0].end if end else 0) - 1).end
            )
