"""A settlement as it is kept: with what the reviewer saw, so that it lapses when that changes."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Finding, Settlement
from trustladder.rules.urls import source_key
from trustladder.text.digest import digest


def wording(fact: GroundedFact) -> str:
    """Equal for facts that say the same from the same source, whatever their id or agent."""
    subject = (fact.entity, fact.field, fact.period, fact.scope)
    return digest(*subject, fact.value, fact.claim, fact.quote, source_key(fact.source_url))


def identities(facts: Iterable[GroundedFact]) -> Iterator[str]:
    """Equal for the same fact in another run. Repeats are told apart by their order."""
    repeats = Counter[str]()
    for words in map(wording, facts):
        repeats[words] += 1
        yield digest(words, repeats[words])


@dataclass(frozen=True, slots=True)
class Settled:
    value: str | None  # None keeps all the values
    picked: tuple[str, ...]  # the wordings of the facts that held it
    seen: tuple[str, ...]  # the wordings of the facts on every side

    @classmethod
    def of(cls, finding: Finding, picked: str | None) -> Self:
        wordings = {graded.fact.id: wording(graded.fact) for graded in finding.facts}
        seen = tuple(wordings[id] for side in finding.sides for id in side.facts)
        for side in finding.sides:
            if picked in side.facts:
                return cls(side.value, tuple(wordings[id] for id in side.facts), seen)
        return cls(None, (), seen)

    def only(self, wordings: Container[str]) -> Self:
        """As if the reviewer had seen no other facts."""
        picked, seen = (tuple(each for each in some if each in wordings) for some in (self.picked, self.seen))
        return replace(self, picked=picked, seen=seen)

    def applied_to(self, finding: Finding) -> Settlement | None:
        """None once the picked value has gone, or a fact that the reviewer did not see is against it."""
        wordings = {graded.fact.id: wording(graded.fact) for graded in finding.facts}
        standing = (id for side in finding.sides for id in side.facts if wordings[id] in self.picked)
        picked = next(standing, None)
        if len(finding.sides) < 2 or (picked is None and self.value is not None):
            return None
        rivals = (id for side in finding.sides if picked not in side.facts for id in side.facts)
        return Settlement(picked) if all(wordings[id] in self.seen for id in rivals) else None
