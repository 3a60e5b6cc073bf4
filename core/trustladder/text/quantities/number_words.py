"""A number in words, up to its scale: "hai trăm linh năm", "twenty-five", "ba phẩy hai"."""

from decimal import Decimal

from trustladder.text.quantities.cursor import Cursor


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
