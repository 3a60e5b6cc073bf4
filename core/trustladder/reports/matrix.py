"""Competitors against fields, with the gaps left visible."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from math import ceil
from typing import NamedTuple

from trustladder.reports.blocks import Block, Cell, Paragraph, Section, Table, Text, cell, paragraph
from trustladder.reports.wording import DECIDED, MOST_NAMED, UNREVIEWED, Wording, muted, qualifiers, strong
from trustladder.rules.finding import Finding
from trustladder.rules.outage import unchecked
from trustladder.store.findings import Axis, Findings
from trustladder.store.listing import Listing

MOST_COLUMNS = 6  # what fits across a page
MOST_CELLS = 10_000  # beyond this, rows with nothing in them are left out

Names = dict[Axis, dict[int, str]]  # by rank


class _Frame(NamedTuple):
    """One table of the matrix, by the ranks of its names."""

    across: Axis
    columns: Sequence[int]
    down: Axis
    rows: Sequence[int]


def matrix(words: Wording) -> Section:
    findings = words.report.findings
    placed = findings.counts.placed
    loose = findings.counts.grades.total() - placed
    note = [paragraph(muted(words("matrix.loose", count=loose)))] if loose and placed else []
    names: Names = {"entity": findings.names("entity"), "field": findings.names("field")}
    frames = list(_frames(findings, names))

    def rows(start: int, stop: int) -> list[tuple[int, int]]:
        return list(
            islice(((table, row) for table, each in enumerate(frames) for row in each.rows), start, stop)
        )

    def tables(words: Wording, shown: Sequence[tuple[int, int]]) -> Iterator[Block]:
        for table, part in groupby(shown, lambda place: place[0]):
            yield _table(words, names, frames[table]._replace(rows=[row for _, row in part]))

    return words.section("matrix", Listing(sum(len(each.rows) for each in frames), rows), tables, before=note)


def _frames(findings: Findings, names: Names) -> Iterator[_Frame]:
    """The shorter list runs across; where even that is too wide, it is split into several tables."""
    across: Axis = "field" if len(names["entity"]) > max(MOST_COLUMNS, len(names["field"])) else "entity"
    down: Axis = "entity" if across == "field" else "field"
    columns, rows = list(names[across]), list(names[down])
    tables = ceil(len(columns) / MOST_COLUMNS)
    vast = len(columns) * len(rows) > MOST_CELLS
    for table in range(tables):
        shown = columns[table * len(columns) // tables : (table + 1) * len(columns) // tables]
        yield _Frame(across, shown, down, findings.crossing(across, shown, down) if vast else rows)


def _table(words: Wording, names: Names, frame: _Frame) -> Table:
    findings = words.report.findings
    numbers = findings.cells(*frame)
    named = [number for some in numbers.values() for number in some[:MOST_NAMED]]
    read = dict(zip(named, findings.numbered(named), strict=True))

    def filled(some: Sequence[int]) -> Cell:
        entries = [_entry(words, read[number]) for number in some[:MOST_NAMED]]
        if more := words.more(some):
            entries.append(paragraph(more))
        return entries or cell(muted(words("matrix.gap")))

    rows = [
        [cell(strong(names[frame.down][row])), *(filled(numbers[column, row]) for column in frame.columns)]
        for row in frame.rows
    ]
    headings = [(names[frame.across][column], 5) for column in frame.columns]
    return Table([(words(f"column.{frame.down}"), 4), *headings], rows, grid=True)


def _entry(words: Wording, finding: Finding) -> Paragraph:
    standing = [*words.standing(finding)]
    if words.report.decisions_on(*finding.facts):
        standing.append(Text(DECIDED))
    if any(graded.needs_review for graded in finding.facts):
        standing.append(Text(UNREVIEWED))
    if qualifiers(finding):
        standing.append(muted(qualifiers(finding)))
    marks = (*words.doubts(finding), *words.source_news(finding))
    return paragraph(
        words.value(finding), standing, *marks, colour=None if unchecked(finding) else finding.grade
    )
