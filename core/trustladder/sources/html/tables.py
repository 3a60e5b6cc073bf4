"""Tables as rows of cells in which every figure stays under its own header."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from lxml.etree import _Element as Element

from trustladder.sources.html.styles import Styles

_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_WIDEST = 200  # columns; with it a few spanning cells cannot swell into a huge text


def table_lines(table: Element, styles: Styles, text_of: Callable[[Element], str]) -> list[str] | None:
    """The caption and rows, or None for an element that is no table or only lays the page out."""
    if not _is_table(table):
        return None
    rows = [(row, list(_parts(row, _is_cell, styles))) for row in _parts(table, _is_row, styles)]
    rows = [(row, cells) for row, cells in rows if cells]
    headers = len(list(takewhile(lambda row: _is_header(*row), rows)))
    if not rows or not (headers or _holds_data(table, [cells for _, cells in rows])):
        return None
    lines = [f"| {' | '.join(cells)} |" for cells in _grid(rows, text_of)]
    if headers < len(rows) and (headers := headers or int(all(map(_is_bold, rows[0][1])))):
        lines.insert(headers, "| --- " * (lines[0].count("|") - 1) + "|")
    # Browsers show the caption, and anything else that is in no cell, above the table.
    in_rows = {holder for row, _ in rows for holder in (row, *row.iterancestors())}
    above = [text_of(part) for part in table if part not in in_rows and not styles.hides(part)]
    return [*filter(None, [" ".join((table.text or "").split()), *above]), *lines]


def _is_table(element: Element) -> bool:
    role = element.get("role")
    return role in ("table", "grid", "treegrid") or (
        element.tag == "table" and role not in ("presentation", "none")
    )


def _is_row(element: Element) -> bool:
    return element.tag == "tr" or element.get("role") == "row"


def _is_cell(element: Element) -> bool:
    return element.tag in ("td", "th") or element.get("role") in _CELL_ROLES


def _parts(whole: Element, wanted: Callable[[Element], bool], styles: Styles) -> Iterator[Element]:
    """The visible rows of a table or cells of a row, however they are wrapped."""
    waiting = list(reversed(whole))
    while waiting:
        element = waiting.pop()
        if not styles.hides(element):
            if wanted(element):
                yield element
            elif wanted is _is_cell or not _is_table(element):  # an inner table's rows are its own
                waiting.extend(reversed(element))


def _is_header(row: Element, cells: list[Element]) -> bool:
    parent = row.getparent()
    if parent is not None and parent.tag == "thead":
        return True
    heads = [
        cell.get("role") == "columnheader" or (cell.tag == "th" and cell.get("scope") != "row")
        for cell in cells
    ]
    return heads[-1] and all(head or not _length(cell) for head, cell in zip(heads, cells, strict=True))


def _holds_data(table: Element, rows: list[list[Element]]) -> bool:
    return (
        len(rows) > 1
        and any(len(cells) > 1 for cells in rows)
        and next(table.iterdescendants("table", "h1", "h2", "article", "nav"), None) is None
        and all(_length(cell) < 1000 for cells in rows for cell in cells)
    )


def _is_bold(cell: Element) -> bool:
    return sum(map(_length, cell.iter("b", "strong"))) >= _length(cell)


def _length(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _grid(
    rows: list[tuple[Element, list[Element]]], text_of: Callable[[Element], str]
) -> Iterator[list[str]]:
    covered_until: dict[int, int] = {}  # column -> the last row that a cell above covers
    group = None
    for number, (row, cells) in enumerate(rows):
        if row.tag == "tr" and row.getparent() is not group:  # a cell never spans out of its <thead>
            group, covered_until = row.getparent(), {}
        covered_until = {column: last for column, last in covered_until.items() if last >= number}
        line: list[str] = []
        for cell in cells:
            while len(line) in covered_until:
                line.append("⇡")
            start = len(line)
            line += [text_of(cell), *["⇠"] * (min(_span(cell, "colspan"), _WIDEST - start) - 1)]
            if (height := _span(cell, "rowspan") or len(rows)) > 1:
                covered_until |= dict.fromkeys(range(start, min(len(line), _WIDEST)), number + height - 1)
        width = max(covered_until, default=0) + 1
        yield line + ["⇡" if column in covered_until else "" for column in range(len(line), width)]


def _span(cell: Element, name: str) -> int:
    value = (cell.get(name) or cell.get(f"aria-{name}") or "").strip()
    return int(value[:6]) if value.isdecimal() else 1
