"""A recommendation, and why it should wait: in the report, in a cell and as JSON."""

from typing import Any

from trustladder import services
from trustladder.reports.blocks import Paragraph, Style, Text
from trustladder.reports.wording import MOST_NAMED, ReportWording, muted, strong
from trustladder.rules.finding import Finding, Grade
from trustladder.rules.outage import unchecked
from trustladder.services.recommendations import CitedFinding


def recommendation(words: ReportWording, advice: services.Recommendation) -> Paragraph:
    by = words("advice.by", by=advice.by, day=words.day_of(advice.at))
    lines = [[strong(line)] for line in advice.text.splitlines() if line.strip()]
    if advice.is_marked:
        lines.insert(0, [Text(f"⚠ {words('advice.wait')}", Style.STRONG, Grade.REJECTED)])
    own = (sentence for sentence in words.report.sentences if sentence.recommendation == advice.id)
    lines += [[words.doubt(sentence)] for sentence in own if not sentence.supported]
    lines.append([muted(by)])
    for basis in advice.basis:
        finding = basis.finding
        lines.append([Text(f"{words.subject(finding)}:"), *words.value(finding), *words.standing(finding)])
        lines += [[Text(f"⚠ {why}", colour=Grade.REJECTED)] for why in _reasons(words, basis)]
    return Paragraph(lines, Grade.REJECTED if advice.is_marked else Grade.HIGH)


def reasons(words: ReportWording, advice: services.Recommendation) -> list[str]:
    """A line for each of its findings that is in doubt."""
    doubted = (basis for basis in advice.basis if basis.doubts or not basis.holds)
    return [f"{words.subject(basis.finding)}: {' '.join(_reasons(words, basis))}" for basis in doubted]


def in_a_cell(words: ReportWording, finding: Finding) -> str:
    """The recommendations that rest on a finding."""
    return " | ".join(
        f"{words('advice.wait')} “{each.text}” {' '.join(reasons(words, each))}"
        if each.is_marked
        else each.text
        for each in words.report.recommendations_on(finding)
    )


def advice_json(words: ReportWording, advice: services.Recommendation) -> dict[str, Any]:
    return {
        "text": advice.text,
        "by": advice.by,
        "at": advice.at.isoformat(),
        "facts": [graded.fact.id for basis in advice.basis for graded in basis.finding.facts],
        "marked": advice.is_marked,
        "why": reasons(words, advice),
    }


def _reasons(words: ReportWording, basis: CitedFinding) -> list[str]:
    said = list(dict.fromkeys(doubt.say(words.language) for doubt in basis.doubts))
    more = [text.text for text in words.more(said)]
    has_fallen = not (basis.holds or unchecked(basis.finding))
    return [*said[:MOST_NAMED], *more, *[words("advice.fell", value=basis.value)] * has_fallen]
