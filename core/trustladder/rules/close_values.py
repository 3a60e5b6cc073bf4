"""Which values lie close enough to agree, so that no value need be set against every other."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from math import inf

from trustladder.text.figures import CONVERSIONS, Figure, Quantity, period_of

_Point = tuple[Decimal, Decimal]  # a size, and how far from it rounding may reach
_ANY_PERIOD, _ANY_WORDS = (Decimal(-10), Decimal(0)), (Decimal(-20), Decimal(0))  # no size is negative


class Nearby:
    """Numbered values. Where two agree, the main figure of one agrees with some figure of the other."""

    def __init__(self) -> None:
        self._main, self._all = _Line(), _Line()

    def add(self, figures: tuple[Figure, ...], number: int) -> None:
        main, every = _points_of(figures)
        self._main.add(main, number)
        self._all.add(every, number)

    def near(self, figures: tuple[Figure, ...]) -> set[int]:
        """The numbers of all that agree with these figures, and of a few that don't."""
        main, every = _points_of(figures)
        return {*self._all.near(main), *self._main.near(every)}


class _Line:
    def __init__(self) -> None:
        self._by_reach: dict[Decimal, list[tuple[Decimal, int]]] = defaultdict(list)

    def add(self, points: Iterable[_Point], number: int) -> None:
        for size, reach in points:
            insort(self._by_reach[reach], (size, number))

    def near(self, points: Iterable[_Point]) -> Iterator[int]:
        for size, own in points:
            for theirs, line in self._by_reach.items():
                reach = max(own, theirs)
                first, last = bisect_left(line, (size - reach,)), bisect_right(line, (size + reach, inf))
                yield from (number for _, number in line[first:last])


def _points_of(figures: tuple[Figure, ...]) -> tuple[set[_Point], set[_Point]]:
    """Those of the main figure, which is no date if it can be helped, and those of all."""
    if not figures:
        return {_ANY_WORDS}, {_ANY_WORDS}
    main = min(figures, key=lambda figure: period_of(figure) is not None)
    return set(_points(main)), {point for figure in figures for point in _points(figure)}


def _points(figure: Figure) -> Iterator[_Point]:
    if period_of(figure):
        yield _ANY_PERIOD
    if isinstance(figure, Quantity):
        for times in (1, *(times for (unit, _), times in CONVERSIONS.items() if unit == figure.unit)):
            # Set against a worked-out amount, even an exact figure is good to its last digit only.
            rounded = replace(figure, number=figure.number * times, exact=figure.amount)
            yield abs(rounded.amount), rounded.leeway
            if figure.exact is not None:
                yield abs(figure.exact * times), Decimal(0)
