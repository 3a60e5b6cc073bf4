"""The number of a quantity, in digits or words, and its scale."""

import re
from decimal import Decimal

from trustladder.text.numerals import continues_number
from trustladder.text.quantities.cursor import Cursor
from trustladder.text.quantities.units import read_noun

_MOST_GROUPS = 12  # of three digits; no number has so many


def read_digits(cursor: Cursor) -> str:
    start = cursor.at
    if not cursor.words.is_number(start):
        return ""
    cursor.at += 1
    stop = start + (1 if cursor.words.tokens[start][0] == "0" else _MOST_GROUPS)
    while cursor.at < stop and continues_number(cursor.words, cursor.at):
        cursor.at += 1
    return " ".join(cursor.words.tokens[start : cursor.at])


def read_spelt_out(cursor: Cursor) -> Decimal | None:
    """A number in words: "hai trăm năm mươi", "twenty-five"."""
    term = cursor.terms.get(cursor.at)
    if not term or "number" not in term.meaning:
        return None
    cursor.skip()
    total, part = Decimal(0), Decimal(term.meaning["number"])
    while True:
        if times := cursor.take("times"):
            total, part = total + part * Decimal(times), Decimal(0)
        elif total and not part and cursor.peek("number_glue") is not None and cursor.next.peek("number"):
            cursor.skip()
            part = Decimal(cursor.take("number") or 0)
        elif part % 10 == 0 and cursor.peek("number") and not _is_unit_here(cursor):
            total, part = total + part, Decimal(cursor.take("number") or 0)
        else:
            return total + part


def _is_unit_here(cursor: Cursor) -> bool:
    """The number ends in "mười năm" (ten years) and "twenty a day", but not in "trăm năm mươi"."""
    after = cursor.next
    other_sense = cursor.peek("measure") or cursor.peek("per_word") is not None
    return bool(other_sense) and not (after.peek("times") or after.peek("scale"))


def read_scale(cursor: Cursor, is_money: bool) -> tuple[Decimal, Decimal]:
    """The scale, and the fraction of it that follows: "1tr2", "2 triệu rưỡi", "1 tỷ 200 triệu"."""
    rest = Decimal("0.5") if cursor.take("and_a_half") is not None else Decimal(0)
    scale = Decimal(1)
    if cursor.peek("money_scale") and _is_scale_letter(cursor, is_money):
        scale = Decimal(cursor.take("money_scale") or 1)
    while scale < 10**12 and (word := cursor.take("scale")):
        scale *= Decimal(word)
    scale = scale.quantize(Decimal(1))
    if scale == 1 or rest:
        return scale, rest
    if cursor.take("and_a_half") is not None:
        return scale, Decimal("0.5")
    if scale == 1000 and (larger := _larger_scale(cursor)):  # "1 nghìn 200 tỷ"
        rest = Decimal(cursor.words.tokens[cursor.at]) / scale
        cursor.at += 2
        return scale * larger, rest
    return scale, _remainder(cursor, scale)


def _larger_scale(cursor: Cursor) -> Decimal | None:
    digits = cursor.joined and re.fullmatch(r"\d{3}", cursor.words.tokens[cursor.at])
    word = cursor.next.peek("scale") if digits else None
    return Decimal(word).quantize(Decimal(1)) if word and Decimal(word) > 1000 else None


def _is_scale_letter(cursor: Cursor, is_money: bool) -> bool:
    after = cursor.next
    capital = not cursor.gap and cursor.words.tokens[cursor.at].isupper()
    counted = not cursor.gap and read_noun(cursor.next)[0]  # "12m passengers"
    return is_money or capital or bool(after.peek("currency") or after.peek("count") or counted)


def _remainder(cursor: Cursor, scale: Decimal) -> Decimal:
    if not cursor.joined or not re.fullmatch(r"\d{1,3}", digits := cursor.words.tokens[cursor.at]):
        return Decimal(0)
    after = cursor.next
    smaller = after.peek("scale")
    if smaller and Decimal(smaller) < scale and cursor.gap != "-":
        cursor.at += 2
        return Decimal(digits) * Decimal(smaller) / scale
    ends_here = not after.joined or after.peek("currency")
    if not cursor.gap or (
        cursor.language.noun_first and cursor.gap == " " and len(digits) == 1 and ends_here
    ):
        cursor.at += 1
        return Decimal(f"0.{digits}")
    return Decimal(0)
