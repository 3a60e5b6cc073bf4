"""A sum with its operands and its result, and the steps that every operation shares."""

from dataclasses import dataclass, replace
from decimal import Decimal

from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.timing import Timing
from trustladder.rules.binding.question import Question
from trustladder.rules.derived.operands import Found, Keep, Quote
from trustladder.text.figures import RATIOS, Quantity


class Unworkable(Exception):
    """`reason` is a key of the messages' file "derived"."""

    def __init__(self, reason: str, **details: str) -> None:
        self.reason, self.details = reason, details


@dataclass(frozen=True)
class Working:
    result: Quantity
    sum: str  # with {} for each operand
    operands: tuple[Found, ...]  # in the order of the sum

    @property
    def timing(self) -> Timing | None:
        return self.operands[0].timing

    @property
    def bracketed(self) -> str:
        return self.sum if self.sum == "{}" else f"({self.sum})"


def asking(question: Question, **labels: str | None) -> Question:
    return replace(question, fact=replace(question.fact, **labels))  # type: ignore[arg-type]


def is_present(figure: LabelledFigure) -> bool:
    return not figure.place.is_former


def stated(question: Question, quote: Quote, keep: Keep, own_words: str = "") -> Working:
    if (found := quote.find(question, keep, own_words)) is None:
        fact = question.fact
        raise Unworkable("lacks", operand=", ".join(filter(None, (fact.field, fact.scope, fact.period))))
    return Working(found.quantity, "{}", (found,))


def must_be_alike(*workings: Working, at_one_time: bool = False) -> None:
    """Statements write "$" only in a first and a last row, so a figure with no unit may have the others'."""
    found = [each.result for each in workings if each.result.amount]
    units = {each.unit for each in found}
    is_unscaled = any(each.is_bare for each in found) and any(each.scale > 1 for each in found)
    differ = len(units - {None}) > 1 or (None in units and not units.isdisjoint(RATIOS))
    differ |= len({each.per for each in found}) > 1 or any(
        each.unread and each.unread.looks_like == "scale" for each in found
    )
    if differ or is_unscaled or (at_one_time and len({each.timing for each in workings} - {None}) > 1):
        raise Unworkable("unlike")


def must_be_above_zero(base: Working) -> None:
    if base.result.amount <= 0:
        place = base.operands[0].figure.place
        raise Unworkable("no_base", base=place.span.of(place.page.text))


def percent(quotient: Decimal) -> Quantity:
    return Quantity(100 * quotient, "", unit="%", unit_kind="measure")


def in_unit_of(amount: Decimal, *workings: Working) -> Quantity:
    model = max(
        (each.result for each in workings), key=lambda each: (each.unit is not None, bool(each.amount))
    )
    return Quantity(
        amount / model.scale, "", model.scale, unit=model.unit, unit_kind=model.unit_kind, per=model.per
    )
