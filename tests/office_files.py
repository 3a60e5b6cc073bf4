"""Small Word, Excel and PowerPoint files. Each of `PRICE_LISTS` holds the same table."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl import Workbook
from pptx import Presentation
from pptx.util import Cm

TITLE, STAMP = "Tarnwick price list", "Effective 1 March 2026"
ROWS = [["Plan", "Price", ""], ["", "2025", "2026"], ["Team", "$10", "$12"], ["Scale", "$30", "$35"]]


def saved(file):
    file.save(data := BytesIO())
    return data.getvalue()


def rezipped(data, change):
    """`change(name, content)` gives each part's new content."""
    with ZipFile(BytesIO(data)) as old, ZipFile(changed := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return changed.getvalue()


def word_with(body):
    document = Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w', 'wp')}>{body}</w:body>"))
    return document


def workbook_with(rows, title="Prices"):
    book = Workbook()
    book.active.title = title
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    return book


def add_slide(deck, title):
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = title
    return slide


def add_box(slide, text, left, top):
    box = slide.shapes.add_textbox(Cm(left), Cm(top), Cm(6), Cm(1))
    box.text_frame.text = text
    return box


def _fill(table):
    table.cell(0, 1).merge(table.cell(0, 2))
    table.cell(0, 0).merge(table.cell(1, 0))
    for row, cells in enumerate(ROWS):
        for column, text in enumerate(cells):
            if text:
                table.cell(row, column).text = text


def word_prices():
    document = Document()
    document.add_heading(TITLE)
    document.add_paragraph(STAMP)
    _fill(document.add_table(4, 3))
    return saved(document)


def excel_prices():
    book = workbook_with(
        [[TITLE], [STAMP], [], ROWS[0], ["", 2025, 2026], ["Team", 10, 12], ["Scale", 30, 35]]
    )
    for cells in ("A1:C1", "A4:A5", "B4:C4"):
        book.active.merge_cells(cells)
    for cell in ("B6", "C6", "B7", "C7"):
        book.active[cell].number_format = '"$"#,##0'
    return saved(book)


def slide_prices():
    slide = add_slide(deck := Presentation(), TITLE)
    _fill(slide.shapes.add_table(4, 3, Cm(1), Cm(7), Cm(20), Cm(6)).table)
    add_box(slide, STAMP, 1, 5)
    return saved(deck)


PRICE_LISTS = {"docx": word_prices, "xlsx": excel_prices, "pptx": slide_prices}
