"""Rows under their headers, whatever kind of file they came from."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from trustladder.inputs.cells import as_text, is_blank
from trustladder.inputs.files import refusal
from trustladder.inputs.headers import Kind, meanings
from trustladder.messages import Message, message

TITLE_ROWS = 50  # how far down a header is looked for

Grid = Sequence[Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Row:
    file: str
    number: int  # as the user's spreadsheet or editor shows it
    cells: Mapping[str, Any]

    def mapping(self, kind: Kind) -> Mapping[str, str]:
        """The header of each known column that this row has."""
        mapping, rivals = _mapping(tuple(self.cells), kind)
        if rivals:
            raise refusal("table.rival_columns", file=self.file, one=rivals[0], other=rivals[1])
        return mapping

    def read(self, header: str, reader: Callable[[object], str] = as_text) -> str:
        cell = self.cells.get(header)
        if isinstance(cell, list) and len(cell) < 2:  # agents like to put a lone URL or quote in a list
            cell = next(iter(cell), None)
        try:
            return reader(cell)
        except TypeError:
            raise refusal("table.not_text", file=self.file, row=self.number, column=header) from None
        except LookupError:
            raise refusal("workbook.computed_link", file=self.file, row=self.number, column=header) from None


@dataclass(frozen=True)
class Table:
    file: str
    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    notes: tuple[Message, ...] = ()  # what the file holds besides these rows


def table_of(rows: Sequence[Row], file: str, notes: Sequence[Message] = ()) -> Table:
    headers = dict.fromkeys(header for row in rows for header in row.cells)
    return Table(file, tuple(headers), tuple(rows), tuple(notes))


def find_header(grid: Grid, kind: Kind) -> tuple[int, int]:
    """The index of the header row, and how many known columns it names."""
    top = grid[:TITLE_ROWS]
    known = [len(meanings(cells, kind)) for cells in top]
    if max(known, default=0) >= 2:
        return known.index(max(known)), max(known)
    # Under headers that we don't know, titles are narrower than the table.
    widths = [sum(not is_blank(cell) for cell in cells) for cells in top]
    return next((index for index, width in enumerate(widths) if width > max(widths) / 2), 0), 0


def under_header(grid: Grid, file: str, kind: Kind) -> Table:
    """The rows of a sheet below its header, without empty rows and repeats of the header."""
    at, _ = find_header(grid, kind)
    header = list(grid[at]) if grid else []
    body = [
        (number, cells)
        for number, cells in enumerate(grid[at + 1 :], at + 2)
        if not all(map(is_blank, cells)) and list(cells) != header
    ]
    filled = {index for _, cells in body for index, cell in enumerate(cells) if not is_blank(cell)}
    columns = _columns(header, filled)
    rows = []
    for number, cells in body:
        padded = [*cells, *[None] * (len(header) - len(cells))]
        rows.append(Row(file, number, {name: padded[index] for name, index in columns.items()}))
    return table_of(rows, file, _titles(grid[:at], file, len(columns)))


def _titles(above: Grid, file: str, width: int) -> list[Message]:
    notes = []
    for number, cells in enumerate(above, 1):
        texts = [text for text in map(as_text, cells) if text]
        if len(texts) > max(2, width / 2) and any(re.match("https?://", text) for text in texts):
            raise refusal("table.above_header", file=file, row=number, header=len(above) + 1)
        if texts:
            notes.append(message("inputs.note.title", file=file, row=number, text=" ".join(texts)[:80]))
    return notes


def _columns(header: Sequence[Any], filled: set[int]) -> dict[str, int]:
    """A distinct name for each column that has a header or any content."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header):
        name = " ".join(as_text(cell).split())
        if name or index in filled:
            while not name or name in columns:
                name = f"{name} ({index + 1})".strip()
            columns[name] = index
    return columns


@lru_cache(maxsize=256)
def _mapping(headers: tuple[str, ...], kind: Kind) -> tuple[dict[str, str], list[str]]:
    found = meanings(headers, kind)
    rivals = next((claimants for claimants in found.values() if len(claimants) > 1), [])
    return {column: claimants[0] for column, claimants in found.items()}, rivals
