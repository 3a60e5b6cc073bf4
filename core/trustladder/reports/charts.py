"""What is drawn: competitors on a measure, and one figure over periods or re-checks."""

from collections.abc import Iterator, Sequence
from functools import partial

from trustladder.reports.blocks import Bar, Chart, Section, paragraph
from trustladder.reports.comparison_text import (
    brief,
    left_out,
    standing,
    timeless,
    topic_text,
    who,
    worked_out,
)
from trustladder.reports.wording import ReportWording, muted, strong
from trustladder.rules.comparison.competitors import Comparison, amount
from trustladder.rules.comparison.entries import ComparedFinding
from trustladder.services.compare_findings import PastFinding

MOST_BARS, MOST_COLUMNS = 12, 6
MOST_OF_A_KIND = 8


def charts(words: ReportWording) -> Iterator[Section]:
    """The report's section of charts; none where there is nothing to draw."""
    compared = words.report.side_by_side
    kinds = (
        [partial(of_competitors, words, each) for each in compared.comparisons if each.compares],
        [partial(_of_rechecks, words, each) for each in compared.over_rechecks],
        [partial(_of_periods, words, each) for each in compared.over_periods],
    )
    if drawn := [draw() for kind in kinds for draw in kind[:MOST_OF_A_KIND]]:
        yield words.section("charts", drawn, lambda _, some: some)


def of_competitors(words: ReportWording, one: Comparison) -> Chart:
    shown, half = one.ranked, MOST_BARS // 2
    notes = [brief(words, "compared.plans_note")] * one.lead.is_a_plan + [left_out(words, one)]
    if len(shown) > MOST_BARS:
        shown = (*shown[:half], *shown[-half:])
        notes.append(brief(words, "chart.ends", count=half))
    bars = [_bar(words, who(each), each) for each in shown]
    return _chart(words, topic_text(words, one.ranked), bars, shown, notes, over_time=False)


def when(words: ReportWording, reading: PastFinding) -> str:
    return brief(words, "chart.run", day=words.day(reading.run.as_of), run=reading.run.id)


def _of_periods(words: ReportWording, series: Sequence[ComparedFinding]) -> Chart:
    shown = series[-MOST_COLUMNS:]
    bars = [_bar(words, each.finding.period or "", each) for each in shown]
    title = brief(words, "chart.periods", subject=timeless(words, shown[-1]))
    return _chart(words, title, bars, shown, [], over_time=True)


def _of_rechecks(words: ReportWording, readings: Sequence[PastFinding]) -> Chart:
    """The evidence in this report is that of the last reading alone."""
    shown = [each for each in readings if each.entry.amount]
    bars = [_bar(words, when(words, each), each.entry, is_linked=each is readings[-1]) for each in shown]
    gaps = ", ".join(
        f"{when(words, each)}, {brief(words, 'apart.' + (each.entry.withheld or 'no_figure'))}"
        for each in readings
        if not each.entry.amount
    )
    title = brief(words, "chart.rechecks", subject=words.subject(readings[-1].entry.finding))
    notes = [gaps and brief(words, "chart.gaps", runs=gaps)]
    return _chart(words, title, bars, [each.entry for each in shown], notes, over_time=True)


def _bar(words: ReportWording, label: str, entry: ComparedFinding, *, is_linked: bool = True) -> Bar:
    return Bar(
        label,
        float(amount(entry).stated),
        " ".join([entry.value or "", *worked_out(words, entry)]),
        words.badge(entry.finding.grade),
        words.report.number(entry.finding) if is_linked else None,
    )


def _chart(
    words: ReportWording,
    title: str,
    bars: Sequence[Bar],
    entries: Sequence[ComparedFinding],
    notes: Sequence[str],
    *,
    over_time: bool,
) -> Chart:
    notes = [*notes, brief(words, "chart.open") * any(amount(each).is_open for each in entries)]
    _, *sources = standing(words, entries)
    headings = tuple(brief(words, f"chart.{name}") for name in ("label", "value", "grade", "amount"))
    note = paragraph([*(muted(each) for each in notes if each), *sources])
    return Chart(strong(title), bars, note, headings, over_time)
