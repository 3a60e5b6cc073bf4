"""How the guards' scores add up."""

from collections.abc import Iterable
from math import prod

from trustladder.rules.verdict import Score


def suspicion(scores: Iterable[Score]) -> int:
    """0 to 100: the chance that at least one guard's doubt is right."""
    return round(100 * (1 - prod(1 - score.doubt for score in scores)))
