"""Excel workbooks, with each cell turned back into what its author typed."""

import re
import warnings
import zipfile
from dataclasses import replace
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from io import BytesIO
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, MergedCell
from openpyxl.worksheet.worksheet import Worksheet

from trustladder.inputs.cells import Link, Rounded, as_figure, as_text
from trustladder.inputs.files import check_size, refusal
from trustladder.inputs.formulas import constant
from trustladder.inputs.grid import Grid, parts_of
from trustladder.inputs.headers import Kind
from trustladder.inputs.mapping import table_of
from trustladder.inputs.table import Table
from trustladder.messages import message
from trustladder.sources.limits import current_limits

# In a number format: "text", \x, [$₫-42A], a colour or a condition, padding, or a bare currency sign.
_DECORATION = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([$€£¥₫đ ])')
_FIXED_PLACES = re.compile(r"[#0?, ]*+\.?([#0?]*)")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")


def workbook_table(data: bytes, name: str, kind: Kind) -> Table:
    """The rows of every visible sheet that has the columns, or else of the one that comes closest."""
    typed = _open(data, name, results=False)
    has_formulas = any(cell.data_type == "f" for sheet in typed.worksheets for cell in _cells(sheet))
    shown = _open(data, name, results=True) if has_formulas else typed
    filled = [sheet for sheet in typed.worksheets if _cells(sheet)]
    places = {sheet.title: f"{name} [{sheet.title}]" if len(filled) > 1 else name for sheet in filled}
    visible = [sheet for sheet in filled if sheet.sheet_state == "visible"]
    parts = [
        part
        for sheet in visible
        for part in parts_of(_grid(sheet, shown[sheet.title], name), places[sheet.title], kind)
    ]
    unsaved = {places[sheet.title]: _uncalculated(sheet, shown[sheet.title]) for sheet in visible}
    table = table_of([replace(part, uncalculated=unsaved[part.sheet]) for part in parts], name, kind)
    for part in table.parts:
        part.check_calculated()
    hidden = (
        message("inputs.note.hidden", file=name, sheet=each.title) for each in filled if each not in visible
    )
    return replace(table, hidden=tuple(hidden))


def _open(data: bytes, name: str, *, results: bool) -> Workbook:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise refusal("workbook.damaged", file=name) from None
    check_size(unpacked, name)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we don't use
            return load_workbook(BytesIO(data), data_only=results, keep_links=False)
    except Exception:  # openpyxl lets the errors of its XML and zip readers through
        raise refusal("workbook.damaged", file=name) from None


def _cells(sheet: Worksheet) -> list[Cell]:
    # iter_rows would create every cell up to the last styled one, which may be a million rows down.
    return [cell for cell in sheet._cells.values() if cell.value is not None]


def _grid(typed: Worksheet, shown: Worksheet, name: str) -> Grid:
    cells = _cells(typed)
    height, width = max(cell.row for cell in cells), max(cell.column for cell in cells)
    if height * width > (limit := current_limits().max_sheet_cells):
        raise refusal("workbook.too_many_cells", file=name, sheet=typed.title, cells=f"{limit:,}")
    grid: list[list[Any]] = [[None] * width for _ in range(height)]
    for cell in cells:
        content = _content(shown.cell(cell.row, cell.column))
        grid[cell.row - 1][cell.column - 1] = (
            _result(str(cell.value), content) if cell.data_type == "f" else content
        )
    # A competitor's name that is merged down over several rows belongs to each that holds something.
    in_use = {cell.row for cell in cells}
    for merged in typed.merged_cells.ranges:
        if merged.min_col <= width:
            for row in in_use.intersection(range(merged.min_row + 1, merged.max_row + 1)):
                grid[row - 1][merged.min_col - 1] = grid[merged.min_row - 1][merged.min_col - 1]
    return grid


def _uncalculated(typed: Worksheet, shown: Worksheet) -> str:
    """The first cell whose formula has no saved result, if any."""
    for cell in _cells(typed):
        if cell.data_type == "f" and constant(str(cell.value)) is None:
            result = shown.cell(cell.row, cell.column)
            if result.value is None and result.data_type == "n":  # a calculated "" has the type of text
                return cell.coordinate
    return ""


def _result(formula: str, saved: object) -> object:
    if text := constant(formula):
        return text
    return Link(as_text(saved), "") if saved and "HYPERLINK(" in formula.upper() else saved


def _content(cell: Cell | MergedCell) -> object:
    content: object = cell.value
    if isinstance(content, str):
        content = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), content).replace("\r\n", "\n")
    elif isinstance(content, date):
        content = _date(content, cell.number_format)
    elif isinstance(content, int | float) and not isinstance(content, bool):
        content = _number(Decimal(as_text(content)), cell.number_format)
    if cell.hyperlink and cell.hyperlink.target:
        return Link(as_text(content), cell.hyperlink.target)
    return content


def _date(day: date, number_format: str) -> object:
    """Excel makes a whole date of "3/2026" or "5-3". The format tells which parts were typed."""
    parts = set(_DECORATION.sub("", number_format).lower()) & set("dmy")
    if parts == {"m", "y"}:
        return f"{day:%m/%Y}"
    if parts == {"d", "m"}:
        return f"{day.day} {day:%b}"
    return str(day.year) if parts == {"y"} else day


def _number(number: Decimal, number_format: str) -> object:
    """The stored number, unrounded, with the percent sign, currency or unit that its format shows."""
    section = re.split(r";|_\)_\(", number_format)[0]  # openpyxl's "Accounting" format lacks its semicolons
    pattern = _DECORATION.sub("", section)
    if re.fullmatch("00+", pattern) and pattern == section:
        return as_text(number).zfill(len(pattern))
    digits = re.search(
        r"[#0?](?:.*[#0?])?[,.]*|General", _DECORATION.sub(lambda part: " " * len(part[0]), section)
    )
    if digits is None or digits[0].endswith(","):  # trailing commas show thousands, so "K" is no unit
        return number
    before, after = (
        _DECORATION.sub(lambda part: "".join(filter(None, part.groups())), side)
        for side in (section[: digits.start()], section[digits.end() :])
    )
    if "%" in pattern:
        number = number.scaleb(2)

    def dressed(number: Decimal) -> object:
        if not re.search(r"[^\s()+-]", before + after):
            return number
        return f"{'-' if number < 0 else ''}{before.lstrip('+ ')}{as_figure(abs(number))}{after}".strip()

    places = _FIXED_PLACES.fullmatch(digits[0])
    if places is None or -int(number.as_tuple().exponent) <= len(places[1]):
        return dressed(number)
    shown = number.quantize(Decimal(1).scaleb(-len(places[1])), ROUND_HALF_UP)
    return Rounded(dressed(number), dressed(shown)) if shown else dressed(number)  # a small fee is not free
