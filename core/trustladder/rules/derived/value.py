"""A value set against the result that its field's recipe gives."""

from dataclasses import replace
from decimal import Decimal

from trustladder.figures.labelled import kind_of
from trustladder.messages import message
from trustladder.rules.binding.binding import Bound
from trustladder.rules.binding.question import Question
from trustladder.rules.derived.changes import change
from trustladder.rules.derived.operands import Quote, part_left_out
from trustladder.rules.derived.ratios import ratio
from trustladder.rules.derived.recipe import Growth, Ratio, Recipe, Remainder, Total, recipe_of
from trustladder.rules.derived.totals import remainder, total
from trustladder.rules.derived.working import Unworkable, Working, formula_of, is_present, written
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.clipping import clipped
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.guards.value_figures import claimed_figures
from trustladder.rules.inferred import WRONG, Inferred, bound_by, labels_at
from trustladder.rules.labels import read_label
from trustladder.rules.verdict import Binding, Guard, Result, Score, Verdict
from trustladder.text.clean import clean
from trustladder.text.figures import RATIOS, Quantity, holds, period_of
from trustladder.text.governors import Kind
from trustladder.text.matching import Match
from trustladder.text.passage import Passage

_DOUBT = 0.06  # a little more than a rounded figure's
_LONGEST_VALUE = 300
_BILLING = frozenset(("billed_yearly", "billed_monthly"))
_OF_A_BASE = (Kind.FORMER, Kind.STRUCK, Kind.CHANGE)


def in_place_of(stated: Verdict, question: Question, match: Match) -> Inferred | None:
    """None unless the figure that the quote states is just one of the parts of the field's total."""
    recipe = recipe_of(question.fact.field or "")
    parts = [words for _, words in recipe.parts] if isinstance(recipe, Total) else []
    quoted = Quote(question, match).figures if parts else []
    own = (each for each in quoted if each.place.span in stated.value_at)
    if missing := next(filter(None, (part_left_out(question, each, parts) for each in own)), None):
        reason = message("derived.lacks", value=excerpt(question.fact.value), operand=missing)
        return derived(question, match) or Inferred(Score(Guard.VALUE, WRONG, reason))
    return None


def derived(question: Question, match: Match) -> Inferred | None:
    """None where the field names no operation, or the quote has nothing to work it out from."""
    fact = question.fact
    if not fact.field or len(fact.value) > _LONGEST_VALUE or not (recipe := recipe_of(fact.field)):
        return None
    language = read_label(fact.field).language if not fact.field.isascii() else question.figures.page.language
    value = Passage(clean(fact.value), language)
    if (claimed := _claimed(fact, value, recipe)) is None:
        return None
    quote = Quote(question, match)
    try:
        working = _work_out(recipe, _for_operands(question, claimed), quote, claimed.unit)
    except Unworkable as why:
        # Where the value is likelier a slip of a stated figure, the ordinary reason is the one to give.
        states_a_rate = claimed.unit in RATIOS and any(
            kind_of(each.place.figure) == "ratio" for each in quote.figures
        )
        if states_a_rate or len(quote.figures) < 2 or (isinstance(recipe, Total) and not recipe.parts):
            return None
        reason = message(f"derived.{why.reason}", value=excerpt(fact.value), **why.details)
        return Inferred(Score(Guard.VALUE, WRONG, reason))
    return _compared(question, match, value, claimed, recipe, working)


def _work_out(recipe: Recipe, question: Question, quote: Quote, unit: str | None) -> Working:
    """`unit` is the value's, which tells a growth rate from a change in money or in points."""
    match recipe:
        case Growth():
            return change(recipe, question, quote, unit or ("%" if recipe.in_percent else None))
        case Ratio():
            return ratio(recipe, question, quote, is_present)
        case Remainder():
            return remainder(recipe, question, quote)
        case Total():
            return total(recipe, question, quote)


def _claimed(fact: GroundedFact, value: Passage, recipe: Recipe) -> Quantity | None:
    """The value's one amount, with the sign that its words or the field's give it."""
    hits = claimed_figures(fact, value)
    amounts = [hit.meaning for hit in hits if len(hits) == 1 or not period_of(hit.meaning)]
    if len(amounts) != len(hits) or len(amounts) != 1 or value.has_cue("negation", "denial"):
        return None
    claimed = amounts[0]
    if not isinstance(claimed, Quantity) or claimed.upper or claimed.bound:
        return None
    falls = claimed.number < 0 or value.has_cue("down", "loss") or value.text.startswith("(")
    rises = value.has_cue("up") or "+" in value.tokens
    if falls and rises and claimed.number >= 0:
        return None
    if isinstance(recipe, Growth) and recipe.is_a_fall and not rises:
        falls = True
    return replace(claimed, number=-abs(claimed.number) if falls else claimed.number, trend=None)


def _for_operands(question: Question, claimed: Quantity) -> Question:
    """Of the value they are told only its terms: "per user", "billed annually"."""
    terms = (term for term in question.read(question.fact.value).terms if term.concepts & _BILLING)
    fact = replace(question.fact, value=" ".join(word for term in terms for word in term.words))
    return replace(question, fact=fact, claimed=None if claimed.unit in RATIOS else claimed)


def _compared(
    question: Question, match: Match, value: Passage, claimed: Quantity, recipe: Recipe, working: Working
) -> Inferred:
    result, is_a_change = _in_its_form(working.result, claimed, recipe), isinstance(recipe, Growth)
    is_tabled = all(each.figure.place.table for each in working.operands)
    if claimed.is_bare and is_tabled and abs(claimed.number) < abs(result.amount) / 2:
        claimed = replace(claimed, scale=result.scale)  # a bare value takes the scale of its table
    exact = replace(result, exact=result.amount)
    formula = formula_of(working, written(result, claimed, question.figures.page.language, is_a_change))
    places = tuple(each.figure.place for each in working.operands)
    found = Inferred(
        Score(Guard.VALUE, _DOUBT, message("derived.right", formula=formula.text)),
        places=places,
        at=tuple(each.at for each in formula.operands),
        formula=formula,
    )
    if not holds(exact, claimed):
        right = written(result, claimed, value.language, is_a_change, as_a_value=True)
        reason = message("derived.wrong", result=right, value=excerpt(value.text), formula=formula.text)
        return replace(found, score=Score(Guard.VALUE, WRONG, reason), instead=right)
    meant = replace(
        claimed,
        unit=claimed.unit or result.unit,
        unit_kind=claimed.unit_kind or result.unit_kind,
        per=result.per,
        trend=("down" if result.amount < 0 else "up") if is_a_change and result.amount else None,
        exact=result.amount * (100 if claimed.unit == "bp" else 1),
    )
    clippings = (
        clipped(
            each.question.fact, value, each.figure.place, match, (Kind.LOSS, *_OF_A_BASE * each.is_a_base)
        )
        for each in working.operands
    )
    score = next(filter(None, clippings), found.score)
    return replace(found, score=score, bound=_bound(question.fact, working), figures=(meant,))


def _in_its_form(result: Quantity, claimed: Quantity, recipe: Recipe) -> Quantity:
    """A ratio of 0.63 is also one of 63%, and a share of 63% one of 0.63."""
    if not isinstance(recipe, Ratio):
        return result
    if claimed.unit == "%" and result.unit is None:
        return replace(result, number=100 * result.number, unit="%", unit_kind="measure")
    if claimed.unit not in RATIOS and result.unit == "%" and abs(claimed.number - result.number) > Decimal(1):
        return Quantity(result.number / 100, "") if claimed.unit_kind != "currency" else result
    return result


def _bound(fact: GroundedFact, working: Working) -> Bound:
    """The fact's own labels, each with the source's words for every operand."""
    said = [labels_at(each.question, each.figure.place) for each in dict.fromkeys(working.operands)]
    binding = []
    for label in dict.fromkeys(name for each in said for name in each):
        found = [each[label] for each in said if label in each]
        if doubted := [each for each in found if each.result is not Result.CONFIRMED]:
            binding.append(doubted[0])
            continue
        theirs = " … ".join(
            dict.fromkeys(part for each in found for part in (each.theirs or "").split(" … ") if part)
        )
        at = tuple(dict.fromkeys(span for each in found for span in each.at))
        ours = fact.value if label == "terms" else getattr(fact, label, None) or found[0].ours
        binding.append(Binding(label, Result.CONFIRMED, ours, excerpt(theirs) or None, at))
    return bound_by(binding)
