"""The report as one flat table: a row for each fact, beside its finding."""

import csv
import io
import re
from collections.abc import Iterator

from trustladder.judge.verdicts import is_supported
from trustladder.reports import advice
from trustladder.reports.binding import all_labels, suggestion_of
from trustladder.reports.blocks import one_line
from trustladder.reports.model import Report
from trustladder.reports.run_changes import in_a_cell
from trustladder.reports.wording import ReportWording
from trustladder.rules.finding import GradedFact
from trustladder.rules.verdict import Status

# Each column, with its width in a spreadsheet.
COLUMNS = {
    "number": 9, "entity": 16, "field": 22, "period": 11, "scope": 14, "finding_value": 20,
    "finding_grade": 12, "independent_sources": 13, "conflict": 18, "fact": 9, "claimed": 20, "grade": 12,
    "quote": 60, "url": 60, "tier": 13, "published": 12, "status": 24, "machine": 28, "flags": 28,
    "awaits_review": 11, "decision": 32, "why": 60, "needed": 45, "agent": 14, "judge": 22,
    "finding_judge": 22, "change": 45, "binding": 60, "suggested_value": 20, "suggested_quote": 60,
    "recommendations": 60, "history": 45, "terms": 24,
}  # fmt: skip

# Where a spreadsheet would start a formula. One set to Vietnamese starts a new cell after a semicolon.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*(?:[=@]|[-+](?![\d.,]+ ?%?$)))")


def write(report: Report, language: str) -> bytes:
    words = ReportWording(report, language)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(heading for heading, _ in words.columns(**COLUMNS))
    writer.writerows([inert(str(value)) for value in row.values()] for row in rows(words))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Vietnamese


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return _FORMULA.sub(r"\1'", text)


def rows(words: ReportWording) -> Iterator[dict[str, str | int]]:
    for graded in words.report.facts:
        row = _row(words, graded)
        values = ((name, row[name]) for name in COLUMNS)
        yield {name: value if isinstance(value, int) else one_line(value or "") for name, value in values}


def _row(words: ReportWording, graded: GradedFact) -> dict[str, str | int | None]:
    report, fact = words.report, graded.fact
    finding = report.finding_of(fact.id)
    sentence = report.sentence_of(finding)
    asked = report.info.judge and graded.verdict.status is Status.OK
    better = suggestion_of(graded.verdict)
    return {
        "number": report.number(finding),
        "entity": finding.entity,
        "field": finding.field,
        "period": finding.period,
        "scope": finding.scope,
        "finding_value": words.value_text(finding),
        "finding_grade": words.standing_text(finding),
        "independent_sources": finding.independent_sources,
        "conflict": finding.conflict and words(f"conflict.{finding.conflict}"),
        "fact": fact.id,
        "claimed": fact.value,
        "grade": words.standing_text(graded),
        "quote": fact.quote,
        "url": fact.source_url,
        "tier": graded.tier and words.label("tier", graded.tier),
        "published": graded.published.isoformat() if graded.published else None,
        "status": graded.verdict.status,
        "machine": words.label("status", graded.verdict.status),
        "flags": words.flags(graded.flags),
        "awaits_review": words("yes" if graded.needs_review else "no"),
        "decision": " | ".join(map(words.decision, report.decisions_on(graded))),
        "why": graded.reason.say(words.language),
        "needed": " ".join(words.needed(finding)),
        "agent": fact.agent,
        "judge": words.judgement(is_supported(graded.verdict)) if asked else None,
        "finding_judge": words.judgement(sentence.supported) if sentence else None,
        "change": in_a_cell(words, fact.id),
        "binding": all_labels(words, graded),
        "suggested_value": better.value if better else None,
        "suggested_quote": better.quote if better else None,
        "recommendations": advice.in_a_cell(words, finding),
        "history": words.history(),
        "terms": words.terms(finding),
    }
