"""A sum with its operands and its result, and the steps that every operation shares."""

from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal

from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.timing import Timing
from trustladder.languages import MODEL, listed, read
from trustladder.messages import say
from trustladder.rules.binding.question import Question
from trustladder.rules.derived.operands import Found, Keep, Quote
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.verdict import Formula, Operand, Verdict
from trustladder.text.figures import RATIOS, Quantity
from trustladder.text.language import Language

_MOST_DECIMALS = 4
_ROOMY = Context(prec=100)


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


def formula_of(working: Working, result: str) -> Formula:
    operands = [_operand(each) for each in working.operands]
    figures = [_signed(found, each.figure) for found, each in zip(working.operands, operands, strict=True)]
    return Formula(f"{working.sum.format(*figures)} = {result}", tuple(dict.fromkeys(operands)))


def formula_lines(verdict: Verdict, language: str) -> list[str]:
    """For a report: the formula, then each operand with its place. Empty where nothing was worked out."""
    if not (formula := verdict.formula):
        return []
    lines = [f"{say('derived.formula', language)}: {formula.text}"]
    for each in formula.operands:
        page = say("derived.page", language, number=each.page) if each.page else None
        lines.append(f"{each.figure}: {' · '.join(filter(None, (each.labels, page)))}")
    return lines


def _signed(found: Found, figure: str) -> str:
    """A loss that is told in words needs its sign in a sum."""
    return f"(−{figure.lstrip('-−')})" if found.quantity.amount < 0 else figure


def _operand(found: Found) -> Operand:
    place = found.figure.place
    text, layout = place.page.text, place.page.layout
    if place.table:
        labels = (*place.group_labels[:1], *place.row_labels, *reversed(place.column_labels))
        words = " · ".join(excerpt(each.text) for each in labels if len(each) and each.text[0] != "(")
    else:
        fact = found.question.fact
        dated = (each.span.of(text) for each in found.figure.periods[:1] if each.span)
        words = " · ".join(filter(None, (fact.field, fact.scope, *dated)))
    figure = " ".join(place.span.of(text).replace("|", "").split()).replace("$ ", "$")
    return Operand(figure, words, place.span, layout.page_at(place.span.start))


def written(
    result: Quantity, claimed: Quantity, language: Language, is_a_change: bool, as_a_value: bool = False
) -> str:
    """At least as precise as the value. `as_a_value` adds what the value says and the source leaves out."""
    words = read("words")[language.code or MODEL]
    number = _rounded(result, claimed)
    digits = f"{abs(number):,f}"
    if words["decimal_mark"] == ",":
        digits = digits.translate(str.maketrans(",.", ".,"))
    sign = "-" if number < 0 else "+" * (is_a_change and as_a_value and number > 0)
    if result.unit == "%":
        return f"{sign}{digits}%"
    scales = {Decimal(scale): listed(names)[0] for scale, names in words["terms"]["scale"].items()}
    unit = result.unit or (claimed.unit if claimed.unit_kind == "currency" and result.scale > 1 else None)
    names = words["terms"]["measure"] | words["terms"]["count"]
    unit = next(iter(listed(names.get(unit, ""))), unit) if unit else None
    rates = "".join(
        f"/{next(iter(listed((names | words['terms']['each']).get(each, ''))), each)}" for each in result.per
    )
    return " ".join(filter(None, (sign + digits, scales.get(result.scale), unit))) + rates


def _rounded(result: Quantity, claimed: Quantity) -> Decimal:
    """A sum keeps its own decimals. A quotient gets those of the value, and at least three digits."""
    number = result.number.normalize()
    own = max(0, -int(number.as_tuple().exponent))
    asked = -int(claimed.number.as_tuple().exponent) if claimed.scale == result.scale else 0
    least = max(asked, 1 if result.unit in RATIOS else 2 - number.adjusted(), 0)
    places = own if own <= 2 and result.unit != "%" else min(least, _MOST_DECIMALS)
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, _ROOMY)
