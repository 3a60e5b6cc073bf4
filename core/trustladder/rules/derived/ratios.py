"""Margins, shares and ratios: a part against its whole."""

from trustladder.figures.labelled import LabelledFigure, kind_of
from trustladder.rules.binding.question import Question
from trustladder.rules.derived.operands import Keep, Quote
from trustladder.rules.derived.recipe import Ratio
from trustladder.rules.derived.working import (
    Unworkable,
    Working,
    asking,
    in_unit_of,
    must_be_above_zero,
    must_be_alike,
    percent,
    stated,
)
from trustladder.text.figures import Quantity
from trustladder.text.words import name_key


def ratio(recipe: Ratio, question: Question, quote: Quote, keep: Keep) -> Working:
    def is_an_amount(figure: LabelledFigure) -> bool:
        return keep(figure) and kind_of(figure.place.figure) != "ratio"

    question, scope = question.of(None), question.fact.scope
    names_the_part = bool(scope) and name_key(scope or "") in name_key(recipe.part)
    of_whole = (
        asking(question, scope=None) if recipe.is_of_all or (names_the_part and not recipe.cost) else question
    )
    whole = _first_stated([asking(of_whole, field=each) for each in recipe.wholes], quote, is_an_amount)

    def is_another(figure: LabelledFigure) -> bool:
        return is_an_amount(figure) and figure is not whole.operands[0].figure

    try:
        part = stated(asking(question, field=recipe.part), quote, is_another)
    except Unworkable:
        if not (recipe.cost and (cost := quote.find(asking(question, field=recipe.cost), is_another))):
            raise
        spent = Working(cost.quantity, "{}", (cost,))
        must_be_alike(whole, spent, at_one_time=True)
        profit = in_unit_of(whole.result.amount - abs(spent.result.amount), whole)
        part = Working(profit, "{} − {}", (*whole.operands, cost))
    must_be_alike(part, whole, at_one_time=True)
    must_be_above_zero(whole)
    quotient = part.result.amount / whole.result.amount
    result = percent(quotient) if recipe.in_percent else Quantity(quotient, "")
    return Working(result, f"{part.bracketed} / {{}}", part.operands + whole.operands)


def _first_stated(questions: list[Question], quote: Quote, keep: Keep) -> Working:
    for question in questions[:-1]:
        if found := quote.find(question, keep):
            return Working(found.quantity, "{}", (found,))
    return stated(questions[-1], quote, keep)
