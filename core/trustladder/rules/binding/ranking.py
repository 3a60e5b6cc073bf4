"""The fact's labels pick the page's best figure, and its value must be that one.

The guards say how far each figure falls short. Fitted weights turn that into two chances: that the quoted
figure is the fact's at all, and that it is rather than its best rival. benchmarks/binding.py fits them.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp

from propcache.api import cached_property

from trustladder.figures.labelled import LabelledFigure, kind_of
from trustladder.rules.binding.extra_words import leftovers
from trustladder.rules.binding.guards import GUARDS
from trustladder.rules.binding.naming import is_said
from trustladder.rules.binding.question import Doubts, Fit, Question
from trustladder.rules.verdict import Result
from trustladder.text.figures import ANY_COUNT, RATIOS, Quantity, agree
from trustladder.text.governors import Kind
from trustladder.text.span import Span

_NOT_SO = frozenset((Kind.NEGATION, Kind.DENIAL, Kind.CHANGE, Kind.STRUCK))
_IN_ORDER_OF_COST = sorted(GUARDS, key=lambda name: (name != "period", name == "entity"))


@dataclass(frozen=True)
class Ranked:
    figure: LabelledFigure
    fits: dict[str, Fit]  # by guard
    doubts: Doubts  # as "guard.name"
    beaten_by: LabelledFigure | None = None

    @property
    def is_confirmed(self) -> bool:
        return all(fit.result is Result.CONFIRMED for fit in self.fits.values())

    @property
    def is_contradicted(self) -> bool:
        return any(fit.result is Result.CONTRADICTED for fit in self.fits.values())

    def cost(self, test: str, guard: str = "") -> float:
        """`test` is "alone" or "against". A doubt with no fitted weight, as a new guard's, counts once."""
        fitted = weights()[test]
        return sum(
            fitted.get(name, 1) * doubt for name, doubt in self.doubts.items() if name.startswith(guard)
        )

    @cached_property
    def chance_alone(self) -> float:
        return _chance(weights()["bias"]["alone"] - self.cost("alone"))

    @property
    def is_safe_from_afar(self) -> bool:
        """Whether it has so few doubts that only a figure beside it could be preferred."""
        return self.cost("against") <= weights()["bias"]["elsewhere"]

    def chance_against(self, rival: "Ranked") -> float:
        bias = weights()["bias"]["beside" if is_beside(self.figure, rival.figure) else "elsewhere"]
        return _chance(bias + rival.cost("against") - self.cost("against"))


Wanted = Callable[[Ranked], bool]


@cache
def weights() -> dict[str, dict[str, float]]:
    fitted: dict[str, dict[str, float]] = json.loads((files(__package__) / "weights.json").read_bytes())
    return fitted


def _chance(odds: float) -> float:
    return 1 / (1 + exp(min(50, -odds)))


def ranked(question: Question, figure: LabelledFigure) -> Ranked:
    return _with_doubts(question, figure, {name: guard(question, figure) for name, guard in GUARDS.items()})


def _while_wanted(question: Question, figure: LabelledFigure, is_wanted: Wanted) -> Ranked | None:
    """Each guard can only add doubts, and the first ones asked rule out most figures near a fact's."""
    doubts: dict[str, float] = {}
    fits: dict[str, Fit] = {}
    for name in _IN_ORDER_OF_COST:
        if fit := GUARDS[name](question, figure):
            fits[name] = fit
            doubts |= _doubts_of(name, fit)
            if fit.result is Result.CONTRADICTED or not is_wanted(Ranked(figure, fits, doubts)):
                return None
    whole = _with_doubts(question, figure, {name: fits.get(name) for name in GUARDS})
    return whole if is_wanted(whole) else None


def _with_doubts(question: Question, figure: LabelledFigure, found: dict[str, Fit | None]) -> Ranked:
    fits = {name: fit for name, fit in found.items() if fit}
    doubts = {key: doubt for name, fit in fits.items() for key, doubt in _doubts_of(name, fit).items()}
    doubts |= leftovers(question, figure) if "field" in fits else {}
    return Ranked(figure, fits, {name: doubt for name, doubt in doubts.items() if doubt})


def _doubts_of(guard: str, fit: Fit) -> dict[str, float]:
    doubts = {f"{guard}.{name}": doubt for name, doubt in fit.doubts.items() if doubt}
    return doubts | {f"{guard}.unknown": 1} if fit.result is Result.UNKNOWN else doubts


def rivals_of(
    question: Question, own: Ranked, is_wanted: Wanted = lambda _: True, only_beside: bool = False
) -> list[Ranked]:
    """The other figures nearby that could be the fact's, best first.

    `is_wanted` is asked after each guard, so it must not want again a figure that has more doubts.
    """
    if not isinstance(own.figure.place.figure, Quantity) or own.fits.keys().isdisjoint(("field", "scope")):
        return []
    near = question.figures.near(own.figure.place.span, _block_of(own.figure) if only_beside else None)
    near = [each for each in near if is_beside(own.figure, each)] if only_beside else near
    standing = (other for other in _others(question, own.figure, near) if _stands(question, other))
    able = [each for other in standing if (each := _while_wanted(question, other, is_wanted))]
    if "field" not in own.fits:  # then many figures may fit alike, and only one that fits better matters
        able = [each for each in able if each.cost("against", "scope") < own.cost("against", "scope")]
    return sorted(able, key=own.chance_against)


def rivals_ahead(question: Question, own: Ranked) -> list[Ranked]:
    """Those that are likelier than it to be the fact's. If it is in doubt anyway, only confirmed ones."""

    def is_ahead(rival: Ranked) -> bool:
        return (own.is_confirmed or rival.is_confirmed) and own.chance_against(rival) < 0.5

    return rivals_of(question, own, is_ahead, own.is_safe_from_afar)


def _block_of(figure: LabelledFigure) -> Span | None:
    """Where all the figures beside it stand. A card's name may head another card too."""
    place = figure.place
    if place.table:
        return place.table.span
    return None if figure.card else place.sentence.whole


def is_beside(one: LabelledFigure, other: LabelledFigure) -> bool:
    table = one.place.table
    if one.place.sentence is other.place.sentence or (table is not None and table is other.place.table):
        return True
    return one.card is not None and one.card == other.card


def _others(question: Question, own: LabelledFigure, near: list[LabelledFigure]) -> Iterator[LabelledFigure]:
    figure = own.place.figure
    assert isinstance(figure, Quantity)
    labels = (question.read(each) for each in (question.fact.field, question.fact.scope))
    in_labels = {hit.meaning.written for label in labels for hit in label.passage.amounts}
    if len(parts := question.read(question.fact.value).passage.amounts) > 1:  # "1%, at least $5"
        in_labels |= {hit.meaning.written for hit in parts}
    for other in near:
        theirs = other.place.figure
        if not isinstance(theirs, Quantity) or other is own or theirs.written in in_labels:
            continue
        if agree(figure, theirs) or other.place.span.overlaps(own.place.span) or _is_a_years(question, other):
            continue
        if _are_alike(figure, theirs, bool(own.place.table)) and _could_count(question, own, other):
            yield other


def _is_a_years(question: Question, other: LabelledFigure) -> bool:
    """In a row of "annual billing", $300 is no rival to $25 a month."""
    claimed, theirs = question.claimed, other.place.figure
    if not (isinstance(claimed, Quantity) and isinstance(theirs, Quantity) and "month" in claimed.per):
        return False
    concepts = {concept for term, _ in other.own_terms for concept in term.concepts}
    is_yearly = not concepts.isdisjoint(("yearly", "billed_yearly")) and "monthly" not in concepts
    return is_yearly and not theirs.per and theirs.amount >= 10 * claimed.amount


def _could_count(question: Question, own: LabelledFigure, other: LabelledFigure) -> bool:
    """A number in prose is a rival only if it counts the same thing, or a thing that the fact names."""
    if kind_of(other.place.figure) != ANY_COUNT:
        return True
    if other.place.table:  # a column of "Number of shares" is no rival to a sum
        counts = any("count" in term.concepts for term, _ in other.own_terms)
        return not (counts and kind_of(own.place.figure) == "money") or "#count" in question.keys
    if not own.counted:
        return True
    noun = other.counted
    if noun is None:
        return other.place.clause == own.place.clause and is_beside(own, other)
    return is_said(noun, question.keys | set(own.counted.keys))


def _are_alike(one: Quantity, other: Quantity, in_a_table: bool) -> bool:
    if one.unit != other.unit and one.unit_kind == other.unit_kind == "currency":
        return False  # the same sum, converted
    if one.unit == "%" != other.unit and other.unit in RATIOS:
        return False  # points are a change
    is_unitless = None in (one.unit, other.unit) and (in_a_table or one.scale == other.scale > 1)
    kinds = {kind_of(one), kind_of(other)}
    return len(kinds) == 1 or (is_unitless and "ratio" not in kinds)


def _stands(question: Question, figure: LabelledFigure) -> bool:
    """A denied figure is no one's. A plan or a former value is only that of a fact which asks for one."""
    kinds = figure.governed_by
    is_unwanted = Kind.FORECAST in kinds and not question.says("forecast", "plan", "estimate")
    is_unwanted |= Kind.FORMER in kinds and not (question.fact.period or question.says("former"))
    return not is_unwanted and kinds.isdisjoint(_NOT_SO)
