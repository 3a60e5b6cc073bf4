"""The words that a reader sees on a PDF's page, each with where it stands."""

import ctypes
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from trustladder.sources.legacy_fonts import in_unicode
from trustladder.sources.pdf.drawing import Box, Drawing, LetterRun, Look, address
from trustladder.sources.pdf.lines import Cell

_LINE_END_HYPHENS = "\x02\ufffe"  # how PDFium writes them
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
_LAST_HYPHEN = re.compile(f"[{_LINE_END_HYPHENS}\xad]$")
_OWN_BLOCK = 0.15  # of a page's text; less that runs another way is a turned header or a stamp


_Word = tuple[Cell, Any]  # with the object that draws its first letter


def seen_words(page: pypdfium2.PdfPage, drawing: Drawing) -> tuple[list[list[Cell]], str]:
    """A block of words for each way that the page's text runs, as if upright, and the text that is unseen."""
    lengths = drawing.turns()
    turns = [turn for turn, length in lengths.most_common() if length >= _OWN_BLOCK * lengths.total()]
    shown, blocks, unseen = page.get_rotation(), [], ""
    for turn in turns:
        page.set_rotation(turn)  # PDFium orders a line's words as the page is turned
        with closing(page.get_textpage()) as text_page:
            letters = _Letters(text_page, drawing, turn)
            words, unseen = list(letters.words()), " ".join(letters.unseen)
        if len(turns) > 1:
            left_out = set(turns if turn == turns[0] else (0, 90, 180, 270)) - {turn}
            words = [word for word in words if drawing.turn_of(word[1]) not in left_out]
        blocks.append(words)
    page.set_rotation(shown)
    _spell([word for block in blocks for word in block])
    return [[cell for cell, _ in block] for block in blocks if block], unseen


class _Letters:
    def __init__(self, text_page: pypdfium2.PdfTextPage, drawing: Drawing, turn: int) -> None:
        self._handle, self._drawing, self._turn, self._rect = text_page.raw, drawing, turn, pdfium.FS_RECTF()
        codes = map(partial(pdfium.FPDFText_GetUnicode, self._handle), range(text_page.count_chars()))
        self._text = "".join([chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes])
        self._object_at = partial(pdfium.FPDFText_GetTextObject, self._handle)
        self.unseen: list[str] = []

    def words(self) -> Iterator[_Word]:
        strokes = _Strokes([box.turned(self._turn) for box in self._drawing.strokes])
        for start, end, whole in self._seen():
            word, handle = self._text[start:end], self._object_at(start)
            first, box = self._upright(start), whole.turned(self._turn)
            marked = strokes.marked(word, box, self._upright, start)
            marked = marked or _with_raised(word, first, self._upright, start)
            if marked != word and self._drawing.turn_of(handle) == self._turn:
                word = marked
            height = max(first.top - first.bottom, 1)
            yield Cell(word, box.left, box.right, first.bottom, first.top, height), handle

    def _seen(self) -> list[tuple[int, int, Box]]:
        parts = [part for found in _WORD.finditer(self._text) for part in self._parts(*found.span())]
        runs = [
            LetterRun(
                _around(self._box(start), self._box(end - 1)), look, map(self._object_at, range(start, end))
            )
            for start, end, look in parts
        ]
        seen: list[tuple[int, int, Box]] = []
        for (start, end, _), run, shows in zip(parts, runs, self._drawing.shows(runs), strict=True):
            if not shows:
                self.unseen.append(self._text[start:end])
            elif seen and seen[-1][1] == start and self._text[start - 1] not in _LINE_END_HYPHENS:
                seen[-1] = seen[-1][0], end, _around(seen[-1][2], run.box)
            else:
                seen.append((start, end, run.box))
        return seen

    def _parts(self, start: int, end: int) -> Iterator[tuple[int, int, Look]]:
        """PDFium runs a hidden word on into one that is drawn over it or beside it."""
        if (look := self._look(start)) == self._look(end - 1):
            yield start, end, look
            return
        for look, same in groupby(range(start, end), self._look):
            indexes = list(same)
            yield indexes[0], indexes[-1] + 1, look

    def _look(self, index: int) -> Look:
        return self._drawing.look_of(self._object_at(index))

    def _box(self, index: int) -> Box:
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, self._rect)
        return Box(self._rect.left, self._rect.bottom, self._rect.right, self._rect.top)

    def _upright(self, index: int) -> Box:
        return self._box(index).turned(self._turn)


def _around(one: Box, other: Box) -> Box:
    return Box(min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3]))


class _Strokes:
    def __init__(self, boxes: list[Box]) -> None:
        level = [box for box in boxes if box.right - box.left > box.top - box.bottom]
        self._boxes = sorted(level, key=lambda box: box.bottom + box.top)
        self._heights = [(box.bottom + box.top) / 2 for box in self._boxes]

    def marked(self, word: str, box: Box, box_at: Callable[[int], Box], start: int) -> str | None:
        """The word with marks around the letters that a line runs through, if one does."""
        height = box.top - box.bottom
        low, high = (bisect_left(self._heights, box.bottom + share * height) for share in (0.3, 0.65))
        lines = [
            line
            for line in self._boxes[low:high][:200]
            if line.left < box.right and box.left < line.right and line.top - line.bottom < 1.5 * height
        ]
        if not lines:
            return None
        middles = ((each.left + each.right) / 2 for each in map(box_at, range(start, start + len(word))))
        struck = [at for at, x in enumerate(middles) if any(line.left < x < line.right for line in lines)]
        if len(struck) < min(2, len(word)):
            return None
        first, end = struck[0], struck[-1] + 1
        # A line that stops a little short still strikes the whole figure.
        while first and word[first - 1] in "0123456789.,$€£":
            first -= 1
        while re.match(r"[.,]?\d", word[end:]) and len(word) - end < 3:
            end += 1
        return f"{word[:first]}~~{word[first:end]}~~{word[end:]}"


def _with_raised(word: str, first: Box, box_at: Callable[[int], Box], start: int) -> str:
    """Small raised digits at the end are a footnote or a power, not more of the number."""
    end, raised = len(word), first.bottom + 0.25 * max(first.top - first.bottom, 1)
    while end > 1 and word[end - 1].isdecimal() and box_at(start + end - 1).bottom > raised:
        end -= 1
    before, digits = word[:end], word[end:]
    if digits in ("2", "3") and re.search(r"(?<![^\W\d])[kcdm]?m$", before):
        return before + ("²" if digits == "2" else "³")
    return f"{before}[^{digits}]" if digits else word


def _spell(words: list[_Word]) -> None:
    by_font = defaultdict(list)
    fonts = {}
    for cell, handle in words:
        if not cell.text.isascii() or "-" in cell.text:
            font = pdfium.FPDFTextObj_GetFont(handle)
            fonts[address(font)] = font
            by_font[address(font)].append(cell)
    runs = ["\n".join(cell.text for cell in cells) for cells in by_font.values()]
    names = " ".join(_name(font) for font in fonts.values() if font)
    for cells, run in zip(by_font.values(), in_unicode(runs, names), strict=True):
        for cell, spelt in zip(cells, run.split("\n"), strict=True):
            cell.text = spelt
    for cell, _ in words:
        cell.text = _LAST_HYPHEN.sub("-", cell.text).replace("|", "¦")


def _name(font: object) -> str:
    name = ctypes.create_string_buffer(200)
    pdfium.FPDFFont_GetBaseFontName(font, name, len(name))
    return name.value.decode(errors="replace")
