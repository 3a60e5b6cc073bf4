"""Rows and cells of a table in text, whether set with bars, tabs or runs of spaces."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from trustladder.text.span import Span

_BAR = re.compile(r"(?<!\\)\|")
_SPACED = re.compile(r"\t| {2,}")
_SPACED_ROW = re.compile(r"\S(?:\t|  ++(?=[-($€£]{0,2} ?\(?\d))")
_RULE = re.compile(r"[\s|:+]*-{2}[\s|:+-]*")
_AMOUNT = re.compile(r"(?<![\w/])(?!(?:19|20)\d\d\b|\d\d?/|[1-4]/)\d")
_COVERED_BY_LEFT, _COVERED_BY_ABOVE = "⇠", "⇡"


@dataclass(frozen=True, slots=True)
class Row:
    span: Span
    header: bool
    cells: tuple[Span, ...]  # a covered cell repeats the span of the one that covers it

    @property
    def is_title(self) -> bool:
        """Whether its first cell stands alone, and so heads the rows below."""
        filled = {cell for cell in self.cells if cell.start < cell.end}
        return bool(filled) and filled == {self.cells[0]}


@dataclass(frozen=True)
class Table:
    span: Span
    caption: Span | None
    rows: tuple[Row, ...]

    def title_above(self, row: Row) -> Span | None:
        """The cell that heads the row's section."""
        number = bisect_left(self._titles, row.span.start, key=lambda title: title.span.start)
        return self._titles[number - 1].cells[0] if number else None

    @cached_property
    def _titles(self) -> list[Row]:
        return [row for row in self.rows if row.is_title and not row.header]

    def row_at(self, offset: int) -> Row | None:
        number = bisect_right(self.rows, offset, key=lambda row: row.span.start)
        return self.rows[number - 1] if number else None


def is_row(line: str) -> bool:
    """Whether a line could be a table's row."""
    return "|" in line or (("\t" in line or "  " in line) and bool(_SPACED_ROW.search(line)))


def read_table(text: str, lines: list[Span], caption: Span | None) -> Table:
    rules = [number for number, line in enumerate(lines) if _RULE.fullmatch(line.of(text))]
    grid: list[tuple[Span, list[Span]]] = []
    for line in lines:
        if not _RULE.fullmatch(line.of(text)):
            grid.append((line, _cells(text, line, grid[-1][1] if grid else [])))
    headers = next((number - seen for seen, number in enumerate(rules) if number > seen), None)
    if headers is None:
        headers = int(len(grid) > 1 and not any(_names_an_amount(cell.of(text)) for cell in grid[0][1][1:]))
    width = max((len(cells) for _, cells in grid), default=0)
    rows = []
    for number, (line, cells) in enumerate(grid):
        if number < headers and "|" not in line.of(text):  # spaces leave no trace of an empty corner
            cells = [Span(line.start, line.start)] * (width - len(cells)) + cells
        rows.append(Row(line, number < headers, tuple(cells)))
    return Table(Span(lines[0].start, lines[-1].end), caption, tuple(rows))


def _names_an_amount(cell: str) -> bool:
    return bool(_AMOUNT.match(cell.lstrip("-($€£*~ ")))


def _cells(text: str, line: Span, above: list[Span]) -> list[Span]:
    content = line.of(text)
    borders = list((_BAR if "|" in content else _SPACED).finditer(content))
    starts = [0, *(border.end() for border in borders)]
    ends = [*(border.start() for border in borders), len(content)]
    cells = [_trimmed(text, Span(line.start + a, line.start + b)) for a, b in zip(starts, ends, strict=True)]
    if "|" in content:  # outer bars are the table's frame
        cells = cells[cells[0].start == cells[0].end : len(cells) - (cells[-1].start == cells[-1].end)]
    second = cells[1].of(text) if len(cells) > 2 else ""
    if above and second and not cells[0].of(text) and not _names_an_amount(second):
        cells[0] = above[0]  # a name is written once for its run of rows
    for column, cell in enumerate(cells):
        if cell.of(text) == _COVERED_BY_LEFT and column:
            cells[column] = cells[column - 1]
        elif cell.of(text) == _COVERED_BY_ABOVE and column < len(above):
            cells[column] = above[column]
    return cells


def _trimmed(text: str, span: Span) -> Span:
    content = span.of(text)
    start = span.start + len(content) - len(content.lstrip())
    return Span(start, start + len(content.strip()))
