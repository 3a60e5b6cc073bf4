"""A sheet's cells as a stream. openpyxl's usual mode makes an object for each cell of a merged range."""

from typing import Any

from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from trustladder.sources.limits import current_limits
from trustladder.sources.page import Unreadable


class CellBudget:
    """The cells that one workbook may still take."""

    def __init__(self) -> None:
        self.limit = self._left = current_limits().max_sheet_cells

    def spend(self, cells: int) -> None:
        self._left -= cells
        if self._left < 0:
            raise Unreadable("office.too_many_cells", limit=f"{self.limit:,}")


class SheetParser(WorkSheetParser):
    """Unlike a read-only sheet, it also tells what is hidden, merged and linked."""

    def __init__(self, sheet: Any, budget: CellBudget, *, results: bool, rich_text: bool = False) -> None:
        book = sheet.parent
        formats = book.epoch, book._date_formats, book._timedelta_formats
        super().__init__(sheet._get_source(), sheet._shared_strings, results, *formats, rich_text=rich_text)
        self._budget = budget

    def cells(self) -> list[Any]:
        """Those with a value or a formula. The rest is known once this has run."""
        source: Any = self.source
        with source:
            found = (cell for _, row in self.parse() for cell in row)
            return [cell for cell in found if cell["value"] is not None or cell["is_formula"]]

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        cell["is_formula"] = element.find(FORMULA_TAG) is not None
        self._budget.spend(cell["value"] is not None or cell["is_formula"])
        return cell
