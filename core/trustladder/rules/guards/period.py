"""Is the figure about the fact's period?"""

from collections.abc import Iterator
from dataclasses import replace

from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.binding import Mention, in_passages, in_sentence
from trustladder.rules.known import Known, period_named
from trustladder.text.figures import Figure, Period, is_large_sum, period_of
from trustladder.text.governors import looks_back
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place


def other_period(fact: GroundedFact, place: Place, known: Known) -> str | None:
    """The source's words for the figure's period, when that is clearly not the fact's."""
    ours = period_named(fact.period)
    if ours is None or place.figure is None or period_of(place.figure):
        return None
    if years := _run_of_years(place):
        return years
    part_fits = False  # "quý I" has been seen, and only its year is still to come
    for found, is_direct in _levels(place):
        mentions = [each for each in _with_years(found) if is_direct or not _is_a_byline(each.meaning, ours)]
        if not mentions:
            continue
        may_be_wider = part_fits or not is_direct
        fitting = [each.meaning for each in mentions if _fits(each.meaning, ours, place.figure, may_be_wider)]
        if earlier := looks_back(place):  # "19% a year earlier" is not of the sentence's own period
            compared = place.sentence.periods or place.sentence.opens_with(place.clause, "comparison")
            return place.sentence.quote(earlier.tokens) if fitting and compared else None
        if fitting and (
            column := next(
                (top for top in place.column_labels if top.has_cue("earlier") and not top.periods), None
            )
        ):
            return column.text if not is_direct and not column.has_cue("comparison", "up") else None
        if not fitting:
            return mentions[0].words
        if any(period.year for period in fitting):
            return None
        part_fits = True
    return None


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


def _levels(place: Place) -> Iterator[tuple[list[Mention[Period]], bool]]:
    """The periods named around the figure, nearest first, and whether they are tied to it directly."""
    for number, mentions in enumerate(in_sentence(place, _stated, shared=True)):
        yield mentions, number == 0
    yield in_passages([place.sentence], lambda sentence: _closing_a_list(sentence, place.clause)), False
    yield in_passages(place.labels, lambda label: label.periods), True
    for heading in place.headings:
        yield in_passages([heading], _stated), False


def _stated(passage: Passage) -> list[Hit[Period]]:
    """Not the periods that something dates from or is compared with: "since 2010", "so với năm 2024"."""
    periods = [hit for hit in passage.periods if hit.meaning.year or not hit.meaning.day]  # nor "24/7"
    return [hit for hit in periods if not passage.cue_before(hit.start, "since")]


def _closing_a_list(sentence: Passage, clause: range) -> list[Hit[Period]]:
    """The year in "revenue of $4 billion and profit of $2 million for 2025"."""
    following = sentence.clause_at(clause.stop)
    amounts = sentence.amounts_in(following) if sentence.opens_with(following, "joiner") else []
    return [hit for hit in _stated(sentence) if amounts and amounts[-1].stop <= hit.start < following.stop]


def _with_years(mentions: list[Mention[Period]]) -> list[Mention[Period]]:
    """A column headed "Q1" under "2025" is Q1 2025."""
    years = [each.meaning.year for each in mentions if each.meaning.is_year]
    parts = [each for each in mentions if each.meaning.year is None]
    if len(years) != 1 or not parts:
        return mentions
    return [Mention(replace(each.meaning, year=years[0]), f"{each.words} {years[0]}") for each in parts]


def _is_a_byline(theirs: Period, ours: Period) -> bool:
    """A day after the period is when it was reported."""
    return theirs.day is not None and not (theirs.end and ours.end and theirs.end <= ours.end)


def _fits(theirs: Period, ours: Period, figure: Figure, may_be_wider: bool) -> bool:
    if theirs.year not in (None, ours.year):
        return False
    theirs = replace(theirs, year=ours.year)
    if theirs.covers(ours):
        return may_be_wider or ours.covers(theirs) or ours.day is not None
    if not ours.covers(theirs):
        return False
    # A count in some month, or at the close of the last quarter, speaks for the year. Its revenue does not.
    is_a_sum = is_large_sum(figure)
    return theirs.day is not None or (
        not is_a_sum and theirs.last_month in (theirs.first_month, ours.last_month)
    )
