"""A fact's period against a statement's: three months are not nine, nor is every year the calendar's."""

from dataclasses import replace

from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.periods import When, is_real, length_of
from trustladder.figures.reported import Reported, months_in, on_its_day, reported, trails_to
from trustladder.figures.wording import Wording
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.figures import Period

_MIDYEAR = 0.3  # the doubt of a balance that is not the year's last


def as_reported(question: Question, figure: LabelledFigure, ours: str, wanted: When) -> Fit | None:
    """None where the figure's period is given in no way that is particular to statements."""
    mine, words = wanted.period, question.read(ours)
    if wanted.kind or wanted.until or not is_real(mine.year):
        return None
    is_fiscal = mine.is_year and words.has("fiscal") and question.figures.year_end != 12
    theirs = reported(figure) or (on_its_day(figure) if is_fiscal else None)
    if theirs is None:
        return None
    fiscal, doubts = theirs.in_fiscal_year(question.figures.year_end), {}
    if months_in(ours) or mine.day:
        is_same = _ends_alike(words, mine, theirs, fiscal)
    elif theirs.months:
        if mine.is_year and theirs.is_trailing and fiscal.last_month < 12:
            return Fit(Result.UNKNOWN, ours, theirs.at)
        is_its_year = mine.is_year and mine.year == theirs.end.year and not figure.periods[0].when.kind
        if is_its_year and (theirs.months == 12 or "#quarterly" in question.keys):
            return None
        is_same = fiscal == replace(mine, written="") and length_of(mine) == theirs.months
    elif mine.is_year:
        is_same = _is_a_balance_of(words, mine, fiscal if is_fiscal else theirs.end, fiscal)
        doubts = {"far": _MIDYEAR * ((fiscal.year, fiscal.last_month) != (mine.year, 12))}
    elif length_of(mine) == 1:
        return None
    else:
        is_same = (fiscal.year, fiscal.last_month) == (mine.year, mine.last_month)
    return Fit(Result.CONFIRMED if is_same else Result.CONTRADICTED, ours, theirs.at, doubts)


def _ends_alike(words: Wording, mine: Period, theirs: Reported, fiscal: Period) -> bool:
    """For a fact that names its last day, as the statement does."""
    if mine.is_year and (month := trails_to(words.passage)):
        mine = Period(mine.year, month, month)
    if not theirs.months and (mine.last_month, mine.day) == (1, 1) and fiscal == _the_close_before(mine):
        return True
    months = months_in(words.passage.text)
    return (
        (mine.year, mine.last_month) == (theirs.end.year, theirs.end.last_month)
        and (None in (mine.day, theirs.end.day) or mine.day == theirs.end.day)
        and (None in (months, theirs.months) or months == theirs.months)
    )


def _is_a_balance_of(words: Wording, year: Period, day: Period, fiscal: Period) -> bool:
    """A balance on any day speaks for its year, unless the fact says its start or its end."""
    if words.has("opening"):
        return fiscal in (_the_close_before(year), Period(year.year, 1, 1))
    return any(
        each.year == year.year and (each.last_month == 12 or not words.has("closing"))
        for each in (day, fiscal)
    )


def _the_close_before(period: Period) -> Period:
    return Period((period.year or 0) - 1, 12, 12)
