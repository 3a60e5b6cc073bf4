"""The report as a workbook: a sheet a section, and the evidence as one table to filter."""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil
from tempfile import gettempdir
from typing import Any

from lxml.etree import SerialisationError
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Color, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.hyperlink import Hyperlink

from trustladder.reports import csv, office_chart
from trustladder.reports.blocks import (
    COLOURS,
    INK,
    MUTED,
    RULE,
    Block,
    Cell,
    Chart,
    Paragraph,
    Style,
    Subhead,
    TableBlock,
    Text,
    link_to,
    spaced,
)
from trustladder.reports.comparison_text import brief
from trustladder.reports.model import Report
from trustladder.reports.outline import outline
from trustladder.reports.wording import ReportWording
from trustladder.rules.finding import Grade
from trustladder.rules.outage import unchecked
from trustladder.whole_file import cannot_write

A4, POINTS_A_CM = 9, 28.35
WIDTH = 140  # of a sheet, in characters
LINE, LARGE_LINE, TALLEST_ROW = 15, 22, 409  # points
# Excel calls a file damaged when it goes past one of these.
MOST_CHARACTERS, MOST_LINKS, LONGEST_LINK = 32_767, 65_000, 2_000


def write(report: Report, language: str) -> bytes:
    try:
        return _workbook(report, language)
    except (OSError, SerialisationError) as error:  # openpyxl keeps each sheet in a temporary file
        raise cannot_write(gettempdir(), error) from None


def _workbook(report: Report, language: str) -> bytes:
    words, whole = ReportWording(report, language), outline(report, language)
    book = Workbook(write_only=True)
    _add_styles(book)
    evidence = words("evidence.tab")
    first_rows: dict[int, int] = {}
    for row, graded in enumerate(report.facts, 2):
        first_rows.setdefault(report.findings.number(graded.fact.id), row)
    places = {number: f"'{evidence}'!A{row}" for number, row in first_rows.items()}

    data = _ChartData(brief(words, "chart.tab"))

    def sheet(name: str, blocks: Sequence[Block], *, is_one_page: bool = False) -> None:
        tables = [block for block in blocks if isinstance(block, TableBlock)]
        shares = max((table.shares for table in reversed(tables)), key=len, default=[1.0])
        made = _Sheet(book, name, [WIDTH * share for share in shares], places)
        if is_one_page:
            made.sheet.page_setup.orientation, made.sheet.page_setup.fitToHeight = "portrait", 1
        made.add(blocks, data)

    sheet(words("summary_tab"), [_title(whole.title), *whole.summary], is_one_page=True)
    for section in whole.sections:
        if section.key == "evidence":
            _evidence(book, words)
        else:
            sheet(words(f"{section.key}.tab"), [_title(section.title), *section.blocks()])
    data.write(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


class _ChartData:
    """The last sheet, from which every chart reads its bars."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rows: list[tuple[str, Sequence[str | float]]] = []  # each with its style

    def add(self, chart: Chart) -> tuple[str, str]:
        """The ranges of its labels and its amounts."""
        self.rows.append(("head", (chart.title.text, chart.headings[-1])))
        first = len(self.rows) + 1
        self.rows += [("body", (office_chart.label(bar), bar.amount)) for bar in chart.bars]
        labels, amounts = (f"'{self.name}'!${each}${first}:${each}${len(self.rows)}" for each in "AB")
        return labels, amounts

    def write(self, book: Workbook) -> None:
        if self.rows:
            sheet = _Sheet(book, self.name, [90, 24], {})
            for style, row in self.rows:
                sheet.append([sheet.plain(value, style) for value in row])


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
        self.sheet.page_setup.paperSize = A4
        self.sheet.page_setup.fitToHeight = 0
        self.sheet.sheet_properties.pageSetUpPr.fitToPage = sum(widths) < 2 * WIDTH

    def add(self, blocks: Iterable[Block], data: _ChartData) -> None:
        for block in blocks:
            match block:
                case TableBlock():
                    if any(block.headings):
                        self.append([self.plain(heading, "head") for heading in block.headings])
                    for row in block.rows:
                        self._row(row, "body")
                case Paragraph():
                    self._row([[block]], "prose")
                case Subhead():
                    self._row([[_title(block.text)]], "prose")
                case Chart():
                    self._row([[Paragraph([[block.title]])]], "prose")
                    drawn = office_chart.native(block, data.add(block))
                    drawn.width, drawn.height = (
                        1.4 * drawn.width,
                        1.1 * drawn.height,
                    )  # a sheet's type is larger
                    self.sheet.add_chart(drawn, f"A{self.rows + 1}")
                    self.sheet.row_dimensions[self.rows + 1].height = drawn.height * POINTS_A_CM + 5
                    self.append([None])
                    self._row([[block.note]], "prose")

    def append(self, cells: list[Any]) -> None:
        self.sheet.append(cells)
        self.rows += 1

    def plain(self, value: str | float, style: str, url: str | None = None) -> Any:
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
            for place, (space, text) in enumerate(spaced(line)):
                written = (("\n" if runs and not place else space) + text.text)[:room]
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

    def _row(self, cells: Sequence[Cell], style: str) -> None:
        """Not every spreadsheet grows a row to fit its text, so the height is estimated."""
        last, row = len(cells), self.rows + 1  # the last cell takes what is left of the width
        widths = [*self.widths[: last - 1], sum(self.widths[last - 1 :])]
        if last < len(self.widths):
            self.sheet.merged_cells.add(f"{get_column_letter(last)}{row}:{self.last_column}{row}")
        heights = [_height(cell, width) for cell, width in zip(cells, widths, strict=True)]
        self.sheet.row_dimensions[self.rows + 1].height = min(max(heights) + 5, TALLEST_ROW)
        # LibreOffice sets a linked cell on one line, which would hide the rest of a longer one.
        pairs = zip(cells, heights, strict=True)
        self.append([self._rich(cell, style, linked=height <= LINE) for cell, height in pairs])


def _evidence(book: Workbook, words: ReportWording) -> None:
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
