"""A picture of a PDF's page, and where given words of our text stand on it."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from statistics import mode
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image
from rapidfuzz.distance import Indel

from trustladder.sources.page import Unreadable
from trustladder.sources.pdf.reader import PDFIUM_LOCK
from trustladder.sources.pdf.scans.tesseract import Tesseract
from trustladder.text.span import Span
from trustladder.text.words import base

_PIXELS, _PIXELS_FOR_OCR = 2000, 2800  # on the longer side
_MARGIN = 30
_OCR_SECONDS = 20
_MOST_LETTERS = 50_000
_CONTEXTS = (25, 100, 400)  # letters on each side; a longer one is tried where a shorter can't tell
_LEAST_LIKENESS = 0.55
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")


class PixelBox(NamedTuple):
    """In pixels, from the top left."""

    left: float
    top: float
    right: float
    bottom: float


class _Token(NamedTuple):
    key: str
    box: PixelBox


@dataclass(frozen=True)
class PagePicture:
    picture: bytes  # WebP, without the page's margins
    size: tuple[int, int]
    pages: int  # of the document
    orders: tuple[Sequence[_Token], ...]  # its words as they are drawn, and line by line

    def place(self, text: str, span: Span) -> list[PixelBox]:
        """Where `span` of this page's `text` stands, a box a line. Nothing, unless one place fits best."""
        found = [each for each in _TOKEN.finditer(text) if span.overlaps(Span(*each.span()))]
        if not found:
            return []
        wanted = [_key(each[0]) for each in found]
        before, after = _letters(text[: found[0].start()]), _letters(text[found[-1].end() :])
        places = [place for order in self.orders for place in _places(order, wanted)]
        for reach in _CONTEXTS:
            likeness: dict[tuple[PixelBox, ...], float] = {}
            for boxes, left, right in places:
                alike = _alike(before[::-1], left, reach) + _alike(after, right, reach)
                likeness[boxes] = max(alike / 2, likeness.get(boxes, 0))
            best = max(likeness.values(), default=0)
            leading = [boxes for boxes, alike in likeness.items() if alike == best]
            # A figure that stands once in both readings needs no context.
            is_alone = len(likeness) == 1 and (before + after).count("".join(wanted)) == 0
            if len(leading) == 1 and (best >= _LEAST_LIKENESS or is_alone):
                return [_around(line) for line in _lines([_Token("", box) for box in leading[0]])]
        return []


def sheet_of(body: bytes, number: int, *, is_scanned: bool = False) -> PagePicture | None:
    """Page `number`, from 1. None if it can't be drawn."""
    try:
        with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(body)) as document:
            pages = len(document)
            with closing(document[number - 1]) as page:
                picture, tokens = _drawn(page, _PIXELS_FOR_OCR if is_scanned else _PIXELS)
    except pypdfium2.PdfiumError:
        return None
    if is_scanned and sum(len(token.key) for token in tokens) < 200:  # it has no text layer
        with suppress(Unreadable):  # the page is worth showing without a box
            tokens = list(_scanned(picture))
    left, top, right, bottom = _inked(picture)
    tokens = [
        _Token(key, PixelBox(box.left - left, box.top - top, box.right - left, box.bottom - top))
        for key, box in tokens
        if left <= (box.left + box.right) / 2 <= right and top <= (box.top + box.bottom) / 2 <= bottom
    ]
    shown = picture.crop((left, top, right, bottom))
    shown.thumbnail((_PIXELS, _PIXELS))
    shown.save(file := io.BytesIO(), "WEBP", quality=70, method=0)
    by_line = [token for line in _lines(tokens) for token in line]
    return PagePicture(file.getvalue(), (right - left, bottom - top), pages, (tokens, by_line))


def _drawn(page: pypdfium2.PdfPage, pixels: int) -> tuple[Image.Image, list[_Token]]:
    """Turned so that most of its text is upright."""
    with closing(page.get_textpage()) as text_page:
        some = range(0, count := text_page.count_chars(), 1 + count // 100)
        angles = [pdfium.FPDFText_GetCharAngle(text_page.raw, index) for index in some]
    if count > 200:
        page.set_rotation(mode(-round(2 * angle / math.pi) % 4 * 90 for angle in angles))
    scale = pixels / max(*page.get_size(), 1)
    with closing(page.render(scale)) as bitmap, closing(page.get_textpage()) as text_page:
        to_pixels = bitmap.get_posconv(page).to_bitmap

        def box_at(index: int) -> PixelBox:
            left, bottom, right, top = text_page.get_charbox(index, loose=True)
            across, down = zip(to_pixels(left, top), to_pixels(right, bottom), strict=True)
            return PixelBox(min(across), min(down), max(across), max(down))

        indexes = range(min(text_page.count_chars(), _MOST_LETTERS))
        codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in indexes)
        letters = "".join(chr(code) if 0 < code < 0xD800 else " " for code in codes)
        tokens = [
            _Token(_key(found[0]), _hull([box_at(found.start()), box_at(found.end() - 1)]))
            for found in _TOKEN.finditer(letters)
        ]
        return bitmap.to_pil().convert("RGB"), tokens


def _scanned(picture: Image.Image) -> Iterator[_Token]:
    """A quick reading of the page as it is shown. The verifier's is of pieces, straightened."""
    [words] = Tesseract(_OCR_SECONDS).read([picture.convert("L")], "eng", is_one_line=False)
    for word in words:
        for token in _TOKEN.findall(word.text):
            yield _Token(_key(token), PixelBox(word.left, word.top, word.right, word.bottom))


def _inked(picture: Image.Image) -> tuple[int, int, int, int]:
    width, height = picture.size
    ink = picture.convert("L").point(lambda shade: 255 * (shade < 235))
    left, top, right, bottom = ink.getbbox() or (0, 0, width, height)
    right = max(right, left + width // 2)  # a lone word is not blown up to fill the pane
    return (
        max(left - _MARGIN, 0),
        max(top - _MARGIN, 0),
        min(right + _MARGIN, width),
        min(bottom + _MARGIN, height),
    )


def _key(token: str) -> str:
    return re.sub("[.,]", "", base(token))


def _letters(text: str) -> str:
    return "".join(map(_key, _TOKEN.findall(text)))


def _places(order: Sequence[_Token], wanted: list[str]) -> Iterator[tuple[tuple[PixelBox, ...], str, str]]:
    """Each with the letters on either side of it, nearest first."""
    keys, reach = [token.key for token in order], _CONTEXTS[-1]
    for start in range(len(keys)):
        if keys[start : (end := start + len(wanted))] == wanted:
            before, after = "".join(keys[max(0, start - reach) : start]), "".join(keys[end : end + reach])
            yield tuple(token.box for token in order[start:end]), before[::-1], after


def _alike(ours: str, theirs: str, reach: int) -> float:
    """The nearer letters count for more."""
    return sum(Indel.normalized_similarity(ours[:end], theirs[:end]) for end in (reach // 3, reach)) / 2


def _lines(tokens: Sequence[_Token]) -> list[list[_Token]]:
    lines: list[list[_Token]] = []
    for token in sorted(tokens, key=lambda token: token.box.top + token.box.bottom):
        if lines and (token.box.top + token.box.bottom) / 2 < lines[-1][0].box.bottom:
            lines[-1].append(token)
        else:
            lines.append([token])
    return [sorted(line, key=lambda token: token.box.left) for line in lines]


def _around(line: Sequence[_Token]) -> PixelBox:
    return _hull([token.box for token in line])


def _hull(boxes: Sequence[PixelBox]) -> PixelBox:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return PixelBox(min(lefts), min(tops), max(rights), max(bottoms))
