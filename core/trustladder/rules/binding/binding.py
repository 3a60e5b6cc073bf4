"""One fact against one figure: the results of its labels, the reason, and the figure that fits better."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from trustladder.figures.labelled import LabelledFigure
from trustladder.messages import message
from trustladder.rules.binding.guards.entity import is_named
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.binding.ranking import Ranked, is_beside, ranked, rivals_ahead, rivals_of
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.verdict import Binding, Flag, Guard, Result, Score
from trustladder.text.place import Place
from trustladder.text.span import Span
from trustladder.text.words import name_key

_NOTHING_TO_CONFIRM = Score(Guard.SUBJECT, 0.02, message("reasons.binding.no_labels"))
_CONFIRMED = Score(Guard.SUBJECT, 0.02, message("reasons.binding.confirmed"))
_DOUBTS = {Result.CONTRADICTED: (0.75, Flag.WRONG_SUBJECT), Result.UNKNOWN: (0.4, Flag.UNCONFIRMED)}
SURE_ENOUGH = 0.5
_BEATEN = 0.25  # with a chance below this against a confirmed rival, that one fits better


@dataclass(frozen=True)
class Bound:
    score: Score
    binding: tuple[Binding, ...]
    better: LabelledFigure | None = None


def bind(question: Question, place: Place, is_clipped: bool = False) -> Bound:
    """A clipped figure is in doubt as it is, so its rivals only give the suggestion."""
    own = ranked(question, question.figures.at(place))
    final = own if own.is_contradicted or is_clipped else weighed(own, rivals_ahead(question, own))
    best = _to_offer(question, own) if final.is_contradicted or is_clipped else None
    binding = tuple(binding_of(name, fit, question) for name, fit in final.fits.items())
    return Bound(_score(question, final, binding, best), binding, best.figure if best else None)


def _to_offer(question: Question, own: Ranked) -> Ranked | None:
    """The best of the rivals that would be confirmed. One beside the figure spares reading the others."""
    may_be_offered = partial(_may_be_offered, own)
    beside = rivals_of(question, own, may_be_offered, only_beside=True)
    if beside and beside[0].is_safe_from_afar:
        return beside[0]
    return next(iter(rivals_of(question, own, may_be_offered)), None)


def _may_be_offered(own: Ranked, rival: Ranked) -> bool:
    """One that stands elsewhere must have the field's words by it, and not only in a heading above."""
    is_named_afar = any(rival.doubts.get(f"field.{each}_outside", 0) >= 1 for each in ("measure", "word"))
    is_sure = rival.is_confirmed and rival.chance_alone >= SURE_ENOUGH
    return is_sure and (is_beside(own.figure, rival.figure) or not is_named_afar)


def weighed(own: Ranked, rivals: list[Ranked]) -> Ranked:
    """Its results once the ranker has had its say, which can only lower them."""

    def lowered(name: str, **changes: Any) -> Ranked:
        return replace(own, fits=own.fits | {name: own.fits[name]._replace(**changes)})

    def gains(rival: Ranked) -> str:
        """The label that tells the two apart, and the field where none does."""
        return max(
            own.fits,
            key=lambda name: own.cost("against", name) - rival.cost("against", name) + (name == "field") / 2,
        )

    for rival in rivals:
        if own.chance_against(rival) < _BEATEN and rival.is_confirmed and rival.chance_alone >= SURE_ENOUGH:
            beaten = lowered(gains(rival), result=Result.CONTRADICTED, is_a_question=False, reason="better")
            return replace(beaten, beaten_by=rival.figure)
    if not own.fits or not own.is_confirmed:
        return own
    if rivals and own.chance_against(rivals[0]) < SURE_ENOUGH:
        at = (rivals[0].figure.place.span,)
        return lowered(gains(rivals[0]), result=Result.UNKNOWN, at=at, reason="alike")
    if own.chance_alone < SURE_ENOUGH:
        weakest = max(own.fits, key=lambda name: own.cost("alone", name))
        return lowered(weakest, result=Result.UNKNOWN, reason="loose")
    return own


def entity_unnamed(question: Question) -> Bound | None:
    """A page that is not official must name the entity. If it doesn't, no figure of it is worth reading."""
    ours = question.fact.entity
    if not ours or not name_key(ours) or is_named(question):
        return None
    score = Score(Guard.SUBJECT, 0.75, message("reasons.subject.unnamed", fact=ours), Flag.WRONG_SUBJECT)
    others = ((label, getattr(question.fact, label)) for label in ("field", "period", "scope"))
    unread = (Binding(label, Result.UNKNOWN, name) for label, name in others if name)
    return Bound(score, (Binding("entity", Result.CONTRADICTED, ours), *unread))


def binding_of(name: str, fit: Fit, question: Question) -> Binding:
    text = question.figures.page.text
    at: list[Span] = []
    for span in fit.at:
        goes_on = at and at[-1].start <= span.start and text[at[-1].end : span.start] in ("", " ", "-")
        at[-1:] = [Span(at[-1].start, max(at[-1].end, span.end))] if goes_on else [*at[-1:], span]
    words = " … ".join(dict.fromkeys(span.of(text) for span in at))
    return Binding(
        name, fit.result, fit.ours, excerpt(words) if words else None, tuple(at), fit.is_a_question
    )


def _score(question: Question, own: Ranked, binding: tuple[Binding, ...], best: Ranked | None) -> Score:
    for result, (doubt, flag) in _DOUBTS.items():
        for each in binding:
            if each.result is result:
                reason = own.fits[each.label].reason
                key = f"{each.label}.{reason or result}" if each.theirs or reason else f"{each.label}.unsaid"
                if reason in ("better", "alike", "loose"):
                    key = reason
                better = best.figure if best else own.beaten_by
                other = better.place.span.of(question.figures.page.text) if better else ""
                details = {"fact": each.ours, "source": each.theirs or "", "other": other}
                return Score(Guard.SUBJECT, doubt, message(f"reasons.binding.{key}", **details), flag)
    return _CONFIRMED if binding else _NOTHING_TO_CONFIRM
