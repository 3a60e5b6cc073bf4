"""From a PDF's placed lines to headings, paragraphs and tables, without running headers and footers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from statistics import median

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:page|trang|p\.) ?)?\d{1,4}(?: ?(?:/|of|trên) ?\d{1,4})?[-–— ]*", re.I
)
_BULLET = re.compile(r"[•◦▪■●·*+–\uf0a7\uf0b7-]")
_ITEM_MARK = re.compile(rf"{_BULLET.pattern}|\(?(?:\d{{1,2}}|[a-zđ])[.)]")
_MARGIN_LINES = 3


@dataclass(slots=True)
class Cell:
    text: str
    left: float
    right: float


@dataclass(slots=True, eq=False)
class Line:
    cells: list[Cell]
    bottom: float
    height: float

    @property
    def text(self) -> str:
        return "  ".join(cell.text for cell in self.cells)

    @property
    def is_row(self) -> bool:
        return len(self.cells) > 2 or (len(self.cells) == 2 and not _ITEM_MARK.fullmatch(self.cells[0].text))


def pdf_text(pages: list[list[Line]]) -> str:
    running = _running_lines(pages)
    heights = [line.height for lines in pages for line in lines for _ in range(len(line.text) // 20 + 1)]
    usual_height = median(heights or [1])
    texts = [
        "".join(_blocks([line for line in lines if line not in running], usual_height)).strip()
        for lines in pages
    ]
    text = "\f".join(texts)
    # They are still text that a reader sees, so each is kept once, where it cuts no sentence.
    once = {
        re.sub(r"\d+", "", line.text): line.text for line in running if not _PAGE_NUMBER.fullmatch(line.text)
    }
    return "\n\n".join([text, *(line for line in once.values() if line not in texts[0])])


def _running_lines(pages: list[list[Line]]) -> dict[Line, None]:
    """Page numbers, and lines at a page's edge that other pages repeat in the same place."""
    edges = []
    for number, lines in enumerate(pages):
        upwards = sorted(lines, key=lambda line: line.bottom)
        edges += [
            (number, upwards[: _MARGIN_LINES + 1], False),
            (number, upwards[::-1][: _MARGIN_LINES + 1], True),
        ]
    seen = Counter(
        mark for _, mark in {(n, mark) for n, edge, _ in edges for line in edge for mark in _marks(line, n)}
    )
    running: dict[Line, None] = {}
    for number, edge, is_top in edges:
        for index, (line, inner) in enumerate(zip(edge, edge[1:], strict=False)):
            repeats = any(seen[mark] >= min(3, max(2, len(pages) - 1)) for mark in _marks(line, number))
            stands_apart = abs(line.bottom - inner.bottom) > 2 * line.height
            is_number = _PAGE_NUMBER.fullmatch(line.text) and stands_apart and str(number + 1) in line.text
            if not (repeats or is_number):
                break
            # A repeated table header or unit sits close above what it governs, and stays.
            if stands_apart and (number or not is_top or is_number):
                running |= dict.fromkeys(edge[: index + 1])
    return running


def _marks(line: Line, page: int) -> Iterator[tuple[str, int]]:
    """Equal on two pages for the same line in the same place, even with the page's number in it."""
    text, place = line.text, round(line.bottom / 5)
    yield text, place
    for number in re.finditer(r"(?<![\d.,])\d{1,4}(?![.,]?\d)", text[:200]):
        yield f"{text[: number.start()]}<{int(number.group()) - page}>{text[number.end() :]}", place


def _blocks(lines: list[Line], usual_height: float) -> Iterator[str]:
    right_margin = max((line.cells[-1].right for line in lines), default=0)
    for is_table, group in groupby(enumerate(lines), key=lambda pair: _is_in_table(lines, pair[0])):
        block = [line for _, line in group]
        yield "\n\n"
        if is_table:
            yield "\n".join(_rows(block))
            continue
        for previous, line in zip([None, *block], block, strict=False):
            joint = _joint(previous, line, right_margin) if previous else "\n"
            first, _, rest = line.text.partition(" ")
            if joint.endswith("\n") and line.height > 1.2 * usual_height and len(line.text) < 150:
                yield f"{joint}{'#' if line.height > 1.5 * usual_height else '##'} {line.text}"
            else:
                yield joint + (f"- {rest.strip()}" if rest and _BULLET.fullmatch(first) else line.text)


def _is_in_table(lines: list[Line], index: int) -> bool:
    """A row near another row, or a short line between two, such as a label that wraps."""
    line = lines[index]
    above, below = lines[max(0, index - 2) : index], lines[index + 1 : index + 3]
    rows = [
        any(other.is_row and abs(other.bottom - line.bottom) < 5 * line.height for other in side)
        for side in (above, below)
    ]
    if line.is_row:
        return any(rows)
    return (
        all(rows)
        and len(line.text) < 40
        and all(abs(side.bottom - line.bottom) < 2 * line.height for side in (above[-1], below[0]))
    )


def _joint(previous: Line, line: Line, right_margin: float) -> str:
    """A line that merely wraps goes on with its sentence."""
    before, after = previous.text, line.text
    goes_on = after[0].islower() and not _ITEM_MARK.fullmatch(after.split()[0])
    if abs(previous.height - line.height) > 0.15 * line.height:
        return "\n\n"
    if before.endswith("-") and goes_on:
        return "\n"
    if not goes_on and not 0 < previous.bottom - line.bottom < 1.7 * line.height:
        return "\n\n"
    is_full = len(before) > 50 and right_margin - previous.cells[-1].right < 4 * line.height
    if goes_on or (is_full and before[-1] not in ".:;!?" and not _ITEM_MARK.fullmatch(after.split()[0])):
        return "  " if before[-1].isdigit() and after[0].isdigit() else " "
    return "\n"


def _rows(lines: list[Line]) -> Iterator[str]:
    """Cells go to the column they stand under, so that an empty one shifts nothing."""
    columns = _columns(lines)
    for line in lines:
        row = [""] * len(columns)
        for cell in line.cells:
            overlaps = [min(cell.right, right) - max(cell.left, left) for left, right in columns]
            covered = [index for index, overlap in enumerate(overlaps) if overlap > 0]
            first, *others = covered or [overlaps.index(max(overlaps))]
            row[first] = cell.text if row[first] in ("", "⇠") else f"{row[first]}  {cell.text}"
            for index in others:
                row[index] = row[index] or "⇠"
        yield f"| {' | '.join(row)} |"


def _columns(lines: list[Line]) -> list[tuple[float, float]]:
    """The fullest rows set the columns; a cell that reaches over two is a spanning one and sets none."""
    columns: list[tuple[float, float]] = []
    for line in sorted(lines, key=lambda line: -len(line.cells))[:200]:
        for cell in line.cells:
            under = [column for column in columns if cell.left < column[1] and column[0] < cell.right]
            if not under:
                columns.append((cell.left, cell.right))
            elif len(under) == 1 and line.is_row:
                columns[columns.index(under[0])] = (min(cell.left, under[0][0]), max(cell.right, under[0][1]))
    return sorted(columns)
