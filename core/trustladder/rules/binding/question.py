"""What a fact asks of a page, and the one shape of a guard's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple, Protocol

from propcache.api import cached_property

from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.page import Figures
from trustladder.figures.wording import Wording
from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import read_label
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Result
from trustladder.text.figures import Figure
from trustladder.text.span import Span

Doubts = Mapping[str, float]  # how far a figure falls short, by name; a perfect fit has none


@dataclass(frozen=True, eq=False)
class Question:
    """Is a figure of this page the one that the fact's labels name?"""

    fact: GroundedFact
    claimed: Figure | None  # as the value writes it; None for a value in words
    figures: Figures
    snapshot: Snapshot
    policy: Policy
    _names: dict[str, list[Wording]] = field(default_factory=dict, init=False, repr=False)

    def of(self, claimed: Figure | None) -> "Question":
        return replace(self, claimed=claimed)

    def read(self, label: str | None) -> Wording:
        return _read(label or "", self.figures.this_year)

    def names(self, label: str) -> list[Wording]:
        """The fact's entity, field or scope, under each name that the policy has for it."""
        if label not in self._names:
            name = getattr(self.fact, label)
            self._names[label] = [*map(self.read, self.policy.names_of(label, name))] if name else []
        return self._names[label]

    @cached_property
    def label_keys(self) -> set[str]:
        named = [each for label in ("entity", "field", "scope") for each in self.names(label)]
        return {key for wording in (*named, self.read(self.fact.period)) for key in wording.keys}

    @cached_property
    def keys(self) -> set[str]:
        """All that the fact's labels and value say. No word of the source among these is another's."""
        return self.label_keys | self.read(self.fact.value).keys

    def says(self, *marks: str) -> bool:
        """Whether its field, scope or period has such a word."""
        return any(
            self.read(each).has(*marks) for each in (self.fact.field, self.fact.scope, self.fact.period)
        )


class Fit(NamedTuple):
    """How one label of a fact fits one figure."""

    result: Result
    ours: str
    at: tuple[Span, ...] = ()  # the source's words that the result rests on
    doubts: Doubts = MappingProxyType({})  # for the ranker
    is_a_question: bool = False  # whether a person could settle it by saying that both names are one
    reason: str | None = None  # under "reasons.binding.<guard>", where its result's own does not say it


class BindingGuard(Protocol):
    def __call__(self, question: Question, figure: LabelledFigure) -> Fit | None:
        """None where the fact gives no such label."""


@lru_cache(maxsize=4096)
def _read(label: str, this_year: int) -> Wording:
    return Wording(read_label(label), this_year)
