"""Totals, averages and remainders, over the parts or periods that a fact names."""

from decimal import Decimal

from trustladder.figures.periods import UNDATED_YEAR, length_of
from trustladder.figures.wording import Wording
from trustladder.rules.binding.question import Question
from trustladder.rules.derived.field_words import FieldWords
from trustladder.rules.derived.operands import Quote
from trustladder.rules.derived.recipe import Remainder, Total
from trustladder.rules.derived.working import (
    Unworkable,
    Working,
    asking,
    in_unit_of,
    is_present,
    must_be_alike,
    stated,
)
from trustladder.rules.labels import read_label
from trustladder.text.figures import RATIOS, Period

_FLOWS = frozenset(("revenue", "profit", "loss", "expense", "cash_flow"))  # concepts that add up over time
LENGTHS = {"yearly": 12, "quarterly": 3, "monthly": 1}
_MOST = 24


def total(recipe: Total, question: Question, quote: Quote) -> Working:
    try:
        return _added(recipe, question, quote)
    except Unworkable:
        if recipe.parts or not (recipe.is_an_average and recipe.each):
            raise
        return _spread(recipe, question, quote)


def _added(recipe: Total, question: Question, quote: Quote) -> Working:
    scope = FieldWords(question.fact.scope or "")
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


def periods_of(label: str, each: str | None) -> tuple[list[str], str | None]:
    """Those of "2022-2024" or "Q1 and Q2 2025", or the quarters of one year; and which sort they are."""
    named = Wording(read_label(label), UNDATED_YEAR).periods
    if not named or any(when.kind or when.period.day or not when.period.year for when in named):
        return [], None
    length = length_of(named[0].period)
    if len(named) == 1 and not named[0].until:
        length = min(3, LENGTHS.get(each or "", 3))
    ends = [
        end
        for when in named
        for end in range(
            _month(when.period) - length_of(when.period) + length,
            _month(when.until or when.period) + 1,
            length,
        )
    ]
    sort = next((name for name, months in LENGTHS.items() if months == length), None)
    is_even = (
        len({length_of(period) for when in named for period in (when.period, when.until or when.period)}) == 1
    )
    if not (sort and is_even and 1 < len(ends) <= _MOST):
        return [], None
    return [_written(end, length) for end in ends], sort


def _month(period: Period) -> int:
    return (period.year or 0) * 12 + period.last_month


def _written(end: int, length: int) -> str:
    year, month = divmod(end - 1, 12)
    return {12: f"{year}", 3: f"Q{month // 3 + 1} {year}", 1: f"{month + 1:02}/{year}"}[length]
