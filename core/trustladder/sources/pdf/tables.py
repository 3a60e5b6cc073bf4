"""Which lines of a PDF page form tables, and which column each of their cells stands in."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from trustladder.sources.pdf.lines import BULLET, Cell, Line
from trustladder.text.headers import dates_a_column, names_an_amount

Column = tuple[float, float]  # its left and right edge

_OPENS = re.compile(rf"(?:[A-Z]{{0,2}}\$|[€£¥]) ?\(?|\(|{BULLET.pattern}(?<![–+-])")
_CLOSES = re.compile(r"\)|\)? ?%\)?|[đ₫®™℠:]|pts?|bps?")
_MOST_COLUMNS = 200  # more than any page shows; it keeps the work linear
_LONGEST_LABEL = 120  # characters
_MOST_HEADERS = 8  # lines
_ROW_GAP, _TITLE_GAP, _WRAP_GAP = 4, 2.2, 0.45  # in lines


class PdfTable:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = [Line(list(_with_signs(line.cells))) for line in lines]
        figured = [number for number, line in enumerate(self.lines) if _has_figures(line)]
        opening = self.lines[: figured[0]] if figured else []
        self.columns = _columns_of(self.lines[len(opening) :])
        self.headers = self._count_headers(opening)  # how many lines

    def goes_on_from(self, earlier: "PdfTable") -> bool:
        """Whether it has no header, and its columns stand under those of the table on the page before."""
        slack = 2 * self.lines[0].size
        return not self.headers and all(
            any(left - slack < theirs[1] and theirs[0] < right + slack for theirs in earlier.columns)
            for left, right in self.columns
        )

    def rows(self) -> Iterator[str]:
        headers = _unwrapped(self.lines[: self.headers], self.columns)
        rows = [self._row(_spread(line.cells, self.columns, line is headers[-1])) for line in headers]
        rows += [["---"] * len(self.columns)] * bool(headers)
        rows += (
            self._row([(cell, _under(cell, self.columns)) for cell in line.cells]) for line in self._body
        )
        return (f"| {' | '.join(row)} |" for row in rows)

    @property
    def _body(self) -> list[Line]:
        return self.lines[self.headers :]

    def _count_headers(self, opening: list[Line]) -> int:
        """After a full row of headers, a group's name opens the body, even with no figure under it."""
        count = 0
        for number, line in enumerate(opening):
            if self._stands_over_columns(line):
                count = number + 1
            elif count and len(line.cells) == 1 and len(opening[count - 1].cells) == len(self.columns) > 2:
                break
        return count

    def _stands_over_columns(self, line: Line) -> bool:
        """As a header does, and the name of a first group of rows does not."""
        is_a_group = (
            len(line.cells) == 2 and line.cells[0].text.rstrip(".").isalnum() and len(line.cells[0].text) < 4
        )
        return _under(line.cells[-1], self.columns)[0] > is_a_group

    def _row(self, placed: list[tuple[Cell, range]]) -> list[str]:
        """Cells go to the column they stand under, so that an empty one shifts nothing."""
        row = [""] * len(self.columns)
        for cell, (first, *others) in placed:
            text = cell.text.replace("\n", "")
            row[first] = text if row[first] in ("", "⇠") else f"{row[first]}  {text}"
            for index in others:
                row[index] = row[index] or "⇠"
        return row


def blocks_of(lines: list[Line]) -> Iterator[PdfTable | list[Line]]:
    """A page as its tables and the runs of other lines between them."""
    done = 0
    for start, stop in _runs_of_rows(lines):
        start = _past_its_title(lines, start, stop)
        start -= sum(1 for _ in _headers_above(lines, max(done, start - _MOST_HEADERS), start, stop))
        if sum(line.is_row for line in lines[start:stop]) > 1 or (
            stop - start > 1 and _has_figures(lines[stop - 1])
        ):
            yield from filter(None, [lines[done:start]])
            yield PdfTable(lines[start:stop])
            done = stop
    yield from filter(None, [lines[done:]])


def _runs_of_rows(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """Rows near each other, with at most a few short lines between, such as the names of groups of rows."""
    rows = [number for number, line in enumerate(lines) if line.is_row]
    start, has_figures = rows[0] if rows else 0, False
    edges = _edges([lines[number] for number in rows])
    for above, below in pairwise(rows):
        has_figures |= _has_figures(lines[above])
        between = lines[above + 1 : below]
        is_titled = not _has_figures(lines[below]) and any(_is_centred(each, edges) for each in between)
        is_another = is_titled or (has_figures and _heads_another(lines, above, below))
        if is_another or not _are_one_table(lines[above : below + 1]):
            yield start, above + 1
            start, has_figures = below, False
    if rows:
        yield start, rows[-1] + 1


def _are_one_table(lines: list[Line]) -> bool:
    between = lines[1:-1]
    if not between:
        return lines[0].distance(lines[-1]) < _ROW_GAP
    names_end, figures_start = lines[0].cells[0].right, min(lines[0].cells[-1].left, lines[-1].cells[-1].left)

    def is_a_label(line: Line) -> bool:
        is_short = len(line.text) < _LONGEST_LABEL // (1 + line.text.endswith("."))
        return is_short and (line.cells[0].right < figures_start or line.cells[0].left > names_end)

    is_close = all(above.distance(below) < _TITLE_GAP for above, below in pairwise(lines))
    return len(between) <= 3 and is_close and all(map(is_a_label, between))


def _heads_another(lines: list[Line], above: int, below: int) -> bool:
    """After a gap, a row with no figures is the header of a table with columns of its own."""
    line = lines[below]
    has_a_gap = any(a.distance(b) > 1 for a, b in pairwise(lines[above : below + 1]))
    names_columns = len(line.cells) > 2 or line.cells[0].left > lines[above].cells[0].right
    names_columns |= below > above + 1 and line.cells[-1].left > lines[above].cells[1].left
    is_dated = below > above + 1 and dates_a_column(line.cells[-1].text)
    return (is_dated or (has_a_gap and names_columns)) and not _has_figures(line)


def _edges(rows: list[Line]) -> Column:
    cells = [cell for line in rows for cell in line.cells]
    return min((cell.left for cell in cells), default=0), max((cell.right for cell in cells), default=0)


def _is_centred(line: Line, edges: Column) -> bool:
    """A title is centred over the whole table, and a header only over its figures."""
    left, right = line.cells[0].left, line.cells[-1].right
    return abs(left + right - sum(edges)) < 3 * line.size and left > edges[0] + 2 * line.size


def _past_its_title(lines: list[Line], start: int, stop: int) -> int:
    """A numbered heading has two cells, but it and the title under it are no rows."""
    opening = list(takewhile(lambda number: not _has_figures(lines[number]), range(start, stop)))
    rows = [number for number in opening if lines[number].is_row]
    is_a_heading = (
        len(opening) < stop - start and len(rows) > 1 and len(lines[start].cells) == 2 and rows[1] > start + 1
    )
    return rows[1] if is_a_heading else start


def _headers_above(lines: list[Line], floor: int, start: int, stop: int) -> Iterator[int]:
    """Lone headers, which stand over the figures, and the name of a first group of rows."""
    rows = (line for line in lines[start:stop] if _has_figures(line))
    amounts = (
        cell.left - 5 * cell.size for line in rows for cell in line.cells[1:] if names_an_amount(cell.text)
    )
    edge, edges = min(amounts, default=float("inf")), _edges(lines[start:stop])

    def heads(number: int) -> bool:
        line = lines[number]
        is_a_group = number == start - 1 and line.text.endswith(":") and len(line.text) < 40
        is_a_header = line.cells[0].left > edge and not _is_centred(line, edges)
        return line.distance(lines[number + 1]) < _TITLE_GAP and (is_a_header or is_a_group)

    return takewhile(heads, range(start - 1, floor - 1, -1))


def _has_figures(line: Line) -> bool:
    texts = [cell.text.rpartition(": ")[2] for cell in line.cells[1:]]
    filled = [text for text in texts if any(map(str.isalnum, text))]
    is_a_key = (
        len(filled) > 2 and all(len(text) < 2 for text in filled) and len(line.cells[0].text) < 2
    )  # "1 2 3 4"
    return any(map(names_an_amount, filled)) and not is_a_key


def _with_signs(cells: list[Cell]) -> Iterator[Cell]:
    """A "$", a "%" or a bullet that stands apart is no column of its own."""
    last = cells[0]
    for cell in cells[1:]:
        is_a_footnote = (
            cell.size < 0.8 * last.size and len(cell.text) < 7 and cell.left - last.right < last.size
        )
        if _OPENS.fullmatch(last.text) or _CLOSES.fullmatch(cell.text) or is_a_footnote:
            text = cell.text if BULLET.fullmatch(last.text) else f"{last.text} {cell.text}"
            last = replace(last, text=text, right=cell.right)
        else:
            yield last
            last = cell
    yield last


def _columns_of(lines: list[Line]) -> list[Column]:
    """The fullest rows set the columns; a cell that reaches over two is a spanning one and sets none."""
    fullest = sorted(lines, key=lambda line: -len(line.cells))[:100]
    columns: list[Column] = []
    for cell in (cell for line in fullest if line.is_row or not columns for cell in line.cells):
        under = [column for column in columns if cell.left < column[1] and column[0] < cell.right]
        if not under and len(columns) < _MOST_COLUMNS:
            columns.append((cell.left, cell.right))
        elif len(under) == 1:
            columns[columns.index(under[0])] = (min(cell.left, under[0][0]), max(cell.right, under[0][1]))
    return list(_joined(sorted(columns), fullest))


def _joined(columns: list[Column], lines: list[Line]) -> Iterator[Column]:
    """Centred and right-aligned cells are one column where no row fills both."""
    left, right = columns[0]
    for next_left, next_right in columns[1:]:
        if any(
            sum(cell.left < next_right and left < cell.right for cell in line.cells) > 1 for line in lines
        ):
            yield left, right
            left = next_left
        right = next_right
    yield left, right


def _under(cell: Cell, columns: list[Column]) -> range:
    overlaps = [min(cell.right, right) - max(cell.left, left) for left, right in columns]
    covered = [index for index, overlap in enumerate(overlaps) if overlap > 0]
    first, *others = covered or [overlaps.index(max(overlaps))]
    return range(first, first + len(others) + 1)


def _spread(cells: list[Cell], columns: list[Column], is_last: bool = False) -> list[tuple[Cell, range]]:
    """A header is centred over its columns, and often reaches into only some of them."""
    placed = [(cell, _under(cell, columns)) for cell in cells]
    share, rest = divmod(len(columns) - 1, len(cells))
    shares = [range(1 + number * share, 1 + (number + 1) * share) for number in range(len(cells))]
    if (
        len(cells) > 1
        and not (rest or is_last)
        and all(own[0] in each and own[-1] in each for (_, own), each in zip(placed, shares, strict=True))
    ):
        return list(zip(cells, shares, strict=True))
    for number, (cell, own) in enumerate(placed if not is_last or len(placed) == 1 else ()):
        taken = {0, *(column for other, under in placed if other is not cell for column in under)}
        placed[number] = (cell, own if 0 in own else _centred_over(cell, own, columns, taken))
    return placed


def _centred_over(cell: Cell, own: range, columns: list[Column], taken: set[int]) -> range:
    """The widest run of free columns whose middle is about the cell's."""

    def free(column: int) -> bool:
        return column not in taken

    firsts = [own.start, *takewhile(free, range(own.start - 1, -1, -1))]
    lasts = [own[-1], *takewhile(free, range(own.stop, len(columns)))]

    def is_centred(first: int, last: int) -> bool:
        left, right = columns[first][0], columns[last][1]
        return abs(left + right - cell.left - cell.right) < 0.7 * (right - left) / (last - first + 1)

    runs = (range(first, last + 1) for first in firsts for last in lasts if is_centred(first, last))
    return max(runs, key=len, default=own)


def _unwrapped(headers: list[Line], columns: list[Column]) -> list[Line]:
    """A header that wraps, as "July 1," over "2023" does, is one cell."""
    rows = [list(line.cells) for line in headers]
    known: dict[Column, range] = {}  # each cell is compared with every one below it

    def over(cell: Cell) -> range:
        if (edges := (cell.left, cell.right)) not in known:
            known[edges] = _under(cell, columns)
        return known[edges]

    for upper, lower in pairwise(rows):
        spans = [under for _, under in _spread(upper, columns) if 0 not in under]
        if len(spans) < sum(map(len, spans)) == len(columns) - 1 and len(lower) > len(upper):
            continue  # a tier of its own, over all the columns
        for cell in list(upper):
            under = [each for each in lower if each.is_over(cell) or over(each) == over(cell)]
            is_tight = under and cell.bottom - under[0].top < _WRAP_GAP * cell.size
            is_as_wide = under and over(under[0]) == over(cell)
            if len(under) == 1 and is_as_wide and (is_tight or cell.text.endswith(",")):
                left, right = min(cell.left, under[0].left), max(cell.right, under[0].right)
                text = f"{cell.text} {under[0].text}"
                lower[lower.index(under[0])] = replace(under[0], text=text, left=left, right=right)
                upper.remove(cell)
    return [Line(cells) for cells in rows if cells]
