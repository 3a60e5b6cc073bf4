"""Growth rates and changes: a figure against the one that it is measured from."""

from dataclasses import replace
from decimal import Decimal

from trustladder.figures.labelled import LabelledFigure, kind_of
from trustladder.figures.timing import timing_of
from trustladder.rules.binding.question import Question
from trustladder.rules.derived.operands import Keep, Quote, is_former
from trustladder.rules.derived.ratios import ratio
from trustladder.rules.derived.recipe import Growth, Ratio, ends_of, recipe_of
from trustladder.rules.derived.working import (
    Unworkable,
    Working,
    asking,
    in_unit_of,
    is_present,
    must_be_above_zero,
    must_be_alike,
    percent,
    stated,
)
from trustladder.text.figures import Quantity

_MONTHS_BACK = {"year_earlier": 12, "quarter_earlier": 3, "month_earlier": 1}


def _level(question: Question, quote: Quote, keep: Keep) -> Working:
    """What a change is of: a stated figure, or else a margin or a share that is itself worked out."""
    recipe = recipe_of(question.fact.field or "")
    if not isinstance(recipe, Ratio) or (question.claimed and kind_of(question.claimed) == "money"):
        return stated(question, quote, keep)
    try:
        return stated(question, quote, lambda each: keep(each) and not _is_a_sum(each))
    except Unworkable:
        return ratio(recipe, question, quote, keep)


def _is_a_sum(figure: LabelledFigure) -> bool:
    found = figure.place.figure
    return isinstance(found, Quantity) and (found.unit_kind == "currency" or found.scale > 1)


def change(recipe: Growth, question: Question, quote: Quote, unit: str | None) -> Working:
    first, last = ends_of(question.fact.period or "")
    since, period = recipe.since or (first if last else None), recipe.until or last or first
    if recipe.until and first and not last:  # the fact's own period still has to be the figure's
        period = first
    asked = asking(question, field=recipe.measure, period=period or None)
    now = _level(asked, quote, is_present if period else _latest(asked, quote))
    then = _base(recipe, asking(asked, period=since), quote, now)
    must_be_alike(now, then)
    if recipe.until and period != recipe.until:
        _level(asking(asked, period=recipe.until), quote, lambda each: timing_of(each) == now.timing)
    bases = tuple(replace(each, is_a_base=True) for each in then.operands)
    difference, sum_ = now.result.amount - then.result.amount, f"{now.bracketed} − {then.bracketed}"
    if unit != "%" and not recipe.is_compound:
        result = in_unit_of(difference, now, then)
        return Working(
            replace(result, unit="pp") if result.unit == "%" else result, sum_, now.operands + bases
        )
    must_be_above_zero(then)
    if not recipe.is_compound:
        operands = now.operands + bases + bases
        return Working(percent(difference / then.result.amount), f"({sum_}) / {then.bracketed}", operands)
    must_be_above_zero(now)
    years, odd = divmod(now.timing.end - then.timing.end, 12) if now.timing and then.timing else (0, 0)
    if odd or not years:
        raise Unworkable("unlike")
    rate = (now.result.amount / then.result.amount) ** (Decimal(1) / years) - 1
    return Working(
        percent(rate), f"({now.bracketed} / {then.bracketed})^(1/{years}) − 1", now.operands + bases
    )


def _latest(question: Question, quote: Quote) -> Keep:
    """A change with no period is clear only where the quote has just one before and one after."""
    timings = {timing_of(each.figure) for each in quote.fitting(question, lambda _: True)}
    if len(timings) > 2:
        raise Unworkable("lacks", operand=question.fact.field or "")
    last = max(filter(None, timings), default=None)
    return lambda each: not is_former(each) and timing_of(each) in (None, last)


def _base(recipe: Growth, question: Question, quote: Quote, now: Working) -> Working:
    for asked, keep in _bases(recipe, question, now):
        try:
            return _level(asked, quote, lambda each, keep=keep: keep(each) and _is_in_line(each, now))  # type: ignore[misc]
        except Unworkable:
            continue
    raise Unworkable("lacks_earlier", operand=recipe.measure)


def _bases(recipe: Growth, question: Question, now: Working) -> list[tuple[Question, Keep]]:
    """What the change is measured from: what the field says, or else a year earlier, or else what it was."""
    timing, year_end = now.timing, question.figures.year_end
    undated = asking(question, period=None)

    def back(months: int) -> tuple[Question, Keep]:
        return undated, lambda each: timing is not None and timing_of(each) == timing.earlier(months)

    def is_earlier(figure: LabelledFigure) -> bool:
        theirs = timing_of(figure)
        return bool(timing and theirs and theirs.end < timing.end and theirs.months == timing.months)

    if question.fact.period:
        years = question.read(question.fact.period).periods
        if recipe.step == "year_earlier" and timing and years and years[0].period.is_year:  # "cùng kỳ 2024"
            return [back(12 * ((timing.end - 1) // 12 - (years[0].period.year or 0)))]
        return [(question, is_earlier)]
    if recipe.is_compound:
        return []
    if recipe.step in _MONTHS_BACK:
        return [back(_MONTHS_BACK[recipe.step])]
    months = timing.months if timing else 0
    year_start = [back((timing.end - year_end - 1) % 12 + 1)] if timing and not months else []  # of a balance
    if recipe.step:
        return [back(months)] if recipe.step == "period_earlier" and months else year_start
    just_before = (None, timing, timing and timing.earlier(months))
    return [back(12), *year_start, (undated, lambda each: is_former(each) and timing_of(each) in just_before)]


def _is_in_line(figure: LabelledFigure, now: Working) -> bool:
    """In one table, an earlier figure of the same thing stands in the same row or the same column."""
    place, others = figure.place, [each.figure.place for each in now.operands]
    if any(place.span == each.span for each in others):
        return False
    beside = [each for each in others if each.table and each.table is place.table]
    return not beside or any(each.row is place.row or each.column == place.column for each in beside)
