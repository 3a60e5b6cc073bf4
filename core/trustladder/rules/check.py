"""Layers 1 and 2: each fact against its source."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, TypeAlias

from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.page import Figures
from trustladder.figures.page_reader import figures_of
from trustladder.figures.periods import length_of
from trustladder.figures.reported import last_day_in, months_in
from trustladder.rules.binding.binding import Bound, bind, entity_unnamed
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.suggestion import suggestions
from trustladder.rules.derived.value import derived, in_place_of
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards import scans
from trustladder.rules.guards.clipping import clipped
from trustladder.rules.guards.offers import offer_end
from trustladder.rules.guards.quote import (
    LONGEST_QUOTE,
    NO_QUOTE,
    is_placeholder,
    quote_found,
    quote_missing,
    quote_too_long,
)
from trustladder.rules.guards.source import misattributed, source_fault, source_read
from trustladder.rules.guards.value import Reading, read_value
from trustladder.rules.guards.value_figures import Held, claimed_figures
from trustladder.rules.inferred import Inferred
from trustladder.rules.labels import period_named
from trustladder.rules.misattribution import find_elsewhere
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.snapshot import Medium, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, Score, Status, Suggestion, Verdict
from trustladder.rules.yes_no.value import is_yes_or_no, yes_or_no
from trustladder.text.clean import clean
from trustladder.text.figures import Figure, period_of
from trustladder.text.language import detect
from trustladder.text.matching import Match, matches
from trustladder.text.nearest import nearest
from trustladder.text.passage import Passage
from trustladder.text.words import Words
from trustladder.text.wrapped_rows import wrapped_row

_SKELETONS_KEPT = 20_000_000  # characters, which spare tokenising a source again to look for lost quotes
_MAY_BE_ELSEWHERE = (Status.URL_KHONG_TON_TAI, Status.QUOTE_KHONG_KHOP)

Better: TypeAlias = LabelledFigure | Suggestion | None  # what would suit a fact better
Mapper: TypeAlias = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]  # as `map`, in order


def check_facts(
    facts: Sequence[GroundedFact],
    snapshots: Mapping[str, Snapshot],
    policy: Policy,
    progress: Callable[[int, int], None] | None = None,
    longest_quote: int = LONGEST_QUOTE,
    mapper: Mapper = map,
) -> list[Verdict]:
    """A verdict for each fact. Sources are taken one at a time, so only one is held tokenised."""
    citing = defaultdict(list)
    for number, fact in enumerate(facts):
        citing[source_key(fact.source_url)].append(number)
    cited = [(snapshots.get(key), [facts[number] for number in numbers]) for key, numbers in citing.items()]
    results = mapper(partial(_check_source, policy, longest_quote), cited)
    verdicts: dict[int, Verdict] = {}
    lost: dict[int, tuple[str, str]] = {}
    skeletons, room = {}, _SKELETONS_KEPT
    for (key, numbers), (found, skeleton) in zip(citing.items(), results, strict=True):
        for number, verdict in zip(numbers, found, strict=True):
            verdicts[number] = verdict
            if verdict.status in _MAY_BE_ELSEWHERE and len(facts[number].quote) <= longest_quote:
                lost[number] = (clean(facts[number].quote), key)
        if (room := room - len(skeleton)) > 0:
            skeletons[key] = skeleton
        if progress:
            progress(len(verdicts), len(facts))
    for number, url in find_elsewhere(lost, snapshots, skeletons).items() if lost else ():
        others = [score for score in verdicts[number].scores if score.guard is not Guard.SOURCE]
        verdicts[number] = replace(verdicts[number], found_at=url, scores=(misattributed(url), *others))
    return [verdicts[number] for number in range(len(facts))]


def _check_source(
    policy: Policy, longest_quote: int, cited: tuple[Snapshot | None, list[GroundedFact]]
) -> tuple[list[Verdict], str]:
    """The verdicts of the facts that cite one source, and its skeleton."""
    snapshot, facts = cited
    figures = figures_of(snapshot.text if snapshot else "", snapshot.published if snapshot else None)

    def verdict_of(fact: GroundedFact) -> Verdict:
        if len(fact.quote) <= longest_quote:
            return _check(fact, Words(clean(fact.quote)), snapshot, figures, policy)
        too_long = Status.QUOTE_KHONG_KHOP, quote_too_long(longest_quote)
        return _failed(fact, *(source_fault(fact, snapshot) or too_long))

    return [verdict_of(fact) for fact in facts], figures.page.skeleton


def _check(
    fact: GroundedFact,
    quote: Words,
    snapshot: Snapshot | None,
    figures: Figures,
    policy: Policy,
    suggests: bool = True,
) -> Verdict:
    if is_placeholder(quote):
        return _failed(fact, Status.NO_QUOTE, NO_QUOTE)
    if fault := source_fault(fact, snapshot):
        return _failed(fact, *fault)
    assert snapshot is not None
    question, tier = (
        Question(fact, None, figures, snapshot, policy),
        policy.tier(snapshot.final_url, fact.entity),
    )
    # A quote may stand in several places, and the agent is given the one that suits it best.
    found, unnamed = [], _unnamed(question, tier)
    for match in matches(quote, figures.page):
        found.append(_at(question, tier, quote, match, unnamed))
        verdict, _ = found[-1]
        is_clean = set(verdict.flags) <= {Flag.STITCHED, Flag.DERIVED, Flag.OCR}
        if verdict.status is Status.OK and (is_clean or unnamed):
            break  # no other place could do better
    if not found:
        return _not_found(question, tier, quote, unnamed)
    verdict, better = min(found, key=lambda each: (each[0].status is not Status.OK, _gravity(each[0].flags)))
    return replace(verdict, suggestion=_suggestion(question, better)) if better and suggests else verdict


def _failed(fact: GroundedFact, status: Status, *scores: Score) -> Verdict:
    return Verdict(status, scores, figures=stated_figures(fact))


def _unnamed(question: Question, tier: Tier) -> Bound | None:
    return None if tier is Tier.OFFICIAL else entity_unnamed(question)


def _at(
    question: Question, tier: Tier, quote: Words, match: Match, unnamed: Bound | None
) -> tuple[Verdict, Better]:
    fact, snapshot, page = question.fact, question.snapshot, question.figures.page
    is_scanned = scans.is_scanned(snapshot, page, *match)
    source = scans.read_by_ocr(source_read(tier)) if is_scanned else source_read(tier)
    scores = (source, quote_found(quote, match))
    if is_yes_or_no(fact):
        answer = yes_or_no(question, match)
    elif not (reading := read_value(fact, quote, page, match)).held:
        answer = derived(question, match) or Inferred(reading.score)
    else:
        stated, better = _in_context(question, reading, match, scores, unnamed)
        if (worked_out := in_place_of(stated, question, match)) is None:
            return stated, better
        answer = worked_out
    if answer.bound:
        return _answered(question, answer, match, (*scores, answer.score), unnamed or answer.bound), None
    if is_scanned:
        unread = _failed(fact, Status.SOURCE_UNREADABLE, scans.lacks_value(fact.value, page, match[0]))
        return replace(unread, passages=match), None
    missing = _failed(fact, Status.VALUE_NOT_IN_QUOTE, *scores, answer.score)
    right = Suggestion(answer.instead, fact.quote, fact.source_url, answer.at[0]) if answer.instead else None
    return replace(missing, passages=match, value_at=answer.at, formula=answer.formula), right


def _answered(
    question: Question, answer: Inferred, match: Match, scores: tuple[Score, ...], bound: Bound
) -> Verdict:
    ended, valid_until = offer_end(question.fact, answer.places[0])
    return Verdict(
        Status.OK,
        (*scores, bound.score),
        passages=match,
        value_at=answer.at,
        figures=answer.figures,
        ended=ended,
        valid_until=valid_until,
        binding=bound.binding,
        period_end=_fiscal_end(question),
        formula=answer.formula,
    )


def _not_found(question: Question, tier: Tier, quote: Words, unnamed: Bound | None) -> Verdict:
    fact, snapshot, page = question.fact, question.snapshot, question.figures.page
    near = nearest(quote, page)
    if near and snapshot.medium is Medium.PDF and (row := wrapped_row(quote, page, near.passage.start)):
        return _at(question, tier, quote, (row,), unnamed)[0]
    if not scans.may_be_misread(snapshot, page, near):
        scores = source_read(tier), quote_missing(quote, page, near, snapshot.hidden)
        return replace(_failed(fact, Status.QUOTE_KHONG_KHOP, *scores), nearest=near)
    if near and scans.differs_only_by_slips(quote, page, near):
        verdict, _ = _at(question, tier, quote, (near.passage,), unnamed)
        if verdict.status is not Status.OK:
            return replace(verdict, passages=(), nearest=near)
        if scans.agrees_on(verdict.value_at, near):
            return verdict
    score = scans.unconfirmed(snapshot, page, near.passage if near else None)
    return replace(_failed(fact, Status.SOURCE_UNREADABLE, score), nearest=near)


def _gravity(flags: Iterable[Flag | None]) -> int:
    weights = {Flag.OCR: 0, Flag.DERIVED: 0, Flag.STITCHED: 1, Flag.UNCONFIRMED: 1}
    return sum(weights.get(flag, 2) for flag in flags if flag)


def _in_context(
    question: Question, reading: Reading, match: Match, scores: tuple[Score, ...], unnamed: Bound | None
) -> tuple[Verdict, LabelledFigure | None]:
    """The verdict, and the figure that would suit the fact better."""
    fact = question.fact

    def doubts(held: Held) -> tuple[Held, Bound, Score | None]:
        clipping = clipped(fact, reading.value, held.place, match)
        return held, unnamed or bind(question.of(held.claimed), held.place, bool(clipping)), clipping

    def gravity(doubted: tuple[Held, Bound, Score | None]) -> tuple[int, bool]:
        return _gravity([doubted[1].score.flag]), bool(doubted[2])

    best = [min(map(doubts, candidates), key=gravity) for candidates in reading.held]
    held = [each for each, _, _ in best]
    _, bound, _ = max(best, key=gravity)
    value = next((score for _, _, score in best if score), reading.score)
    current = [each for each in held if len(held) == 1 or not each.place.is_former] or held
    ended, valid_until = offer_end(fact, current[0].place)
    verdict = Verdict(
        Status.OK,
        (*scores, value, bound.score),
        passages=match,
        value_at=tuple(each.place.span for each in held),
        figures=tuple(each.figure for each in current if each.figure),
        ended=ended,
        valid_until=valid_until,
        binding=bound.binding,
        period_end=_fiscal_end(question),
    )
    return verdict, bound.better if len(held) == 1 else None


def _fiscal_end(question: Question) -> date | None:
    """When the fact's quarter or year ended, where its source has a fiscal year of its own."""
    period = period_named(question.fact.period)
    if period is None or months_in(question.fact.period or "") or length_of(period) < 3:
        return None
    return last_day_in(year_end, period) if (year_end := question.figures.year_end) != 12 else None


def _suggestion(question: Question, better: LabelledFigure | Suggestion) -> Suggestion | None:
    if isinstance(better, Suggestion):  # the fact's own quote, which may join the rows that it needs
        return better if passes(question, better, Flag.STITCHED, Flag.DERIVED) else None
    ways = suggestions(better, question.fact.source_url, stated_figures(question.fact))
    return next((each for each in ways if passes(question, each)), None)


def passes(question: Question, suggestion: Suggestion, *allowed: Flag) -> bool:
    """Whether the fact would be verified with it, and unflagged. Nothing that OCR alone has read is."""
    fact = replace(question.fact, value=suggestion.value, quote=suggestion.quote)
    quote = Words(clean(suggestion.quote[:LONGEST_QUOTE]))
    verdict = _check(fact, quote, question.snapshot, question.figures, question.policy, suggests=False)
    return verdict.status is Status.OK and set(verdict.flags) <= set(allowed)


def stated_figures(fact: GroundedFact) -> tuple[Figure, ...]:
    """What a value means by itself, for a reviewer who accepts it although code could not."""
    value = Passage(clean(fact.value), detect(Words(clean(fact.quote[:500])).tokens))
    claimed = claimed_figures(fact, value)
    figures = tuple(hit.meaning for hit in claimed)
    return tuple(figure for figure in figures if not period_of(figure)) or figures
