"""Facts about one thing, graded together."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from trustladder.messages import Message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Tier
from trustladder.rules.verdict import Binding, Flag, Score, Verdict


class Grade(StrEnum):
    """From the top rung down."""

    HIGH = "HIGH"
    MEDIUM = "MEDIUM"
    LOW = "LOW"
    REJECTED = "REJECTED"


class CrossCheck(StrEnum):
    AGREE = "AGREE"
    CONFLICT = "CONFLICT"


class ResolvedBy(StrEnum):
    OFFICIAL = "official"
    NEWER = "newer"
    REVIEWER = "reviewer"


class Conflict(StrEnum):
    CHANGED = "changed"  # a fresh value against stale ones: nothing to review
    DISPUTED = "disputed"  # waits for a reviewer, whether or not the rules prefer a value
    SETTLED = "settled"


class Ruling(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"


@dataclass(frozen=True, slots=True)
class Settlement:
    """A reviewer's end to a conflict: the id of a fact with the picked value, or None to keep all."""

    picked: str | None


@dataclass(frozen=True, slots=True)
class CheckedFact:
    fact: GroundedFact
    verdict: Verdict
    ruling: Ruling | None = None


@dataclass(frozen=True, slots=True)
class GradedFact:
    fact: GroundedFact
    verdict: Verdict  # the machine's, whatever a reviewer ruled
    ruling: Ruling | None
    flags: tuple[Flag, ...]
    grade: Grade
    needs_review: bool
    tier: Tier | None  # None without a usable URL
    published: date | None
    scores: tuple[Score, ...]  # the verdict's, then freshness and agreement
    reason: Message
    binding: tuple[Binding, ...] = ()  # the verdict's, with a field that another fact has confirmed


@dataclass(frozen=True, slots=True)
class Side:
    """One value of a finding, and the facts that hold it."""

    value: str
    facts: tuple[str, ...]
    preferred: bool


@dataclass(frozen=True, slots=True)
class Finding:
    entity: str | None
    field: str | None
    period: str | None
    scope: str | None
    facts: tuple[GradedFact, ...]
    sides: tuple[Side, ...]
    cross_check: CrossCheck | None
    conflict: Conflict | None
    resolved_by: ResolvedBy | None
    value: str | None
    independent_sources: int
    grade: Grade
    reason: Message  # why this grade or, in a conflict, why this preference
    to_raise: tuple[Message, ...]  # what would raise it; nothing at HIGH

    @property
    def recommendable(self) -> bool:
        return self.grade is Grade.HIGH
