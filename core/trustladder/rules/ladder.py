"""The trust ladder: the grade that a value earns from the sources that hold it."""

from itertools import permutations

from trustladder.rules.evidence import Evidence
from trustladder.rules.finding import Grade
from trustladder.rules.independence import Voice
from trustladder.rules.policy import Tier


def rung(voices: list[Voice], strict: bool) -> Grade:
    """`voices` are independent of each other, and hold no fact that a flag holds down."""
    fresh = [[source for source in voice if source.is_fresh] for voice in voices]

    # HIGH: two independent fresh sources, at least one dated: one official, the other official or press.
    for one, other in permutations(filter(None, fresh), 2):
        if any(_confirms(second, first, strict) for first in one if first.is_official for second in other):
            return Grade.HIGH

    # MEDIUM: one fresh official source.
    if any(source.is_official for voice in fresh for source in voice):
        return Grade.MEDIUM

    return Grade.LOW


def _confirms(second: Evidence, first: Evidence, strict: bool) -> bool:
    weighty = second.is_official or (second.tier is Tier.PRESS and not strict)
    return weighty and bool(first.snapshot.published or second.snapshot.published)


def best(*grades: Grade) -> Grade:
    return min(grades, key=list(Grade).index)


def worst(*grades: Grade) -> Grade:
    return max(grades, key=list(Grade).index)
