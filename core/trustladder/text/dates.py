"""Days, months, quarters and years in text."""

import re
from datetime import date
from functools import cache

from trustladder.languages import listed
from trustladder.text.figures import Period
from trustladder.text.language import LANGUAGES, Language, language_of
from trustladder.text.span import Span

_YEAR = r"(?:19|20)\d\d"
_IN_DIGITS = (
    r"(?P<year>YEAR)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?:T[\d:.]+Z?)?",
    r"(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark)(?P<year>YEAR|(?<=/)\d\d)",
    r"(?<![$€£])(?P<one>\d\d?)(?P<mark>/)(?P<other>\d\d?)(?!/)",
    r"(?P<month>\d\d?)/(?P<year>YEAR)",
    r"(?P<year>YEAR)-(?P<month>0\d|1[0-2])",
)


def periods_in(text: str, language: Language) -> list[tuple[Span, Period]]:
    """In order. Of two readings that overlap, the one that starts first wins, and then the longer."""
    lower = text.lower()
    readings = [
        (Span(*found.span()), period)
        for sign, patterns in _patterns(language).items()
        if sign.search(lower)
        for pattern in patterns
        for found in pattern.finditer(text)
        if (period := _period(found, language))
    ]
    periods: list[tuple[Span, Period]] = []
    for span, period in sorted(readings, key=lambda reading: (reading[0].start, -reading[0].end)):
        if periods and span.overlaps(periods[-1][0]):
            # "ngày 15/03" gives way to the "15/03/2026" that starts inside it.
            if period.year and not periods[-1][1].year and span.end > periods[-1][0].end:
                periods[-1] = (span, period)
        else:
            periods.append((span, period))
    return periods


def days_in(text: str, language: str | None = None) -> list[tuple[Span, date]]:
    """The full dates in a text."""
    periods = periods_in(text, LANGUAGES[language or language_of(text)])
    return [(span, period.end) for span, period in periods if period.day and period.end]


def month_in(text: str, language: Language) -> int | None:
    """The month of a text's first date, or one that it only names: "the last Saturday of September"."""
    for _, period in periods_in(text, language)[:1]:
        return None if period.is_year else period.last_month - bool(period.day and period.day <= 7) or 12
    names = (_names(language).get(word.lower()) for word in re.findall(r"\b[A-Z][a-z]+", text))
    return next(filter(None, names), None)


def number_named(word: str) -> int:
    """In digits, or as dates name it in any language. 0 for any other word."""
    return max(_number(word, language) for language in LANGUAGES.values())


def _period(found: re.Match[str], language: Language) -> Period | None:
    words = {name: word for name, word in found.groupdict().items() if word and name != "mark"}
    parts = {name: _number(word, language) for name, word in words.items()}
    if "year" in parts and parts["year"] < 100:
        parts["year"] += 2000
    if "one" in parts:
        day_first = parts["one"] > 12 or (
            parts["other"] <= 12 and (language.day_first or found["mark"] == ".")
        )
        order = ("day", "month") if day_first else ("month", "day")
        parts.update(zip(order, (parts["one"], parts["other"]), strict=True))
    first, last = _months(parts)
    try:
        date(parts.get("year", 2000), last, parts.get("day", 1))
    except ValueError:
        return None
    return Period(parts.get("year"), first, last, parts.get("day"), found.group())


def _months(parts: dict[str, int]) -> tuple[int, int]:
    if "months" in parts and "month" in parts:  # "the three months ended June 30"
        return max(1, parts["month"] - parts["months"] + 1), parts["month"]
    for name, length in (("month", 1), ("quarter", 3), ("half", 6)):
        if name in parts:
            return (parts[name] - 1) * length + 1, parts[name] * length
    return 1, parts.get("months", 12)


def _number(word: str, language: Language) -> int:
    return int(word) if word.isdecimal() else _names(language).get(word.lower(), 0)


@cache
def _names(language: Language) -> dict[str, int]:
    tables = reversed(language.entries("date_names") + language.entries("ordinals"))
    return {
        name: int(number) for table in tables for number, names in table.items() for name in listed(names)
    }


@cache
def _patterns(language: Language) -> dict[re.Pattern[str], list[re.Pattern[str]]]:
    """The patterns of the languages that it is read in, each behind a quick test for a sign of a date."""
    groups = [(r"\d[-/.]\d", list(_IN_DIGITS))]
    tables = zip(*map(language.entries, ("date_signs", "dates", "date_names")), strict=True)
    for signs, dates, table in tables:
        names = "|".join(sorted(listed(",".join(table.values())), key=len, reverse=True))
        groups.append((signs.replace("NAME", names), [pattern.replace("NAME", names) for pattern in dates]))
    return {re.compile(signs): list(map(_standing_alone, patterns)) for signs, patterns in groups}


def _standing_alone(pattern: str) -> re.Pattern[str]:
    pattern = pattern.replace("YEAR", _YEAR)
    return re.compile(rf"(?<!\w)(?<!\d[.,/])(?:{pattern})(?![\w%]|[.,]\d)", re.IGNORECASE)
