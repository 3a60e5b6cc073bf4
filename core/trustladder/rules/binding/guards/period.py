"""Is the figure about the fact's period?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from trustladder.figures.labelled import CARRIED, NEAR, OWN, Dated, LabelledFigure
from trustladder.figures.periods import When, is_real, length_of
from trustladder.figures.prose import compared_with
from trustladder.figures.reported import months_in
from trustladder.figures.wording import Wording
from trustladder.rules.binding.fiscal import as_reported
from trustladder.rules.binding.naming import naming, terms_of
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.figures import Period, is_large_sum, period_of
from trustladder.text.span import Span
from trustladder.text.words import name_key

_STATED = 0.62  # from here up a period is stated of the figure, and not just of its surroundings
_A_HEADING = 0.55  # nearer than this is a heading, and no earlier sentence
_DAY_WITH_A_DASH = re.compile(r"(?<![\d/-])(\d\d?)-(\d\d?)(?![\d/-])")
_YEAR_WITH_A_MARK = re.compile(r"^\s*([12])[.,](\d{3})\s*$")  # as a spreadsheet may write it


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    field = question.read(question.fact.field)
    in_field = _own_periods(field)
    ours = question.fact.period or (field.passage.quote(in_field[0].tokens) if in_field else "")
    return period_fit(question, figure, ours, in_field)


def period_fit(
    question: Question, figure: LabelledFigure, ours: str, in_field: Sequence[When] = ()
) -> Fit | None:
    if not name_key(ours):
        return None
    wording = question.read(_YEAR_WITH_A_MARK.sub(r"\1\2", _DAY_WITH_A_DASH.sub(r"\1/\2", ours)))
    wanted = [when for when in wording.periods if not when.kind] or wording.periods
    if wanted and in_field and wanted[0].period.is_year and not in_field[0].period.year:
        wanted = [replace(wanted[0], period=replace(in_field[0].period, year=wanted[0].period.year))]
    if not wanted:
        found = naming(question, figure, terms_of(wording) or wording.terms)
        return Fit(
            Result.UNKNOWN if found.missing else Result.CONFIRMED,
            ours,
            found.spans,
            {"far": 1 - found.closeness},
        )
    if same := _in_the_same_words(question, figure, ours):
        return Fit(Result.CONFIRMED, ours, (same,))
    if statement := as_reported(question, figure, ours, wanted[0]):
        return statement
    return _by_the_nearest(question, figure, ours, wanted[0]) or _unsaid(question, figure, ours, wanted[0])


def _by_the_nearest(question: Question, figure: LabelledFigure, ours: str, wanted: When) -> Fit | None:
    """The first of the figure's periods that says anything either way decides."""
    theirs = [each for each in _resolved(question, figure) if each.span != figure.place.span]
    for each in theirs if figure.place.table else _without_datelines(wanted, theirs):
        result = _compared(question, figure, wanted, each)
        if each.when.kind == "now" and not result and _is_the_latest(wanted, theirs):
            result = Result.CONFIRMED if each.closeness >= _STATED else None
        is_stated = each.closeness >= _STATED or bool(figure.place.table)
        at = (each.span,) if each.span else ()
        if result is Result.CONFIRMED:
            return Fit(result, ours, at, {"far": max(0, 0.9 - each.closeness)})
        if result and (is_stated or not _is_the_pages(question, figure, wanted, theirs, each)):
            return Fit(result if is_stated or result is Result.UNKNOWN else _from_afar(each), ours, at)
    return None


def _unsaid(question: Question, figure: LabelledFigure, ours: str, wanted: When) -> Fit:
    if _is_the_storys_day(question, wanted):
        return Fit(Result.CONFIRMED, ours, doubts={"far": 0.7})
    if _is_now(question, wanted) or (figure.place.figure and period_of(figure.place.figure)):
        return Fit(Result.CONFIRMED, ours, doubts={"far": 0.5})
    return Fit(Result.UNKNOWN, ours)


def _own_periods(field: Wording) -> list[When]:
    """The part of a year in "revenue in the third quarter"."""
    compared = set(compared_with(field))
    parts = (when for when in field.periods if not (when.kind or when.period.is_year or when.until))
    return [when for when in parts if when.tokens.start not in compared]


def _without_datelines(ours: When, theirs: list[Dated]) -> list[Dated]:
    """In "figures for February, published on 15 March", the day is only when it was said."""
    longer = max(
        (each.closeness for each in theirs if not (each.when.period.day or each.when.kind)), default=0
    )
    if longer < _STATED or ours.period.day:
        return theirs
    return [each for each in theirs if not each.when.period.day or each.closeness > longer + 0.1]


def _in_the_same_words(question: Question, figure: LabelledFigure, ours: str) -> Span | None:
    """For a span that is worded too freely to be read as one: "từ tháng 6 đến 7-2022"."""
    own, words = figure.labels[0], question.read(ours).passage
    if len(words) < 4 or any(each.closeness > OWN for each in figure.periods):
        return None
    bases = own.wording.passage.bases
    found = (
        at for at in range(len(bases)) if bases[at : at + len(words)] == words.bases and own.at(at) >= NEAR
    )
    return next((own.span(range(at, at + len(words))) for at in found), None)


def _is_the_storys_day(question: Question, ours: When) -> bool:
    """A story gives its day once, and that holds for each figure with no period of its own."""
    day = ours.period
    if not day.day or ours.until or day.year not in (None, question.figures.this_year):
        return False
    return bool(
        re.search(
            rf"(?<![\d.,/-])0?{day.day}[-/]0?{day.last_month}(?![\d/-]|[.,]\d)", question.figures.page.text
        )
    )


def _is_the_latest(ours: When, theirs: list[Dated]) -> bool:
    """On a page with no date, "now" is the last day that it speaks of."""
    days = [(each.when.period.last_month, each.when.period.day) for each in theirs if each.when.period.day]
    years = {each.when.period.year for each in theirs if each.when.period.day} - {None}
    end = ours.until or ours.period
    return bool(days) and max(days) == (end.last_month, end.day) and len(years | {end.year} - {None}) <= 1


def _from_afar(theirs: Dated) -> Result:
    return Result.CONTRADICTED if theirs.closeness >= 0.5 else Result.UNKNOWN


def _is_the_pages(
    question: Question, figure: LabelledFigure, ours: When, all: list[Dated], other: Dated
) -> bool:
    """Whether a period in an earlier sentence was an aside from that of the title or the lead."""
    opening = (each for each in all if each.closeness == CARRIED)
    return other.closeness < 0.5 and any(
        _compared(question, figure, ours, each) is Result.CONFIRMED for each in opening
    )


def _is_now(question: Question, ours: When) -> bool:
    """A figure that is given no period speaks for the source's date."""
    day = question.figures.published
    today = Period(day.year, day.month, day.month, day.day) if day else Period(question.figures.this_year)
    return ours.kind == "now" or (not ours.kind and not ours.until and ours.period.covers(today))


def _resolved(question: Question, figure: LabelledFigure) -> Iterator[Dated]:
    """Its periods, nearest first. "Q1" and "a year earlier" take what they lack from the next one."""
    periods = figure.periods
    for number, each in enumerate(periods):
        when = each.when
        rest = [
            other.when.period for other in (*periods[number + 1 :], *periods[:number]) if not other.when.kind
        ]
        year = next((period.year for period in rest if period.year), None)
        if when.kind == "year_earlier":
            earlier = (
                replace(rest[0], year=year and year - 1) if rest else Period(question.figures.this_year - 1)
            )
            when = When(when.tokens, earlier) if earlier.year else when
        elif when.kind == "so_far" and rest:
            when = When(when.tokens, Period(year, 1, rest[0].last_month))
        elif not when.kind and when.period.year is None:
            when = replace(when, period=replace(when.period, year=year))
        elif when.period.is_year and not when.until and (months := _months_so_far(figure, each)):
            when = replace(when, period=Period(when.period.year, 1, months))
        elif when.period.is_year and not (when.kind or when.until) and (part := _part_over(figure, each)):
            when = replace(when, period=replace(part, year=when.period.year))
        yield each._replace(when=when)


def _months_so_far(figure: LabelledFigure, year: Dated) -> int | None:
    """The 9 of "Nine months ended" over "YTD 2025"."""
    headers = figure.place.column_labels if year.label.wording.has("so_far") else []
    return next(filter(None, (months_in(each.text) for each in headers)), None)


def _part_over(figure: LabelledFigure, year: Dated) -> Period | None:
    """The "three months ended June 30" that stands over a column headed "2025"."""
    near = (each.when for each in figure.periods if each.closeness >= _STATED and each is not year)
    parts = (
        each.period for each in near if not each.kind and each.period.year in (None, year.when.period.year)
    )
    return next((part for part in parts if 0 < length_of(part) < 12), None) if figure.place.table else None


def _compared(question: Question, figure: LabelledFigure, ours: When, theirs: Dated) -> Result | None:
    """None where their period says nothing either way, and one further off decides."""
    other = theirs.when
    is_so_far = other.period.is_year and theirs.label.wording.marked(other.tokens.start, "so_far")
    if is_so_far and other.period.year and ours.period.first_month > 1 and theirs.closeness > _A_HEADING:
        return Result.CONTRADICTED  # "YTD 2025" is no later quarter
    if ours.kind or other.kind:
        return _in_words(question, ours, theirs)
    if ours.until or other.until:
        return _as_spans(ours, theirs)
    mine, stated = ours.period, other.period
    if mine.year and stated.year and mine.year != stated.year:
        is_a_byline = stated.day and stated.year > mine.year and theirs.closeness < _STATED
        comparable = is_real(mine.year) == is_real(stated.year)
        return None if is_a_byline else Result.CONTRADICTED if comparable else Result.UNKNOWN
    result = _within_the_year(figure, replace(mine, year=None), replace(stated, year=None), theirs)
    if result is Result.CONFIRMED and mine.year and not stated.year:
        is_known = mine.year == question.figures.this_year or str(mine.year) in question.figures.keys
        return result if is_known else Result.UNKNOWN
    return result


def _within_the_year(figure: LabelledFigure, mine: Period, stated: Period, theirs: Dated) -> Result | None:
    if mine.covers(stated) and stated.covers(mine):
        return Result.CONFIRMED
    is_the_whole = theirs.label.wording.marked(theirs.when.tokens.start, "whole_year")  # "Full Year 2025"
    is_stated = theirs.closeness >= _STATED or (is_the_whole and theirs.closeness > _A_HEADING)
    if stated.covers(mine):  # a year's figure is no quarter's, but a page about 2025 may give one
        ends_it = mine.day and mine.last_month == stated.last_month
        return Result.CONFIRMED if ends_it else Result.CONTRADICTED if is_stated and not mine.day else None
    if mine.covers(stated):
        # A count on some day or in some month speaks for the year. A month's revenue does not.
        is_a_count = not (is_large_sum(figure.place.figure) or theirs.when.is_throughout)
        at_its_end = stated.last_month == mine.last_month and is_a_count
        is_a_deal = "+deal" in figure.said and figure.said["+deal"].closeness >= NEAR
        is_a_moment = stated.day or (length_of(stated) == 1 and (is_a_count or is_a_deal))
        return Result.CONFIRMED if at_its_end or is_a_moment else Result.CONTRADICTED
    return None if stated.day and not mine.day and not is_stated else Result.CONTRADICTED


def _as_spans(ours: When, theirs: Dated) -> Result | None:
    def ends(when: When) -> list[Period]:
        return [replace(each, written="") for each in (when.period, when.until or when.period)]

    if all(
        one.covers(other) or other.covers(one)
        for one, other in zip(ends(ours), ends(theirs.when), strict=True)
    ):
        return Result.CONFIRMED
    (start, end), (their_start, their_end) = ends(ours), ends(theirs.when)
    if not theirs.when.until and their_start.day:  # a sentence may give the two ends apart
        if end.covers(their_end) and end.day:
            return Result.CONFIRMED
        if start.covers(their_start):
            return None
    return Result.CONTRADICTED if theirs.closeness >= _STATED else None


def _in_words(question: Question, ours: When, theirs: Dated) -> Result | None:
    other = theirs.when
    if ours.kind == other.kind or (other.kind == "now" and _is_now(question, ours)):
        return Result.CONFIRMED
    if theirs.closeness < _STATED or other.kind == "so_far":
        return None
    if ours.kind == "year_earlier":
        return Result.CONFIRMED if other.period.year == question.figures.this_year - 1 else Result.UNKNOWN
    return None if other.kind == "now" else Result.UNKNOWN
