"""What a quantity is of, and what it is per."""

import re

from trustladder.text.figures import ANY_COUNT, TIMES, UnitKind
from trustladder.text.language import FUNCTION_WORDS, in_every_language
from trustladder.text.quantities.cursor import Cursor
from trustladder.text.words import spelling

_UNIT_KINDS: tuple[UnitKind, ...] = ("currency", "measure", "count")
_LASTING = frozenset(in_every_language("lasting"))


def read_unit(cursor: Cursor) -> tuple[str | None, UnitKind | None]:
    if cursor.joined and cursor.words.bases[cursor.at] == "+" and not cursor.gap:
        cursor.at += 1
    starts_next = cursor.words.is_number(cursor.at + 1) and not cursor.words.gap(cursor.at + 1)
    starts_next &= cursor.peek("currency") is not None
    if cursor.gap and starts_next:  # "$59 $49"
        return None, None
    for kind in _UNIT_KINDS:
        if unit := cursor.take(kind):
            return unit, kind
    return read_noun(cursor)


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
    token = cursor.words.tokens[cursor.at]
    return token.isalpha() and spelling(token) not in FUNCTION_WORDS
