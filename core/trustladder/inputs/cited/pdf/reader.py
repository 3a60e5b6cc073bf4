"""A PDF's bytes to a report's lines. Only its own text is read: OCR would put wrong figures in its mouth."""

import re
from contextlib import closing
from dataclasses import replace

import pypdfium2
import pypdfium2.raw as pdfium

from trustladder.errors import InputError
from trustladder.inputs.cited.lines import LineKind, ReportLine, finished
from trustladder.inputs.cited.pdf.links import Links, mend_addresses
from trustladder.inputs.cited.pdf.pages import Printed, ReportPage, footnotes, without_margins
from trustladder.inputs.cited.pdf.paragraphs import Paragraphs
from trustladder.inputs.cited.pdf.tables import with_tables
from trustladder.inputs.files import refusal
from trustladder.messages import Message, message
from trustladder.sources.limits import current_limits
from trustladder.sources.page import SourceProblem, Unreadable
from trustladder.sources.pdf.drawing import Box, Drawing
from trustladder.sources.pdf.reader import LONGEST_STAMP, OBJECT_START, PDFIUM_LOCK
from trustladder.sources.pdf.words import seen_words


def pdf_lines(data: bytes, name: str) -> tuple[list[ReportLine], tuple[Message, ...]]:
    """The lines, and a note of the pages that are pictures."""
    links = Links()
    try:
        sheets, pictures, width = _sheets(data[data.find(b"%PDF-") :], links)
    except SourceProblem as problem:
        cause = problem.message
        raise InputError(
            message(f"inputs.pdf.{cause.key.partition('.')[2]}", file=name, **cause.details)
        ) from None
    pages = without_margins(sheets)
    if not any(pages):
        raise refusal("pdf.scan", file=name)
    lines = [
        replace(line, cells=tuple(finished(links.written(cell.replace("¦", "|"))) for cell in line.cells))
        for line in _lines(pages, width)
    ]
    note = message("inputs.pdf.pictures", file=name, pages=", ".join(map(str, pictures)))
    return [_without_struck(line) for line in lines], (note,) if pictures else ()


def _sheets(body: bytes, links: Links) -> tuple[list[ReportPage], list[int], float]:
    """The pages, the numbers of those that are pictures, and the first one's width."""
    limits, sheets, pictures, width = current_limits(), [], [], 0.0
    limits.check_size(len(body), "pdf")
    if OBJECT_START.search(body, max(body.rfind(b"startxref"), body.rfind(b"%%EOF"), 0)):  # cut short
        raise Unreadable("damaged_pdf")
    try:
        with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(body)) as document:
            if len(document) > limits.max_pdf_pages:
                raise Unreadable("too_many_pages", limit=limits.max_pdf_pages)
            for number, page in enumerate(document, 1):
                with closing(page):
                    sheet, is_a_picture = _sheet(page, links)
                    width = width or page.get_width()
                sheets.append(sheet)
                pictures += [number] * is_a_picture
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise Unreadable("encrypted_pdf" if locked else "damaged_pdf") from None
    return sheets, pictures, width


def _sheet(page: pypdfium2.PdfPage, links: Links) -> tuple[ReportPage, bool]:
    drawing = Drawing(page)
    words = next(iter(seen_words(page, drawing)[0]), [])
    text = "".join(word.text for word in words)
    turn = max(drawing.turns().items(), key=lambda each: each[1], default=(0, 0))[0]
    is_garbled = sum(map(str.isalnum, text)) < 0.2 * len(text) and text.count(".") < len(text) / 2
    is_a_picture = len(text) < LONGEST_STAMP and drawing.is_a_picture if text else drawing.has_pictures
    words = [] if is_garbled else words
    links.mark(page, words, turn)
    box = Box(*page.get_bbox()).turned(turn)
    return ReportPage(words, box.bottom, box.top), is_garbled or is_a_picture


def _lines(pages: list[list[Printed]], width: float) -> list[ReportLine]:
    """The footnotes come last, where they cut no sentence."""
    paragraphs = Paragraphs([line for lines in pages for line in lines], width)
    bodies, notes = [], dict[str, list[Printed]]()
    for page, lines in enumerate(pages, 1):
        body, own = footnotes(lines)
        for number, note in own.items():
            label = f"{number}-p{page}" if number in notes else number  # each page may count from 1
            for word in (word for line in body for word in line.words):
                word.text = word.text.replace(f"[^{number}]", f"[^{label}]")
            notes[label] = note
        bodies.append(body)
    for run in ([line for body in bodies for line in body], *notes.values()):
        mend_addresses([word for line in run for word in line.words], paragraphs.right)
    return [
        *paragraphs.lines([piece for body in bodies for piece in with_tables(body)]),
        *(
            ReportLine(LineKind.PARAGRAPH, (f"[^{label}]: {paragraphs.joined(note)}",))
            for label, note in notes.items()
        ),
    ]


def _without_struck(line: ReportLine) -> ReportLine:
    return replace(line, cells=tuple(re.sub(" ?~~[^~\x02\x04]+~~", "", cell).strip() for cell in line.cells))
