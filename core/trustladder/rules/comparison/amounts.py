"""How large a figure may be, and when one is surely below another."""

from dataclasses import dataclass
from decimal import Decimal

from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import read_label
from trustladder.text.figures import Bound, Figure, Quantity

_ENDLESS = Decimal("Infinity")
_NOT_A_FACT_YET = ("forecast", "forecast_after", "negation", "denial", "former")
_NAMES_A_BOUND = ("limit", "upper_bound", "lower_bound")


@dataclass(frozen=True, slots=True)
class Amount:
    """A figure as it is stated, and the least and the most that it may stand for."""

    stated: Decimal
    least: Decimal
    most: Decimal

    def is_below(self, other: "Amount") -> bool:
        return self.most < other.least

    def equals(self, other: "Amount") -> bool:
        """Two prices "from $9" may still differ."""
        return self.stated == other.stated and not (self.is_open or other.is_open)

    @property
    def is_open(self) -> bool:
        """For a bound or a range, as opposed to a figure that is exact or rounded."""
        return self.stated in (self.least, self.most) and self.least != self.most

    def divided_by(self, parts: int) -> "Amount":
        return Amount(self.stated / parts, self.least / parts, self.most / parts)


def quantity_of(figures: tuple[Figure, ...]) -> Quantity | None:
    """None for "2.9% + 30¢", a date or a name, which have no one size."""
    return figures[0] if len(figures) == 1 and isinstance(figures[0], Quantity) else None


def amount_of(fact: GroundedFact, figure: Quantity, *, is_price: bool, is_billed: bool) -> Amount | None:
    """None where the value's own words make it a forecast, a denial or a price with a condition."""
    value, field = read_label(fact.value), read_label(fact.field or "")
    is_falling = figure.trend in ("down", "loss")
    if value.has_cue(*_NOT_A_FACT_YET) and figure.amount:  # "không mất phí" is nothing to pay
        return None
    if is_price and (is_falling or len(value.cues_of("condition", "first_few")) > is_billed):
        return None
    stated, half = figure.amount, figure.leeway / 2
    least, most = stated - half, stated + half
    if figure.upper is not None:
        least, most = min(stated, figure.upper), max(stated, figure.upper)
    elif (bound := _bound(fact, figure)) and not field.has_cue(*_NAMES_A_BOUND):  # a limit is its ceiling
        least, most = (stated, _ENDLESS) if bound == "lower" else (-_ENDLESS, stated)
    # A loss is below every profit, except under a field that measures losses.
    measures_a_fall = field.has_cue("down", "loss", "deduction") and not field.has_cue("up", "gain")
    is_turned = stated < 0 if measures_a_fall else is_falling and stated > 0
    return Amount(-stated, -most, -least) if is_turned else Amount(stated, least, most)


def _bound(fact: GroundedFact, figure: Quantity) -> Bound | None:
    value = read_label(fact.value)
    if figure.bound == "upper" or value.has_cue("upper_after"):
        return "upper"
    is_from = any(value.cue_before(hit.start, "from") for hit in value.amounts)
    is_a_floor = figure.bound or figure.rounding == "over" or is_from or value.has_cue("lower_after")
    return "lower" if is_a_floor or fact.value.rstrip().endswith("+") else None
