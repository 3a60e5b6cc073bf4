"""The top of the first page: how much is known and how surely, and what every reader must be told."""

from collections import Counter
from collections.abc import Iterator

from trustladder.reports.blocks import Block, Cell, Style, TableBlock, Text, paragraph
from trustladder.reports.comparison_text import brief
from trustladder.reports.judge_summary import judge_summary
from trustladder.reports.wording import DECIDED, UNREVIEWED, Wording, muted, strong
from trustladder.rules.finding import Grade


def opening(words: Wording) -> Iterator[Block]:
    report = words.report
    info, counts = report.info, report.findings.counts
    label = words("only", entity=report.entity) if report.entity else words("title")
    about = words("about", label=label, run=str(info.id), day=words.day(info.as_of), count=counts.facts)
    yield paragraph(muted(about))
    yield paragraph(Text(_headline(words, counts.grades), Style.LARGE))
    yield _tiles(words)
    if notices := [Text(each) for each in _notices(words)]:
        yield paragraph(notices)
    if info.judge:
        yield paragraph(list(map(muted, judge_summary(report, words.language))))
    if info.wants_policy:
        yield paragraph(words("notice.policy"), colour=Grade.LOW)


def _headline(words: Wording, grades: Counter[Grade]) -> str:
    high, medium, low = (grades[each] for each in (Grade.HIGH, Grade.MEDIUM, Grade.LOW))
    kind = "both" if high and medium else "high" if high else "medium" if medium else "low" if low else "none"
    return brief(
        words, f"headline.{kind}", count=words.counted(high or medium or low), medium=words.number(medium)
    )


def _tiles(words: Wording) -> TableBlock:
    def tile(count: int, name: Text, meaning: str, colour: Grade | None) -> Cell:
        return [paragraph([Text(words.number(count), Style.LARGE), name], muted(meaning), colour=colour)]

    down = words.report.findings.unchecked.findings
    grades = words.report.findings.counts.grades - Counter({Grade.REJECTED: down})
    tiles = [tile(grades[each], words.badge(each), words(f"meaning.{each}"), each) for each in Grade]
    if down:
        tiles.append(tile(down, strong(words.label("outage", "name")), words("outage.meaning"), None))
    return TableBlock([("", 1)] * len(tiles), [tiles], grid=True)


def _notices(words: Wording) -> Iterator[str]:
    report = words.report
    counts, read = report.findings.counts, len(report.side_by_side.entries)
    if counts.unreviewed:
        yield f"{UNREVIEWED} {words('notice.unreviewed', count=counts.unreviewed)}"
    if report.decisions:
        yield f"{DECIDED} {words('notice.decided', count=len(report.decisions))}"
    if down := report.findings.unchecked.facts.total():
        yield words("notice.unchecked", count=down)
    if report.info.unread:
        yield words("notice.unread", count=len(report.info.unread))
    if read < (total := counts.grades.total()):
        yield brief(words, "limit", total=words.number(total), count=words.number(read))
