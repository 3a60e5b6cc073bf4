"""Digits and their separators."""

import re
from decimal import Decimal

from trustladder.text.words import Words

_MARK = re.compile(r"[.,'’ ]")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,](?!000)\d{3}")
_GROUPED = re.compile(r"\d+|[1-9]\d{0,2}([.,'’ ])\d{3}(\1\d{3})*|[1-9]\d?(,\d\d)+,\d{3}")  # last: lakhs
_FIRST_GROUP = re.compile(r"[1-9]\d{0,2}")
_NEXT_GROUP = re.compile(r"\d{3}([.,]\d+)?")
_LONGEST = 30  # more digits than this are an identifier


def is_ambiguous(written: str) -> bool:
    """2.750 is a whole number in Vietnamese and a decimal in English."""
    return bool(_AMBIGUOUS.fullmatch(written))


def read_numeral(written: str, decimal_mark: str | None) -> Decimal | None:
    """The number, or None for digits that are not one (15.03.2026). The mark settles ambiguous ones."""
    if len(written) > _LONGEST:
        return None
    if is_ambiguous(written) and written[-4] == decimal_mark:
        return Decimal(written.replace(",", "."))
    if _GROUPED.fullmatch(written):
        return Decimal(_MARK.sub("", written))
    split = max(written.rfind("."), written.rfind(","))
    whole, fraction = written[:split], written[split + 1 :]
    if split < 0 or written[split] in whole or not fraction.isdecimal():
        return None
    return Decimal(f"{_MARK.sub('', whole)}.{fraction}") if _GROUPED.fullmatch(whole or "0") else None


def same_numeral(quoted: str, source: str, decimal_mark: str | None) -> bool:
    """Whether two writings of the same digits put the decimal point in the same place."""
    if quoted == source:
        return True
    meant = read_numeral(source, decimal_mark)
    if meant is None or read_numeral(quoted, None) is None:
        return re.split(r"\D+", quoted) == re.split(r"\D+", source) and len(re.split(r"\D+", source)) > 2
    # An ambiguous quote may group thousands in either style, but not turn a decimal into them.
    return read_numeral(quoted, None) == meant


def continues_number(words: Words, index: int) -> bool:
    """Whether token `index` is a further group of a number written with spaces, as in "12 000"."""
    return (
        0 < index < len(words)
        and words.gap(index) == " "
        and bool(_NEXT_GROUP.fullmatch(words.tokens[index]))
        and words.tokens[index - 1].isdecimal()
        and (
            len(words.tokens[index - 1]) == 3
            or (bool(_FIRST_GROUP.fullmatch(words.tokens[index - 1])) and _stands_apart(words, index - 1))
        )
    )


def _stands_apart(words: Words, index: int) -> bool:
    """Not the tail of "Q1" or "15/3"."""
    return index == 0 or words.gap(index) not in ("", "/") or not words.tokens[index - 1].isalnum()
