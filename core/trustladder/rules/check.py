"""Layers 1 and 2: each fact against its source."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from trustladder.rules.fact import GroundedFact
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
from trustladder.rules.guards.subject import SUBJECT_FITS, entity_unnamed, wrong_subject
from trustladder.rules.guards.value import Reading, read_value
from trustladder.rules.guards.value_figures import Held, claimed_figures
from trustladder.rules.known import Known
from trustladder.rules.misattribution import find_elsewhere
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, Score, Status, Verdict
from trustladder.text.clean import clean
from trustladder.text.figures import Figure, period_of
from trustladder.text.language import detect
from trustladder.text.matching import Match, matches
from trustladder.text.nearest import nearest
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.words import Words

_SKELETONS_KEPT = 20_000_000  # characters, which spare tokenising a source again to look for lost quotes
_MAY_BE_ELSEWHERE = (Status.URL_KHONG_TON_TAI, Status.QUOTE_KHONG_KHOP)


def check_facts(
    facts: Sequence[GroundedFact],
    snapshots: Mapping[str, Snapshot],
    policy: Policy,
    progress: Callable[[int, int], None] | None = None,
    longest_quote: int = LONGEST_QUOTE,
) -> list[Verdict]:
    """A verdict for each fact. Sources are taken one at a time, so only one is held tokenised."""
    known = Known.of(facts, policy)
    citing = defaultdict(list)
    for number, fact in enumerate(facts):
        citing[source_key(fact.source_url)].append(number)
    verdicts: dict[int, Verdict] = {}
    lost: dict[int, tuple[str, str]] = {}
    skeletons, room = {}, _SKELETONS_KEPT
    for key, numbers in citing.items():
        snapshot = snapshots.get(key)
        page = Page(snapshot.text if snapshot else "")
        for number in numbers:
            if len(facts[number].quote) > longest_quote:
                status, score = source_fault(facts[number], snapshot) or (
                    Status.QUOTE_KHONG_KHOP,
                    quote_too_long(longest_quote),
                )
                verdicts[number] = Verdict(status, (score,), figures=stated_figures(facts[number]))
                continue
            quote = Words(clean(facts[number].quote))
            verdicts[number] = _check(facts[number], quote, snapshot, page, known)
            if verdicts[number].status in _MAY_BE_ELSEWHERE:
                lost[number] = (quote.text, key)
        if (room := room - len(page.skeleton)) > 0:
            skeletons[key] = page.skeleton
        if progress:
            progress(len(verdicts), len(facts))
    for number, url in find_elsewhere(lost, snapshots, skeletons).items() if lost else ():
        others = [score for score in verdicts[number].scores if score.guard is not Guard.SOURCE]
        verdicts[number] = replace(verdicts[number], found_at=url, scores=(misattributed(url), *others))
    return [verdicts[number] for number in range(len(facts))]


def _check(fact: GroundedFact, quote: Words, snapshot: Snapshot | None, page: Page, known: Known) -> Verdict:
    def failed(status: Status, *scores: Score) -> Verdict:
        return Verdict(status, scores, figures=stated_figures(fact))

    if is_placeholder(quote):
        return failed(Status.NO_QUOTE, NO_QUOTE)
    if fault := source_fault(fact, snapshot):
        return failed(*fault)
    assert snapshot is not None
    tier = known.policy.tier(snapshot.final_url, fact.entity)
    # A quote may stand in several places, and the agent is given the one that suits it best.
    verdicts = []
    for match in matches(quote, page):
        reading = read_value(fact, quote, page, match)
        scores = (source_read(tier), quote_found(quote, match))
        if not reading.held:
            missing = failed(Status.VALUE_NOT_IN_QUOTE, *scores, reading.score)
            verdicts.append(replace(missing, passages=match))
            continue
        unnamed = None if tier is Tier.OFFICIAL else entity_unnamed(fact, page, snapshot.title, known)
        verdicts.append(_in_context(fact, reading, match, known, scores, unnamed))
        if all(score.flag in (None, Flag.STITCHED) or score is unnamed for score in verdicts[-1].scores):
            break  # no other place could do better
    if verdicts:
        return min(verdicts, key=lambda verdict: (verdict.status is not Status.OK, len(verdict.flags)))
    near = nearest(quote, page)
    missing = failed(Status.QUOTE_KHONG_KHOP, source_read(tier), quote_missing(quote, page, near))
    return replace(missing, nearest=near)


def _in_context(
    fact: GroundedFact,
    reading: Reading,
    match: Match,
    known: Known,
    scores: tuple[Score, ...],
    unnamed: Score | None,
) -> Verdict:
    def doubts(held: Held) -> tuple[Held, Score | None, Score | None]:
        subject = unnamed or wrong_subject(fact, held.place, known)
        return held, subject, clipped(fact, reading.value, held.place, match)

    best = [
        min(map(doubts, candidates), key=lambda each: (bool(each[1]), bool(each[2])))
        for candidates in reading.held
    ]
    held = [each for each, _, _ in best]
    subject = next((score for _, score, _ in best if score), SUBJECT_FITS)
    value = next((score for _, _, score in best if score), reading.score)
    current = [each for each in held if len(held) == 1 or not each.place.is_former] or held
    ended, valid_until = offer_end(fact, current[0].place)
    return Verdict(
        Status.OK,
        (*scores, value, subject),
        passages=match,
        value_at=tuple(each.place.span for each in held),
        figures=tuple(each.figure for each in current if each.figure),
        ended=ended,
        valid_until=valid_until,
    )


def stated_figures(fact: GroundedFact) -> tuple[Figure, ...]:
    """What a value means by itself, for a reviewer who accepts it although code could not."""
    value = Passage(clean(fact.value), detect(Words(clean(fact.quote[:500])).tokens))
    claimed = claimed_figures(fact, value)
    figures = tuple(hit.meaning for hit in claimed)
    return tuple(figure for figure in figures if not period_of(figure)) or figures
