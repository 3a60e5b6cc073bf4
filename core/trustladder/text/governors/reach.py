"""What can govern a figure, and the stretches of its clause from which it can."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from trustladder.text.passage import Passage
from trustladder.text.place import Place


class Kind(StrEnum):
    NEGATION = auto()
    DENIAL = auto()
    UPPER_BOUND = auto()
    LOWER_BOUND = auto()
    CONDITION = auto()
    FORECAST = auto()
    FORMER = auto()
    CHANGE = auto()
    STRUCK = auto()
    LOSS = auto()


class Governor(NamedTuple):
    kind: Kind
    passage: Passage
    tokens: range


Found = Iterator[tuple[Kind, range]]


def run_up(place: Place) -> range:
    """The words before the figure in its clause, back to the previous figure."""
    earlier = place.sentence.amounts_in(range(place.clause.start, place.tokens.start))
    return range(earlier[-1].stop if earlier else place.clause.start, place.tokens.start)


def run_on(place: Place, reach: int) -> range:
    """The words after the figure in its clause, if no other figure follows for them to go with."""
    rest = range(place.tokens.stop, place.clause.stop)
    return range(0) if place.sentence.amounts_in(rest) else rest[:reach]
