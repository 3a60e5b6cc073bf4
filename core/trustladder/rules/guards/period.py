"""Is the figure about the fact's period?"""

from collections.abc import Iterator
from dataclasses import replace

from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.binding import Mention, in_passages, in_sentence
from trustladder.rules.known import Known, period_named
from trustladder.text.figures import Period, Quantity, period_of
from trustladder.text.passage import Cue, Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place


def other_period(fact: GroundedFact, place: Place, known: Known) -> str | None:
    """The source's words for the figure's period, when that is clearly not the fact's."""
    ours = period_named(fact.period)
    if ours is None or place.figure is None or period_of(place.figure):
        return None
    earlier = looks_back(place)
    part_fits = False  # "quý I" has been seen, and only its year is still to come
    for mentions, is_near in _levels(place):
        mentions = [each for each in _with_years(mentions) if is_near or not _is_a_byline(each.meaning, ours)]
        if not mentions:
            continue
        fitting = [
            each.meaning for each in mentions if _fits(each.meaning, ours, place, part_fits or not is_near)
        ]
        if earlier:  # "19% a year earlier" is not the sentence's own period
            compared = is_near or place.sentence.opens_with(place.clause, "comparison")
            return place.sentence.quote(earlier.tokens) if fitting and compared else None
        if not fitting:
            return mentions[0].words
        if any(period.year for period in fitting):
            return None
        part_fits = True
    return None


def looks_back(place: Place) -> Cue | None:
    """ "năm ngoái" or "a year earlier" in the figure's clause, unless it is only what the figure is up on."""
    sentence = place.sentence
    if any(hit.start in place.clause for hit in sentence.periods):
        return None
    is_change = isinstance(place.figure, Quantity) and place.figure.trend is not None
    cues = sentence.cues_of("earlier", within=place.clause)
    own = [cue for cue in cues if cue.start < place.tokens.start or not _compared_to(sentence, cue)]
    later = [hit for hit in sentence.amounts if own and place.tokens.stop <= hit.start < own[0].start]
    return own[0] if own and not (later or is_change) else None


def _compared_to(sentence: Passage, cue: Cue) -> bool:
    return bool(sentence.cues_of("since", "up", "down", within=range(max(0, cue.start - 3), cue.start)))


def _levels(place: Place) -> Iterator[tuple[list[Mention[Period]], bool]]:
    """The periods named around the figure, nearest first, and whether they are tied to it directly."""
    sentence = place.sentence
    for number, mentions in enumerate(in_sentence(place, _stated, shared=True)):
        yield mentions, number == 0
    later = sentence.clauses[sentence.clause_number(place.tokens.start) + 1 :]
    # "revenue of $4 billion and profit of $2 million for 2025"
    for clause in later[:1] if later and sentence.opens_with(later[0], "joiner") else []:
        last = max((hit.stop for hit in sentence.amounts if hit.start in clause), default=clause.stop)
        yield (
            in_passages([sentence], lambda each: [h for h in _stated(each) if last <= h.start < clause.stop]),
            False,
        )  # noqa: B023
    yield in_passages(place.labels, lambda label: label.periods), True
    for heading in place.headings:
        yield in_passages([heading], _stated), False


def _stated(passage: Passage) -> list[Hit[Period]]:
    """Not the periods that something dates from or is compared with: "since 2010", "so với năm 2024"."""
    return [hit for hit in passage.periods if not passage.cue_before(hit.start, "since")]


def _with_years(mentions: list[Mention[Period]]) -> list[Mention[Period]]:
    """A column headed "Q1" under "2025" is Q1 2025."""
    years = [each for each in mentions if each.meaning.is_year]
    parts = [each for each in mentions if each.meaning.year is None]
    if len(years) != 1 or not parts:
        return mentions
    year = years[0].meaning.year
    return [Mention(replace(each.meaning, year=year), f"{each.words} {year}") for each in parts]


def _is_a_byline(period: Period, ours: Period) -> bool:
    """A day after the period is when it was reported."""
    return period.day is not None and (
        period.year is None or (period.year, period.last_month) > (ours.year or 0, ours.last_month)
    )


def _fits(theirs: Period, ours: Period, place: Place, may_be_wider: bool) -> bool:
    if theirs.year not in (None, ours.year):
        return False
    theirs = replace(theirs, year=ours.year)
    if theirs.covers(ours):
        return may_be_wider or ours.covers(theirs) or ours.day is not None
    # A count at some point of the year speaks for the year; a quarter's revenue does not.
    is_a_sum = (
        isinstance(place.figure, Quantity)
        and place.figure.unit_kind == "currency"
        and place.figure.scale > 1000
    )
    is_a_point = theirs.day is not None or not is_a_sum
    return ours.covers(theirs) and (
        is_a_point
        if theirs.first_month == theirs.last_month
        else not is_a_sum and theirs.last_month == ours.last_month
    )
