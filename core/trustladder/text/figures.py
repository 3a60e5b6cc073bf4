"""Quantities and periods, and when two of them are the same."""

import calendar
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

ROUNDING_LIMIT = Decimal("0.05")
RATIOS = ("%", "‰", "pp", "bp")
TIMES = frozenset(("second", "minute", "hour", "day", "week", "month", "quarter", "year"))

UnitKind: TypeAlias = Literal["currency", "measure", "count"]
Rounding: TypeAlias = Literal["exact", "near", "over"]
Trend: TypeAlias = Literal["up", "down", "profit", "loss"]
Bound: TypeAlias = Literal["upper", "lower"]

_DOWNWARD = ("down", "loss")
ANY_COUNT = "things"
# Measures that are an exact number of another. A month is no exact number of days.
CONVERSIONS = {
    ("year", "month"): 12,
    ("week", "day"): 7,
    ("day", "hour"): 24,
    ("hour", "minute"): 60,
    ("minute", "second"): 60,
    ("pp", "bp"): 100,
    ("tonne", "kg"): 1000,
    ("kg", "g"): 1000,
    ("km", "m"): 1000,
    ("m", "cm"): 100,
    ("foot", "inch"): 12,
    ("lb", "oz"): 16,
    ("tonne", "quintal"): 10,
    ("quintal", "kg"): 100,
    ("ha", "m2"): 10_000,
    ("litre", "ml"): 1000,
    ("gw", "mw"): 1000,
    ("mw", "kw"): 1000,
    ("gwh", "mwh"): 1000,
    ("mwh", "kwh"): 1000,
}


class Unread(NamedTuple):
    """The word right after a number, where it is not known to be a scale or a unit, nor known not to be."""

    word: str
    looks_like: Literal["scale", "symbol", "word"]  # "45 Mrd", "45 TEU", "45 stone"


@dataclass(frozen=True, slots=True)
class Period:
    """A day, or a run of months in one year. "Quý I" and "15/3" have no year."""

    year: int | None
    first_month: int = 1
    last_month: int = 12
    day: int | None = None
    written: str = ""

    @property
    def end(self) -> date | None:
        if self.year is None:
            return None
        return date(
            self.year, self.last_month, self.day or calendar.monthrange(self.year, self.last_month)[1]
        )

    @property
    def is_year(self) -> bool:
        return (self.first_month, self.last_month) == (1, 12)

    def covers(self, other: "Period") -> bool:
        return (
            self.year in (None, other.year)
            and self.first_month <= other.first_month <= other.last_month <= self.last_month
            and self.day in (None, other.day)
        )


@dataclass(frozen=True, slots=True)
class Quantity:
    number: Decimal  # before its scale, with the decimal places that were written
    written: str  # its digits; empty when it is in words
    scale: Decimal = Decimal(1)
    upper: Decimal | None = None  # the far end of a range, scaled
    unit: str | None = None
    unit_kind: UnitKind | None = None
    per: tuple[str, ...] = ()
    rounding: Rounding = "exact"  # as its words say: "khoảng", "over"
    trend: Trend | None = None
    bound: Bound | None = None
    other_unit: str | None = None  # what the unit's word may also mean: pounds are money or weight
    unread: Unread | None = None
    exact: Decimal | None = None  # the amount before rounding, where code worked it out

    @property
    def amount(self) -> Decimal:
        return self.number * self.scale

    @property
    def leeway(self) -> Decimal:
        """The size of the last digit that it may be rounded to; nothing for an exact figure."""
        if self.rounding == "exact" and self.scale == 1 and self.exact is None:
            return Decimal(0)
        # Only an approximation's final zeros may stand for other digits: "about 600", not "600 million".
        vague = self.rounding != "exact" and "." not in str(self.number)
        return self.scale.scaleb(int((self.number.normalize() if vague else self.number).as_tuple().exponent))

    @property
    def is_bare(self) -> bool:
        return self.unit is None and self.scale == 1 and self.upper is None


Figure: TypeAlias = Quantity | Period


def period_of(figure: Figure) -> Period | None:
    """A bare 2025 is a year as well as a number."""
    if isinstance(figure, Period):
        return figure
    if figure.is_bare and len(figure.written) == 4 and figure.written.isdecimal():
        return Period(int(figure.number)) if 1900 <= figure.number < 2100 else None
    return None


def is_price(figure: Figure | None) -> bool:
    """Money, a rate or "free", as opposed to a count, a size or a date."""
    if not isinstance(figure, Quantity):
        return False
    return figure.unit_kind == "currency" or figure.unit == "%" or not (figure.written or figure.number)


def is_large_sum(figure: Figure | None) -> bool:
    """A revenue or an investment, and not what anything costs a customer."""
    if not isinstance(figure, Quantity) or figure.unit_kind != "currency":
        return False
    return abs(figure.amount) >= (10**9 if figure.unit == "VND" else 10**6)


def is_tariff(figure: Figure | None) -> bool:
    """What a customer is charged: a modest sum of money, or nothing."""
    return (
        isinstance(figure, Quantity) and figure.unit != "%" and is_price(figure) and not is_large_sum(figure)
    )


def holds(found: Figure, claimed: Figure) -> bool:
    """Whether a source's figure bears out a claimed one, which may be rounder but not more precise."""
    if isinstance(found, Period) or isinstance(claimed, Period):
        stated, meant = period_of(found), period_of(claimed)
        return stated is not None and meant is not None and _period_holds(stated, meant)
    if found.exact is not None:  # any figure may then round it, to its own last digit
        found = replace(found, number=found.exact / found.scale)
        claimed = replace(claimed, exact=claimed.amount)
    if found.unit != claimed.unit:
        found, claimed = _in_unit_of(found, claimed), _in_unit_of(claimed, found)
    if not _same_units(found, claimed) or found.upper != claimed.upper:
        return False
    if _loses_the_unread(found, claimed):
        return False
    if found.trend and claimed.trend and (found.trend in _DOWNWARD) != (claimed.trend in _DOWNWARD):
        return False
    if found.bound and claimed.bound and found.bound != claimed.bound:
        return False
    if claimed.amount and (found.amount < 0) != (claimed.amount < 0):  # "fell 5%" is -5%
        unsigned = claimed if found.amount < 0 else found
        if unsigned.trend not in _DOWNWARD:
            return False
    return abs(found.amount) == abs(claimed.amount) or _rounds(claimed, abs(found.amount))


def agree(one: Figure, other: Figure) -> bool:
    return holds(one, other) or holds(other, one)


def as_read(claimed: Figure, found: Figure) -> Figure:
    """A claimed figure, with what it leaves unsaid taken from the source's."""
    if isinstance(claimed, Period) or isinstance(found, Period):
        return claimed
    # A value cannot make a source's exact figure vague, and so agree with more than it should.
    if abs(claimed.amount) == abs(found.amount) and found.leeway < claimed.leeway:
        number = found.number.copy_sign(claimed.number)
        claimed = replace(claimed, number=number, scale=found.scale, rounding=found.rounding)
    return replace(
        claimed,
        unit=claimed.unit or found.unit,
        unit_kind=claimed.unit_kind or found.unit_kind,
        per=tuple(sorted({*claimed.per, *found.per})),
        trend=claimed.trend or found.trend,
        bound=claimed.bound or found.bound,
        unread=found.unread if found.unread and found.unread.looks_like == "scale" else None,
    )


def _period_holds(stated: Period, meant: Period) -> bool:
    # A day lies in its month and year, but a quarter's figure is not the year's.
    within = stated.day is not None or stated.first_month == stated.last_month
    return meant.covers(stated) and (within or replace(stated, year=None).covers(meant))


def _in_unit_of(quantity: Quantity, other: Quantity) -> Quantity:
    """Two years, set against months, are 24."""
    times = CONVERSIONS.get((quantity.unit or "", other.unit or ""))
    if not times:
        return quantity
    upper = quantity.upper and quantity.upper * times
    return replace(quantity, number=quantity.number * times, upper=upper, unit=other.unit)


def _same_units(found: Quantity, claimed: Quantity) -> bool:
    if found.amount == claimed.amount == 0:
        return True
    counts = {found.unit_kind, claimed.unit_kind} == {"count"} and ANY_COUNT in (found.unit, claimed.unit)
    alike = claimed.unit in (None, found.unit, found.other_unit) or (
        claimed.other_unit is not None and claimed.other_unit == found.unit
    )
    if not (counts or alike) and (found.unit or claimed.unit in RATIOS):
        return False
    return set(found.per) <= set(claimed.per) or set(claimed.per) <= set(found.per)


def _loses_the_unread(found: Quantity, claimed: Quantity) -> bool:
    """Whether a claim drops what may be a scale, or puts a unit of its own for what may be another."""
    theirs, ours = found.unread, claimed.unread
    if found.amount == 0 or (theirs and ours and theirs.word == ours.word):
        return False
    if found.unit_kind == "measure" and found.unit == claimed.unit:  # "5m" as "5 metres"
        return False
    if any(each and each.looks_like == "scale" for each in (theirs, ours)):
        return True
    has_symbol = ours is not None and ours.looks_like == "symbol"
    if theirs is None or found.unit:
        return has_symbol and found.unit_kind in ("currency", "measure")
    if (
        theirs.looks_like == "word" and claimed.unit == "VND"
    ):  # Vietnamese leaves đồng unsaid: "lãi 5 tỷ nhờ…"
        return found.amount < 1000
    return claimed.unit_kind in ("currency", "measure") or (has_symbol and theirs.looks_like == "symbol")


def _rounds(rounded: Quantity, amount: Decimal) -> bool:
    excess = amount - abs(rounded.amount)
    correct = (
        0 <= excess < rounded.leeway if rounded.rounding == "over" else 2 * abs(excess) <= rounded.leeway
    )
    is_a_rate = rounded.exact is not None and rounded.unit in RATIOS and rounded.rounding == "exact"
    return correct and (is_a_rate or abs(excess) <= ROUNDING_LIMIT * amount)  # a rate of 1.4% is "1%"
