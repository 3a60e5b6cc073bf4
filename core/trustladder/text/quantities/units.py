"""What a quantity is of, and what it is per."""

import re
from decimal import Decimal

from trustladder.text.figures import ANY_COUNT, CONVERSIONS, TIMES, UnitKind
from trustladder.text.language import in_every_language
from trustladder.text.quantities.cursor import Cursor

COINS = {"cent": "USD", "penny": "GBP"}
_DECIMAL_UNITS = frozenset(("m", "km", "kg", "litre", "EUR"))  # written in place of the decimal mark: "5€90"
_UNIT_KINDS: tuple[UnitKind, ...] = ("currency", "measure", "count")
_LASTING = frozenset(in_every_language("lasting"))


def read_unit(cursor: Cursor) -> tuple[str | None, UnitKind | None]:
    if cursor.joined and cursor.words.bases[cursor.at] == "+" and not cursor.gap:
        cursor.at += 1
    starts_next = cursor.words.is_number(cursor.at + 1) and not cursor.words.gap(cursor.at + 1)
    starts_next &= cursor.peek("currency") is not None
    if cursor.gap and starts_next:  # "$59 $49"
        return None, None
    if cursor.peek("coin_letter") and cursor.words.tokens[cursor.at].islower() and not cursor.opens_a_name:
        return cursor.take("coin_letter"), "currency"
    if cursor.peek("measure") and len(cursor.terms[cursor.at].tokens) == 1:
        token = cursor.words.tokens[cursor.at]
        if len(token) == 1 and cursor.gap and cursor.opens_a_name:  # "5 L-shaped desks"
            return None, None
        for cased in cursor.language.entries("cased_measures"):
            if token in cased:
                cursor.skip()
                return cased[token], "measure"
    for kind in _UNIT_KINDS:
        if unit := cursor.take(kind):
            return unit, kind
    return read_noun(cursor)


def read_part(cursor: Cursor, unit: str) -> tuple[Decimal, str]:
    """What follows a whole number of a unit, and its own unit: "1m75", "2 năm rưỡi", "5 ft 10 inches"."""
    if cursor.take("and_a_half") is not None:
        return Decimal("0.5"), unit
    ahead = cursor.copy()
    ahead.take("number_glue")
    digits = ahead.words.tokens[ahead.at] if ahead.joined and ahead.gap != "-" else ""
    word = ahead.peek("number") if ahead.peek("per_word") is None else None
    if not re.fullmatch(r"\d{1,3}", word or digits):
        return Decimal(0), unit
    part, is_attached = Decimal(word or digits), not ahead.gap
    ahead.skip()
    smaller = ahead.take("measure") or ahead.take("currency") or ""
    if smaller in COINS and unit not in COINS and part < 100:
        cursor.at = ahead.at
        return part / 100, unit
    if part < CONVERSIONS.get((unit, smaller), 0):
        cursor.at = ahead.at
        return part, smaller
    if is_attached and not smaller and unit in _DECIMAL_UNITS:
        cursor.at = ahead.at
        return Decimal(f"0.{digits}"), unit
    return Decimal(0), unit


def read_rates(cursor: Cursor) -> tuple[str, ...]:
    """What it is per: "/giao dịch", "per user per month", "monthly"."""
    ahead, rates, skipped = cursor.copy(), set(), 0
    while ahead.at < len(cursor.words) and skipped <= 2:
        if rate := ahead.take("rate"):
            rates.add(rate)
        elif (
            ahead.gap.strip(" *") == "/"
            or ahead.take("per_word") is not None
            or (not rates and _take_lasting(ahead))
        ):
            many = cursor.words.tokens[ahead.at] if cursor.words.is_number(ahead.at) else "1"  # "/6 tháng"
            ahead.at += cursor.words.is_number(ahead.at)
            term = cursor.terms.get(ahead.at)
            if term and (rate := term.meaning.get("each") or term.meaning.get("measure")):
                rates.add(rate if many == "1" else f"{many} {rate}")
            ahead.skip()
        elif _is_plain_word(ahead) and not rates:
            ahead.at, skipped = ahead.at + 1, skipped + 1
        else:
            break
    return tuple(sorted("year" if rate == "12 month" else rate for rate in rates))


def _take_lasting(cursor: Cursor) -> bool:
    """The "for" of "$30 for 6 months"."""
    words, at = cursor.words, cursor.at
    lasts = words.bases[at] in _LASTING and cursor.joined and words.is_number(at + 1)
    lasts = lasts and cursor.next.next.peek("measure") in TIMES
    cursor.at += lasts
    return lasts


def read_noun(cursor: Cursor) -> tuple[str | None, UnitKind | None]:
    """The thing counted, past its adjectives: "14,000 paying customers"."""
    ahead = cursor.copy()
    for _ in range(0 if cursor.language.noun_first else 2):
        if not _is_plain_word(ahead):
            break
        ahead.at += 1
        if unit := ahead.take("count"):
            cursor.at = ahead.at
            return unit, "count"
    plural = _is_plain_word(cursor) and re.fullmatch(r"[a-z]{2,}[^su]s", cursor.words.tokens[cursor.at])
    return (ANY_COUNT, "count") if plural and cursor.gap == " " else (None, None)


def _is_plain_word(cursor: Cursor) -> bool:
    if not cursor.joined or cursor.at in cursor.terms:
        return False
    return cursor.words.tokens[cursor.at].isalpha() and not cursor.is_function_word
