"""The tables of a printed report. Its cells hold prose and wrap, and are drawn one after another."""

from collections.abc import Iterator
from itertools import pairwise

from trustladder.inputs.cited.pdf.links import plain
from trustladder.inputs.cited.pdf.pages import LABEL, Printed
from trustladder.sources.pdf.lines import BULLET

Stack = list[Printed]  # the lines of a cell
Table = list[list[Stack]]  # by row and column

_COLUMN_GAP = 0.45  # of the letters' height; a space is about 0.25
_WRAP_GAP, _ROW_GAP = 0.6, 3  # in lines


def with_tables(lines: list[Printed]) -> Iterator[Printed | Table]:
    """A page's lines, with each table in the place of its own."""
    parts = [(number, part) for number, line in enumerate(lines) for part in _parts(line)]
    pieces, done = [part for _, part in parts], 0
    for start, stop, rows in _runs_of_rows(pieces):
        starts = (plain(row[0][0].text) for row in rows)
        is_a_list = all(map(LABEL.fullmatch, starts))
        if len(rows) > 1 and not (is_a_list and max(map(len, rows)) < 3):
            yield from lines[done : parts[start][0]]
            yield _in_columns(rows)
            done = parts[stop - 1][0] + 1
    yield from lines[done:]


def _parts(line: Printed) -> list[Printed]:
    """Cut at wide gaps, but not after a bullet or where all are alike."""
    gaps = [after.left - before.right for before, after in pairwise(line.words)]
    is_justified = len(gaps) > 2 and max(gaps) - min(gaps) < 0.15 * line.size and max(gaps) < 3 * line.size
    if is_justified or BULLET.fullmatch(line.words[0].text):
        return [line]
    cuts = [place for place, gap in enumerate(gaps, 1) if gap > _COLUMN_GAP * line.size]
    return [Printed(line.words[start:stop]) for start, stop in pairwise([0, *cuts, len(line.words)])]


def _runs_of_rows(pieces: list[Printed]) -> Iterator[tuple[int, int, Table]]:
    """Rows that follow each other closely, with where they start and stop among the pieces."""
    rows: Table = []
    start = stop = 0
    for second in range(1, len(pieces)):
        if second <= stop or not _is_next_cell([pieces[second - 1]], pieces[second]):
            continue
        first = second - 1
        while first > stop and _wraps(pieces[first - 1], pieces[first]):
            if pieces[first - 1].right > pieces[second].left:
                break
            first -= 1
        row = _row([pieces[first:second]], pieces[second:])
        if rows and (first > stop or _gap(rows[-1], row) > _ROW_GAP * pieces[first].size):
            yield start, stop, rows
            rows = []
        start, stop = start if rows else first, first + sum(map(len, row))
        rows.append(row)
    if rows:
        yield start, stop, rows


def _row(cells: list[Stack], following: list[Printed]) -> list[Stack]:
    for piece in following:
        if _is_next_cell(cells[-1], piece):
            cells.append([piece])
        elif len(cells) > 1 and piece.left > _right(cells[-2]) and _wraps(cells[-1][-1], piece):
            cells[-1].append(piece)
        else:
            break
    return cells


def _is_next_cell(cell: Stack, piece: Printed) -> bool:
    return piece.left > _right(cell) and piece.top > cell[-1].bottom


def _wraps(above: Printed, piece: Printed) -> bool:
    is_as_large = abs(above.size - piece.size) < 0.12 * piece.size
    return is_as_large and -piece.size / 2 < above.bottom - piece.top < _WRAP_GAP * piece.size


def _right(cell: Stack) -> float:
    return max(line.right for line in cell)


def _gap(above: list[Stack], row: list[Stack]) -> float:
    return min(cell[-1].bottom for cell in above) - max(cell[0].top for cell in row)


def _in_columns(rows: Table) -> Table:
    """In a row with fewer cells each word goes to the column that it stands in, so that no figure shifts."""
    width = max(map(len, rows))
    columns = [
        (min(line.left for cell in cells for line in cell), max(map(_right, cells)))
        for cells in zip(*(row for row in rows if len(row) == width), strict=True)
    ]

    def placed(row: list[Stack]) -> list[Stack]:
        cells: list[Stack] = [[] for _ in columns]
        for word in (word for cell in row for line in cell for word in line.words):
            overlaps = [min(word.right, right) - max(word.left, left) for left, right in columns]
            cells[overlaps.index(max(overlaps))].append(Printed([word]))
        return cells

    return [row if len(row) == width else placed(row) for row in rows]
