"""The fact's labels pick the page's best figure, and its value must be that one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from trustladder.figures.labelled import LabelledFigure, kind_of
from trustladder.rules.binding.guards import GUARDS
from trustladder.rules.binding.naming import unexplained, weight
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.figures import Quantity, agree
from trustladder.text.governors import Kind

_BETTER = 0.15  # by this much more, another figure fits better
_ALIKE = 0.03  # and within this, as well
_FAR_BETTER = 0.45  # for one in another sentence, which may just spell out what this one leaves unsaid
_UNEXPLAINED = 0.06  # taken off for each word of the figure's own that the fact lacks
_MOST_UNEXPLAINED = 3
_NOT_SO = frozenset((Kind.NEGATION, Kind.DENIAL, Kind.CHANGE, Kind.STRUCK))


@dataclass(frozen=True)
class Ranked:
    figure: LabelledFigure
    fits: dict[str, Fit]  # by guard
    score: float

    @property
    def is_confirmed(self) -> bool:
        return all(fit.result is Result.CONFIRMED for fit in self.fits.values())

    @property
    def is_contradicted(self) -> bool:
        return any(fit.result is Result.CONTRADICTED for fit in self.fits.values())


def ranked(question: Question, figure: LabelledFigure) -> Ranked:
    fits = {name: fit for name, guard in GUARDS.items() if (fit := guard(question, figure))}
    extra = sum(weight(term) for term, _ in unexplained(question, figure))
    return Ranked(
        figure, fits, sum(fit.score for fit in fits.values()) - _UNEXPLAINED * min(extra, _MOST_UNEXPLAINED)
    )


def rivals_of(question: Question, own: Ranked) -> list[Ranked]:
    """The other figures nearby that could be the fact's, best first."""
    if not isinstance(own.figure.place.figure, Quantity) or own.fits.keys() <= {"terms"}:
        return []
    found = (ranked(question, other) for other in _others(question, own.figure))
    able = (each for each in found if not each.is_contradicted and _stands(question, each.figure))
    return sorted(able, key=lambda each: (not each.is_confirmed, -each.score))


def against(own: Ranked, rival: Ranked) -> Ranked | None:
    """The figure's results once a rival is taken into account, if they change."""
    gains = {name: rival.fits[name].score - fit.score for name, fit in own.fits.items() if name in rival.fits}
    lead, is_beside = rival.score - own.score, _is_beside(own.figure, rival.figure)
    if not gains or any(
        fit.result is Result.CONFIRMED != rival.fits.get(name, fit).result for name, fit in own.fits.items()
    ):
        return None
    name, at = max(gains, key=gains.__getitem__), (rival.figure.place.span,)
    if lead >= (_BETTER if is_beside else _FAR_BETTER) and rival.is_confirmed:
        changed = own.fits[name]._replace(result=Result.CONTRADICTED, is_a_question=False, reason="better")
    elif lead >= (-_ALIKE if is_beside else _BETTER) and own.is_confirmed:
        name = name if gains[name] > 0 or "field" not in gains else "field"
        changed = own.fits[name]._replace(result=Result.UNKNOWN, at=at, reason="alike")
    else:
        return None
    return replace(own, fits=own.fits | {name: changed})


def _others(question: Question, own: LabelledFigure) -> Iterator[LabelledFigure]:
    figure = own.place.figure
    assert isinstance(figure, Quantity)
    for other in question.figures.near(own.place.span):
        theirs = other.place.figure
        if not isinstance(theirs, Quantity) or other is own or agree(figure, theirs):
            continue
        is_unitless = None in (figure.unit, theirs.unit) and (
            own.place.table or figure.scale == theirs.scale > 1
        )
        is_converted = figure.unit != theirs.unit and figure.unit_kind == theirs.unit_kind == "currency"
        if not is_converted and (
            kind_of(figure) == kind_of(theirs)
            or (is_unitless and "ratio" not in map(kind_of, (figure, theirs)))
        ):
            yield other


def _stands(question: Question, figure: LabelledFigure) -> bool:
    """A denied figure is no one's. A plan or a former value is only that of a fact which asks for one."""
    kinds = figure.governed_by
    is_unwanted = Kind.FORECAST in kinds and not question.says("forecast", "plan", "estimate")
    is_unwanted |= Kind.FORMER in kinds and not (question.fact.period or question.says("former"))
    return not is_unwanted and kinds.isdisjoint(_NOT_SO)


def _is_beside(one: LabelledFigure, other: LabelledFigure) -> bool:
    table = one.place.table
    return one.place.sentence is other.place.sentence or (table is not None and table is other.place.table)
