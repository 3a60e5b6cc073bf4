"""Is the figure about the fact's period?"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.binding import Mention, in_passages, in_sentence
from trustladder.rules.known import Known, period_named
from trustladder.text.figures import Period, is_large_sum, period_of
from trustladder.text.governors import looks_back
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place

Tie = Literal["direct", "sentence", "heading"]


def other_period(fact: GroundedFact, place: Place, known: Known) -> str | None:
    """The source's words for the figure's period, when that is clearly not the fact's."""
    ours = period_named(fact.period)
    if ours is None or place.figure is None or period_of(place.figure):
        return None
    if run := _run_of_years(place):
        return run
    levels = _levels(place, ours)
    mentions, tie = next(levels, ([], None))
    if not mentions:
        return None
    # "Năm 2025, doanh thu đạt…" is no quarter's revenue, but a page headed 2025 may give one.
    may_be_wider = tie == "heading" or (tie == "sentence" and not is_large_sum(place.figure))
    fitting = [each for each in mentions if _fits(each.meaning, ours, place, may_be_wider)]
    # The year of a bare "quý I" is that of the next level that has one.
    dated = (with_year for found, _ in levels if (with_year := [each for each in found if each.meaning.year]))
    years = [each for each in fitting if each.meaning.year] or (next(dated, []) if fitting else [])
    in_our_year = not years or any(each.meaning.year == ours.year for each in years)
    if earlier := looks_back(place):  # "19% a year earlier" is not of the sentence's own period
        compared = place.sentence.periods or place.sentence.opens_with(place.clause, "comparison")
        return place.sentence.quote(earlier.tokens) if fitting and in_our_year and compared else None
    for top in place.column_labels if tie != "direct" else ():  # a column headed "Năm trước"
        if top.has_cue("earlier") and not top.periods and not top.has_cue("comparison", "up"):
            return top.text if fitting and in_our_year else None
    if not fitting:
        return mentions[0].words
    return None if in_our_year else years[0].words


def _run_of_years(place: Place) -> str | None:
    """A total for "2021-2025" is no one year's. "2025-2026" may be a single financial year."""
    sentence = place.sentence
    if len(sentence.periods) != 2 or len(sentence.amounts) != 1 or sentence.has_cue("up", "down"):
        return None
    first, last = sentence.periods
    linked = last.start - first.stop <= 1 and "," not in sentence.gap(last.start)
    if linked and first.meaning.is_year and (last.meaning.year or 0) > (first.meaning.year or 0) + 1:
        return sentence.quote(range(first.start, last.stop)) if is_large_sum(place.figure) else None
    return None


def _levels(place: Place, ours: Period) -> Iterator[tuple[list[Mention[Period]], Tie]]:
    """The periods named around the figure, nearest first, and how they are tied to it."""
    for found, tie in _named_around(place):
        is_own = tie == "direct" or (tie == "sentence" and place.sentence.has_cue("as_of"))
        mentions = [each for each in _with_years(found) if is_own or not _is_a_byline(each.meaning, ours)]
        if mentions:
            yield mentions, tie


def _named_around(place: Place) -> Iterator[tuple[list[Mention[Period]], Tie]]:
    for number, mentions in enumerate(in_sentence(place, _stated, shared=True)):
        yield mentions, "sentence" if number else "direct"
    yield in_passages([place.sentence], lambda sentence: _closing_a_list(sentence, place.clause)), "sentence"
    yield in_passages(place.labels, _periods), "direct"
    for heading in place.headings:
        yield in_passages([heading], _stated), "heading"


def _stated(passage: Passage) -> list[Hit[Period]]:
    """Not the periods that something dates from or is compared with: "since 2010", "so với năm 2024"."""
    periods = [hit for hit in _periods(passage) if hit.meaning.year or not hit.meaning.day]  # nor "24/7"
    return [hit for hit in periods if not passage.cue_before(hit.start, "since")]


def _periods(passage: Passage) -> list[Hit[Period]]:
    """With "cả năm" and "the year ended June 30" as whole years."""
    periods = {hit.start: hit for hit in passage.periods}
    for cue in passage.cues_of("whole_year"):
        named = [periods.pop(at) for at in range(cue.start, cue.stop + 1) if at in periods]
        year, stop = (named[-1].meaning.year, max(cue.stop, named[-1].stop)) if named else (None, cue.stop)
        periods[cue.start] = Hit(Period(year), cue.start, stop)
    return [periods[start] for start in sorted(periods)]


def _closing_a_list(sentence: Passage, clause: range) -> list[Hit[Period]]:
    """The year in "revenue of $4 billion and profit of $2 million for 2025"."""
    following = sentence.clause_at(clause.stop)
    amounts = sentence.amounts_in(following) if sentence.opens_with(following, "joiner") else []
    return [hit for hit in _stated(sentence) if amounts and amounts[-1].stop <= hit.start < following.stop]


def _with_years(mentions: list[Mention[Period]]) -> list[Mention[Period]]:
    """A column headed "Q1" under "2025" is Q1 2025."""
    years = [each.meaning.year for each in mentions if each.meaning.is_year and each.meaning.year]
    parts = [each for each in mentions if each.meaning.year is None]
    if len(years) != 1 or not parts:
        return mentions
    return [Mention(replace(each.meaning, year=years[0]), f"{each.words} {years[0]}") for each in parts]


def _is_a_byline(theirs: Period, ours: Period) -> bool:
    """A day after the period is when it was reported."""
    return theirs.day is not None and not (theirs.end and ours.end and theirs.end <= ours.end)


def _fits(theirs: Period, ours: Period, place: Place, may_be_wider: bool) -> bool:
    if theirs.year not in (None, ours.year):
        return False
    theirs = replace(theirs, year=ours.year)
    if theirs.covers(ours):
        return may_be_wider or ours.covers(theirs) or ours.day is not None
    if not ours.covers(theirs):
        return False
    # A count in some month, or at the close of the last quarter, speaks for the year. Its revenue does not.
    is_a_sum = is_large_sum(place.figure) and not place.sentence.cues_of("deal", within=place.clause)
    return theirs.day is not None or (
        not is_a_sum and theirs.last_month in (theirs.first_month, ours.last_month)
    )
