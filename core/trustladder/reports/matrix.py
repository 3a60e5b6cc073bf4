"""Competitors against the topics on which two of them have a figure, and the findings that are left."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from math import ceil
from typing import NamedTuple

from trustladder.reports.blocks import Block, Cell, Paragraph, Section, TableBlock, Text, cell, paragraph
from trustladder.reports.comparison_text import topic, topic_text, unlike, worked_out
from trustladder.reports.price_terms import in_words
from trustladder.reports.wording import DECIDED, MOST_NAMED, UNREVIEWED, ReportWording, muted, strong
from trustladder.rules.comparison.competitors import competitor, differences, grouped
from trustladder.rules.comparison.entries import ComparedFinding, PriceTerms, entry_of
from trustladder.rules.finding import Finding, Grade
from trustladder.rules.outage import unchecked

MOST_COLUMNS = 6  # what fits across a page


class _Head(NamedTuple):
    """A competitor or a topic, as a column's heading and as a row's first cell."""

    heading: str
    cell: Cell
    entries: frozenset[ComparedFinding]


def matrix(words: ReportWording) -> Section:
    """The section with the matrix. The shorter list runs across, in several tables if it is too wide."""
    topics = [_topic(words, row) for row in words.report.side_by_side.rows]
    theirs = grouped((each for row in words.report.side_by_side.rows for each in row), competitor)
    names = [_competitor(theirs[key]) for key in sorted(theirs)]
    is_turned = len(names) > max(MOST_COLUMNS, len(topics))
    across, down = (topics, names) if is_turned else (names, topics)
    count = ceil(len(across) / MOST_COLUMNS)
    parts = [across[part * len(across) // count : (part + 1) * len(across) // count] for part in range(count)]
    places = [
        (part, row) for part in parts for row in down if any(row.entries & each.entries for each in part)
    ]

    def tables(words: ReportWording, shown: Sequence[tuple[list[_Head], _Head]]) -> Iterator[Block]:
        for part, group in groupby(shown, lambda place: place[0]):
            rows = [
                [row.cell, *(_cell(words, row.entries & each.entries) for each in part)] for _, row in group
            ]
            first = words("column.entity" if is_turned else "column.field")
            yield TableBlock([(first, 4), *((each.heading, 5) for each in part)], rows, grid=True)

    return words.section("matrix", places, tables)


def the_rest(words: ReportWording) -> Section:
    report = words.report
    placed = {report.number(each.finding) for row in report.side_by_side.rows for each in row}
    return words.section("rest", report.findings.apart_from(placed), _rest, appendix=True)


def _rest(words: ReportWording, findings: Sequence[Finding]) -> Iterator[Block]:
    def row(finding: Finding) -> list[Cell]:
        monthly = worked_out(words, entry_of(finding, words.report.info.policy))
        return [
            cell(words.subject(finding)),
            cell([*words.value(finding), *map(muted, monthly)]),
            cell([*words.standing(finding), *_marks(words, finding)], *_news(words, finding)),
        ]

    yield TableBlock(words.columns(finding=45, value=33, finding_grade=22), list(map(row, findings)))


def _competitor(entries: Sequence[ComparedFinding]) -> _Head:
    name = entries[0].finding.entity or ""
    return _Head(name, cell(strong(name)), frozenset(entries))


def _topic(words: ReportWording, row: Sequence[ComparedFinding]) -> _Head:
    name, terms = topic(words, row)
    heading = topic_text(words, row)
    if row[0].is_a_plan:  # a cell has all the plans, and not only the cheapest
        name = words("matrix.plans")
        heading = f"{name} ({terms})"
    stated = [each for each in row if each.amount]
    reasons = ", ".join(
        dict.fromkeys(
            unlike(words, reason, stated)
            for each in stated
            for reason in differences(stated[0].basis, each.basis)
        )
    )
    warning = reasons and words("matrix.unlike", reasons=reasons)
    said = cell(strong(name), terms and muted(terms), warning and Text(f"≠ {warning}", colour=Grade.LOW))
    return _Head(f"{heading} ≠ {warning}" if warning else heading, said, frozenset(row))


def _cell(words: ReportWording, entries: frozenset[ComparedFinding]) -> Cell:
    def order(entry: ComparedFinding) -> tuple[bool, Decimal, int]:
        return (
            not entry.amount,
            entry.amount.stated if entry.amount else Decimal(0),
            words.report.number(entry.finding),
        )

    shown = [_entry(words, each) for each in sorted(entries, key=order)[:MOST_NAMED]]
    if more := words.more([*entries]):
        shown.append(paragraph(more))
    return shown or cell(muted("–"))


def _entry(words: ReportWording, entry: ComparedFinding) -> Paragraph:
    finding = entry.finding
    monthly = worked_out(words, entry)
    time = (
        None if monthly or entry.terms.time == entry.basis.time else entry.terms.time
    )  # the row says the rest
    terms = in_words(PriceTerms(time, entry.basis.per, None), words.language)
    note = ", ".join(filter(None, (entry.subject.plan_name if entry.is_a_plan else "", terms)))
    return paragraph(
        words.value(finding),
        [muted(each) for each in (note, *monthly) if each],
        [*words.standing(finding), *_marks(words, finding)],
        *_news(words, finding),
        colour=None if unchecked(finding) else finding.grade,
    )


def _marks(words: ReportWording, finding: Finding) -> Iterator[Text]:
    if words.report.decisions_on(*finding.facts):
        yield Text(DECIDED)
    if any(graded.needs_review for graded in finding.facts):
        yield Text(UNREVIEWED)


def _news(words: ReportWording, finding: Finding) -> list[Text]:
    return [*words.doubts(finding), *words.source_news(finding)]
