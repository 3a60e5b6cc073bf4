import re
import zipfile
from datetime import date, datetime
from io import BytesIO

import pytest
from openpyxl.styles.numbers import BUILTIN_FORMATS

from trustladder.inputs.facts import read_facts, table_facts
from trustladder.inputs.formats import read_table

HEADER = ["Giá trị", "Nguồn", "Trích dẫn", "Đối thủ"]
ROW = ["5%", "https://a.example/x", "Phí là 5%", "Ví Y"]


@pytest.mark.parametrize(
    ("stored", "number_format", "value"),
    [
        (2000, "General", "2000"),
        (2000, "#,##0", "2000"),
        (1.375, "General", "1.3750"),
        (1.5e12, "0.00E+00", "1500000000000"),
        (-112, "#,##0_);[Red](#,##0)", "-112"),
        (0.07, "0%", "7%"),
        (0.01375, "0.0%", "1.3750%"),
        (-0.025, "+0.0%;-0.0%", "-2.5%"),
        (2.5, '0.0"%"', "2.5%"),
        (2000, '#,##0"đ"', "2000đ"),
        (2000, r"#,##0\ [$₫-42A]", "2000 ₫"),
        (1.5, '0.0" tỷ đồng"', "1.5 tỷ đồng"),
        (9.99, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$9.99"),
        (9.99, BUILTIN_FORMATS[44], "$9.99"),
        (2000, r'#\ ##0"đ"', "2000đ"),
        (-59, "[$$-409]#,##0.00", "-$59"),
        (1_200_000, '0.0,,"M"', "1200000"),
        (7, "000", "007"),
        (datetime(2026, 6, 3), "mm-dd-yy", "2026-06-03"),
        (date(2026, 3, 1), "mmm-yy", "03/2026"),
        (date(2026, 3, 5), "d-mmm", "5 Mar"),
        (True, "General", "true"),
        ("1.375", "@", "1.375"),
        ("two_x000D_\nlines", "General", "two\nlines"),
    ],
)
def test_a_cell_means_what_it_shows(xlsx, stored, number_format, value):
    def edit(sheet):
        sheet["A2"].number_format = number_format

    assert read_facts(xlsx([HEADER, [stored, *ROW[1:]]], edit), "f.xlsx")[0].value == value


@pytest.mark.parametrize(
    ("text", "target", "url"),
    [
        ("Báo Sáng", "https://a.example/x", "https://a.example/x"),
        ("https://a.example/…", "https://a.example/x", "https://a.example/x"),
        ("https://a.example/edited", "https://a.example/x", "https://a.example/edited"),
        ('=HYPERLINK("https://a.example/x","Báo")', None, "https://a.example/x"),
    ],
)
def test_a_link_gives_its_address_only_as_the_source(xlsx, text, target, url):
    def edit(sheet):
        sheet["B2"].hyperlink = target
        sheet["D2"].hyperlink = "https://y.example"

    [fact] = read_facts(xlsx([HEADER, ["5%", text, "q", "Ví Y"]], edit), "f.xlsx")
    assert (fact.source_url, fact.entity) == (url, "Ví Y")


def test_a_messy_workbook_gives_every_row_and_says_what_it_left(xlsx):
    def edit(sheet):
        sheet.title = "Y"
        sheet.merge_cells("A1:D1")
        sheet.merge_cells("D4:D6")
        sheet.row_dimensions[6].hidden = True
        sheet["Z1000000"].number_format = "0%"
        book = sheet.parent
        book.create_sheet("Ghi chú", 0).append(["Đọc trước"])
        for title in ("Hạc", "Cũ"):
            book.create_sheet(title).append(["url", "quote", "value", "entity"])
            book[title].append(["https://b.example", "q", 9, title])
        book["Cũ"].sheet_state = "hidden"

    table = read_table(xlsx([["Khảo sát"], [], HEADER, ROW, [], ["6%", *ROW[1:3]]], edit), "f.xlsx")
    assert [(fact.id, fact.entity, fact.value) for fact in table_facts(table)] == [
        ("1", "Ví Y", "5%"),
        ("2", "Ví Y", "6%"),
        ("3", "Hạc", "9"),
    ]
    assert [(row.file, row.number) for row in table.rows] == [
        ("f.xlsx [Y]", 4),
        ("f.xlsx [Y]", 6),
        ("f.xlsx [Hạc]", 2),
    ]
    assert [
        note.details.get("sheet") or note.details.get("text") or note.details["file"] for note in table.notes
    ] == [
        "Khảo sát",
        "f.xlsx [Ghi chú]",
        "Cũ",
    ]


def calculated(data, result):
    """The workbook as a spreadsheet program saves it, with a result beside its formula."""
    saved = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as before, zipfile.ZipFile(saved, "w") as after:
        for name in before.namelist():
            after.writestr(
                name, re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>%d</v>" % result, before.read(name))
            )
    return saved.getvalue()


def test_a_formula_gives_its_saved_result_and_needs_one(xlsx, refused):
    data = xlsx([HEADER, ["=1000*2", *ROW[1:]]])
    assert "f.xlsx, cell A2: the formula has no saved result" in refused(read_facts, data, "f.xlsx")
    assert read_facts(calculated(data, 2000), "f.xlsx")[0].value == "2000"


def test_the_label_of_a_computed_link_is_not_taken_for_its_url(xlsx, refused):
    data = calculated(xlsx([HEADER, ["5%", "=HYPERLINK(D2,1)", "q", "https://a.example"]]), 1)
    assert "row 2: the link in “Nguồn” is worked out by a formula" in refused(read_facts, data, "f.xlsx")


def test_workbooks_that_are_cut_empty_or_too_large(xlsx, refused, monkeypatch):
    data = xlsx([HEADER, ROW])
    assert "not a whole XLSX" in refused(read_facts, data[:-100], "f.xlsx")
    assert "holds no facts" in refused(read_facts, xlsx([]), "f.xlsx")
    far_cell = xlsx([HEADER, ROW], lambda sheet: sheet.cell(900_000, 9000, "x"))
    assert "spans more than" in refused(read_facts, far_cell, "f.xlsx")
    monkeypatch.setenv("TRUSTLADDER_MAX_FILE_MB", "0.01")
    assert len(data) < 10_000  # the limit is on what it unpacks to
    assert "more than 0.01 MB" in refused(read_facts, data, "f.xlsx")
