"""What the report says and in which order. The writers and the dashboard only set it in type."""

from collections.abc import Iterator, Sequence
from functools import partial

from trustladder import services
from trustladder.reports import appendices
from trustladder.reports.blocks import (
    Block,
    Cell,
    Outline,
    Paragraph,
    Style,
    Table,
    Text,
    cell,
    paragraph,
)
from trustladder.reports.changed import what_changed
from trustladder.reports.checklist import Check, checklist
from trustladder.reports.judged import account
from trustladder.reports.matrix import matrix
from trustladder.reports.model import Report, holders
from trustladder.reports.wording import DECIDED, UNREVIEWED, Wording, muted, qualifiers, strong
from trustladder.rules.finding import Conflict, Finding, Grade, Side


def outline(report: Report, language: str) -> Outline:
    words = Wording(report, language)
    weak = report.findings.graded(Grade.MEDIUM, Grade.LOW, Grade.REJECTED)
    advice = [_recommendation(words, recommendation) for recommendation in report.recommendations]
    sections = [
        *what_changed(words),
        words.section("act", report.findings.graded(Grade.HIGH), _actionable, before=advice),
        matrix(words),
        words.section("conflicts", report.findings.conflicts(), _conflicts),
        words.section("weak", weak, _weak),
        words.section("checklist", checklist(report), _checklist),
        *appendices.sections(words),
    ]
    return Outline(words("title"), list(_summary(words)), sections)


def _summary(words: Wording) -> Iterator[Block]:
    report = words.report
    info, counts = report.info, report.findings.counts
    about = words("about", label=info.label, run=str(info.id), day=words.day(info.as_of), count=info.facts)
    yield paragraph(muted(about))
    headline = words("headline", count=counts.grades.total(), high=counts.grades[Grade.HIGH])
    yield paragraph(Text(headline, Style.LARGE))
    tiles = [
        paragraph(
            [Text(words.number(counts.grades[grade]), Style.LARGE), words.badge(grade)],
            muted(words(f"meaning.{grade}")),
            colour=grade,
        )
        for grade in Grade
    ]
    yield Table([("", 1)] * len(tiles), [[[tile] for tile in tiles]], grid=True)
    notices = []
    if counts.unreviewed:
        notices.append(Text(f"{UNREVIEWED} {words('notice.unreviewed', count=counts.unreviewed)}"))
    if report.decisions:
        notices.append(Text(f"{DECIDED} {words('notice.decided', count=len(report.decisions))}"))
    if notices:
        yield paragraph(notices)
    if report.info.judge:
        yield paragraph(*map(muted, account(report, words.language)))
    if info.wants_policy:
        yield paragraph(words("notice.policy"), colour=Grade.LOW)


def _recommendation(words: Wording, advice: services.Recommendation) -> Paragraph:
    by = words("advice.by", by=advice.by, day=words.day(advice.at.date()))
    lines = [[strong(line)] for line in advice.text.splitlines() if line.strip()]
    if advice.downgraded:
        lines.insert(0, [Text(f"⚠ {words('advice.downgraded')}", Style.STRONG, Grade.REJECTED)])
    own = (sentence for sentence in words.report.sentences if sentence.recommendation == advice.id)
    lines += [[words.doubt(sentence)] for sentence in own if not sentence.supported]
    lines.append([muted(by)])
    for basis in advice.basis:
        finding = basis.finding
        line = [Text(f"{words.subject(finding)}:"), *words.value(finding), words.badge(finding.grade)]
        lines.append(line if basis.holds else [*line, Text(words("advice.was", value=basis.value))])
    return Paragraph(lines, Grade.REJECTED if advice.downgraded else Grade.HIGH)


def _actionable(words: Wording, findings: Sequence[Finding]) -> Iterator[Block]:
    rows = [
        [
            cell(strong(finding.entity or "–")),
            cell(finding.field or "–", qualifiers(finding) and muted(qualifiers(finding))),
            cell(
                words.value(finding),
                finding.conflict and muted(words(f"conflict.{finding.conflict}")),
                *words.marks(finding),
            ),
            cell(*words.sources(holders(finding))),
        ]
        for finding in findings
    ]
    yield Table(words.columns(entity=14, field=21, value=22, confirmed_by=43), rows)


def _conflicts(words: Wording, findings: Sequence[Finding]) -> Iterator[Block]:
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
    yield Table(words.columns(finding=21, values=46, outcome=33), rows)


def _weak(words: Wording, findings: Sequence[Finding]) -> Iterator[Block]:
    rows = [
        [
            words.named(finding),
            cell(words.value(finding)[:1], [words.badge(finding.grade), *words.support(finding)]),
            cell(finding.reason.say(words.language), *words.marks(finding)),
            cell(*(step.say(words.language) for step in finding.to_raise)),
        ]
        for finding in findings
    ]
    yield Table(words.columns(finding=19, value=20, why=27, needed=34), rows)


def _checklist(words: Wording, checks: Sequence[Check]) -> Iterator[Block]:
    def row(check: Check) -> list[Cell]:
        say = partial(words, passed=check.passed, total=check.total, count=check.failed)
        count = say(f"check.{check.name}.count")
        if not check.total:
            result, detail = muted(words("check.unused")), say(f"check.{check.name}.none")
        elif check.failed:
            result = Text(f"✗ {words('check.failed')}", Style.BADGE, Grade.REJECTED)
            detail = f"{count} {say(f'check.{check.name}.failed')}"
        else:
            result, detail = Text(f"✓ {words('check.passed')}", Style.BADGE, Grade.HIGH), count
        return [cell(words(f"check.{check.name}.name")), cell(result), cell(detail)]

    yield Table(words.columns(check=38, result=14, count=48), [row(check) for check in checks])
