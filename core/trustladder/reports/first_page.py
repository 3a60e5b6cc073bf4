"""The page that stands alone. It states no figure that is rejected, flagged, disputed or out of date."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import ceil
from textwrap import shorten

from trustladder import services
from trustladder.reports import run_changes
from trustladder.reports.blocks import (
    Block,
    Cell,
    Chart,
    Line,
    Paragraph,
    Style,
    Subhead,
    TableBlock,
    Text,
    cell,
    paragraph,
)
from trustladder.reports.charts import of_competitors, when
from trustladder.reports.comparison_text import (
    MOST_NAMES,
    brief,
    field_name,
    figure,
    filled,
    joined,
    moved,
    standing,
    timeless,
    topic,
    verdict,
)
from trustladder.reports.judge_summary import judge_summary
from trustladder.reports.profiles import surest
from trustladder.reports.wording import DECIDED, MOST_NAMED, UNREVIEWED, ReportWording, muted, strong
from trustladder.rules.comparison.competitors import Comparison
from trustladder.rules.comparison.entries import ComparedFinding, Withheld, entry_of
from trustladder.rules.comparison.next_checks import next_checks
from trustladder.rules.finding import Finding, Grade
from trustladder.services.compare_runs import ChangeKind, FindingChange

# An A4 page in HTML and in Word, in lines of so many characters, with room to spare for a wider font.
LINES, WIDTH = 66, 115
CHECKS = 3
MOST_COMPARED, MOST_KNOWN, MOST_TOLD = 10, 8, 3
LONGEST_ADVICE = 240


def opening(words: ReportWording) -> Iterator[Block]:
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


def _headline(words: ReportWording, grades: Counter[Grade]) -> str:
    high, medium, low = (grades[each] for each in (Grade.HIGH, Grade.MEDIUM, Grade.LOW))
    kind = "both" if high and medium else "high" if high else "medium" if medium else "low" if low else "none"
    return brief(
        words, f"headline.{kind}", count=words.counted(high or medium or low), medium=words.number(medium)
    )


def _tiles(words: ReportWording) -> TableBlock:
    def tile(count: int, name: Text, meaning: str, colour: Grade | None) -> Cell:
        return [paragraph([Text(words.number(count), Style.LARGE), name], muted(meaning), colour=colour)]

    down = words.report.findings.unchecked.findings
    grades = words.report.findings.counts.grades - Counter({Grade.REJECTED: down})
    tiles = [tile(grades[each], words.badge(each), words(f"meaning.{each}"), each) for each in Grade]
    if down:
        tiles.append(tile(down, strong(words.label("outage", "name")), words("outage.meaning"), None))
    return TableBlock([("", 1)] * len(tiles), [tiles], grid=True)


def _notices(words: ReportWording) -> Iterator[str]:
    report = words.report
    counts, read = report.findings.counts, len(report.side_by_side.entries)
    if counts.unreviewed:
        yield f"{UNREVIEWED} {words('notice.unreviewed', count=counts.unreviewed)}"
        if not report.entity and counts.unreviewed > 1 and report.info.open not in (0, counts.unreviewed):
            yield words("notice.as_items", count=report.info.open)
    if report.decisions:
        yield f"{DECIDED} {words('notice.decided', count=len(report.decisions))}"
    if down := report.findings.unchecked.facts.total():
        yield words("notice.unchecked", count=down)
    if report.info.unread:
        yield words("notice.unread", count=len(report.info.unread))
    if read < (total := counts.grades.total()):
        yield brief(words, "limit", total=words.number(total), count=words.number(read))


def first_page(words: ReportWording, above: Sequence[Block], title: str) -> list[Block]:
    """The page's blocks, as many as fit. What the later pages hold anyway is cut first."""
    compared = words.report.side_by_side.comparisons
    top, end = [*above, *opening(words)], [*_next_checks(words), *_withheld(words)]
    room = LINES - 2.5 * ceil(2 * len(title) / WIDTH)

    @cache
    def news(told: int) -> tuple[list[Block], list[Block]]:
        return list(_advice(words, told)), list(_changes(words, told))

    def page(told: int, rows: int, has_chart: bool = False, known: int = 0) -> list[Block]:
        shown, (advice, changes) = compared[:rows], news(told)
        drawn = [one for one in shown[:1] if has_chart and one.compares]
        chart = [
            replace(of_competitors(words, one), note=Paragraph([])) for one in drawn
        ]  # its line has that
        middle = [*_compared(words, shown), *chart, *(_known(words, shown, known) if known else ())]
        return [*top, *advice, *middle, *changes, *end]

    def fits(blocks: Sequence[Block]) -> bool:
        return sum(map(_height, blocks)) <= room

    told = next((each for each in range(MOST_TOLD, 1, -1) if fits(page(each, MOST_TOLD))), 1)
    most = min(len(compared), MOST_COMPARED)
    rows = next((each for each in range(most, 1, -1) if fits(page(told, each))), 1)
    has_chart = fits(page(told, rows, True))
    pages = (page(told, rows, has_chart, known) for known in range(MOST_KNOWN, 0, -1))
    return next(filter(fits, pages), None) or page(told, rows, has_chart)


def _advice(words: ReportWording, most: int) -> Iterator[Block]:
    """Those that must wait come first, so that a lack of room never hides a mark."""
    advice = sorted(words.report.recommendations, key=lambda each: not each.is_marked)
    if advice:
        yield Subhead(brief(words, "advice.title"))
        yield from (_recommendation(words, each) for each in advice[:most])
    if rest := advice[most:]:
        marked = sum(each.is_marked for each in rest)
        warning = Text(f"⚠ {brief(words, 'advice.more_marked', count=marked)}", Style.STRONG, Grade.REJECTED)
        yield paragraph([muted(brief(words, "advice.more", count=len(rest))), *[warning] * bool(marked)])


def _recommendation(words: ReportWording, advice: services.Recommendation) -> Paragraph:
    findings = [basis.finding for basis in advice.basis]
    by = filled(
        words,
        "advice.by",
        Style.MUTED,
        by=[muted(advice.by)],
        day=[muted(words.day_of(advice.at))],
        findings=_pointers(words, findings),
    )
    text = strong(shorten(advice.text, LONGEST_ADVICE, placeholder="…"))
    if advice.is_marked:
        wait = Text(f"⚠ {words('advice.wait')}", Style.STRONG, Grade.REJECTED)
        return paragraph([wait, text], [*by, muted(brief(words, "advice.why"))], colour=Grade.REJECTED)
    own = (each for each in words.report.sentences if each.recommendation == advice.id)
    doubts = [words.doubt(each) for each in own if not each.supported][:MOST_TOLD]
    entries = [entry_of(each, words.report.info.policy) for each in findings]
    return paragraph(text, doubts, [*by, *standing(words, entries)], colour=Grade.HIGH)


def _compared(words: ReportWording, shown: Sequence[Comparison]) -> Iterator[Block]:
    report = words.report
    if not shown:
        if len(report.findings.entities) > 1:
            yield paragraph(muted(brief(words, "compared.none")))
        return
    yield Subhead(brief(words, "compared.title"))
    rows = []
    for one in shown:
        name, terms = topic(words, one.ranked or [one.lead])
        rows.append([cell(strong(name), terms and muted(terms)), cell(*verdict(words, one))])
    yield TableBlock([("", 19), ("", 81)], rows)
    rest = len(report.side_by_side.comparisons) - len(shown)
    more = [muted(brief(words, "compared.more", count=rest))] * bool(rest)
    plans = [muted(brief(words, "compared.plans_note"))] * any(one.lead.is_a_plan for one in shown)
    yield paragraph([muted(brief(words, "compared.lead")), *plans, *more])


def _known(words: ReportWording, shown: Sequence[Comparison], most: int) -> Iterator[Block]:
    told = {each for one in shown for each in one.ranked}
    rest = surest(each for each in words.report.side_by_side.entries if each not in told)
    lines = [
        [Text(f"{_name(words, each)}:"), *figure(words, each), *standing(words, [each])]
        for each in rest[:most]
    ]
    if lines:
        yield Subhead(brief(words, "known.title" if shown else "known.alone"))
        yield paragraph(*lines)


def _changes(words: ReportWording, most: int) -> Iterator[Block]:
    changes, compared = words.report.changes, words.report.side_by_side
    lines: list[Line] = []
    if changes:
        lines += [
            [Text(run_changes.lead(words, changes))],
            *(_change(words, each) for each in changes.findings[:most]),
        ]
    else:  # a later step, such as a new policy, does not undo what the re-checks found
        for readings in compared.over_rechecks[:most]:
            *earlier, last = (each for each in readings if each.entry.amount)
            if last is readings[-1]:
                was = next(each for each in earlier[::-1] if each.entry.amount != last.entry.amount)
                pair = ((each.entry, when(words, each)) for each in (was, last))
                lines.append(moved(words, _name(words, last.entry), *pair))
    for *_, before, after in compared.over_periods[: max(most - len(lines), 1)]:
        pair = ((each, each.finding.period or "") for each in (before, after))
        lines.append(moved(words, timeless(words, after), *pair))
    yield Subhead(brief(words, "changed.title"))
    yield paragraph(*lines) if lines else paragraph(muted(brief(words, "changed.none")))


def _change(words: ReportWording, change: FindingChange) -> Line:
    report = words.report
    now = entry_of(change.finding, report.info.policy, bool(change.now and report.is_doubted(change.now)))
    before = change.before and entry_of(change.before, report.info.policy)
    name = Text(f"{_name(words, now)}:")
    how = Text(run_changes.how(words, change, new_figure=brief(words, "changed.new_figure")))
    if not change.now:
        return [name, how]
    if now.withheld:
        why = brief(words, "changed.withheld", why=brief(words, f"apart.{now.withheld}"))
        silence = [] if now.withheld is Withheld.UNCHECKED else [Text(why)]
        return [name, how, *silence, words.pointer(change.now), *words.standing(change.now)]
    if ChangeKind.FIGURE in change.how and before and before.value:
        return [name, Text(f"{before.value} →"), *figure(words, now), *standing(words, [now, before])]
    return [name, *figure(words, now), how, *standing(words, [now])]


def _next_checks(words: ReportWording) -> Iterator[Block]:
    checks = next_checks((each.finding for each in words.report.side_by_side.entries), CHECKS)
    if checks:
        yield Subhead(brief(words, "next.title"))
    for place, (task, findings) in enumerate(checks, 1):
        action = Text(f"{place}. {brief(words, f'next.{task.action}', about=task.about)}")
        grades = {each.grade: words.standing(each)[:1] for each in findings}
        now = [text for grade in Grade for text in grades.get(grade, ())]
        gain = muted(brief(words, "next.gain", count=len(findings)))
        yield paragraph(action, [gain, *_some_of(words, findings), muted(brief(words, "next.now")), *now])


def _some_of(words: ReportWording, findings: Sequence[Finding]) -> Line:
    """By competitor and field, and never by a quote."""
    is_of_one = len({each.entity for each in findings}) == 1
    named: dict[str, Finding] = {}
    for each in findings:
        names = (None if is_of_one else each.entity, each.field and field_name(words, each))
        named.setdefault(" · ".join(filter(None, names)), each)
    shown = [[muted(name), words.pointer(each)] for name, each in named.items()][:MOST_NAMES]
    more = len(findings) - len(shown)
    return [*joined(shown, ",", Style.MUTED), muted(words("more", count=more) if more else "")]


def _withheld(words: ReportWording) -> Iterator[Block]:
    counts = Counter(each.withheld for each in words.report.side_by_side.entries if each.withheld)
    if counts:
        reasons = "; ".join(f"{brief(words, f'apart.{why}')}: {count}" for why, count in counts.most_common())
        yield paragraph(muted(brief(words, "withheld.line", count=counts.total(), reasons=reasons)))


def _name(words: ReportWording, entry: ComparedFinding) -> str:
    """A finding without names goes by its quote, which would give a withheld figure away."""
    finding = entry.finding
    if entry.withheld and not (finding.entity or finding.field):
        return words("fact", id=finding.facts[0].fact.id)
    return words.subject(finding)


def _pointers(words: ReportWording, findings: Sequence[Finding]) -> Line:
    return [*map(words.pointer, findings[:MOST_NAMED]), *words.more(findings)]


def _height(block: Block, width: float = WIDTH) -> float:
    """An estimate of the block's height in lines, since no writer knows before it has set the page."""
    match block:
        case Paragraph():
            sizes = {Style.LARGE: 1.5, Style.MUTED: 0.9, Style.STRONG: 1.08}
            lengths = (
                sum((len(text.text) + 1) * sizes.get(text.style, 1) for text in line) for line in block.lines
            )
            lines = zip(block.lines, lengths, strict=True)
            tall = sum(
                ceil(length / width) * (1.4 if line[0].style is Style.LARGE else 1) for line, length in lines
            )
            return tall + (1 if block.colour else 0.4)
        case TableBlock():
            widths = [share * width - 2 for share in block.shares]
            rows = (zip(row, widths, strict=True) for row in block.rows)
            return 0.5 + sum(max(_height(cell[0], width) for cell, width in row) for row in rows)
        case Chart():
            return 2.5 + 1.7 * len(block.bars) + _height(block.note)
        case _:
            return 2
