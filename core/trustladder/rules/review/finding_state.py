"""As much of a finding as it takes to tell how it changed between two runs."""

from typing import NamedTuple, Self

from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Finding, Grade
from trustladder.rules.grading import finding_key
from trustladder.rules.policy import Policy
from trustladder.rules.review.queue import is_unread
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag
from trustladder.text.digest import digest

Topic = tuple[str, str]


class FindingState(NamedTuple):
    grade: Grade
    figure: str | None
    vanished: tuple[str, ...]  # the facts whose quotes have gone, unless someone has ruled on them
    unread: tuple[str, ...]  # the keys of its sources that could not be read

    @classmethod
    def of(cls, finding: Finding) -> Self:
        facts = finding.facts
        vanished = {each.fact.id for each in facts if Flag.SOURCE_CHANGED in each.flags and not each.ruling}
        unread = {source_key(each.fact.source_url) for each in facts if is_unread(each)}
        return cls(finding.grade, figure(finding), tuple(sorted(vanished)), tuple(sorted(unread)))

    def mark(self, about: Topic) -> str:
        """Equal for a finding that has not changed."""
        return digest(about, self)


def figure(finding: Finding) -> str | None:
    """The value that a finding stands by."""
    return None if finding.grade is Grade.REJECTED else finding.value


def topic(first: GroundedFact, policy: Policy) -> Topic:
    """Equal for the same finding in two runs. A lone fact's id may be another fact's in another file."""
    return finding_key(first, policy), "" if first.entity and first.field else source_key(first.source_url)
