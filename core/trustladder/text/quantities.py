"""Reading a number with its sign, scale, unit and rate: "-$1.5 billion a year", "1tr2", "hai triệu"."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from trustladder.text.figures import ANY_COUNT, Quantity, UnitKind, period_of
from trustladder.text.language import FUNCTION_WORDS, Language, Term
from trustladder.text.numerals import continues_number, read_numeral
from trustladder.text.phrases import Hit
from trustladder.text.words import Words, spelling

_JOINED = re.compile(r"[ *_~]*(?:[\n\f]\s*)?|-")  # what may stand between the words of one quantity
_DASH = re.compile(r" ?[-–—~] ?")
_UNIT_KINDS: tuple[UnitKind, ...] = ("currency", "measure", "count")
_WIDEST_BARE_RANGE = 20  # "Gói 1 - 55.000đ" is a label and a price


@dataclass
class _Cursor:
    """Steps through the words after a number, for as long as no punctuation parts them."""

    words: Words
    terms: dict[int, Hit[Term]]
    at: int

    @property
    def gap(self) -> str:
        return self.words.gap(self.at)

    @property
    def joined(self) -> bool:
        return self.at < len(self.words) and bool(_JOINED.fullmatch(self.gap))

    @property
    def next(self) -> "_Cursor":
        return _Cursor(self.words, self.terms, self.at + 1)

    def peek(self, kind: str) -> str | None:
        term = self.terms.get(self.at)
        return term.meaning.get(kind) if term and self.joined else None

    def take(self, kind: str) -> str | None:
        if (value := self.peek(kind)) is not None:
            self.skip()
        return value

    def skip(self) -> None:
        self.at = self.terms[self.at].stop if self.at in self.terms else self.at + 1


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
            if (base.isdecimal() and index not in self._dates) or index in self._terms
        ]
        found: list[Hit[Quantity]] = []
        for start in starts:
            if not (found and start < found[-1].stop) and (hit := self._at(start)):
                found.append(hit)
        return found

    def _at(self, start: int) -> Hit[Quantity] | None:
        cursor = _Cursor(self._words, self._terms, start)
        if start in self._terms and "free" in self._terms[start].meaning:
            if self._words.gap(start) == "-":
                return None  # "gluten-free"
            return Hit(Quantity(Decimal(0), ""), start, self._terms[start].stop)
        first, currency, sign = self._prefix(start)
        if first == start > 0 and not self._words.gap(first) and self._words.tokens[first - 1].isalnum():
            return None  # part of a name: "B2B", "iPhone15"
        quantity = self._amount(cursor, currency)
        if quantity is None:
            return None
        if sign == "-":
            quantity = replace(quantity, number=-quantity.number)
        return Hit(
            replace(quantity, per=self._rates(cursor), trend="up" if sign == "+" else None), first, cursor.at
        )

    def _prefix(self, start: int) -> tuple[int, str | None, str | None]:
        """Where the quantity begins, and the currency and sign written before its digits."""
        currency = sign = None
        while start and _JOINED.fullmatch(self._words.gap(start)) and self._words.gap(start) != "-":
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

    def _leads(self, currency: Hit[Term]) -> bool:
        """A symbol or code goes with the number after it, unless it closes the one before."""
        token = self._words.tokens[currency.stop - 1]
        if token.isalpha() and not token[0].isupper():
            return False
        follows_number = self._words.is_number(currency.start - 1) or (
            currency.start in self._ending and "scale" in self._ending[currency.start].meaning
        )
        closes = follows_number and _JOINED.fullmatch(self._words.gap(currency.start))
        return not closes or not self._words.gap(currency.stop) or not token.isalpha()

    def _amount(self, cursor: _Cursor, currency: str | None) -> Quantity | None:
        in_words = not self._words.is_number(cursor.at)
        start = cursor.at
        low = self._single(cursor, currency)
        if low is None or (in_words and not self._counts_as_number(start, cursor.at, low)):
            return None
        return self._range(cursor, low, start) or low

    def _single(self, cursor: _Cursor, currency: str | None) -> Quantity | None:
        written = self._digits(cursor)
        number = read_numeral(written, self._language.decimal_mark) if written else self._spelt_out(cursor)
        if number is None:
            return None
        scale, rest = self._scale(cursor, is_money=bool(currency))
        unit, kind = self._unit(cursor)
        if currency and (kind != "currency" or unit == "USD"):  # "$5 CAD" is Canadian
            unit, kind = currency, "currency"
        if unit == "cent":
            number, unit = number / 100, "USD"
        if currency is None and unit == ANY_COUNT and period_of(Quantity(number, written, scale)):
            unit = kind = None  # "2025 results"
        if (
            written and scale == 1 and (unit == "VND" or (kind == "count" and unit != ANY_COUNT))
        ):  # these have no decimals
            number = read_numeral(written, None) or number
        return Quantity(number + rest if rest else number, "" if rest else written, scale, None, unit, kind)

    def _digits(self, cursor: _Cursor) -> str:
        start = cursor.at
        if not self._words.is_number(start):
            return ""
        cursor.at += 1
        while self._words.tokens[start][0] != "0" and continues_number(self._words, cursor.at):
            cursor.at += 1
        return " ".join(self._words.tokens[start : cursor.at])

    def _spelt_out(self, cursor: _Cursor) -> Decimal | None:
        """A number in words: "hai trăm năm mươi", "twenty-five"."""
        term = self._terms.get(cursor.at)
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
            elif part % 10 == 0 and cursor.peek("number") and not self._is_unit_here(cursor):
                total, part = total + part, Decimal(cursor.take("number") or 0)
            else:
                return total + part

    def _is_unit_here(self, cursor: _Cursor) -> bool:
        """The number ends in "mười năm" (ten years) and "twenty a day", but not in "trăm năm mươi"."""
        after = cursor.next
        other_sense = cursor.peek("measure") or cursor.peek("per_word") is not None
        return bool(other_sense) and not (after.peek("times") or after.peek("scale"))

    def _counts_as_number(self, start: int, stop: int, quantity: Quantity) -> bool:
        """Mostly, "một", "năm" and "a" are other words."""
        term = self._terms[start]
        if "weak_number" not in term.meaning:
            return True
        if self._words.is_number(stop):  # "a $75 credit"
            return False
        is_article = "per_word" in term.meaning or "measure" in term.meaning
        return quantity.amount >= 10 or (stop > term.stop and (not is_article or quantity.scale > 1))

    def _scale(self, cursor: _Cursor, is_money: bool) -> tuple[Decimal, Decimal]:
        """The scale, and the fraction of it that follows: "1tr2", "2 triệu rưỡi", "1 tỷ 200 triệu"."""
        rest = Decimal("0.5") if cursor.take("and_a_half") is not None else Decimal(0)
        scale = Decimal(1)
        if cursor.peek("money_scale") and self._is_scale_letter(cursor, is_money):
            scale = Decimal(cursor.take("money_scale") or 1)
        while scale < 10**12 and (word := cursor.take("scale")):
            scale *= Decimal(word)
        scale = scale.quantize(Decimal(1))
        if scale == 1 or rest:
            return scale, rest
        if cursor.take("and_a_half") is not None:
            return scale, Decimal("0.5")
        return scale, self._remainder(cursor, scale)

    def _is_scale_letter(self, cursor: _Cursor, is_money: bool) -> bool:
        after = cursor.next
        capital = not cursor.gap and self._words.tokens[cursor.at].isupper()
        return is_money or capital or bool(after.peek("currency") or after.peek("count"))

    def _remainder(self, cursor: _Cursor, scale: Decimal) -> Decimal:
        if not cursor.joined or not re.fullmatch(r"\d{1,3}", digits := self._words.tokens[cursor.at]):
            return Decimal(0)
        after = cursor.next
        smaller = after.peek("scale")
        if smaller and Decimal(smaller) < scale and cursor.gap != "-":
            cursor.at += 2
            return Decimal(digits) * Decimal(smaller) / scale
        ends_here = not after.joined or after.peek("currency")
        if not cursor.gap or (
            self._language.noun_first and cursor.gap == " " and len(digits) == 1 and ends_here
        ):
            cursor.at += 1
            return Decimal(f"0.{digits}")
        return Decimal(0)

    def _unit(self, cursor: _Cursor) -> tuple[str | None, UnitKind | None]:
        if cursor.joined and self._words.bases[cursor.at] == "+" and not cursor.gap:
            cursor.at += 1
        starts_next = self._words.is_number(cursor.at + 1) and not self._words.gap(cursor.at + 1)
        starts_next &= cursor.peek("currency") is not None
        if cursor.gap and starts_next:  # "$59 $49"
            return None, None
        for kind in _UNIT_KINDS:
            if unit := cursor.take(kind):
                return unit, kind
        return self._noun(cursor)

    def _noun(self, cursor: _Cursor) -> tuple[str | None, UnitKind | None]:
        """The thing counted, past its adjectives: "14,000 paying customers"."""
        ahead = replace(cursor)
        for _ in range(0 if self._language.noun_first else 2):
            if not self._is_plain_word(ahead):
                break
            ahead.at += 1
            if unit := ahead.take("count"):
                cursor.at = ahead.at
                return unit, "count"
        plural = self._is_plain_word(cursor) and re.fullmatch(
            r"[a-z]{2,}[^su]s", self._words.tokens[cursor.at]
        )
        return (ANY_COUNT, "count") if plural and cursor.gap == " " else (None, None)

    def _is_plain_word(self, cursor: _Cursor) -> bool:
        if not cursor.joined or cursor.at in self._terms:
            return False
        token = self._words.tokens[cursor.at]
        return token.isalpha() and spelling(token) not in FUNCTION_WORDS

    def _range(self, cursor: _Cursor, low: Quantity, start: int) -> Quantity | None:
        ahead = replace(cursor)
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
        unit, kind = (low.unit, low.unit_kind) if low.unit else (high.unit, high.unit_kind)
        return Quantity(low.number, low.written, scale, high.amount, unit, kind)

    def _take_and(self, cursor: _Cursor, start: int) -> bool:
        """The "and" of "between 10 and 20"."""
        opener = self._ending.get(self._prefix(start)[0])
        if not (opener and "between" in opener.meaning and cursor.joined):
            return False
        cursor.at += 1
        return True

    def _rates(self, cursor: _Cursor) -> tuple[str, ...]:
        """What it is per: "/giao dịch", "per user per month", "monthly"."""
        ahead, rates, skipped = replace(cursor), set(), 0
        while ahead.at < len(self._words) and skipped <= 2:
            if rate := ahead.take("rate"):
                rates.add(rate)
            elif ahead.gap.strip(" *") == "/" or ahead.take("per_word") is not None:
                many = self._words.tokens[ahead.at] if self._words.is_number(ahead.at) else "1"  # "/6 tháng"
                ahead.at += self._words.is_number(ahead.at)
                term = self._terms.get(ahead.at)
                if term and (rate := term.meaning.get("each") or term.meaning.get("measure")):
                    rates.add(rate if many == "1" else f"{many} {rate}")
                ahead.skip()
            elif self._is_plain_word(ahead) and not rates:
                ahead.at, skipped = ahead.at + 1, skipped + 1
            else:
                break
        return tuple(sorted(rates))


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
