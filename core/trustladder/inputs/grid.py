"""The tables in a sheet's cells: where each starts, and what its columns are called."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from trustladder.inputs.addresses import has_address
from trustladder.inputs.cells import as_text, is_blank
from trustladder.inputs.files import refusal
from trustladder.inputs.headers import Kind, meanings
from trustladder.inputs.table import FileRow, TablePart
from trustladder.messages import Message, message
from trustladder.rules.guards.quote import is_placeholder
from trustladder.rules.urls import web_address
from trustladder.text.words import Words

TITLE_ROWS = 50  # how far down the first header is looked for
_FEWEST_COLUMNS = 3
_MOST_HEADER_WORDS = 5

Grid = Sequence[Sequence[Any]]


def find_header(grid: Grid, kind: Kind) -> tuple[int, int]:
    """The index of the first table's header row, and how many known columns it names."""
    top = grid[:TITLE_ROWS]
    above_data = top[: next((at for at, cells in enumerate(top) if _is_data(cells)), 0)]
    if any(_width(cells) >= _FEWEST_COLUMNS for cells in above_data):
        top = above_data
    known = [len(meanings(cells, kind)) for cells in top]
    if max(known, default=0) >= 2:
        return known.index(max(known)), max(known)
    # Under headers that we don't know, titles are narrower than the table.
    widths = list(map(_width, top))
    return next((index for index, width in enumerate(widths) if width > max(widths) / 2), 0), 0


def table_spans(grid: Grid, kind: Kind) -> list[range]:
    """The indexes of each table's rows, its header first. Titles lie between them."""
    first, _ = find_header(grid, kind)
    starts = [first, *(at for at in range(first + 1, len(grid)) if _is_header(grid, at, grid[first], kind))]
    spans = []
    for start, stop in pairwise(starts):
        while stop > start + 1 and _width(grid[stop - 1]) <= 1 and not any(map(has_address, grid[stop - 1])):
            stop -= 1
        spans.append(range(start, stop))
    return [*spans, range(starts[-1], len(grid))] if grid else []


def parts_of(grid: Grid, place: str, kind: Kind) -> list[TablePart]:
    """A sheet's tables, without empty rows. One whose header repeats an earlier one continues that."""
    tables: dict[tuple[str, ...], tuple[int, list[int], list[Message]]] = {}
    done = 0
    for span in table_spans(grid, kind):
        header = tuple(" ".join(as_text(cell).split()) for cell in grid[span.start])
        _, body, notes = tables.setdefault(header, (span.start + 1, [], []))
        body += [at for at in span[1:] if not all(map(is_blank, grid[at]))]
        notes += _titles(grid, range(done, span.start), place)
        done = span.stop
    parts = []
    for header, (header_row, body, notes) in tables.items():
        filled = {index for at in body for index, cell in enumerate(grid[at]) if not is_blank(cell)}
        columns = _columns(header, filled)
        rows = []
        for at in body:
            padded = [*grid[at], *[None] * (len(header) - len(grid[at]))]
            rows.append(FileRow(place, at + 1, {name: padded[index] for name, index in columns.items()}))
        name = f"{place} [{header_row}:{body[-1] + 1}]" if body and len(tables) > 1 else place
        parts.append(TablePart(place, name, tuple(columns), tuple(rows), tuple(notes)))
    return parts


def _is_header(grid: Grid, at: int, first_header: Sequence[Any], kind: Kind) -> bool:
    cells = grid[at]
    if list(cells) == list(first_header):
        return True
    if any(map(has_address, cells)):
        return False
    names = [cell for cell in cells if not is_blank(cell)]
    if (
        len(names) < 2
        or not all(isinstance(name, str) for name in names)
        or any(map(_is_bare_address, names))
    ):
        return False
    if len(meanings(names, kind)) >= max(2, len(names) / 2):
        return True
    # Names that we don't know: a few words each, set apart from the rows above, and over an address.
    below = grid[at + 1] if at + 1 < len(grid) else ()
    return (
        _width(grid[at - 1]) <= 1
        and len(names) >= _FEWEST_COLUMNS
        and any(has_address(under) and not is_blank(cell) for cell, under in zip(cells, below, strict=False))
        and all(map(_may_name_a_column, names))
    )


def _is_bare_address(text: str) -> bool:
    return "." in text and " " not in text and web_address(text) is not None


def _may_name_a_column(text: str) -> bool:
    words = Words(text)
    has_figure = any(map(words.is_number, range(len(words))))
    return len(words) <= _MOST_HEADER_WORDS and not has_figure and not (words and is_placeholder(words))


def _is_data(cells: Sequence[Any]) -> bool:
    return _width(cells) >= _FEWEST_COLUMNS and any(map(has_address, cells))


def _width(cells: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def _titles(grid: Grid, above: range, place: str) -> Iterator[Message]:
    for at in above:
        if _is_data(grid[at]) and _width(grid[at]) > _width(grid[above.stop]) / 2:
            raise refusal("table.above_header", file=place, row=at + 1, header=above.stop + 1)
        if text := " ".join(filter(None, map(as_text, grid[at]))):
            yield message("inputs.note.title", file=place, row=at + 1, text=text[:80])


def _columns(header: Sequence[str], filled: set[int]) -> dict[str, int]:
    """A distinct name for each column that has a header or any content."""
    columns: dict[str, int] = {}
    for index, name in enumerate(header):
        if name or index in filled:
            while not name or name in columns:
                name = f"{name} ({index + 1})".strip()
            columns[name] = index
    return columns
