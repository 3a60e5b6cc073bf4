"""A PDF's text: its own where a page has any, and OCR's where a page is a picture."""

import re
import threading
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from trustladder.sources.dates import text_date
from trustladder.sources.limits import current_limits
from trustladder.sources.page import ReadPage, Unreadable
from trustladder.sources.pdf.drawing import Drawing
from trustladder.sources.pdf.layout import pdf_text
from trustladder.sources.pdf.lines import Line, lines_of
from trustladder.sources.pdf.scans.pages import read_scans
from trustladder.sources.pdf.scans.picture import DPI
from trustladder.sources.pdf.words import seen_words
from trustladder.text.clean import clean

PDFIUM_LOCK = threading.Lock()  # it is not thread-safe, even across documents
OBJECT_START = re.compile(rb"\d \d{1,5} obj\b")
LONGEST_STAMP = 200  # characters: a scan often carries a typed page number or signature
_MOST_PIXELS_A_SIDE = 5000


@dataclass
class _Sheet:
    lines: list[Line]
    lacks_text: bool
    is_a_scan: bool
    hidden: str


def read_pdf(body: bytes, url: str, max_pages: int) -> ReadPage:
    # PDFium would read a file that is cut short as an earlier revision of it, or as its first pages.
    if OBJECT_START.search(body, max(body.rfind(b"startxref"), body.rfind(b"%%EOF"), 0)):
        raise Unreadable("damaged_pdf")
    try:
        with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(body)) as document:
            if len(document) > max_pages:
                raise Unreadable("too_many_pages", limit=max_pages)
            title = document.get_metadata_value("Title")
            sheets = [_sheet(page) for page in document]
        problem = _read_pictures(body, sheets)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise Unreadable("encrypted_pdf" if locked else "damaged_pdf") from None
    if not any(sheet.lines for sheet in sheets):
        raise problem or Unreadable("reasons.scan.no_text")
    text = pdf_text([sheet.lines for sheet in sheets]).replace("~~ ~~", " ")
    scanned = tuple(number for number, sheet in enumerate(sheets, 1) if sheet.is_a_scan)
    hidden = "\n\n".join(sheet.hidden for sheet in sheets if sheet.hidden)
    return ReadPage(
        text, clean(title).strip() or None, text_date(text, url), scanned_pages=scanned, hidden=hidden
    )


def _sheet(page: pypdfium2.PdfPage) -> _Sheet:
    with closing(page):
        drawing = Drawing(page)
        blocks, hidden = seen_words(page, drawing)
    text = "".join(word.text for block in blocks for word in block)
    has_layer = drawing.has_a_scans_layer
    # Fonts without a character map give no letters, though the page shows them.
    is_garbled = sum(map(str.isalnum, text)) < 0.2 * len(text) and text.count(".") < len(text) / 2
    is_bare = len(text) < LONGEST_STAMP and drawing.is_a_picture if text else drawing.has_pictures
    lines = [] if is_garbled else [line for block in blocks for line in lines_of(block)]
    return _Sheet(lines, is_garbled or (is_bare and not has_layer), has_layer, hidden)


def _read_pictures(body: bytes, sheets: list[_Sheet]) -> Unreadable | None:
    """Fills in the sheets that lack text. One that OCR did not reach stays a scan, with no lines."""
    wanted = [index for index, sheet in enumerate(sheets) if sheet.lacks_text]
    if not wanted:
        return None
    read, problem = read_scans(body, wanted, partial(_picture, body), current_limits())
    for index in wanted:
        sheet, words = sheets[index], read.get(index)
        typed = sum(len(line.text) for line in sheet.lines)
        # A few typed words on a photograph are surer than OCR's reading of them.
        if words is None or sum(len(word.text) for word in words) > 1.2 * typed + 10 * bool(typed):
            sheet.lines, sheet.is_a_scan = lines_of(words or []), True
    return problem


def _picture(body: bytes, index: int) -> Image.Image:
    with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(body)) as document, closing(document[index]) as page:
        scale = min(DPI / 72, _MOST_PIXELS_A_SIDE / max(page.get_size()))
        # Some scanners make a point of each pixel, and such a page is an ordinary sheet all the same.
        if max(page.get_size()) > 1300:
            scale = 3500 / max(page.get_size())
        with closing(page.render(scale, grayscale=True)) as bitmap:
            picture: Image.Image = bitmap.to_pil().copy()
    return picture
