"""A cell's number or date as its format shows it, with the separators of the workbook's language."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache

from babel.dates import format_date, format_time
from babel.numbers import get_decimal_symbol, get_group_symbol

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general|am/pm|e[+-]|y+|m+|d+|h+|s+)|.', re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|[<>=])(-?\d+(?:\.\d+)?)\]")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_PLACES = ("0", "#", "?")
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)
_LOCAL_DATE = "mm-dd-yy"  # openpyxl's name for the format that follows the reader's settings
_CLOCK = re.compile(r"(?:\[?hh?\]?:mm?(?::ss?)?|\[?mm?\]?:ss?)(?: AM/PM)?", re.IGNORECASE)
_DAY_PARTS = {"y": "yy", "yyy": "yyyy", "ddd": "EEE", "dddd": "EEEE"}


def shown_number(value: float, number_format: str, language: str) -> str:
    number = Decimal(f"{value:.15g}")
    tokens, is_signed = _section(number, number_format)
    places = [index for index, token in enumerate(tokens) if token in _PLACES or token.lower() == "general"]
    if not places:
        return _plain(number, language) if "@" in tokens else _literal(tokens)
    start, end = places[0] - (tokens[: places[0]][-1:] == ["."]), places[-1] + 1
    while tokens[end : end + 1] in ([","], ["."]):
        end += 1
    size = abs(number).scaleb(2 * tokens.count("%"))
    digits = _digits(size, tokens[start:end], language)
    sign = "-" if is_signed and number < 0 and re.search("[1-9]", digits) else ""
    return f"{sign}{_literal(tokens[:start]).lstrip()}{digits}{_literal(tokens[end:])}"


def shown_moment(moment: date | time | timedelta, number_format: str, language: str) -> str:
    if number_format == _LOCAL_DATE:
        number_format = "m/d/yyyy" if language == "en" else "dd/mm/yyyy"
    tokens = _sections(number_format)[0]
    clock = _CLOCK.search(number_format.partition(";")[0])
    if clock:
        tokens = _TOKEN.findall(number_format[: clock.start()][:255])
    day = "".join(_day_part(moment, token, language) for token in tokens) if isinstance(moment, date) else ""
    return day + (_time(moment, clock[0].lower() if clock else "h:mm:ss") if clock or not day else "")


def _time(moment: date | time | timedelta, pattern: str) -> str:
    if isinstance(moment, timedelta):
        minutes, seconds = divmod(round(moment.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("s" in pattern)
    if not isinstance(moment, datetime | time):
        return ""
    pattern = pattern.replace("am/pm", "a") if "am/pm" in pattern else pattern.replace("h", "H")
    return format_time(moment, pattern, locale="en")


def hides_text(number_format: str) -> bool:
    sections = _sections(number_format)
    return len(sections) > 3 and not sections[3]


def _day_part(day: date, token: str, language: str) -> str:
    code = token.lower()
    if code[0] not in "ymd":
        return _literal([token])
    return format_date(day, _DAY_PARTS.get(code[:4], code[:4].replace("m", "M")), locale=language)


@lru_cache(maxsize=512)
def _sections(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    # openpyxl's "Accounting" format lacks its semicolons.
    for token in _TOKEN.findall(number_format[:255].replace("_)_(", "_);_(")):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section(number: Decimal, number_format: str) -> tuple[list[str], bool]:
    """The part of the format for this number, and whether a minus is still to be put before it."""
    sections = _sections(number_format or "General")[:3]
    if len(sections) > 1 and "@" in sections[-1]:
        sections.pop()
    conditions = [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            if condition is None or _TESTS[condition[1]](number, Decimal(condition[2])):
                return tokens, not re.search(r"[-(]", _literal(tokens))
        return ["General"], True
    if number < 0 and len(sections) > 1:
        # A loss that only its colour marks would read as a gain.
        return sections[1], _literal(sections[1]) == _literal(sections[0])
    return sections[2 if number == 0 and len(sections) > 2 else 0], True


def _digits(size: Decimal, tokens: list[str], language: str) -> str:
    pattern = "".join(tokens)
    if "/" in tokens or re.search("(?i)general|e[+-]", pattern):  # fractions and powers are written out
        return _plain(size, language)
    size = size.scaleb(-3 * (len(pattern) - len(pattern.rstrip(","))))
    whole, _, fraction = "".join(token for token in tokens if token in (*_PLACES, ",", ".")).partition(".")
    if "." in fraction or any(token not in (*_PLACES, ",", ".") for token in tokens):
        if "." in tokens:
            return _plain(size, language)
        return _masked(f"{size.quantize(Decimal(1), context=_ROUNDING):f}", tokens)
    fraction = fraction.replace(",", "")
    rounded = size.quantize(Decimal(1).scaleb(-len(fraction)), context=_ROUNDING)
    units, _, decimals = f"{rounded:{',' * (',' in whole.rstrip(','))}f}".partition(".")
    units = units.lstrip("0").zfill(whole.count("0"))
    decimals = decimals.rstrip("0").ljust(fraction.count("0"), "0")
    return _localised(f"{units or '0'}.{decimals}" if decimals else units, language)


def _masked(digits: str, tokens: list[str]) -> str:
    """Digits set among other signs, as in "### ### ##0" or a telephone number."""
    written = []
    for token in reversed(tokens):
        if token in _PLACES:
            written.append(digits[-1:] or "0" * (token == "0"))
            digits = digits[:-1]
        elif token != "," and (digits or "0" in tokens[:1]):
            written.append(_literal([token]))
    return digits + "".join(reversed(written))


def _plain(number: Decimal, language: str) -> str:
    return _localised(f"{number:f}", language)


def _localised(digits: str, language: str) -> str:
    return digits.translate(_separators(language))


@cache
def _separators(language: str) -> dict[int, str]:
    return {ord("."): get_decimal_symbol(language), ord(","): get_group_symbol(language)}


def _literal(tokens: list[str]) -> str:
    def text(token: str) -> str:
        if token[0] == "[":  # a currency, else a colour or a condition
            return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
        return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)

    return "".join(map(text, tokens))
