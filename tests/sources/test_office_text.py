"""What a reader sees in a Word, Excel or PowerPoint file."""

import re
from datetime import date
from io import BytesIO

import pytest
from docx.enum.style import WD_STYLE_TYPE
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Cm

from office_files import add_box, add_slide, rezipped, saved, word_with, workbook_with
from trustladder.sources.office.number_formats import shown_moment, shown_number
from trustladder.sources.reading import read_source


def read(file):
    snapshot = read_source("https://a.example/file", file if isinstance(file, bytes) else saved(file))
    return snapshot.problem.key if snapshot.problem else snapshot.text


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def row(*cells, look=""):
    return (
        f"<w:tr><w:trPr>{look}</w:trPr>{''.join(f'<w:tc><w:p>{run(c)}</w:p></w:tc>' for c in cells)}</w:tr>"
    )


WHITE = '<w:color w:val="FFFFFF"/>'
BOX = f"<w:r><w:pict><w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent></w:pict></w:r>"


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("$1") + run("2"), "Fee $12"),
        (run("$5", "<w:strike/>") + run("9", "<w:dstrike/>") + run(" $49"), "Fee ~~$59~~ $49"),
        (run("$5", '<w:strike w:val="0"/>'), "Fee $5"),
        (
            f"<w:del>{run('$5')}</w:del><w:ins>{run('$7')}</w:ins><w:moveFrom>{run('x')}</w:moveFrom>",
            "Fee $7",
        ),
        (run("$5", "<w:vanish/>") + run("$6", '<w:rStyle w:val="Secret"/>') + run("$7", WHITE), "Fee"),
        (run("$7", WHITE + '<w:shd w:fill="000080"/>'), "Fee $7"),
        (run("5%") + run("1", '<w:vertAlign w:val="superscript"/>'), "Fee 5%[^1]"),
        (run("148") + "<w:r><w:tab/></w:r>" + run("212"), "Fee 148  212"),
        (run("&lt;b&gt; 5") + BOX, "Fee <b> 5\n\nIn a box"),
    ],
    ids=lambda value: value[-20:],
)
def test_words_runs(runs, text):
    document = word_with(f"<w:p>{run('Fee ')}{runs}</w:p>")
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    assert read(document) == text


def test_words_lists_rows_and_page_header():
    rows = row("Plan", "Fee") + row("Old", "$1", look="<w:del/>") + f"<w:sdt>{row('Team', '$2')}</w:sdt>"
    document = word_with(f"<w:tbl>{rows}</w:tbl>")
    document.add_heading("Terms", 2)
    for text, style in (("One", "List Number"), ("Two", "List Number"), ("Dot", "List Bullet")):
        document.add_paragraph(text, style)
    document.sections[0].header.paragraphs[0].text = "Tarnwick"
    assert (
        read(document) == "| Plan | Fee |\n| Team | $2 |\n\n## Terms\n\n1. One\n2. Two\n\n- Dot\n\nTarnwick"
    )


def test_a_word_file_with_macros_is_read():
    usual = b"openxmlformats-officedocument.wordprocessingml.document.main"
    data = saved(word_with(f"<w:p>{run('Fee $2')}</w:p>"))
    assert (
        read(rezipped(data, lambda _, xml: xml.replace(usual, b"ms-word.document.macroEnabled.main")))
        == "Fee $2"
    )


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0%", "13%"),
        (2.675, "0.00", "2.68"),
        (1234567, "#,##0", "1,234,567"),
        (-1234.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($1,234.50)"),
        (-5, "[$€-407]0", "-€5"),
        (-5, "0;[Red]0", "-5"),
        (0, '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)', "-"),
        (19_881_400_000, "#,##0,,", "19,881"),
        (2_500_000, '[>=1000000]0.0,,"M";0.0,"K"', "2.5M"),
        (2500, '[>=1000000]0.0,,"M";0.0,"K"', "2.5K"),
        (5, '0"%"', "5%"),
        (1234567, "### ### ##0", "1 234 567"),
        (7, "000", "007"),
        (5, ";;;", ""),
    ],
)
def test_a_number_is_written_as_its_format_shows_it(value, number_format, text):
    assert shown_number(value, number_format, "en") == text


def test_dates_and_separators_follow_the_workbooks_language():
    assert shown_moment(date(2026, 3, 5), "d-mmm-yy;@", "en") == "5-Mar-26"
    book = workbook_with([["Phí của dịch vụ", "Mức phí", "Từ ngày"], ["Rút tiền", 1375.5, date(2026, 3, 5)]])
    book.active["B2"].number_format, book.active["C2"].number_format = '#,##0.0 "đ"', "mm-dd-yy"
    assert read(book).endswith("| Rút tiền | 1.375,5 đ | 05/03/2026 |")


def test_what_a_workbook_hides_or_strikes():
    book = workbook_with(
        [["Plan", "Cost", "Margin", "Fee"], ["Old", 1, 1, 2], ["Team", 3, 3, 4], ["Pro", 5, 5]]
    )
    sheet = book.active
    sheet.row_dimensions[2].hidden = True
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet["D3"].font = Font(strike=True)
    sheet["D4"] = CellRichText(TextBlock(InlineFont(strike=True), "$9 "), "$8 | month")
    sheet["E3"] = 99
    sheet["E3"].font = sheet["A1"].font = Font(color="FFFFFF")
    sheet["A1"].fill = PatternFill("solid", "000080")
    book.create_sheet("Draft").append(["Team", 7])
    book["Draft"].sheet_state = "hidden"
    assert read(book) == "# Prices\n\n| Plan | Fee |\n| Team | ~~4~~ |\n| Pro | ~~$9~~ $8 ¦ month |"


def test_each_table_of_a_sheet_keeps_its_own_header():
    rows = [["Plan", "Fee", "", "City", "Shops"], ["Team", 2, "", "Hanoi", 40], [], ["Pro", 3], []]
    rows += [["Limits"], ["Plan", "Seats"], ["Team", 5], ["Before tax."]]
    assert read(workbook_with(rows)).split("\n\n")[1:] == [
        "| Plan | Fee |\n| Team | 2 |\n| Pro | 3 |",
        "| City | Shops |\n| Hanoi | 40 |",
        "Limits\n| Plan | Seats |\n| Team | 5 |",
        "Before tax.",
    ]


def test_a_formula_shows_its_saved_result_and_is_refused_without_one():
    data = saved(workbook_with([["Total", "=1+2"]]))
    assert read(data) == "office.uncalculated"
    calculated = rezipped(
        data, lambda _, xml: xml.replace(b"<v></v>", b"<v>3</v>").replace(b"<v/>", b"<v>3</v>")
    )
    assert read(calculated).endswith("| Total | 3 |")


def test_what_a_deck_hides_or_strikes():
    deck = Presentation()
    slide = add_slide(deck, "Prices")
    add_box(slide, "$59", 1, 5).text_frame.paragraphs[0].runs[0].font._element.set("strike", "sngStrike")
    add_box(slide, "Hidden $1", 1, 7).element.xpath(".//p:cNvPr")[0].set("hidden", "1")
    add_box(slide, "Off the slide $2", 40, 7)
    slide.notes_slide.notes_text_frame.text = "Say $3"
    add_slide(deck, "Draft $4").element.set("show", "0")
    add_box(add_slide(deck, ""), "Thanks", 1, 5)
    assert read(deck) == "# Prices\n\n~~$59~~\f\f## §\n\nThanks"


def test_boxes_in_rows_and_columns_make_a_table():
    slide = add_slide(deck := Presentation(), "Prices")
    for text, left, top in (("$35", 10, 8), ("Team", 1, 6), ("Scale", 10, 6.1), ("$12", 1, 8)):
        add_box(slide, text, left, top)
    assert read(deck) == "# Prices\n\n| Team | Scale |\n| $12 | $35 |"


def test_a_chart_gives_only_the_figures_that_it_prints():
    slide = add_slide(deck := Presentation(), "Growth")
    data = CategoryChartData(number_format="0.0%")
    data.categories = ["2024", "2025"]
    data.add_series("Tarnwick", [0.1234, 0.2])
    data.add_series("Others", [0.3, 0.4])
    chart = slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, Cm(5), Cm(9), Cm(9), data).chart
    chart.series[0].data_labels.show_value = True
    assert read(deck) == "# Growth\n\n|  | 2024 | 2025 |\n| --- | --- | --- |\n| Tarnwick | 12.3% | 20.0% |"


def painted(slide, colour, left, top, shape=MSO_SHAPE.RECTANGLE):
    patch = slide.shapes.add_shape(shape, Cm(left), Cm(top), Cm(6), Cm(1))
    patch.fill.solid()
    patch.fill.fore_color.rgb = RGBColor.from_string(colour)
    return patch


def ink(shape):
    return shape.text_frame.paragraphs[0].runs[0].font.color


def test_text_in_the_colour_of_what_is_behind_it_is_not_on_the_slide():
    slide = add_slide(deck := Presentation(), "Prices")
    white = RGBColor.from_string("FFFFFF")
    ink(add_box(slide, "White $1", 1, 5)).rgb = white
    ink(add_box(slide, "The theme's white $2", 1, 7)).theme_color = MSO_THEME_COLOR.BACKGROUND_1
    for top, colour in ((9, "000080"), (11, "FFFFFF")):
        painted(slide, "000080", 1, top)
        ink(add_box(slide, f"{colour} on navy", 1, top)).rgb = RGBColor.from_string(colour)
    Image.new("RGB", (9, 9)).save(picture := BytesIO(), "PNG")
    slide.shapes.add_picture(picture, Cm(1), Cm(13), Cm(3), Cm(1))
    ink(add_box(slide, "On a picture", 1, 13)).rgb = white
    dark = add_slide(deck, "Dark")
    dark.background.fill.solid()
    dark.background.fill.fore_color.rgb = RGBColor.from_string("000000")
    ink(add_box(dark, "On black", 1, 5)).rgb = white
    assert read(deck) == "# Prices\n\nFFFFFF on navy\n\nOn a picture\f## Dark\n\nOn black"


def test_only_a_solid_rectangle_over_a_box_hides_it():
    slide = add_slide(deck := Presentation(), "Prices")
    for text, top in (("Covered", 5), ("Ringed", 7), ("Tinted", 9), ("Beside", 11)):
        add_box(slide, text, 1, top)
    painted(slide, "FFFFFF", 1, 5)
    painted(slide, "FF0000", 1, 7, MSO_SHAPE.DONUT)
    [tint] = painted(slide, "FFFF00", 1, 9).element.xpath("p:spPr//a:srgbClr")
    tint.append(tint.makeelement(tint.tag.replace("srgbClr", "alpha"), val="30000"))
    painted(slide, "FFFFFF", 5, 11)
    assert read(deck) == "# Prices\n\nRinged\n\nTinted\n\nBeside"


@pytest.mark.parametrize("colour", ["FFFFFF", "000080"])
def test_a_cell_in_the_colour_of_its_fill_is_left_out(colour):
    book = workbook_with([["Plan", "Fee"], ["Team", 4, 99]])
    book.active["C2"].font, book.active["C2"].fill = Font(color=colour), PatternFill("solid", colour)
    assert read(book).endswith("| Plan | Fee |\n| Team | 4 |")


def test_a_sheet_of_checks_that_come_to_zero_is_calculated():
    book = workbook_with([["Total", "=1+2"]])
    book.create_sheet("Checks").append(["Difference", "=3-3"])

    def with_results(total):
        def change(name, xml):
            return re.sub(b"<v></v>|<v/>", b"<v>%d</v>" % (total if "sheet1" in name else 0), xml)

        return rezipped(saved(book), change)

    assert read(with_results(3)).endswith("| Difference | 0 |")
    assert read(with_results(0)) == "office.uncalculated"


def test_a_legacy_font_is_converted():
    typed, meant = "Phí ruùt tieàn maët taïi quaày", "Phí rút tiền mặt tại quầy"
    add_slide(deck := Presentation(), typed)
    for file in (word_with(f"<w:p>{run(typed)}</w:p>"), workbook_with([[typed]]), deck):
        assert read(file).endswith(meant)
