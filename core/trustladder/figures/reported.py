"""The period of a figure in a financial statement, as the document itself defines its years and quarters."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from trustladder.figures.labelled import NEAR, Label, LabelledFigure
from trustladder.figures.periods import is_real
from trustladder.languages import CODES, read
from trustladder.text.dates import days_in, month_in, number_named
from trustladder.text.figures import Period
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.span import Span

_HEADER = 0.85  # closeness, from which a label is a cell's row or column
_HEADING = 0.6
_TITLE_ROWS = 4
_DAY_WITHIN = 60  # characters
_MOST_MENTIONS = 20


class Reported(NamedTuple):
    months: int | None  # how long; None for a balance on one day
    end: Period
    at: tuple[Span, ...]
    is_trailing: bool = False  # a column of twelve months, which need not be a fiscal year

    def in_fiscal_year(self, year_end: int) -> Period:
        """Its months, counted from the start of a year that is named for when it ends."""
        year, month = self.end.year or 0, self.end.last_month
        if self.end.day and self.end.day <= 7:  # a year of 52 weeks runs a few days over
            year, month = (year, month - 1) if month > 1 else (year - 1, 12)
        last = (month - year_end - 1) % 12 + 1
        return Period(year + (month > year_end), max(1, last - (self.months or 1) + 1), last)


def year_end_of(page: Page) -> int:
    """The month in which the document says that its fiscal year ends."""
    found = (each for pattern in _patterns("year_end") for each in pattern.finditer(page.text))
    after = (
        page.text[each.end() : each.end() + 40] for each, _ in zip(found, range(_MOST_MENTIONS), strict=False)
    )
    months = Counter(filter(None, (month_in(text, page.language) for text in after)))
    months = months or Counter(islice(_implied_year_ends(page), _MOST_MENTIONS))
    return months.most_common(1)[0][0] if months else 12


def _implied_year_ends(page: Page) -> Iterator[int]:
    """A report's "six months ended December 31" are the first six of a year that ends in June."""
    for found in (each for pattern in _patterns("length") for each in pattern.finditer(page.text)):
        months = months_in(found[0])
        if months in (6, 9) and (month := month_in(page.text[found.end() : found.end() + 20], page.language)):
            yield (month - months - 1) % 12 + 1


@lru_cache(maxsize=4096)  # a header is asked for each figure under it
def months_in(text: str) -> int | None:
    """The 9 of "nine months ended"."""
    for pattern in _patterns("length"):
        if found := pattern.search(text):
            count = found[found.lastgroup or 0]
            lengths = {
                "quarter": 3,
                "year": 12,
                "trailing": 12,
                "months": number_named(count),
                "weeks": round(number_named(count) / 4.35),
            }
            return lengths[found.lastgroup or ""] or None
    return None


def reported(figure: LabelledFigure) -> Reported | None:
    """None where its labels give its period in no way that is particular to statements."""
    headers = [label for label in figure.labels if label.closeness >= _HEADER] if figure.place.table else []
    return _by_its_title(figure, headers) or _by_its_end(figure, headers)


def on_its_day(figure: LabelledFigure) -> Reported | None:
    """A balance that its own words date."""
    for each in figure.periods[:1]:
        period = each.when.period
        if each.span and each.closeness >= NEAR and period.day and is_real(period.year):
            return Reported(None, period, (each.span,))
    return None


def _by_its_end(figure: LabelledFigure, headers: list[Label]) -> Reported | None:
    """ "Three months ended" over "July 1, 2023", or the same in a sentence or a group row."""
    nearest = next((each for each in figure.periods if is_real(each.when.period.year)), None)
    if nearest is None or nearest.span is None or nearest.closeness < _HEADING or nearest.when.until:
        return None
    text, end = figure.place.page.text, nearest.when.period
    words = [nearest.span.of(text), *(label.wording.passage.text for label in headers)]
    months = next(filter(None, map(months_in, words)), None)
    spans = _with_its_length(nearest.span, headers)
    if end.is_year and (month := max((trails_to(each.wording.passage) or 0 for each in headers), default=0)):
        return Reported(12, Period(end.year, month, month), spans, is_trailing=True)
    if not end.day and not end.is_year:  # "three" or "three months ended July 1, 2023" keep no day
        count = number_named(words[0].strip("-"))
        months = months or (count if 0 < count <= 12 else None)
        days = days_in(text[nearest.span.start : nearest.span.end + _DAY_WITHIN])[: bool(months)]
        end = next((Period(day.year, day.month, day.month, day.day) for _, day in days), end)
    elif not (months or headers):  # the second of "three months ended July 1, 2023 and June 25, 2022"
        listed = [
            each
            for each in nearest.label.wording.periods
            if each.tokens.stop + 1 == nearest.when.tokens.start
        ]
        months = months_in(nearest.label.wording.passage.quote(listed[0].tokens)) if listed else None
    if end.is_year:  # the day is in the header above
        above = (each.when.period for each in figure.periods if each.closeness >= _HEADER and headers)
        day = next((each for each in above if not (each.year or each.is_year)), None)
        return Reported(months, replace(day, year=end.year), spans) if day and months else None
    return Reported(months, end, spans) if months or (end.day and headers) else None


def _with_its_length(end: Span, headers: list[Label]) -> tuple[Span, ...]:
    """A reason names the "Three months ended" over a date too."""
    for label in headers:
        words = label.wording.passage
        if months_in(words.text) and (length := label.span(range(len(words)))):
            return (length,) if length.holds(end) else (length, end)
    return (end,)


def trails_to(words: Passage) -> int | None:
    """The 9 of "twelve months ended September 30", which is read elsewhere as a whole year."""
    found = filter(None, (pattern.search(words.text) for pattern in _patterns("length")))
    rests = (words.text[each.end() :] for each in found if each.lastgroup == "months")
    return next((month_in(rest, words.language) for rest in rests if months_in(words.text) == 12), None)


def _by_its_title(figure: LabelledFigure, headers: list[Label]) -> Reported | None:
    """ "Năm nay", "Lũy kế" and "Số đầu năm" count from the period in the statement's title."""

    def has(*marks: str) -> bool:
        return any(label.wording.has(*marks) for label in headers[1:] if label.closeness < 1)

    relative = ("this_year", "last_year", "year_earlier", "this_period", "so_far", "opening", "closing")
    title = (
        next((each for each in _titles(figure) if is_real(each[0].year)), None) if has(*relative) else None
    )
    if title is None:
        return None
    period, span, words = title
    own = (each for each in figure.periods if each.closeness >= _HEADER and each.span != span)
    stated = [each.when.period for each in own if not each.when.kind]
    if any(is_real(each.year) and each.written for each in stated):
        return None
    columns = [each.in_page(range(len(each))) for each in figure.place.column_labels if len(each)]
    at = (span, *(each for each in columns[:2] if not each.holds(span)))
    year = (period.year or 0) - has("last_year", "year_earlier")
    if has("so_far"):
        return Reported(period.last_month, Period(year, period.last_month, period.last_month), at)
    if has("opening"):
        return Reported(None, Period(year - 1, 12, 12, 31), at)
    if has("closing") and not has("this_period"):
        return Reported(
            None,
            replace(period, day=period.end.day if period.end else None, first_month=period.last_month),
            at,
        )
    part = next((each for each in stated if not each.is_year), period)
    months = 3 if has("this_period") and period.day else part.last_month - part.first_month + 1
    months = months_in(words) or months
    return Reported(months, Period(year, part.last_month, part.last_month), at)


def _titles(figure: LabelledFigure) -> Iterator[tuple[Period, Span, str]]:
    """The periods above its table, but not the date of the regulation whose form it follows."""
    table, page = figure.place.table, figure.place.page
    if table is None:
        return
    for row in table.rows[:_TITLE_ROWS]:  # a title that was taken for a first header
        filled = {cell for cell in row.cells if cell.start < cell.end}
        for title in map(page.passage, filled if row.header and len(filled) == 1 else ()):
            yield from ((hit.meaning, title.in_page(hit.tokens), title.text) for hit in title.periods[:1])
    for each in figure.periods:
        is_a_title = each.closeness < NEAR and not each.label.wording.has("document")
        if is_a_title and each.span and each.span.start < table.span.start:
            yield each.when.period, each.span, each.label.wording.passage.text


@cache
def _patterns(name: str) -> list[re.Pattern[str]]:
    return [re.compile(read("labels")[code][name], re.IGNORECASE) for code in CODES]


def last_day_in(year_end: int, period: Period) -> date | None:
    """When a quarter or year ends, if it is counted from the start of a fiscal year."""
    years, month = divmod(period.last_month - 1 + year_end, 12)
    return Period((period.year or 0) + years - 1, month + 1, month + 1).end
