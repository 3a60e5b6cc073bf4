"""A PDF's words, with where each stands on its page."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium

from trustladder.sources.dates import text_date
from trustladder.sources.page import Page, Unreadable
from trustladder.sources.pdf.layout import pdf_text
from trustladder.sources.pdf.lines import Cell, Line, lines_of
from trustladder.text.clean import clean

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
_LINE_END_HYPHENS = "\x02\ufffe"  # how PDFium writes them
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")


def read_pdf(body: bytes, url: str, max_pages: int) -> Page:
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(body)) as document:
                if len(document) > max_pages:
                    raise Unreadable("too_many_pages", limit=max_pages)
                title = document.get_metadata_value("Title")
                pages = [_lines(page) for page in document]
                pictures = sum(not lines for lines in pages)
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
            raise Unreadable("encrypted_pdf" if locked else "damaged_pdf") from None
    text = pdf_text(pages)
    # Scans often carry a typed cover or signature stamp, and fonts without a character map give no letters.
    if pictures > 0.6 * len(pages) or sum(map(str.isalnum, text[:5000])) <= 0.2 * len(text[:5000]):
        raise Unreadable("scanned_pdf")
    return Page(text, clean(title).strip() or None, text_date(text, url))


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    with closing(page), closing(page.get_textpage()) as text_page:
        words = list(_words(text_page, page.get_rotation()))
        is_scan = sum(len(word.text) for word in words) < 200 and _is_a_picture(page)
    return [] if is_scan else lines_of(words)


def _is_a_picture(page: pypdfium2.PdfPage) -> bool:
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return any((right - left) * (top - bottom) > width * height / 2 for left, bottom, right, top in bounds)


def _words(text_page: pypdfium2.PdfTextPage, rotation: int) -> Iterator[Cell]:
    """Each word with its edges as the page is shown."""
    box, handle = pdfium.FS_RECTF(), text_page.raw
    codes = (pdfium.FPDFText_GetUnicode(handle, index) for index in range(text_page.count_chars()))
    text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)

    def edges(index: int) -> tuple[float, float, float, float]:
        """Left, right, bottom and top."""
        pdfium.FPDFText_GetLooseCharBox(handle, index, ctypes.byref(box))
        if rotation == 90:
            return box.bottom, box.top, -box.right, -box.left
        if rotation == 270:
            return -box.top, -box.bottom, box.left, box.right
        return box.left, box.right, box.bottom, box.top

    for found in _WORD.finditer(text):
        word, start = found.group(), found.start()
        left, _, bottom, top = edges(start)
        height = max(top - bottom, 1)
        # Small raised digits at the end are a footnote or a power, not more of the number.
        end = len(word)
        while end > 1 and word[end - 1].isdecimal() and edges(start + end - 1)[2] > bottom + 0.25 * height:
            end -= 1
        if end < len(word):
            word = word[:end] + _raised(word[end:], word[:end])
        word = re.sub(f"[{_LINE_END_HYPHENS}\xad]$", "-", word).replace("|", "¦")
        yield Cell(word, left, edges(found.end() - 1)[1], bottom, top, height)


def _raised(digits: str, before: str) -> str:
    if digits in ("2", "3") and re.search(r"(?<![^\W\d])[kcdm]?m$", before):
        return "²" if digits == "2" else "³"
    return f"[^{digits}]"
