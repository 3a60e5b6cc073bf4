"""A PDF page's words, gathered into cells and lines in the order that a reader takes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

BULLET = re.compile(r"[•◦▪■●·*+–\uf0a7\uf0b7-]")
ITEM_MARK = re.compile(rf"{BULLET.pattern}|\(?(?:\d{{1,2}}|[a-zđ])[.)]")
_COLUMN_GAP = 0.7  # of the letters' height; a space is about 0.25
_FIGURE_GAP = 0.3
_FIGURE = re.compile(r"[-(]?\d{1,3}(?:[.,]\d{3})+\)?")
_ENDS_A_FIGURE = re.compile(r"(?:\d\)?| ?%)$")
_NEAR = 6  # pieces drawn before or after one
_IN_THE_BODY = re.compile(r"\d[.,]\d|\d ?%")  # headers are unwrapped later, column by column
_MOST_COLUMNS = 200  # more than any page shows; it keeps the work linear


@dataclass(slots=True)
class Cell:
    """A word, or words that run on: a table's cell or a stretch of a paragraph."""

    text: str
    left: float
    right: float
    bottom: float
    top: float
    size: float  # of its letters

    def is_over(self, other: "Cell") -> bool:
        return self.left < other.right and other.left < self.right

    def is_beside(self, other: "Cell") -> bool:
        shared = min(self.top, other.top) - max(self.bottom, other.bottom)
        return shared > 0.4 * min(self.size, other.size)

    def take(self, joint: str, other: "Cell") -> None:
        self.text += joint + other.text
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.bottom = min(self.bottom, other.bottom)


class Line:
    def __init__(self, cells: list[Cell]) -> None:
        self.cells = sorted(cells, key=lambda cell: cell.left)
        self.text = "  ".join(cell.text for cell in self.cells)
        self.top = max(cell.top for cell in cells)
        self.bottom = min(cell.bottom for cell in cells)
        self.size = max(cell.size for cell in cells)
        self.is_row = len(cells) > 2 or (len(cells) == 2 and not ITEM_MARK.fullmatch(self.cells[0].text))

    def distance(self, other: "Line") -> float:
        """The white space between them, in lines."""
        return max(self.bottom - other.top, other.bottom - self.top) / self.size


def lines_of(words: Iterable[Cell]) -> list[Line]:
    cells = _unwrapped(_run_together(words))
    # Spreadsheets draw their cells in any order, while columns of prose are drawn as they are read.
    if not _has_columns_of_prose(cells):
        cells.sort(key=lambda cell: -cell.top)
    rows: list[list[Cell]] = []
    for cell in cells:
        row = rows[-1] if rows else []
        if (
            0 < len(row) < _MOST_COLUMNS
            and any(map(cell.is_beside, row))
            and not any(_is_under(cell, other) for other in row)
        ):
            row.append(cell)
        else:
            rows.append([cell])
    return list(map(Line, rows))


def goes_on(text: str) -> bool:
    """Whether a line continues the one above it."""
    return text[0].islower() and text[:2] == text[:2].lower() and not ITEM_MARK.fullmatch(text.split()[0])


def _run_together(words: Iterable[Cell]) -> list[Cell]:
    cells: list[Cell] = []
    for word in words:
        last = cells[-1] if cells else None
        if (
            last
            and last.is_beside(word)
            and -word.size < word.left - last.right < _gap(last, word) * word.size
        ):
            last.take(" ", word)
        else:
            cells.append(word)
    return cells


def _gap(last: Cell, word: Cell) -> float:
    """Tight columns stand closer than that, but a figure is not followed by another, or by a lone "$"."""
    is_another = _FIGURE.fullmatch(word.text) or word.text in ("$", "€", "£")
    return _FIGURE_GAP if is_another and _ENDS_A_FIGURE.search(last.text[-12:]) else _COLUMN_GAP


def _unwrapped(pieces: list[Cell]) -> list[Cell]:
    """A label that wraps inside its cell stays whole, however its row is laid out."""
    cells: list[Cell] = []
    for number, piece in enumerate(pieces):
        last, later = cells[-1] if cells else None, pieces[number : number + _NEAR]
        if (
            last
            and _is_next_line(last, piece)
            and (goes_on(piece.text) or _is_in_its_cell(cells[-_NEAR:], later))
        ):
            last.take("\n" if last.text.endswith("-") else " ", piece)
        else:
            cells.append(piece)
    return cells


def _is_next_line(last: Cell, piece: Cell) -> bool:
    is_as_large = abs(last.size - piece.size) < 0.15 * piece.size
    return piece.is_over(last) and abs(last.bottom - piece.top) < 0.7 * piece.size and is_as_large


def _is_in_its_cell(drawn: list[Cell], later: list[Cell]) -> bool:
    """Whether the first of `later` belongs to the last cell drawn, in a table that is drawn cell by cell."""
    *before, last = drawn
    piece, *rest = later
    if not any(map(str.isalpha, last.text)) or last.text.endswith(":"):
        return False
    beside = (each for each in (*drawn, *later) if each.is_beside(last) or each.is_beside(piece))
    if not any(_IN_THE_BODY.search(each.text) for each in beside):
        return False
    following = next((each for each in rest if not each.is_over(piece)), None)
    wrapped = later[: later.index(following)] if following else later
    is_next_cell = following and following.left > max(piece.right, last.right)
    if following and is_next_cell and all(_is_next_line(*pair) for pair in pairwise(wrapped)):
        return following.top > piece.top + piece.size / 2  # the drawing goes back up, to the next cell
    # A row's last cell: the next row starts further left.
    is_last = bool(before) and before[-1].is_beside(last) and before[-1].right < min(last.left, piece.left)
    return is_last and (following is None or not following.is_beside(piece))


def _is_under(cell: Cell, other: Cell) -> bool:
    return cell.is_over(other) and cell.top < other.top - other.size / 2


def _has_columns_of_prose(cells: list[Cell]) -> bool:
    """Paragraphs stand side by side, and one was not drawn straight after the other as in a table's row."""
    paragraphs = [
        (index, cell) for index, cell in enumerate(cells) if cell.top - cell.bottom > 2.5 * cell.size
    ][:100]
    return any(
        one.is_beside(other)
        and not one.is_over(other)
        and (later - index > 2 or min(len(one.text), len(other.text)) > 150)
        for position, (index, one) in enumerate(paragraphs)
        for later, other in paragraphs[position + 1 :]
    )
