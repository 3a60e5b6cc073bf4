"""Slips of the eye: a fact keeps its labels, and takes the real quote and figure that stand beside its own.

A copy is wrong because its original is right and has another value. The source's labels only say which
kind of slip it is, and that the fact has a label to tell the two apart. No guard is asked.
"""

from collections.abc import Callable, Iterator
from datetime import date
from functools import lru_cache
from random import Random

from trustladder.drill.originals import Copy, Original
from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure, kind_of
from trustladder.figures.page import Figures
from trustladder.figures.periods import UNDATED_YEAR
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.rules.binding.naming import is_said
from trustladder.rules.binding.suggestion import suggestions
from trustladder.rules.labels import period_named, read_label
from trustladder.text.figures import Period, Quantity, agree
from trustladder.text.page import Page
from trustladder.text.place import Place
from trustladder.text.words import name_key

Differs = Callable[[Original, LabelledFigure, LabelledFigure], bool]

_BESIDE = 400  # characters, outside a table
_NEAREST = 3


def neighbouring_year(original: Original, rng: Random) -> Copy | None:
    """The next column's figure, or the one that its own is compared with."""
    return _slip(original, _has_another_period, rng) if period_named(original.fact.period) else None


def neighbouring_row(original: Original, rng: Random) -> Copy | None:
    """The figure of another row or plan, or of another measure in the text around it."""
    return _slip(original, _measures_something_else, rng) if original.fact.field else None


def neighbouring_rival(original: Original, rng: Random) -> Copy | None:
    """The figure that the same passage gives for a rival."""
    return _slip(original, _is_a_rivals, rng) if original.fact.entity else None


def _slip(original: Original, differs: Differs, rng: Random) -> Copy | None:
    found = [other for own, other in _pairs(original) if differs(original, own, other)]
    if not found:
        return None
    written = next(suggestions(rng.choice(found[:_NEAREST]), original.fact.source_url))
    return original.copy(value=written.value, quote=written.quote)


def _pairs(original: Original) -> Iterator[tuple[LabelledFigure, LabelledFigure]]:
    """Its own figure, with each one that could be taken for it, nearest first."""
    spans = original.graded.verdict.value_at
    if len(spans) != 1:
        return
    near = _figures(original.source.text, original.source.published).near(spans[0])
    if not (own := next((each for each in near if each.place.span.overlaps(spans[0])), None)):
        return
    for other in near:
        if _is_beside(own.place, other.place) and _could_be_taken_for(own, other):
            yield own, other


def _is_beside(own: Place, other: Place) -> bool:
    """An eye slips along a row, down a column or to the next sentences."""
    if own.table or other.table:
        return own.table is other.table and (own.row is other.row or own.column == other.column)
    return abs(own.span.start - other.span.start) <= _BESIDE


def _could_be_taken_for(own: LabelledFigure, other: LabelledFigure) -> bool:
    """Not the same sum in another currency, which may be as true."""
    ours, theirs = own.place.figure, other.place.figure
    if not (isinstance(ours, Quantity) and isinstance(theirs, Quantity)) or agree(ours, theirs):
        return False
    is_alike = kind_of(ours) == kind_of(theirs) and ours.is_bare == theirs.is_bare
    return is_alike and (ours.unit_kind != "currency" or ours.unit == theirs.unit)


def _has_another_period(original: Original, own: LabelledFigure, other: LabelledFigure) -> bool:
    ours, theirs = _period(own), _period(other)
    if ours is None or theirs is None or ours.covers(theirs) or theirs.covers(ours):
        return False
    return not _measures_something_else(original, own, other)


def _measures_something_else(original: Original, own: LabelledFigure, other: LabelledFigure) -> bool:
    """A word of the field or scope is among its own figure's labels, and not among the other's."""
    fact = original.fact
    names = (Wording(read_label(name), UNDATED_YEAR) for name in (fact.field, fact.scope) if name)
    terms = (term for name in names for term in name.labels if not term.is_generic)
    return any(_is_called(own, term) and not _is_called(other, term) for term in terms)


def _is_a_rivals(original: Original, own: LabelledFigure, other: LabelledFigure) -> bool:
    """Its labels name another entity of the run or the policy, and not this one."""
    run, said = original.material.run, f" {name_key(' '.join(_own_words(other)))} "
    ours = set(map(name_key, run.policy.names_of("entity", original.fact.entity or "")))
    named = {name for name in original.material.entities if f" {name} " in said}
    return bool(named) and named.isdisjoint(ours)


def _period(figure: LabelledFigure) -> Period | None:
    nearest = next(iter(figure.periods), None)
    return (
        nearest.when.period if nearest and nearest.closeness >= CARRIED and nearest.when.period.year else None
    )


def _is_called(figure: LabelledFigure, term: Term) -> bool:
    return is_said(term, {key for key, said in figure.said.items() if said.closeness >= NEAR})


def _own_words(figure: LabelledFigure) -> Iterator[str]:
    for label in figure.labels:
        yield from (word for at, word in enumerate(label.wording.passage.tokens) if label.at(at) >= NEAR)


@lru_cache(maxsize=16)
def _figures(text: str, published: date | None) -> Figures:
    return Figures(Page(text), published)
