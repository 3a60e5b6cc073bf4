"""The quality checklist. Every line is counted from the run, and every line can fail."""

from collections.abc import Sequence
from dataclasses import dataclass

from trustladder.judge.verdicts import is_supported, judge_score
from trustladder.reports.judge_summary import verified
from trustladder.reports.model import Report
from trustladder.rules.finding import Grade, GradedFact, Ruling
from trustladder.rules.verdict import Flag, Status


@dataclass(frozen=True)
class ChecklistLine:
    name: str
    passed: int
    total: int  # 0 when there was nothing to check
    down: int = 0  # of those that failed, how many only because a page could not be read again

    @classmethod
    def of(cls, name: str, outcomes: Sequence[bool]) -> "ChecklistLine":
        return cls(name, sum(outcomes), len(outcomes))

    @property
    def failed(self) -> int:
        return self.total - self.passed


def checklist(report: Report) -> list[ChecklistLine]:
    counts = report.findings.counts
    judged = [graded for graded in report.facts if judge_score(graded.verdict)] if counts.judged else []
    checks = [
        ChecklistLine("quoted", counts.quoted, counts.facts),
        ChecklistLine("verified", counts.verified, counts.facts, report.findings.unchecked.facts.total()),
        ChecklistLine(
            "two_sources", counts.two_sources, counts.grades.total() - counts.grades[Grade.REJECTED]
        ),
        ChecklistLine("conflicts", counts.conflicts - counts.disputed, counts.conflicts),
        ChecklistLine.of("recommendations", [not advice.is_marked for advice in report.recommendations]),
        ChecklistLine.of("judge", list(map(judge_only_lowered, judged))),
    ]
    if report.info.judge:
        checks += [
            ChecklistLine.of("judged", [is_supported(verdict) is not None for verdict in verified(report)]),
            ChecklistLine.of("sentences", [bool(sentence.supported) for sentence in report.sentences]),
        ]
    return checks


def judge_only_lowered(graded: GradedFact) -> bool:
    if graded.grade is Grade.REJECTED or graded.ruling is Ruling.ACCEPT:
        return True
    doubted = Flag.JUDGE_UNSUPPORTED in graded.flags
    return graded.verdict.status is Status.OK and (graded.grade is Grade.LOW or not doubted)
