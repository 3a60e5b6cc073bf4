"""A sheet's grid to titles, notes and tables, so that no figure stands under another table's header."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from trustladder.text.headers import names_an_amount

LEFT, ABOVE = "⇠", "⇡"
Grid = list[list[str]]


def one_line(text: str) -> str:
    """With one space between them, "148" and "212" on two lines would be read as one number."""
    lines = re.split(r"(?<=\d) ?\n ?(?=\d)", re.sub(r"[^\S\n]+", " ", text.strip()))
    return "  ".join(" ".join(line.split()) for line in lines).replace("|", "¦")


def sheet_text(grid: Grid) -> str:
    parts = (part for block in _stacked(grid) for part in _side_by_side(block))
    return "\n\n".join(filter(None, map(_written, parts)))


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell not in ("", LEFT, ABOVE)]


def _is_note(row: list[str]) -> bool:
    """A row with one text, which may be a title, a unit or a remark."""
    filled = _filled(row)
    return len(filled) < 2 and (ABOVE not in row or not filled)


def _stacked(grid: Grid) -> Iterator[Grid]:
    """An empty row ends a table when a new header follows it; statements also leave one between groups."""
    block: Grid = []
    has_figures = False
    titles: Grid = []
    for is_filled, run in groupby(grid, key=any):
        rows = list(run) if is_filled else []
        first = next((row for row in rows if not _is_note(row)), None)
        if first is None:
            titles += rows
            continue
        if has_figures and not any(map(names_an_amount, _filled(first)[1:])):
            yield block
            block, has_figures = [], False
        block += titles + rows
        titles = []
        has_figures |= any(names_an_amount(cell) for row in rows for cell in row[1:])
    yield block + titles


def _side_by_side(block: Grid) -> Iterator[Grid]:
    """An empty column ends a table when new names follow it, with figures of their own."""
    body = [row for row in block if not _is_note(row)]
    columns = [_filled(list(column)) for column in zip(*body, strict=True)]
    figures = [place for place, column in enumerate(columns) if any(map(names_an_amount, column))]
    holding = set(figures)
    starts = [
        place
        for place in range(figures[0] + 2 if figures else 0, figures[-1] if figures else 0)
        if not columns[place - 1] and place not in holding and len(columns[place]) > 1
        if any(len(cell) > 3 for cell in columns[place][1:])  # not a column of currency signs
    ]
    for start, end in pairwise([0, *starts, None]):
        yield [row[start:end] for row in block if any(row[start:end])]


def _written(rows: Grid) -> str:
    body = [place for place, row in enumerate(rows) if not _is_note(row)]
    if not body:
        return "\n\n".join(cell for row in rows for cell in _filled(row))
    start, end = body[0], body[-1] + 1
    margin = min(next(place for place, cell in enumerate(rows[each]) if cell) for each in body)
    while start and not any(rows[start - 1][: margin + 1]):
        start -= 1  # a header over several columns
    while end < len(rows) and any(map(names_an_amount, rows[end][margin + 1 :])):
        end += 1  # a total with no name
    used = [place for place, column in enumerate(zip(*rows[start:end], strict=True)) if _filled(list(column))]
    table = "\n".join(f"| {' | '.join(row[place] for place in used)} |" for row in rows[start:end])
    above, below = (
        "\n\n".join(cell for row in part for cell in _filled(row)) for part in (rows[:start], rows[end:])
    )
    return f"{above}\n{table}\n\n{below}".strip()
