"""What is drawn on a PDF's page, and so which of its text a reader sees, and which is struck through."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

_THIN = 3  # points: a rule or a strike, not a patch
_BROAD = 10  # a line this thick hides what it crosses
_TEXTS_SAMPLED = 100
_ALIKE = 40  # colours that differ by no more in red, green and blue
_PALE = 225
_MOST_PIXELS_A_SIDE = 2000
_DEEPEST_FORM = 15
_MOST_COMPARISONS = 20_000_000


class Box(NamedTuple):
    """In the page's own space, whichever way it is turned."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        return max(self.right - self.left, 0) * max(self.top - self.bottom, 0)

    def within(self, other: "Box") -> "Box":
        return Box(
            max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3])
        )

    def turned(self, turn: int) -> "Box":
        """As it stands once the page is turned clockwise by so many degrees."""
        return Box(self.bottom, -self.right, self.top, -self.left).turned(turn - 90) if turn else self


class Look(NamedTuple):
    """How a run of letters is drawn."""

    colour: tuple[int, ...]
    is_unpainted: bool
    patches_before: int
    clip: Box  # in the page's frame


class LetterRun(NamedTuple):
    box: Box
    look: Look
    handles: Iterable[Any]  # of the objects that draw it, wanted only if it may be hidden


class _Patch(NamedTuple):
    box: Box
    colour: tuple[int, ...] | None  # None for a picture


class Drawing:
    """Some files draw each letter as an object of its own, so one is looked at only when a word needs it."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page, self._frame = page, Box(*page.get_bbox())
        self.strokes = list(_strike_outs(page))
        self.has_a_scans_layer = False
        self._texts: dict[int, tuple[Any, int, pypdfium2.PdfMatrix | None]] = {}  # by address
        self._looks: dict[int, Look] = {}
        self._patches: list[_Patch] = []
        self._curves = 0
        for handle, kind, matrix in _objects(page.raw, None):
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                self._texts[address(handle)] = handle, len(self._patches), matrix
            else:
                self._note(handle, kind, _bounds(handle, matrix))
        pictures = [patch for patch in self._patches if patch.colour is None]
        self.is_a_picture = sum(each.box.within(self._frame).area for each in pictures) > self._frame.area / 2
        self.has_pictures = bool(pictures) or self._curves > 50  # letters may be drawn as outlines

    def turns(self) -> Counter[int]:
        """How much of the text each clockwise turn of the page would set upright."""
        lengths: Counter[int] = Counter()
        for handle, _, matrix in list(self._texts.values())[:: 1 + len(self._texts) // _TEXTS_SAMPLED]:
            turn = _turn(handle, matrix)
            box = _bounds(handle, matrix).turned(turn)
            lengths[turn] += round(box.right - box.left) + 1
        return lengths

    def turn_of(self, handle: Any) -> int | None:
        known = self._texts.get(address(handle))
        return _turn(handle, known[2]) if known else None

    def look_of(self, handle: Any) -> Look:
        key = address(handle)
        if key not in self._texts:
            return Look((0, 0, 0), False, len(self._patches), self._frame)
        if key not in self._looks:
            _, patches, matrix = self._texts[key]
            colour, mode = _colour(handle), pdfium.FPDFTextObj_GetTextRenderMode(handle)
            is_unpainted = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or colour[3] < _ALIKE
            self._looks[key] = Look(colour[:3], is_unpainted, patches, _clip(handle, matrix, self._frame))
        return self._looks[key]

    def shows(self, runs: list[LetterRun]) -> list[bool]:
        """Shapes tell only what may be hidden, since white is plain on a dark band and a patch may be clear.

        So the page is drawn with and without that text, and what changes no pixel is not seen.
        """
        boxes = np.array([run.box for run in runs]).reshape(-1, 4)
        colours = np.array([run.look.colour for run in runs]).reshape(-1, 3)
        patches_before = np.array([run.look.patches_before for run in runs])
        is_unpainted = np.array([run.look.is_unpainted for run in runs], dtype=bool)
        is_doubtful = is_unpainted | (colours.min(axis=1) > _PALE)
        is_doubtful |= ~_covered(boxes, np.array([run.look.clip for run in runs]).reshape(-1, 4))
        is_layer = np.zeros(len(runs), dtype=bool)
        is_too_busy = len(runs) * len(self._patches) > _MOST_COMPARISONS
        for number, (box, colour) in enumerate([] if is_too_busy else self._patches):
            under, is_later = _covered(boxes, np.array([box]), 0.2), patches_before <= number
            is_doubtful |= under & is_later
            if colour:
                is_doubtful |= under & (np.abs(colours - colour).max(axis=1) <= _ALIKE)
                is_layer &= ~under  # that part of the scan is blotted out
            elif self.is_a_picture:
                is_layer |= under & (is_unpainted | (is_later & (box.area > self._frame.area / 2)))
        self.has_a_scans_layer |= bool(is_layer.any())
        seen = _covered(boxes, np.array([self._frame]))
        if len(doubtful := np.flatnonzero(seen & (is_doubtful | is_too_busy) & ~is_layer)):
            seen[doubtful] = self._change_pixels([runs[index] for index in doubtful])
        return list(map(bool, seen))

    def _note(self, handle: Any, kind: int, box: Box) -> None:
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            self._patches.append(_Patch(box, None))
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            fills, is_stroked = ctypes.c_int(), ctypes.c_int()
            pdfium.FPDFPath_GetDrawMode(handle, fills, is_stroked)
            segments = pdfium.FPDFPath_CountSegments(handle)
            self._curves += segments > 10
            breadth = min(box.right - box.left, box.top - box.bottom)
            if breadth <= _THIN or (segments == 2 and breadth < _BROAD):
                self.strokes.append(box)
            elif fills.value or segments == 2:
                self._patches.append(_Patch(box, _colour(handle)[:3]))

    def _change_pixels(self, runs: list[LetterRun]) -> list[bool]:
        scale = min(1.5, _MOST_PIXELS_A_SIDE / max(*self._page.get_size(), 1))
        handles, pictures = [handle for run in runs for handle in run.handles if handle], []
        for is_drawn in (False, True):
            for handle in handles:
                pdfium.FPDFPageObj_SetIsActive(handle, is_drawn)
            upright = -self._page.get_rotation() % 360
            with closing(self._page.render(scale, rotation=upright, may_draw_forms=False)) as bitmap:
                pictures.append(bitmap.to_numpy().copy())

        def changes(box: Box) -> bool:
            inset = 0.1 * min(box.top - box.bottom, box.right - box.left)  # clear of its neighbours' letters
            left, right = (
                max(x - self._frame.left, 0) * scale for x in (box.left + inset, box.right - inset)
            )
            top, bottom = (max(self._frame.top - y, 0) * scale for y in (box.top - inset, box.bottom + inset))
            without, drawn = (
                each[int(top) : int(bottom) + 1, int(left) : int(right) + 1] for each in pictures
            )
            return bool(drawn.size and (np.abs(drawn.astype(int) - without) > _ALIKE / 2).mean() > 0.01)

        return [changes(run.box) for run in runs]


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _objects(
    parent: Any, matrix: pypdfium2.PdfMatrix | None, depth: int = 0
) -> Iterator[tuple[Any, int, pypdfium2.PdfMatrix | None]]:
    """In the order drawn, each with the matrix that takes its form's space to the page's."""
    count = pdfium.FPDFFormObj_CountObjects if depth else pdfium.FPDFPage_CountObjects
    get = pdfium.FPDFFormObj_GetObject if depth else pdfium.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = get(parent, index)
        kind = pdfium.FPDFPageObj_GetType(handle)
        if kind != pdfium.FPDF_PAGEOBJ_FORM:
            yield handle, kind, matrix
        elif depth < _DEEPEST_FORM:
            yield from _objects(handle, _matrix(handle, matrix), depth + 1)


def _matrix(handle: Any, outer: pypdfium2.PdfMatrix | None) -> pypdfium2.PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, raw)
    own = pypdfium2.PdfMatrix.from_raw(raw)
    return own.multiply(outer) if outer else own


def _turn(handle: Any, outer: pypdfium2.PdfMatrix | None) -> int:
    matrix, size = _matrix(handle, outer), ctypes.c_float()
    pdfium.FPDFTextObj_GetFontSize(handle, size)
    return (round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) * 90 + 180 * (size.value < 0)) % 360


def _colour(handle: Any) -> tuple[int, int, int, int]:
    """Red, green, blue and opacity."""
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(255)
    pdfium.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha)
    return red.value, green.value, blue.value, alpha.value


def _bounds(handle: Any, matrix: pypdfium2.PdfMatrix | None) -> Box:
    edges = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(handle, *edges)
    own = [edge.value for edge in edges]
    return Box(*(matrix.on_rect(*own) if matrix else own))


def _clip(handle: Any, matrix: pypdfium2.PdfMatrix | None, frame: Box) -> Box:
    clip = pdfium.FPDFPageObj_GetClipPath(handle)
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        x, y, xs, ys = ctypes.c_float(), ctypes.c_float(), [], []
        for index in range(min(pdfium.FPDFClipPath_CountPathSegments(clip, path), 4)):
            pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
            xs.append(x.value)
            ys.append(y.value)
        own = min(xs, default=0), min(ys, default=0), max(xs, default=0), max(ys, default=0)
        frame = frame.within(Box(*(matrix.on_rect(*own) if matrix else own)))
    return frame


def _covered(boxes: NDArray[np.float64], by: NDArray[np.float64], share: float = 0.5) -> NDArray[np.bool_]:
    """Which boxes have that share of both their width and their height within the other."""
    shared = np.minimum(boxes[:, 2:], by[:, 2:]) - np.maximum(boxes[:, :2], by[:, :2])
    return np.asarray((shared >= share * (boxes[:, 2:] - boxes[:, :2])).all(axis=1))


def _strike_outs(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """The lines of the annotations that strike text out."""
    quad, rect = pdfium.FS_QUADPOINTSF(), pdfium.FS_RECTF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note = pdfium.FPDFPage_GetAnnot(page, index)
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            pdfium.FPDFAnnot_GetRect(note, rect)
            boxes = [
                Box(
                    min(quad.x1, quad.x3), min(quad.y1, quad.y3), max(quad.x2, quad.x4), max(quad.y1, quad.y3)
                )
                for number in range(pdfium.FPDFAnnot_CountAttachmentPoints(note))
                if pdfium.FPDFAnnot_GetAttachmentPoints(note, number, quad)
            ]
            for box in boxes or [Box(rect.left, rect.bottom, rect.right, rect.top)]:
                middle = (box.bottom + box.top) / 2
                yield Box(box.left, middle, box.right, middle)
        pdfium.FPDFPage_CloseAnnot(note)
