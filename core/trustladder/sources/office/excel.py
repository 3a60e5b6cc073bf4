"""The cells that a workbook shows, sheet by sheet."""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, time, timedelta
from io import BytesIO
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape

from trustladder.sources.legacy_fonts import in_unicode
from trustladder.sources.office.number_formats import hides_text, shown_moment, shown_number
from trustladder.sources.office.package import check_unpacked
from trustladder.sources.office.sheet_layout import ABOVE, LEFT, one_line, sheet_text
from trustladder.sources.office.sheet_parser import CellBudget, SheetParser
from trustladder.sources.page import Unreadable
from trustladder.text.language import language_of

_BARE_THOUSANDS = re.compile(r"\d[., ]\d{3}(?:[.,]0+)?")
_WHITES = (("rgb", "FFFFFF", 0), ("theme", "0", 0), ("indexed", "9", 0))


def workbook_text(package: BytesIO) -> str:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we don't use
        # The usual mode makes an object for each cell of a merged range, which may be the whole sheet.
        book: Any = load_workbook(package, read_only=True, data_only=True, keep_links=False, rich_text=True)
        visible = {
            sheet._worksheet_path: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"
        }
        budget = CellBudget()
        sheets = [_Sheet(sheet, budget) for sheet in visible.values()]
    _check_calculated(sheets)
    words = [str(cell.value) for sheet in sheets for cell in sheet.cells if cell.data_type == "s"]
    check_unpacked(sum(map(len, words)))  # one long text may be shown in any number of cells
    CellBudget().spend(sum(len(sheet.rows) * len(sheet.columns) for sheet in sheets))
    distinct = list(dict.fromkeys(words))
    spelt = dict(zip(distinct, in_unicode(distinct), strict=True))
    language = language_of(" ".join(map(spelt.__getitem__, islice(words, 500))))
    texts = ((sheet.title, sheet_text(sheet.grid(language, spelt))) for sheet in sheets)
    return "\n\n".join(f"# {one_line(title)}\n\n{text}" for title, text in texts if text)


class _Sheet:
    def __init__(self, sheet: Any, budget: CellBudget) -> None:
        parser: Any = SheetParser(sheet, budget, results=True, rich_text=True)
        found = parser.cells()
        self.title: str = sheet.title
        self._hidden_rows = {int(row) for row, look in parser.row_dimensions.items() if _is_shut(look, "ht")}
        self._hidden_columns = _hidden_columns(parser)
        # A table's style or a rule may colour the cells behind white text.
        self._is_plain = not (parser.formatting or parser.tables.tablePart)
        found = [
            cell
            for cell in found
            if cell["row"] not in self._hidden_rows and cell["column"] not in self._hidden_columns
        ]
        self.formulas = [cell for cell in found if cell.pop("is_formula")]
        self.cells = [ReadOnlyCell(sheet, **cell) for cell in found if cell["value"] is not None]
        self._merged = [each.bounds for each in parser.merged_cells.mergeCell] if parser.merged_cells else []
        self.rows = _in_use({cell.row for cell in self.cells}, self._hidden_rows)
        self.columns = _in_use({cell.column for cell in self.cells}, self._hidden_columns)

    def grid(self, language: str, spelt: dict[str, str]) -> list[list[str]]:
        grid = [[""] * len(self.columns) for _ in self.rows]
        years = _years(self.cells)
        for cell in self.cells:
            text = "" if self._is_plain and _is_unseen(cell) else _shown(cell, language, spelt)
            if (cell.row, cell.column) in years and _BARE_THOUSANDS.fullmatch(text):
                text = text[0] + text[2:5]
            grid[bisect_left(self.rows, cell.row)][bisect_left(self.columns, cell.column)] = text
        covered = 0
        for left, top, right, bottom in self._merged:
            rows, columns = _between(self.rows, top, bottom), _between(self.columns, left, right)
            if (covered := covered + len(rows) * len(columns)) > len(self.rows) * len(self.columns):
                raise Unreadable("office.damaged")  # merged ranges never overlap
            if rows and columns and grid[rows[0]][columns[0]]:
                grid[rows[0]][columns[1:].start : columns.stop] = [LEFT] * (len(columns) - 1)
                for row in rows[1:]:
                    grid[row][columns.start : columns.stop] = [ABOVE] * len(columns)
        return grid


def _is_shut(look: dict[str, str], size: str) -> bool:
    return look.get("hidden") in ("1", "true") or float(look.get(size, 1)) == 0


def _hidden_columns(parser: Any) -> set[int]:
    hidden: set[int] = set()
    last = 0
    for look in sorted(parser.column_dimensions.values(), key=lambda look: int(look["min"])):
        if _is_shut(look, "width"):
            first, last = max(last, int(look["min"])), max(last, min(int(look["max"]), 16_384))
            hidden.update(range(first, last + 1))
    return hidden


def _check_calculated(sheets: list[_Sheet]) -> None:
    """A script that writes formulas saves no results, or a zero for each. An empty text is a result."""
    are_all_zero = all(cell["value"] == 0 for sheet in sheets for cell in sheet.formulas)
    for sheet in sheets:
        if any(are_all_zero or (cell["value"], cell["data_type"]) == (None, "n") for cell in sheet.formulas):
            raise Unreadable("office.uncalculated", sheet=sheet.title)


def _years(cells: list[Any]) -> set[tuple[int, int]]:
    """The places of numbers in a row or column that holds only successive years.

    They often get the format of the figures beside them, and "2,025" would not be taken for a header.
    """
    lines = defaultdict(list)
    for cell in cells:
        if cell.data_type == "n":
            lines["row", cell.row].append(cell)
            lines["column", cell.column].append(cell)
    places: set[tuple[int, int]] = set()
    for line in lines.values():
        values = {cell.value for cell in line}
        if all(value in range(1990, 2100) for value in values) and 0 < max(values) - min(values) < len(
            values
        ):
            places.update((cell.row, cell.column) for cell in line)
    return places


def _in_use(filled: set[int], hidden: set[int]) -> list[int]:
    """The rows or columns that hold something, and one empty one for each gap that shows between them."""

    def with_gaps() -> Iterator[int]:
        for number in sorted(filled):
            yield number
            number += 1
            while number in hidden:
                number += 1
            if number not in filled:
                yield number

    return list(with_gaps())[:-1]


def _between(numbers: list[int], first: int, last: int) -> range:
    return range(bisect_left(numbers, first), bisect_right(numbers, last))


def _is_unseen(cell: Any) -> bool:
    pattern = getattr(cell.fill, "patternType", "gradient")
    if cell.font.color is None or pattern not in (None, "solid"):
        return False
    return _colour(cell.font.color) == (_colour(cell.fill.fgColor) if pattern else _WHITES[0])


def _colour(colour: Any) -> tuple[str, str, float]:
    named = colour.type, str(colour.value)[-6:], colour.tint
    return _WHITES[0] if named in _WHITES else named


def _shown(cell: Any, language: str, spelt: dict[str, str]) -> str:
    value, struck = cell.value, bool(cell.font.strike)
    if isinstance(value, str | CellRichText) and hides_text(cell.number_format):
        return ""
    if isinstance(value, CellRichText):
        return one_line("".join(_run(run, struck) for run in value).replace("~~~~", ""))
    if isinstance(value, bool):
        text = str(value).upper()
    elif isinstance(value, int | float):
        text = shown_number(value, cell.number_format, language)
    elif isinstance(value, date | time | timedelta):
        text = shown_moment(value, cell.number_format, language)
    else:
        text = unescape(spelt.get(value, str(value)))
    text = one_line(text)
    return f"~~{text}~~" if struck and text else text


def _run(run: Any, struck: bool) -> str:
    text = unescape(str(run))
    if not isinstance(run, str):
        struck = bool(run.font.strike)
        if run.font.vertAlign == "superscript" and (mark := text.strip("() ")).isdecimal():
            return f"[^{mark}]"
    return text.replace(text.strip(), f"~~{text.strip()}~~") if struck and text.strip() else text
