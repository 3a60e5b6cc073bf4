"""Does the figure measure what the field names, and is it a level, a change or a plan as the field is?"""

from trustladder.figures.labelled import CARRIED, NEAR, Change, LabelledFigure
from trustladder.figures.wording import Wording
from trustladder.rules.binding.kinds import other_kind, other_name
from trustladder.rules.binding.naming import (
    Naming,
    best_naming,
    excluding,
    is_distinct,
    is_said,
    their_name,
    weight,
)
from trustladder.rules.binding.numbering import lacks_its_letter, other_number
from trustladder.rules.binding.question import Doubts, Fit, Question
from trustladder.rules.binding.siblings import named_for_a_sibling
from trustladder.rules.verdict import Result
from trustladder.text.governors import Kind
from trustladder.text.language import keys_of
from trustladder.text.words import name_key

_ENOUGH = 0.45  # of a field's words, for the ranker to weigh the rest
_STATED = 0.5
_SEVERAL_WORDS = 2
_CHANGE = ("growth", "up", "down", "change")
_PLAN = ("forecast", "plan")
_ROLES = {"plan": _PLAN, "former": ("former",), "bound": ("upper_bound",), "floor": ("lower_bound",)}


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    ours = question.fact.field
    if not ours or not name_key(ours):
        return None
    found = best_naming(question, figure, "field")
    theirs, doubts = (
        their_name(question, figure, "field"),
        {**found.doubts, **_ends_unsaid(found), **_role_doubts(question, figure)},
    )
    if (header := figure.code_header) and name_key(ours) not in keys_of("code_headers"):
        return Fit(Result.CONTRADICTED, ours, (header,), doubts)
    if reason := _other_role(question, figure, found):
        return Fit(Result.CONTRADICTED, ours, theirs, doubts, reason=reason)
    if other := excluding(question, figure, found):
        return Fit(
            Result.CONTRADICTED, ours, theirs if theirs and theirs[0].holds(other) else (other,), doubts
        )
    if own := named_for_a_sibling(question, figure, "field") or other_number(question, figure, "field"):
        return Fit(Result.CONTRADICTED, ours, (own,), doubts)
    if is_distinct(question, "field", theirs):
        return Fit(Result.CONTRADICTED, ours, theirs, doubts)
    kind = other_name(question, figure) or other_kind(question, figure, found)
    if kind and kind.is_elsewhere:
        return Fit(Result.CONTRADICTED, ours, (kind.span,), doubts)
    gaps = {
        "other_kind": kind is not None,
        "unnamed": not _is_named(question, found),
        "own_measure": _has_a_measure_of_its_own(question, figure, found),
    }
    is_in_doubt = lacks_its_letter(question, figure, "field") or _counts_another(question, figure, found)
    if is_in_doubt or (any(gaps.values()) and not _is_described(found)):
        theirs = (kind.span,) if kind else theirs
        return Fit(Result.UNKNOWN, ours, theirs, doubts, is_a_question=bool(theirs))
    doubts |= gaps
    if question.read(ours).has(*_PLAN) and not _is_planned(figure):
        return Fit(Result.UNKNOWN, ours, theirs, doubts, reason="no_plan")
    return Fit(Result.CONFIRMED, ours, found.spans, doubts)


def _has_a_measure_of_its_own(question: Question, figure: LabelledFigure, found: Naming) -> bool:
    """Then the fact's, in a heading or an earlier sentence, does not carry over to it."""
    ours = [said.closeness for term, said in zip(found.terms, found.said, strict=True) if term.is_specific]
    is_anothers = bool(figure.measures) and not any(is_said(term, question.keys) for term in figure.measures)
    is_anothers |= figure.is_a_deals_price
    return is_anothers and not figure.place.table and bool(ours) and max(ours) < NEAR


def _counts_another(question: Question, figure: LabelledFigure, found: Naming) -> bool:
    """Its sentence has what the fact counts, but of another figure or as a part of this one."""
    noun = figure.counted
    is_anothers = bool(found.terms) and all(is_said(term, figure.anothers) for term in found.terms)
    return is_anothers and noun is not None and not is_said(noun, question.keys)


def _ends_unsaid(found: Naming) -> Doubts:
    """A field's first word and its last say what it is of, and which."""
    said = [each for term, each in zip(found.terms, found.said, strict=True) if not term.is_generic]
    ends = {"first": said[0], "last": said[-1]} if said else {}
    return {f"{end}_far": max(0, 1 - each.closeness / NEAR) for end, each in ends.items()}


def _is_described(found: Naming) -> bool:
    """A long field tells its figure by several words, and may paraphrase one. The ranker weighs that."""
    said = (term for term, each in zip(found.terms, found.said, strict=True) if each.closeness >= _STATED)
    return sum(weight(term) for term in said if not term.is_generic) >= _SEVERAL_WORDS


def _is_planned(figure: LabelledFigure) -> bool:
    return Kind.FORECAST in figure.governed_by or _said(figure, *_PLAN, "estimate") >= CARRIED


def _is_named(question: Question, found: Naming) -> bool:
    if not found.terms:  # "growth", "mức tăng"
        return question.read(question.fact.field).has(*_CHANGE, *_PLAN)
    measures = [term for term in found.terms if term.is_specific]
    return found.share >= _ENOUGH and not (measures and all(term in found.missing for term in measures))


def _asks_for_a_change(question: Question) -> bool:
    field = question.read(question.fact.field)
    opens_with_it = any(term.marked("change") and not term.senses for term in field.terms[:2])
    opens_with_it &= not any(term.is_specific for term in field.terms[:1])  # "phí đổi hạng thẻ"
    at_its_head = any(term.marked("up", "down") for term in (*field.terms[:3], *field.terms[-1:]))
    return (opens_with_it or at_its_head or field.has("growth")) and not _is_settled(field)


def _is_settled(field: Wording) -> bool:
    """Whether it asks for the level that a change led to: "price after the cut"."""
    after = (term.stop for term in field.terms if term.marked("after"))
    return field.has("settled") or any(field.marked(at + skip, *_CHANGE) for at in after for skip in (0, 1))


def _role_doubts(question: Question, figure: LabelledFigure) -> Doubts:
    """Signs short of a contradiction that only one of the two is a change, a plan or a bound."""
    field, doubts = question.read(question.fact.field), {}
    if _asks_for_a_change(question):
        doubts["maybe_a_level"] = float(figure.change is Change.MAYBE)
        doubts["direction"] = max(
            _said(figure, theirs) - _said(figure, ours) if field.has(ours) and not field.has(theirs) else 0
            for ours, theirs in (("up", "down"), ("down", "up"))
        )
    elif "#additional" in field.keys:
        doubts["no_addition"] = float(figure.change is Change.NO)
    else:
        doubts["maybe_a_change"] = float(figure.change is not Change.NO)
    for role, marks in _ROLES.items():
        said = _said(figure, *marks)
        if question.says(*marks):
            doubts[f"no_{role}"] = max(0, NEAR - said)
        elif not (role in ("bound", "floor") and question.read(question.fact.value).has(*marks)):
            doubts[f"a_{role}"] = max(0, said - CARRIED) * (1 + field.has("actual", "now"))
    if field.has(*_PLAN):
        doubts["a_result"] = max(0, _said(figure, "actual", "now") - _said(figure, *_PLAN))
    doubts["changed_from"] = float(figure.place.is_former and not question.says("former"))
    return {name: max(0, doubt) for name, doubt in doubts.items()}


def _other_role(question: Question, figure: LabelledFigure, found: Naming) -> str | None:
    field, value = question.read(question.fact.field), question.read(question.fact.value)
    is_a_change = _asks_for_a_change(question)
    is_a_rate = any(f"#{concept}" in figure.said for concept in ("inflation", "cpi", "discount"))
    if is_a_change and figure.change is Change.NO and figure.place.figure and not is_a_rate:
        return "level"
    tells_a_change = is_a_change or question.says(*_CHANGE, "comparison") or value.has(*_CHANGE)
    is_a_rate = any({"inflation", "cpi", "discount", "additional"} & term.concepts for term in found.terms)
    if figure.change is Change.YES and (_is_settled(field) or not (tells_a_change or is_a_rate)):
        return "change"
    if field.has("actual", "now") and not field.has(*_PLAN) and Kind.FORECAST not in figure.governed_by:
        return "plan" if _said(figure, *_PLAN) > max(0.6, _said(figure, "actual", "now")) else None
    return None


def _said(figure: LabelledFigure, *marks: str) -> float:
    return max(
        (figure.said[key].closeness for mark in marks if (key := f"+{mark}") in figure.said), default=0
    )
