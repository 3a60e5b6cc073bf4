"""Competitors against fields, with the gaps left visible."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from trustladder.reports.blocks import Block, Cell, Paragraph, Section, Table, Text, cell, paragraph
from trustladder.reports.wording import DECIDED, MOST_NAMED, UNREVIEWED, Wording, muted, qualifiers, strong
from trustladder.rules.finding import Finding, Grade
from trustladder.text.words import name_key

MOST_COLUMNS = 6  # what fits across a page
MOST_CELLS = 10_000  # beyond this, rows with nothing in them are left out


class _Row(NamedTuple):
    columns: tuple[str, ...]  # the corner's heading first
    name: str
    cells: list[list[Finding]]


def matrix(words: Wording) -> Section:
    placed = [finding for finding in words.report.findings if finding.entity and finding.field]
    loose = len(words.report.findings) - len(placed)
    note = [paragraph(muted(words("matrix.loose", count=loose)))] if loose and placed else []
    return words.section("matrix", list(_rows(words, placed)), _tables, before=note)


def _rows(words: Wording, findings: Sequence[Finding]) -> Iterator[_Row]:
    """The shorter list runs across; where even that is too wide, it is split into several tables."""
    names: dict[str, dict[str, str]] = {"entity": {}, "field": {}}
    for finding in findings:
        for kind, known in names.items():
            known.setdefault(name_key(getattr(finding, kind)), getattr(finding, kind))
    across, down = ("entity", "field")
    if len(names[across]) > max(MOST_COLUMNS, len(names[down])):
        across, down = down, across
    grid: dict[str, dict[str, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in findings:
        grid[name_key(getattr(finding, across))][name_key(getattr(finding, down))].append(finding)

    keys = sorted(grid)
    tables = ceil(len(keys) / MOST_COLUMNS)
    vast = len(keys) * len(names[down]) > MOST_CELLS
    for table in range(tables):
        shown = keys[table * len(keys) // tables : (table + 1) * len(keys) // tables]
        columns = (words(f"column.{down}"), *(names[across][key] for key in shown))
        for row in sorted({row for key in shown for row in grid[key]} if vast else names[down]):
            yield _Row(columns, names[down][row], [grid[key].get(row, []) for key in shown])


def _tables(words: Wording, rows: Sequence[_Row]) -> Iterator[Block]:
    for (corner, *columns), part in groupby(rows, lambda row: row.columns):
        cells = [[cell(strong(row.name)), *(_cell(words, found) for found in row.cells)] for row in part]
        yield Table([(corner, 4), *((name, 5) for name in columns)], cells, grid=True)


def _cell(words: Wording, findings: list[Finding]) -> Cell:
    if not findings:
        return cell(muted(words("matrix.gap")))
    best_first = sorted(findings, key=lambda finding: list(Grade).index(finding.grade))
    entries = [_entry(words, finding) for finding in best_first[:MOST_NAMED]]
    return [*entries, paragraph(more)] if (more := words.more(findings)) else entries


def _entry(words: Wording, finding: Finding) -> Paragraph:
    standing = [words.badge(finding.grade)]
    if words.report.decisions_on(*finding.facts):
        standing.append(Text(DECIDED))
    if any(graded.needs_review for graded in finding.facts):
        standing.append(Text(UNREVIEWED))
    if qualifiers(finding):
        standing.append(muted(qualifiers(finding)))
    return paragraph(words.value(finding), standing, *words.doubts(finding), colour=finding.grade)
