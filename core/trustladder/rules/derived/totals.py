"""Totals, averages and remainders, over the parts or periods that a fact names."""

from decimal import Decimal

from trustladder.rules.binding.question import Question
from trustladder.rules.derived.label import Label
from trustladder.rules.derived.operands import Quote
from trustladder.rules.derived.recipe import Remainder, Total
from trustladder.rules.derived.series import LENGTHS, periods_of
from trustladder.rules.derived.working import (
    Unworkable,
    Working,
    asking,
    in_unit_of,
    is_present,
    must_be_alike,
    stated,
)
from trustladder.text.figures import RATIOS

_FLOWS = frozenset(("revenue", "profit", "loss", "expense", "cash_flow"))  # concepts that add up over time


def total(recipe: Total, question: Question, quote: Quote) -> Working:
    try:
        return _added(recipe, question, quote)
    except Unworkable:
        if recipe.parts or not (recipe.is_an_average and recipe.each):
            raise
        return _spread(recipe, question, quote)


def _added(recipe: Total, question: Question, quote: Quote) -> Working:
    scope = Label(question.fact.scope or "")
    scopes = [scope.text(item) for item in scope.items(scope.all)]
    periods, each = periods_of(question.fact.period or "", recipe.each)
    if recipe.parts:
        asked = [(asking(question, field=field), own) for field, own in recipe.parts]
    elif len(scopes) > 1:
        asked = [(asking(question, field=recipe.measure, scope=name), name) for name in scopes]
    else:
        measure = recipe.plain if each == recipe.each else recipe.measure
        asked = [(asking(question, field=measure, period=period), "") for period in periods]
    # "Home and Accessories" may be the name of one part.
    by_words = {pair: stated(pair[0], quote, is_present, pair[1]) for pair in asked}
    first = {working.operands[0].figure: pair for pair, working in reversed(by_words.items())}
    facts = {pair[0].fact for pair in first.values()}
    parts = [by_words[pair] for pair in asked if pair[0].fact in facts]
    is_a_series = not recipe.parts and len(scopes) < 2
    if len(first) < (len(asked) if is_a_series else 2) or not asked:
        raise Unworkable("lacks", operand=question.fact.field or "")
    must_be_alike(*parts, at_one_time=not is_a_series)
    amount, sum_ = sum((part.result.amount for part in parts), Decimal(0)), " + ".join(["{}"] * len(parts))
    if recipe.is_an_average:
        amount, sum_ = amount / len(parts), f"({sum_}) / {len(parts)}"
    return Working(in_unit_of(amount, *parts), sum_, tuple(part.operands[0] for part in parts))


def _spread(recipe: Total, question: Question, quote: Quote) -> Working:
    """The average quarter of nine months is a third of them."""
    whole = stated(asking(question, field=recipe.plain), quote, is_present)
    times, odd = divmod(whole.timing.months if whole.timing else 0, LENGTHS[recipe.each or ""])
    is_a_flow = any(term.concepts & _FLOWS for term in question.read(recipe.plain).terms)
    if odd or times < 2 or whole.result.per or whole.result.unit in RATIOS or not is_a_flow:
        raise Unworkable("unlike")
    return Working(in_unit_of(whole.result.amount / times, whole), f"{{}} / {times}", whole.operands)


def remainder(recipe: Remainder, question: Question, quote: Quote) -> Working:
    whole, less = (
        stated(asking(question, field=each), quote, is_present) for each in (recipe.whole, recipe.less)
    )
    must_be_alike(whole, less, at_one_time=True)
    if less.result.amount < 0 or whole.operands[0].figure is less.operands[0].figure:
        raise Unworkable("unlike")  # its sign may or may not be the "less" already
    result = in_unit_of(whole.result.amount - less.result.amount, whole, less)
    return Working(result, "{} − {}", whole.operands + less.operands)
