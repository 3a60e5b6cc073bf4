"""Does the figure measure what the fact's field names, and as a level, a change or a plan as the field does?"""

from trustladder.figures.labelled import CARRIED, Change, LabelledFigure
from trustladder.rules.binding.naming import Naming, best_naming, excluding, is_distinct, their_name
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.governors import Kind
from trustladder.text.words import name_key

_ENOUGH = 0.7  # of a field's words, for the rest to be another way of saying it
_CHANGE = ("growth", "up", "down", "change")
_PLAN = ("forecast", "plan")


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    ours = question.fact.field
    if not ours or not name_key(ours):
        return None
    found = best_naming(question, figure, "field")
    theirs = their_name(question, figure, "field")
    if reason := _other_role(question, figure, found):
        return Fit(Result.CONTRADICTED, ours, theirs, found.score, reason=reason)
    if other := excluding(question, figure, found):
        return Fit(
            Result.CONTRADICTED, ours, theirs if theirs and theirs[0].holds(other) else (other,), found.score
        )
    if is_distinct(question, "field", theirs):
        return Fit(Result.CONTRADICTED, ours, theirs, found.score)
    if not _is_named(question, found):
        return Fit(Result.UNKNOWN, ours, theirs, found.score, is_a_question=bool(theirs))
    if question.read(ours).has(*_PLAN) and not _said(figure, *_PLAN, "estimate") >= CARRIED:
        return Fit(Result.UNKNOWN, ours, theirs, found.score, reason="no_plan")
    return Fit(Result.CONFIRMED, ours, found.spans, found.score + _said(figure, *_roles(question)))


def _is_named(question: Question, found: Naming) -> bool:
    if not found.terms:  # "growth", "mức tăng"
        return question.read(question.fact.field).has(*_CHANGE, *_PLAN)
    measures = [term for term in found.terms if term.is_specific]
    return found.share >= _ENOUGH and not (measures and all(term in found.missing for term in measures))


def _other_role(question: Question, figure: LabelledFigure, found: Naming) -> str | None:
    field, value = question.read(question.fact.field), question.read(question.fact.value)
    is_a_change = field.has(*_CHANGE) and not field.has("settled")
    if is_a_change and figure.change is Change.NO and figure.place.figure:
        return "level"
    tells_a_change = is_a_change or question.says(*_CHANGE, "comparison") or value.has(*_CHANGE)
    is_a_rate = any({"inflation", "cpi", "discount"} & term.concepts for term in found.terms)
    if figure.change is Change.YES and (field.has("settled") or not (tells_a_change or is_a_rate)):
        return "change"
    if field.has("actual", "now") and not field.has(*_PLAN) and Kind.FORECAST not in figure.governed_by:
        return "plan" if _said(figure, *_PLAN) > max(0.6, _said(figure, "actual", "now")) else None
    return None


def _roles(question: Question) -> list[str]:
    """The words of the field that say in which role it wants its figure."""
    field = question.read(question.fact.field)
    groups = (_PLAN, ("up",), ("down",), ("former",), ("now",), ("upper_bound",), ("lower_bound",))
    return [mark for group in groups if field.has(*group) for mark in group]


def _said(figure: LabelledFigure, *marks: str) -> float:
    return max(
        (figure.said[key].closeness for mark in marks if (key := f"+{mark}") in figure.said), default=0
    )
