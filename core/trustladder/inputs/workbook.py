"""Excel workbooks, with each cell turned back into what its author typed."""

import re
from dataclasses import replace
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from trustladder.inputs.cells import Link, Rounded, as_figure, as_text
from trustladder.inputs.formulas import constant
from trustladder.inputs.grid import Grid, parts_of
from trustladder.inputs.headers import Kind
from trustladder.inputs.mapping import table_of
from trustladder.inputs.sheets import Sheet, read_sheets
from trustladder.inputs.table import FileTable
from trustladder.messages import message

# In a number format: "text", \x, [$₫-42A], a colour or a condition, padding, or a bare currency sign.
_DECORATION = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([$€£¥₫đ ])')
_FIXED_PLACES = re.compile(r"[#0?, ]*+\.?([#0?]*)")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")


def workbook_table(data: bytes, name: str, kind: Kind) -> FileTable:
    """The rows of every visible sheet that has the columns, or else of the one that comes closest."""
    filled = read_sheets(data, name)
    places = {sheet.title: f"{name} [{sheet.title}]" if len(filled) > 1 else name for sheet in filled}
    visible = [sheet for sheet in filled if sheet.is_visible]
    parts = [part for sheet in visible for part in parts_of(_grid(sheet), places[sheet.title], kind)]
    unsaved = {places[sheet.title]: _uncalculated(sheet) for sheet in visible}
    table = table_of([replace(part, uncalculated=unsaved[part.sheet]) for part in parts], name, kind)
    for part in table.parts:
        part.check_calculated()
    hidden = (
        message("inputs.note.hidden", file=name, sheet=each.title) for each in filled if not each.is_visible
    )
    return replace(table, hidden=tuple(hidden))


def _grid(sheet: Sheet) -> Grid:
    grid: list[list[Any]] = [[None] * sheet.width for _ in range(sheet.height)]
    for (row, column), cell in sheet.cells.items():
        content = _content(sheet.results.get((row, column), cell), sheet.links.get((row, column)))
        grid[row - 1][column - 1] = _result(str(cell.value), content) if cell.data_type == "f" else content
    in_use = {row for row, _ in sheet.cells}
    for (row, column), target in sheet.links.items():
        if row in in_use and grid[row - 1][column - 1] is None:
            grid[row - 1][column - 1] = Link(target, target)
    # A competitor's name that is merged down over several rows belongs to each that holds something.
    for merged in sheet.merged:
        if merged.min_col <= sheet.width:
            for row in in_use.intersection(range(merged.min_row + 1, min(merged.max_row, sheet.height) + 1)):
                grid[row - 1][merged.min_col - 1] = grid[merged.min_row - 1][merged.min_col - 1]
    return grid


def _uncalculated(sheet: Sheet) -> str:
    """The first cell whose formula has no saved result, if any."""
    for place, cell in sheet.cells.items():
        if cell.data_type == "f" and constant(str(cell.value)) is None:
            result = sheet.results[place]
            if result.value is None and result.data_type == "n":  # a calculated "" has the type of text
                return str(cell.coordinate)
    return ""


def _result(formula: str, saved: object) -> object:
    if text := constant(formula):
        return text
    return Link(as_text(saved), "") if saved and "HYPERLINK(" in formula.upper() else saved


def _content(cell: Any, link: str | None) -> object:
    content: object = cell.value
    if isinstance(content, str):
        content = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), content).replace("\r\n", "\n")
    elif isinstance(content, date):
        content = _date(content, cell.number_format)
    elif isinstance(content, int | float) and not isinstance(content, bool):
        content = _number(Decimal(as_text(content)), cell.number_format)
    return Link(as_text(content), link) if link else content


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
