"""Whole quantities and ranges, with what is written before their digits."""

import re
from dataclasses import replace
from decimal import Decimal

from trustladder.text.figures import ANY_COUNT, CONVERSIONS, Quantity, period_of
from trustladder.text.language import Language, Term, listed_in
from trustladder.text.numerals import read_numeral
from trustladder.text.phrases import Hit
from trustladder.text.quantities.clock import read_hours
from trustladder.text.quantities.cursor import JOINED, Cursor, is_bracketed_sum
from trustladder.text.quantities.numbers import read_digits, read_on, read_scale, read_spelt_out
from trustladder.text.quantities.units import COINS, read_part, read_rates, read_unit
from trustladder.text.quantities.unread import unread_after
from trustladder.text.words import Words

_DASH = re.compile(r" ?[-–—~] ?")
_OPENERS = frozenset(("number", "free"))  # the terms that can start a quantity
_ABBREVIATIONS = frozenset(listed_in("abbreviations"))
_WIDEST_BARE_RANGE = 20  # "Gói 1 - 55.000đ" is a label and a price


class QuantityReader:
    def __init__(self, words: Words, language: Language, terms: list[Hit[Term]], dates: set[int]) -> None:
        """`dates` are the tokens that belong to dates, and so to no quantity."""
        self._words, self._language, self._dates = words, language, dates
        self._terms = {term.start: term for term in terms if term.start not in dates}
        self._ending = {term.stop: term for term in self._terms.values()}

    def read(self) -> list[Hit[Quantity]]:
        starts = [
            index
            for index, base in enumerate(self._words.bases)
            if (base.isdecimal() and index not in self._dates)
            or (index in self._terms and not _OPENERS.isdisjoint(self._terms[index].meaning))
        ]
        found: list[Hit[Quantity]] = []
        for start in starts:
            if not (found and start < found[-1].stop) and (hit := self._at(start)):
                found.append(hit)
        return found

    def _at(self, start: int) -> Hit[Quantity] | None:
        if start in self._terms and "free" in self._terms[start].meaning:
            if self._words.gap(start) == "-":
                return None  # "gluten-free"
            return Hit(Quantity(Decimal(0), ""), start, self._terms[start].stop)
        cursor = Cursor(self._words, self._terms, self._language, start)
        first, currency, sign = self._prefix(start)
        if first == start > 0 and not self._words.gap(first) and self._words.tokens[first - 1].isalnum():
            return None  # part of a name: "B2B", "iPhone15"
        if self._continues_a_number(start):
            return None
        quantity = self._amount(cursor, currency)
        if quantity is None:
            return None
        if sign == "-":
            quantity = replace(quantity, number=-quantity.number)
        return Hit(
            replace(quantity, per=read_rates(cursor), trend="up" if sign == "+" else None), first, cursor.at
        )

    def _continues_a_number(self, start: int) -> bool:
        """The twenty of "vài trăm hai mươi" is no number of its own."""
        before = self._ending.get(start)
        is_attached = self._words.gap(start) == " " and not self._words.is_number(start)
        return before is not None and is_attached and "times" in before.meaning

    def _prefix(self, start: int) -> tuple[int, str | None, str | None]:
        """Where the quantity begins, and the currency and sign written before its digits."""
        if is_bracketed_sum(self._words, start) and (symbol := self._ending.get(start)):
            return symbol.start, symbol.meaning.get("currency"), "-"
        currency = sign = None
        while start and self._is_joined_to_the_last(start):
            term = self._ending.get(start)
            if term and "currency" in term.meaning and not currency and self._leads(term):
                currency, start = term.meaning["currency"], term.start
            elif self._words.bases[start - 1] in "-+" and not sign and not self._words.gap(start):
                sign, start = self._words.bases[start - 1], start - 1
            elif term and "minus" in term.meaning and not sign:
                sign, start = "-", term.start
            else:
                break
        return start, currency, sign

    def _is_joined_to_the_last(self, index: int) -> bool:
        gap = self._words.gap(index)
        if gap in (".", ". "):  # "Rs. 45"
            return self._words.bases[index - 1] in _ABBREVIATIONS
        return gap != "-" and bool(JOINED.fullmatch(gap))

    def _leads(self, currency: Hit[Term]) -> bool:
        """A symbol or code goes with the number after it, unless it closes the one before."""
        token = self._words.tokens[currency.stop - 1]
        if token.isalpha() and (not token[0].isupper() or currency.meaning["currency"] in COINS):
            return False
        follows_number = self._words.is_number(currency.start - 1) or (
            currency.start in self._ending and "scale" in self._ending[currency.start].meaning
        )
        closes = follows_number and JOINED.fullmatch(self._words.gap(currency.start))
        stands_between = not token.isalpha() and self._words.gap(currency.start)  # unlike "62.000₫ 49.000₫"
        return not closes or not self._words.gap(currency.stop) or bool(stands_between)

    def _amount(self, cursor: Cursor, currency: str | None) -> Quantity | None:
        in_words = not self._words.is_number(cursor.at)
        start = cursor.at
        low = self._single(cursor, currency)
        if low is None or (in_words and not self._counts_as_number(start, cursor.at, low)):
            return None
        return self._range(cursor, low, start) or low

    def _single(self, cursor: Cursor, currency: str | None) -> Quantity | None:
        written = read_digits(cursor)
        in_words = not written
        number = read_numeral(written, self._language.decimal_mark) if written else read_spelt_out(cursor)
        if number is None:
            return None
        is_small = not currency and len(written) in (1, 2) and number <= 24
        if is_small and (hours := read_hours(cursor, number)) is not None:
            return Quantity(hours, written, unit="hour", unit_kind="measure")
        if written and (whole := read_on(cursor, number, in_words=False)) != number:  # "2 trăm"
            number, written = whole, ""
        scale, rest = read_scale(cursor, currency, in_words)
        past_number = cursor.copy()
        scale_word = self._ending.get(cursor.at) if scale > 1 else None
        currency = currency or (scale_word.meaning.get("currency") if scale_word else None)  # "15 trđ"
        unit, kind = read_unit(cursor)
        other_unit = past_number.peek("measure") if kind == "currency" and not currency else None
        if currency and (kind != "currency" or unit == "USD"):  # "$5 CAD" is Canadian
            unit, kind = currency, "currency"
        if unit and kind != "count" and scale == 1 and cursor.at > past_number.at and number % 1 == 0:
            rest, smaller = read_part(cursor, unit)
            number, unit = number * CONVERSIONS.get((unit, smaller), 1), smaller
        if unit in COINS:
            number, rest, unit = number / 100, rest / 100, COINS[unit]
        if currency is None and unit == ANY_COUNT and period_of(Quantity(number, written, scale)):
            unit = kind = None  # "2025 results"
        has_no_decimals = unit == "VND" or (kind == "count" and unit != ANY_COUNT)
        if written and scale == 1 and has_no_decimals:
            number = read_numeral(written, None) or number
        quantity = Quantity(
            number + rest if rest else number, "" if rest else written, scale, None, unit, kind
        )
        unread = unread_after(past_number, cursor, quantity, in_words=in_words)
        return replace(quantity, other_unit=other_unit, unread=unread) if other_unit or unread else quantity

    def _counts_as_number(self, start: int, stop: int, quantity: Quantity) -> bool:
        """Mostly, "một", "năm" and "a" are other words."""
        term = self._terms[start]
        if "weak_number" not in term.meaning:
            return True
        if self._words.is_number(stop):  # "a $75 credit"
            return False
        is_article = "per_word" in term.meaning or "measure" in term.meaning
        return quantity.amount >= 10 or (stop > term.stop and (not is_article or quantity.scale > 1))

    def _range(self, cursor: Cursor, low: Quantity, start: int) -> Quantity | None:
        ahead = cursor.copy()
        dash = _DASH.fullmatch(ahead.gap) if ahead.at < len(self._words) else None
        if not dash and ahead.take("range_word") is None and not self._take_and(ahead, start):
            return None
        term = self._terms.get(ahead.at)
        currency = term.meaning.get("currency") if term else None
        if currency:
            ahead.skip()
        if ahead.at in self._dates or ahead.at >= len(self._words):
            return None
        high = self._single(ahead, currency)
        if high is None or not high.written or (low.unit and high.unit and low.unit != high.unit):
            return None
        shared = low.scale == 1 and low.number < high.number  # "2-3 triệu"
        scale = high.scale if shared else low.scale
        if not 0 <= low.number * scale < high.amount or _looks_like_label(low, high, scale, dash, currency):
            return None
        cursor.at = ahead.at
        named = low if low.unit else high
        return replace(
            named, number=low.number, written=low.written, scale=scale, upper=high.amount, unread=high.unread
        )

    def _take_and(self, cursor: Cursor, start: int) -> bool:
        """The "and" of "between 10 and 20"."""
        opener = self._ending.get(self._prefix(start)[0])
        if not (opener and "between" in opener.meaning and cursor.joined):
            return False
        cursor.at += 1
        return True


def _looks_like_label(
    low: Quantity, high: Quantity, scale: Decimal, dash: re.Match[str] | None, currency: str | None
) -> bool:
    """There is no range in "iPhone 15 - $799" or "2025 - 3.000 tỷ"."""
    if not low.is_bare:
        return False
    is_year = len(low.written) == 4 and low.written.isdecimal() and 1900 <= low.number < 2100
    spaced = bool(dash and " " in dash.group())
    too_wide = high.amount > _WIDEST_BARE_RANGE * low.number * scale
    return is_year or (spaced and (bool(currency) or too_wide))
