"""What the report says and in which order. The writers and the dashboard only set it in type."""

from collections.abc import Iterator, Sequence
from functools import partial

from trustladder.reports import appendices
from trustladder.reports.advice import recommendation
from trustladder.reports.blocks import (
    Block,
    Cell,
    Outline,
    Paragraph,
    Style,
    TableBlock,
    Text,
    cell,
    one_line,
    paragraph,
)
from trustladder.reports.charts import charts
from trustladder.reports.checklist import ChecklistLine, checklist
from trustladder.reports.first_page import first_page
from trustladder.reports.matrix import matrix, the_rest
from trustladder.reports.model import Report, holders
from trustladder.reports.profiles import profiles
from trustladder.reports.run_changes import what_changed
from trustladder.reports.wording import DECIDED, UNREVIEWED, ReportWording, muted, strong
from trustladder.rules.finding import Conflict, Finding, Grade, Side
from trustladder.sources.gaps import Gap


def outline(report: Report, language: str, *, tells_history: bool = True) -> Outline:
    """The report's summary and sections.

    A page that has a banner of its own for an earlier run need not tell that again.
    """
    words = ReportWording(report, language)
    weak = report.findings.graded(Grade.MEDIUM, Grade.LOW, Grade.REJECTED)
    advice = [recommendation(words, each) for each in report.recommendations]
    sections = [
        *what_changed(words),
        *charts(words),
        matrix(words),
        *profiles(words),
        words.section("act", report.findings.graded(Grade.HIGH), _actionable, before=advice),
        words.section("conflicts", report.findings.conflicts(), _conflicts),
        *([words.section("unread", report.info.unread, _unread)] if report.info.unread else []),
        words.section("checklist", checklist(report), _checklist),
        the_rest(words),
        words.section("weak", weak, _weak, appendix=True),
        *appendices.sections(words),
    ]
    history = words.history() if tells_history else None
    banner = [paragraph(strong(f"⚠ {history}"), colour=Grade.LOW)] if history else []
    title = one_line(report.info.study)
    return Outline(title, first_page(words, banner, title), sections)


def _unread(words: ReportWording, gaps: Sequence[Gap]) -> Iterator[Block]:
    yield paragraph(*(gap.say(words.language) for gap in gaps))


def _actionable(words: ReportWording, findings: Sequence[Finding]) -> Iterator[Block]:
    rows = [
        [
            cell(strong(finding.entity or "–")),
            cell(finding.field or "–", words.qualifiers(finding) and muted(words.qualifiers(finding))),
            cell(
                words.value(finding),
                finding.conflict and muted(words(f"conflict.{finding.conflict}")),
                *words.marks(finding),
            ),
            cell(*words.sources(holders(finding))),
        ]
        for finding in findings
    ]
    yield TableBlock(words.columns(entity=14, field=21, value=22, confirmed_by=43), rows)


def _conflicts(words: ReportWording, findings: Sequence[Finding]) -> Iterator[Block]:
    def side_of(finding: Finding, side: Side) -> Paragraph:
        ids = set(side.facts)
        value = [Text(side.value, Style.STRONG, finding=words.report.number(finding))]
        if side.preferred:
            value += [muted(f"✓ {words('preferred')}"), words.badge(finding.grade)]
        return paragraph(value, *words.sources(graded for graded in finding.facts if graded.fact.id in ids))

    def outcome(finding: Finding) -> Cell:
        decisions = words.report.decisions_on(*finding.facts)
        waits = finding.conflict is Conflict.DISPUTED
        state = words(f"conflict.{finding.conflict}")
        return cell(
            Text(f"{UNREVIEWED} {state}", Style.STRONG, Grade.LOW) if waits else strong(state),
            finding.reason.say(words.language),
            *words.doubts(finding),
            *(muted(f"{DECIDED} {words.decision(decision)}") for decision in decisions),
        )

    rows = [
        [words.named(finding), [side_of(finding, side) for side in finding.sides], outcome(finding)]
        for finding in findings
    ]
    yield TableBlock(words.columns(finding=21, values=46, outcome=33), rows)


def _weak(words: ReportWording, findings: Sequence[Finding]) -> Iterator[Block]:
    rows = [
        [
            words.named(finding),
            cell(words.value(finding)[:1], [*words.standing(finding), *words.support(finding)]),
            cell(words.reason(finding), *words.marks(finding)),
            cell(*words.needed(finding)),
        ]
        for finding in findings
    ]
    yield TableBlock(words.columns(finding=19, value=20, why=27, needed=34), rows)


def _checklist(words: ReportWording, checks: Sequence[ChecklistLine]) -> Iterator[Block]:
    def row(check: ChecklistLine) -> list[Cell]:
        say = partial(words, passed=check.passed, total=check.total, count=check.failed)
        count = say(f"check.{check.name}.count")
        if not check.total:
            result, detail = muted(words("check.unused")), say(f"check.{check.name}.none")
        elif check.failed:
            result = Text(f"✗ {words('check.failed')}", Style.BADGE, Grade.REJECTED)
            failures = {f"check.{check.name}.failed": check.failed - check.down, "check.down": check.down}
            detail = " ".join([count, *(say(key, count=many) for key, many in failures.items() if many)])
        else:
            result, detail = Text(f"✓ {words('check.passed')}", Style.BADGE, Grade.HIGH), count
        return [cell(words(f"check.{check.name}.name")), cell(result), cell(detail)]

    yield TableBlock(words.columns(check=38, result=14, count=48), [row(check) for check in checks])
