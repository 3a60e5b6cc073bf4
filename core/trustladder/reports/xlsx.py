"""The report as a workbook: a sheet a section, and the evidence as one table to filter."""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Color, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.hyperlink import Hyperlink

from trustladder.reports import csv
from trustladder.reports.blocks import (
    COLOURS,
    INK,
    MUTED,
    RULE,
    Block,
    Cell,
    Paragraph,
    Style,
    Table,
    Text,
    link_to,
)
from trustladder.reports.model import Report
from trustladder.reports.outline import outline
from trustladder.reports.wording import Wording
from trustladder.rules.finding import Grade
from trustladder.rules.outage import unchecked

WIDTH = 140  # of a sheet, in characters
LINE, LARGE_LINE, TALLEST_ROW = 15, 22, 409  # points
# Excel calls a file damaged when it goes past one of these.
MOST_CHARACTERS, MOST_LINKS, LONGEST_LINK = 32_767, 65_000, 2_000


def write(report: Report, language: str) -> bytes:
    words, whole = Wording(report, language), outline(report, language)
    book = Workbook(write_only=True)
    _add_styles(book)
    evidence = words("evidence.tab")
    first_rows: dict[int, int] = {}
    for row, graded in enumerate(report.facts, 2):
        first_rows.setdefault(report.findings.number(graded.fact.id), row)
    places = {number: f"'{evidence}'!A{row}" for number, row in first_rows.items()}

    for section in whole.sections:
        if section.key == "evidence":
            _evidence(book, words)
            continue
        blocks = [_title(section.title), *section.blocks()]
        if section is whole.sections[0]:
            blocks = [_title(whole.title), *whole.summary, Paragraph([]), *blocks]
        tables = [block for block in blocks if isinstance(block, Table)]
        shares = max((table.shares for table in reversed(tables)), key=len, default=[1.0])
        _Sheet(book, words(f"{section.key}.tab"), [WIDTH * share for share in shares], places).add(blocks)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


class _Sheet:
    def __init__(self, book: Workbook, name: str, widths: Sequence[float], places: dict[int, str]) -> None:
        self.sheet: Any = book.create_sheet(name)
        self.last_column = get_column_letter(len(widths))
        self.widths, self.places = widths, places
        self.rows = self.links = 0
        for column, width in enumerate(widths, 1):
            self.sheet.column_dimensions[get_column_letter(column)].width = width
        self.sheet.sheet_view.showGridLines = False
        self.sheet.page_setup.orientation = "landscape"
        self.sheet.page_setup.fitToHeight = 0
        self.sheet.sheet_properties.pageSetUpPr.fitToPage = sum(widths) < 2 * WIDTH

    def add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Table):
                if any(block.headings):
                    self.append([self.plain(heading, "head") for heading in block.headings])
                for row in block.rows:
                    self._row(row, self.widths[: len(row)], "body")
            elif isinstance(block, Paragraph):
                self._row([[block]], [WIDTH], "prose")
                if len(self.widths) > 1:
                    self.sheet.merged_cells.add(f"A{self.rows}:{self.last_column}{self.rows}")

    def append(self, cells: list[Any]) -> None:
        self.sheet.append(cells)
        self.rows += 1

    def plain(self, value: str | int, style: str, url: str | None = None) -> Any:
        cell = WriteOnlyCell(self.sheet, value)
        cell.style = style
        if isinstance(value, str):
            cell.data_type = "s"  # never a formula, whatever it starts with
        self._link(cell, url)
        return cell

    def _rich(self, paragraphs: Cell, style: str, *, linked: bool) -> Any:
        runs: list[TextBlock] = []
        room = MOST_CHARACTERS
        lines = [line for paragraph in paragraphs for line in paragraph.lines]
        for line in lines:
            for place, text in enumerate(text for text in line if text.text):
                written = ((" " if place else "\n" if runs else "") + text.text)[:room]
                room -= len(written)
                if written:
                    runs.append(TextBlock(_font(text.style, text.colour), written))
        cell = WriteOnlyCell(self.sheet, CellRichText(runs) if runs else None)  # type: ignore[arg-type]
        colours = {paragraph.colour for paragraph in paragraphs}
        cell.style = (len(colours) == 1 and colours.pop()) or style
        # A cell holds one link, so it gets one only where there is no doubt which.
        targets = {(text.url, text.finding) for line in lines for text in line if text.url or text.finding}
        if linked and len(targets) == 1:
            self._link(cell, *targets.pop())
        return cell

    def _link(self, cell: Any, url: str | None, finding: int | None = None) -> None:
        if self.links < MOST_LINKS and (finding or 0 < len(url or "") < LONGEST_LINK):
            cell.hyperlink = Hyperlink("", target=url, location=self.places[finding] if finding else None)
            self.links += 1

    def _row(self, cells: Sequence[Cell], widths: Sequence[float], style: str) -> None:
        """Not every spreadsheet grows a row to fit its text, so the height is estimated."""
        heights = [_height(cell, width) for cell, width in zip(cells, widths, strict=True)]
        self.sheet.row_dimensions[self.rows + 1].height = min(max(heights) + 5, TALLEST_ROW)
        # LibreOffice sets a linked cell on one line, which would hide the rest of a longer one.
        pairs = zip(cells, heights, strict=True)
        self.append([self._rich(cell, style, linked=height <= LINE) for cell, height in pairs])


def _evidence(book: Workbook, words: Wording) -> None:
    sheet = _Sheet(book, words("evidence.tab"), list(csv.COLUMNS.values()), {})
    sheet.sheet.freeze_panes = "D2"
    sheet.sheet.auto_filter.ref = f"A1:{sheet.last_column}{len(words.report.facts) + 1}"
    sheet.sheet.row_dimensions[1].height = 2 * LINE + 5
    sheet.append([sheet.plain(heading, "head") for heading, _ in words.columns(**csv.COLUMNS)])
    for graded, row in zip(words.report.facts, csv.rows(words), strict=True):
        finding = words.report.finding_of(graded.fact.id)
        shown = (("grade", graded), ("finding_grade", finding))
        styles = {name: about.grade for name, about in shown if not unchecked(about)}
        url = {"url": link_to(graded.fact.source_url)}
        lines = max(ceil(1.1 * len(str(value)) / csv.COLUMNS[name]) for name, value in row.items())
        sheet.sheet.row_dimensions[sheet.rows + 1].height = min(lines * LINE + 5, TALLEST_ROW)
        sheet.append(
            [sheet.plain(value, styles.get(name, "body"), url.get(name)) for name, value in row.items()]
        )


def _height(cell: Cell, width: float) -> int:
    return sum(
        ceil(1.1 * sum(len(text.text) + 1 for text in line) / width)  # words wrap before the edge
        * (LARGE_LINE if any(text.style is Style.LARGE for text in line) else LINE)
        for paragraph in cell
        for line in paragraph.lines
    )


def _title(title: str) -> Paragraph:
    return Paragraph([[Text(title, Style.LARGE)]])


@cache
def _font(style: Style, colour: Grade | None) -> InlineFont:
    return InlineFont(
        rFont="Calibri",
        sz=15 if style is Style.LARGE else 11,
        b=style in (Style.STRONG, Style.BADGE, Style.LARGE),
        i=style is Style.QUOTE,
        color=Color(COLOURS[colour].ink if colour else MUTED if style is Style.MUTED else INK),
    )


def _add_styles(book: Workbook) -> None:
    def add(name: str, fill: str | None = None, *, ruled: bool = True, head: bool = False) -> None:
        # Set to the right, a count would run into the words of the next cell.
        style = NamedStyle(str(name), alignment=Alignment("left", "top", wrap_text=True))
        style.font = Font(name="Calibri", size=11, bold=head, color="FFFFFF" if head else INK)
        style.border = Border(bottom=Side("thin" if ruled else None, color=RULE))
        style.fill = PatternFill("solid", fgColor=fill) if fill else PatternFill()
        book.add_named_style(style)

    add("prose", ruled=False)
    add("body")
    add("head", INK, head=True)
    for grade, colour in COLOURS.items():
        add(grade, colour.tint)
