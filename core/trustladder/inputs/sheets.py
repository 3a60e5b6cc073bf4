"""A workbook's sheets, read within the limits whatever size their ranges claim."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import product
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.worksheet.cell_range import CellRange

from trustladder.errors import TrustLadderError
from trustladder.inputs.files import check_size, refusal
from trustladder.sources.limits import current_limits
from trustladder.sources.office.package import open_package
from trustladder.sources.office.sheet_parser import CellBudget, SheetParser
from trustladder.sources.page import SourceProblem

Place = tuple[int, int]  # row and column, from 1


@dataclass
class Sheet:
    title: str
    is_visible: bool
    cells: dict[Place, Any] = field(default_factory=dict)  # as typed, with formulas
    results: dict[Place, Any] = field(default_factory=dict)  # what was saved for the formulas
    links: dict[Place, str] = field(default_factory=dict)
    merged: list[CellRange] = field(default_factory=list)
    height: int = 0
    width: int = 0


def read_sheets(data: bytes, name: str) -> list[Sheet]:
    """Those that hold anything."""
    limits, sheets, title = current_limits(), [], ""
    try:
        _, package = open_package(data, limits.max_file_mb)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we don't use
            budgets = CellBudget(), CellBudget(), CellBudget()
            for part in _parts(package):
                title = part.title
                sheets.append(_sheet(part, *budgets))
    except SourceProblem as problem:
        if problem.message.key == "office.too_many_cells":
            cells = f"{limits.max_sheet_cells:,}"
            raise refusal("workbook.too_many_cells", file=name, sheet=title, cells=cells) from None
        if problem.message.key == "office.too_large":
            raise refusal("file.too_large", file=name, megabytes=f"{limits.max_file_mb:g}") from None
        raise refusal("workbook.damaged", file=name) from None
    except TrustLadderError:
        raise
    except Exception:  # openpyxl lets the errors of its XML and zip readers through
        raise refusal("workbook.damaged", file=name) from None
    texts = (cell.value for sheet in sheets for cell in (*sheet.cells.values(), *sheet.results.values()))
    links = (link for sheet in sheets for link in sheet.links.values())
    # One long text may be shown in any number of cells.
    check_size(sum(len(text) for text in texts if isinstance(text, str)) + sum(map(len, links)), name)
    return [sheet for sheet in sheets if sheet.cells]


def _parts(package: BytesIO) -> list[Any]:
    book: Any = load_workbook(package, read_only=True, keep_links=False)
    return list({each._worksheet_path: each for each in book.worksheets}.values())


def _sheet(part: Any, filled: CellBudget, spanned: CellBudget, covered: CellBudget) -> Sheet:
    """The budgets are for cells that hold something, the grid around them, and merged or linked ranges."""
    sheet = Sheet(part.title, part.sheet_state == "visible")
    parser: Any = SheetParser(part, filled, results=False)
    sheet.cells = _by_place(part, parser.cells())
    if not (sheet.is_visible and sheet.cells):
        return sheet
    sheet.height, sheet.width = map(max, zip(*sheet.cells, strict=True))
    spanned.spend(sheet.height * sheet.width)
    sheet.merged = list(parser.merged_cells.mergeCell) if parser.merged_cells else []
    for merged in sheet.merged:
        for place in _places(merged, sheet, covered):
            if place != (merged.min_row, merged.min_col):
                sheet.cells.pop(place, None)
    for area, target in _links(part, parser):
        sheet.links |= dict.fromkeys(_places(area, sheet, covered), target)
    if any(cell.data_type == "f" for cell in sheet.cells.values()):
        saved = SheetParser(part, CellBudget(), results=True).cells()
        sheet.results = _by_place(part, [cell for cell in saved if cell["is_formula"]])
    return sheet


def _by_place(part: Any, cells: list[Any]) -> dict[Place, Any]:
    for cell in cells:
        del cell["is_formula"]
    for cell in {cell["style_id"]: cell for cell in cells}.values():
        ReadOnlyCell(part, **cell).number_format  # noqa: B018 - raises on a style that the workbook lacks
    return {(cell["row"], cell["column"]): ReadOnlyCell(part, **cell) for cell in cells}


def _places(area: CellRange, sheet: Sheet, budget: CellBudget) -> Iterator[Place]:
    """As far as the sheet is filled."""
    rows = range(area.min_row, min(area.max_row, sheet.height) + 1)
    columns = range(area.min_col, min(area.max_col, sheet.width) + 1)
    budget.spend(len(rows) * len(columns))
    return product(rows, columns) if rows and columns else iter(())


def _links(part: Any, parser: Any) -> Iterator[tuple[CellRange, str]]:
    if outward := [link for link in parser.hyperlinks.hyperlink if link.id]:
        path = get_rels_path(part._worksheet_path)  # type: ignore[no-untyped-call]
        related: Any = get_dependents(part.parent._archive, path)
        targets = {each.Id: each.Target for each in related}
        yield from ((CellRange(link.ref), targets[link.id]) for link in outward)
