"""Where a figure of our text stands on a PDF's page."""

import io
import os
import shutil

import pypdfium2
import pytest
from PIL import Image

from trustladder.sources.pdf.showing import sheet_of
from trustladder.text.span import Span

ROWS = [("Service", "Basic", "Plus"), ("Transfer", "1,500", "1,500"), ("Withdrawal", "1,500", "21,500")]
TEXT = "\n".join(f"| {' | '.join(row)} |" for row in ROWS)
PROSE = "These fees apply to every customer of the bank from the first day of the month."


def tariff(matrix="1 0 0 1 0 0", rotate=0):
    """Drawn column by column, so that the order of drawing is not that of reading."""
    cells = [(100 + 150 * x, 600 - 30 * y, row[x]) for x in range(3) for y, row in enumerate(ROWS)]
    cells += [(100, 400 - 20 * line, PROSE) for line in range(3)]
    drawn = f"{matrix} cm " + " ".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in cells)
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]/Rotate {rotate}/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def fees(sheet):
    """The boxes of the three fees of 1,500."""
    starts = [at for at in range(len(TEXT)) if TEXT.startswith(" 1,500", at - 1)]
    text = f"{TEXT}\n\n{PROSE * 3}"
    return [box for at in starts for box in sheet.place(text, Span(at, at + 5))]


def assert_in_their_cells(sheet):
    first, beside, below = fees(sheet)
    assert first.right < beside.left
    assert first.top == pytest.approx(beside.top, abs=3)
    assert first.bottom < below.top
    assert first.left == pytest.approx(below.left, abs=3)
    picture = Image.open(io.BytesIO(sheet.picture)).convert("L").resize(sheet.size)
    assert all(picture.crop(box).getextrema()[0] < 100 for box in (first, beside, below))


@pytest.mark.parametrize(
    ("matrix", "rotate"),
    [("1 0 0 1 0 0", 0), ("1 0 0 1 0 0", 90), ("0 1 -1 0 800 0", 0), ("-1 0 0 -1 800 800", 0)],
)
def test_each_of_three_equal_figures_is_boxed_in_its_own_cell_with_the_page_upright(matrix, rotate):
    assert_in_their_cells(sheet_of(tariff(matrix, rotate), 1))


def test_what_is_not_on_the_page_is_not_boxed():
    sheet = sheet_of(tariff(), 1)
    assert not sheet.place("Withdrawal 500", Span(11, 14))
    assert not sheet.place("Monthly account keeping 1,500 yearly", Span(24, 29))
    assert sheet_of(tariff(), 2) is None
    assert sheet_of(b"%PDF-1.4 damaged", 1) is None


def scanned():
    with pypdfium2.PdfDocument(tariff()) as document:
        document[0].render(4).to_pil().convert("L").save(file := io.BytesIO(), "PDF", resolution=288)
    return file.getvalue()


@pytest.mark.skipif(not (shutil.which("tesseract") or os.environ.get("CI")), reason="No Tesseract")
def test_a_scan_is_boxed():
    assert_in_their_cells(sheet_of(scanned(), 1, is_scanned=True))


def test_without_tesseract_a_scan_is_shown_unboxed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not fees(sheet_of(scanned(), 1, is_scanned=True))
