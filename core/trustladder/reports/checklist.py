"""The quality checklist. Every line is counted from the run, and every line can fail."""

from collections.abc import Sequence
from dataclasses import dataclass

from trustladder.judge.verdicts import is_supported
from trustladder.reports.model import Report
from trustladder.rules.finding import Conflict, Grade, GradedFact, Ruling
from trustladder.rules.verdict import Flag, Guard, Status


@dataclass(frozen=True)
class Check:
    name: str
    passed: int
    total: int  # 0 when there was nothing to check

    @classmethod
    def of(cls, name: str, outcomes: Sequence[bool]) -> "Check":
        return cls(name, sum(outcomes), len(outcomes))

    @property
    def failed(self) -> int:
        return self.total - self.passed


def checklist(report: Report) -> list[Check]:
    statuses = [graded.verdict.status for graded in report.facts]
    figures = report.graded(Grade.HIGH, Grade.MEDIUM, Grade.LOW)
    judged = [graded for graded in report.facts if any(score.guard is Guard.JUDGE for score in graded.scores)]
    checks = [
        Check.of("quoted", [status is not Status.NO_QUOTE for status in statuses]),
        Check.of("verified", [status is Status.OK for status in statuses]),
        Check.of("two_sources", [finding.independent_sources >= 2 for finding in figures]),
        Check.of("conflicts", [finding.conflict is not Conflict.DISPUTED for finding in report.conflicts]),
        Check.of("recommendations", [not advice.downgraded for advice in report.recommendations]),
        Check.of("judge", [_judge_only_lowered(graded) for graded in judged]),
    ]
    if report.info.judge:
        checks += [
            Check.of("judged", [is_supported(graded.verdict) is not None for graded in report.verified]),
            Check.of("sentences", [bool(sentence.supported) for sentence in report.sentences]),
        ]
    return checks


def _judge_only_lowered(graded: GradedFact) -> bool:
    if graded.grade is Grade.REJECTED or graded.ruling is Ruling.ACCEPT:
        return True
    doubted = Flag.JUDGE_UNSUPPORTED in graded.flags
    return graded.verdict.status is Status.OK and (graded.grade is Grade.LOW or not doubted)
