"""As much of a finding as it takes to tell how it changed between two runs."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Finding, Grade, GradedFact
from trustladder.rules.grouping import finding_key
from trustladder.rules.outage import outage_of
from trustladder.rules.policy import Policy
from trustladder.rules.review.queue import is_unread
from trustladder.rules.subjects import subject_of
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag
from trustladder.text.digest import digest

Topic = tuple[str, str]


class FindingState(NamedTuple):
    grade: Grade
    figure: str | None
    vanished: tuple[str, ...]  # the facts whose sources have changed, unless someone has ruled on them
    unread: tuple[str, ...]  # the keys of its sources that could not be read
    new_figures: tuple[str, ...] = ()  # that those changed sources give
    unchecked: tuple[str, ...] = ()  # the facts that count for nothing only because their page is down

    @classmethod
    def of(cls, finding: Finding) -> Self:
        facts = finding.facts
        return cls(
            finding.grade,
            figure(finding),
            vanished=_sorted(each.fact.id for each in changed_facts(finding)),
            unread=_sorted(source_key(each.fact.source_url) for each in facts if is_unread(each)),
            new_figures=_sorted(each.verdict.new_figure for each in changed_facts(finding)),
            unchecked=_sorted(each.fact.id for each in facts if outage_of(each)),
        )

    def mark(self, about: Topic) -> str:
        """Equal for a finding that has not changed, also in a run from before the last two fields."""
        return digest(about, self if self.new_figures or self.unchecked else self[:-2])


def changed_facts(finding: Finding) -> list[GradedFact]:
    """Those whose sources have changed, and on which nobody has ruled."""
    return [each for each in finding.facts if Flag.SOURCE_CHANGED in each.flags and not each.ruling]


def _sorted(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(sorted(set(filter(None, names))))


def figure(finding: Finding) -> str | None:
    """The value that a finding stands by."""
    return None if finding.grade is Grade.REJECTED else finding.value


def topic(first: GroundedFact, policy: Policy) -> Topic:
    """Equal for the same finding in two runs. A lone fact's id may be another fact's in another file."""
    if not (first.entity and first.field):
        return finding_key(first, policy), source_key(first.source_url)
    subject = subject_of(first, policy)  # a yearly price stands apart from a monthly one with the same labels
    return finding_key(first, policy), f"yearly per {subject.time}" if subject.billing == "year" else ""
