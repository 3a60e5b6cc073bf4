"""The quality checklist. Every line is counted from the run, and every line can fail."""

from collections.abc import Sequence
from dataclasses import dataclass

from trustladder.judge.verdicts import is_supported, judge_score
from trustladder.reports.judged import verified
from trustladder.reports.model import Report
from trustladder.rules.finding import Grade, GradedFact, Ruling
from trustladder.rules.verdict import Flag, Status


@dataclass(frozen=True)
class Check:
    name: str
    passed: int
    total: int  # 0 when there was nothing to check
    down: int = 0  # of those that failed, how many only because a page could not be read again

    @classmethod
    def of(cls, name: str, outcomes: Sequence[bool]) -> "Check":
        return cls(name, sum(outcomes), len(outcomes))

    @property
    def failed(self) -> int:
        return self.total - self.passed


def checklist(report: Report) -> list[Check]:
    counts = report.findings.counts
    judged = [graded for graded in report.facts if judge_score(graded.verdict)] if counts.judged else []
    checks = [
        Check("quoted", counts.quoted, counts.facts),
        Check("verified", counts.verified, counts.facts, report.findings.unchecked.facts.total()),
        Check("two_sources", counts.two_sources, counts.grades.total() - counts.grades[Grade.REJECTED]),
        Check("conflicts", counts.conflicts - counts.disputed, counts.conflicts),
        Check.of("recommendations", [not advice.is_marked for advice in report.recommendations]),
        Check.of("judge", list(map(judge_only_lowered, judged))),
    ]
    if report.info.judge:
        checks += [
            Check.of("judged", [is_supported(verdict) is not None for verdict in verified(report)]),
            Check.of("sentences", [bool(sentence.supported) for sentence in report.sentences]),
        ]
    return checks


def judge_only_lowered(graded: GradedFact) -> bool:
    if graded.grade is Grade.REJECTED or graded.ruling is Ruling.ACCEPT:
        return True
    doubted = Flag.JUDGE_UNSUPPORTED in graded.flags
    return graded.verdict.status is Status.OK and (graded.grade is Grade.LOW or not doubted)
