"""The digits of a quantity, its scale, and what follows the scale as part of the same number."""

import re
from decimal import Decimal

from trustladder.text.figures import TIMES
from trustladder.text.numerals import continues_number
from trustladder.text.quantities.cursor import Cursor
from trustladder.text.quantities.units import read_noun

_MOST_GROUPS = 12  # of three digits; no number has so many
_GROUP = re.compile(r"\d{1,3}")
_HALF = Decimal("0.5")


def read_digits(cursor: Cursor) -> str:
    start = cursor.at
    if not cursor.words.is_number(start):
        return ""
    cursor.at += 1
    stop = start + (1 if cursor.words.tokens[start][0] == "0" else _MOST_GROUPS)
    while cursor.at < stop and continues_number(cursor.words, cursor.at):
        cursor.at += 1
    return " ".join(cursor.words.tokens[start : cursor.at])


def read_scale(cursor: Cursor, currency: str | None, in_words: bool) -> tuple[Decimal, Decimal]:
    """The scale, and the fraction of it that follows: "1tr2", "2 triệu rưỡi", "1 tỷ 200 triệu"."""
    rest = _HALF if cursor.take("and_a_half") is not None else Decimal(0)
    scale = Decimal(1)
    if cursor.peek("money_scale") and _is_scale_letter(cursor, is_money=bool(currency)):
        scale = Decimal(cursor.take("money_scale") or 1)
    elif currency == "INR":
        scale = Decimal(cursor.take("rupee_scale") or 1)
    while scale < 10**12 and (word := cursor.take("scale")):
        scale *= Decimal(word)
    if scale > 1 and not rest:
        rest = (_lower_places(cursor, scale, in_words) / scale).normalize()
        if rest and scale < 10**9 and Decimal(cursor.peek("scale") or 0) > scale:  # "1 nghìn 200 tỷ"
            scale *= Decimal(cursor.take("scale") or 1)
    return scale.quantize(Decimal(1)), rest


def _is_scale_letter(cursor: Cursor, is_money: bool) -> bool:
    after, token = cursor.next, cursor.words.tokens[cursor.at]
    if cursor.opens_a_name and not is_money:  # "3N2Đ", "5 T-shirts"
        return False
    capital = token.istitle() or (not cursor.gap and token.isupper())
    counted = not cursor.gap and read_noun(cursor.next)[0]  # "12m passengers"
    return is_money or capital or bool(after.peek("currency") or after.peek("count") or counted)


def _lower_places(cursor: Cursor, scale: Decimal, in_words: bool) -> Decimal:
    """What is added after a scale: all that follows "triệu" in "ba triệu không trăm bảy mươi nghìn"."""
    total = Decimal(0)
    while cursor.take("and_a_half") is None:
        ahead, glued = cursor.copy(), False
        while (in_words or cursor.language.noun_first) and ahead.take("number_glue") is not None:
            glued = True
        first = ahead.copy()
        group = _read_group(ahead)
        if group is None:
            return total
        smaller = Decimal(ahead.peek("scale") or 0)
        if not 0 < smaller < scale or (first.gap == "-" and not in_words):
            last = _last_group(first, ahead, group, scale, in_words=in_words, glued=glued)
            cursor.at = cursor.at if last is None else ahead.at
            return total + (last or 0)
        ahead.skip()
        cursor.at, total, scale = ahead.at, total + group * smaller, smaller
    return total + scale * _HALF


def _read_group(cursor: Cursor) -> Decimal | None:
    if not cursor.joined:
        return None
    if _GROUP.fullmatch(digits := cursor.words.tokens[cursor.at]):
        cursor.at += 1
        return read_on(cursor, Decimal(digits), in_words=False)
    group = read_spelt_out(cursor)
    return group if group and 1 <= group < 1000 else None


def _last_group(
    first: Cursor, after: Cursor, group: Decimal, scale: Decimal, *, in_words: bool, glued: bool
) -> Decimal | None:
    """What a group with no smaller scale after it adds, or None where it is a number of its own."""
    token, is_short = first.words.tokens[first.at], after.at == first.at + 1
    if larger := after.peek("scale"):
        return group if scale == 1000 < Decimal(larger) and (group >= 100 or in_words or glued) else None
    if token.isdecimal() and is_short and not glued:  # "1tr25", "2 triệu 5"
        spaced = first.language.noun_first and first.gap == " " and _ends_a_sum(after)
        is_alone = len(token) == 1 or not after.words.is_number(after.at)  # unlike "5 tỷ 15/3"
        return Decimal(f"0.{token}") * scale if not first.gap or (spaced and is_alone) else None
    if not first.language.noun_first:
        is_whole = scale == 1000 or (group >= 100 and not glued)  # unlike "two million three years ago"
        return group if in_words and is_whole and (first.peek("per_word") is None or not is_short) else None
    if glued or (group >= 10 and in_words and (scale == 1000 or after.peek("currency"))):
        return group
    if group >= 10:  # "hai triệu năm trăm" leaves its "nghìn" unsaid, and "hai triệu hai lăm" its "mươi" too
        is_tens = group < 100 and after.at == first.at + 2 and first.next.peek("last_digit") is not None
        goes_on = _ends_a_sum(after) or (in_words and after.peek("measure") not in TIMES)
        return group * scale / (100 if is_tens else 1000) if goes_on else None
    return group * scale / 10 if _is_a_tenth(first, after, scale, in_words) else None


def _is_a_tenth(digit: Cursor, after: Cursor, scale: Decimal, in_words: bool) -> bool:
    """As in "hai triệu tư". But "hai triệu một tháng" is a rate, and "một nghìn năm" is a time."""
    if digit.peek("last_digit") is not None or after.peek("currency"):
        return True
    if digit.peek("measure"):
        return in_words and scale > 1000 and _ends_a_sum(after)
    return _ends_a_sum(after) or (in_words and after.is_function_word)


def _ends_a_sum(after: Cursor) -> bool:
    return not after.joined or any(after.peek(kind) is not None for kind in ("currency", "per_word", "rate"))


def read_spelt_out(cursor: Cursor) -> Decimal | None:
    term = cursor.terms.get(cursor.at)
    if not term or "number" not in term.meaning:
        return None
    if "point" not in term.meaning:  # "không phẩy" is both a zero and its point
        cursor.skip()
        return read_on(cursor, Decimal(term.meaning["number"]))
    cursor.skip()
    return _decimals(cursor, int(term.meaning["point"]))


def read_on(cursor: Cursor, first: Decimal, *, in_words: bool = True) -> Decimal:
    """The number that starts with `first`, which may be digits: "2 trăm", "3 dozen"."""
    total, part, place = Decimal(0), first, Decimal(1)  # `place` is what the last "trăm" or "mươi" is worth
    while True:
        if times := cursor.take("times"):
            total, part, place = total + part * Decimal(times), Decimal(0), Decimal(times)
        elif not (in_words or total):
            break
        elif total and not part and cursor.peek("number_glue") is not None and cursor.next.peek("number"):
            cursor.skip()
            part, place = Decimal(cursor.take("number") or 0), Decimal(1)
        elif total and not part and cursor.take("and_a_half") is not None:
            return total + place / 2
        elif 2 <= part <= 9 and cursor.peek("last_digit") is not None:  # "hai lăm"
            part = 10 * part + Decimal(cursor.take("number") or 0)
        elif part % 10 == 0 and cursor.peek("number") and not _is_unit_here(cursor, part or place):
            total, part = total + part, Decimal(cursor.take("number") or 0)
            place = place if total % 100 == 0 else Decimal(1)
        else:
            break
    if cursor.language.noun_first and place == 100 and part < 10:  # "hai trăm tư" is 240
        part *= 10
    ahead = cursor.copy()
    if (zeros := ahead.take("point")) and (decimals := _decimals(ahead, int(zeros))) is not None:
        cursor.at = ahead.at
        return total + part + decimals
    return total + part


def _decimals(cursor: Cursor, zeros: int) -> Decimal | None:
    """What follows the point, digit by digit or as a number: "two five", "hai mươi lăm"."""
    digits = ""
    if cursor.joined and cursor.words.tokens[cursor.at].isdecimal():
        digits = cursor.words.tokens[cursor.at]
        cursor.at += 1
    while (word := cursor.peek("number")) and word.isdecimal() and not (digits and _has_other_sense(cursor)):
        cursor.skip()
        digits += word if word == "0" else str(read_on(cursor, Decimal(word)))
    return Decimal(f"0.{'0' * zeros}{digits}") if digits.isdecimal() else None


def _is_unit_here(cursor: Cursor, after: Decimal) -> bool:
    """The number ends in "mười năm" (ten years) and "twenty a day", but not in "trăm năm mươi"."""
    if cursor.language.noun_first and after < 100 and not cursor.peek("measure"):
        return False  # "mười một tháng"
    following = cursor.next
    goes_on = any(following.peek(kind) for kind in ("times", "scale", "currency", "point"))
    return _has_other_sense(cursor) and not goes_on and following.peek("last_digit") is None


def _has_other_sense(cursor: Cursor) -> bool:
    return bool(cursor.peek("measure")) or cursor.peek("per_word") is not None
