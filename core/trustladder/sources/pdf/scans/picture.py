"""A scanned page, cleaned and cut into its cells and lines.

Given a whole table, Tesseract reads rules as letters and garbles a label that wraps beside its figures.
Lengths are in pixels at 300 dpi, where a letter of ordinary print is about 30 high.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

DPI = 300
BORDER = 12  # of white around each piece
_INK = 175  # darker than this, on white paper
_RULE_ACROSS, _RULE_DOWN = 150, 80  # longer than any stroke of a letter
_CELL_GAP = 24
_SPECK = 16

Mask = NDArray[np.bool_]


class Piece(NamedTuple):
    picture: Image.Image
    left: int
    top: int


def pieces_of(page: Image.Image) -> Iterator[Piece]:
    grey = np.array(_straightened(_on_white(_dark_on_light(page))))
    faint = grey < 215
    rules = _rules(faint, grey < _INK, _RULE_ACROSS) | _rules(faint.T, faint.T, _RULE_DOWN).T
    grey[rules] = 255
    grey[_specks(grey < _INK)] = 255
    for top, bottom, left, right in _cut(grey < _INK, 0, 0):
        top, left = max(top - 2, 0), max(left - 2, 0)
        picture = Image.fromarray(grey[top : bottom + 2, left : right + 2])
        yield Piece(ImageOps.expand(picture, BORDER, 255), left - BORDER, top - BORDER)


def _dark_on_light(page: Image.Image) -> Image.Image:
    """With its dark bands in negative, since a header is often white on one."""
    dark = np.asarray(page.reduce(4)) < 115
    is_mostly_dark = np.asarray(Image.fromarray(dark).convert("L").filter(ImageFilter.BoxBlur(5))) > 200
    if not is_mostly_dark.any():
        return page
    # The letters in a band are holes in it, which growing and then shrinking it closes.
    bands = ~_grown(~_grown(dark & _grown(is_mostly_dark, 12), 4), 4)
    bands = _grown(~_grown(~bands, 4), 4)
    mask = Image.fromarray(bands).resize(page.size)
    return Image.composite(ImageOps.invert(page), page, mask)


def _specks(ink: Mask) -> Mask:
    """Where there is too little ink for a letter: the dot of a figure is never so alone."""
    amount = np.asarray(Image.fromarray(ink).convert("L").filter(ImageFilter.BoxBlur(14)))
    return ~_grown(amount > 10, 8)


def _grown(mask: Mask, reach: int) -> Mask:
    return _spread(_spread(mask, reach).T, reach).T


def _on_white(page: Image.Image) -> Image.Image:
    """Without the tint of the paper, or the shading of a header row."""
    paper = page.reduce(4).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    paper = paper.resize(page.size, Image.Resampling.BILINEAR)
    light = np.asarray(page, np.float32) / np.maximum(np.asarray(paper, np.float32), 1)
    return Image.fromarray((light.clip(0, 1) * 255).astype(np.uint8))


def _straightened(page: Image.Image) -> Image.Image:
    """Turned by the angle at which its ink falls into the sharpest rows."""
    rows, columns = np.nonzero(np.asarray(page)[:, ::8] < _INK)

    def sharpness(degrees: float) -> float:
        shifted = rows - columns * 8 * np.tan(np.radians(degrees)) + page.width
        return float(np.square(np.bincount(shifted.round().astype(int))).sum())

    angle = max(sorted((step / 20 for step in range(-80, 81)), key=abs), key=sharpness)
    return page.rotate(angle, Image.Resampling.BICUBIC, fillcolor=255) if angle else page


def _rules(faint: Mask, ink: Mask, length: int) -> Mask:
    """Long horizontal strokes, with their blurred edges."""
    long = _spread(~_spread(~ink, length // 2), length // 2)
    return _spread(_spread(long, 2).T, 3).T & faint


def _spread(mask: Mask, reach: int) -> Mask:
    """Each mark, widened to the left and right."""
    spread, done = mask.copy(order="K"), 0
    while done < reach:
        step = min(done + 1, reach - done)
        spread[:, step:] |= spread[:, :-step].copy(order="K")
        spread[:, :-step] |= spread[:, step:].copy(order="K")
        done += step
    return spread


def _cut(ink: Mask, top: int, left: int, depth: int = 0) -> Iterator[tuple[int, int, int, int]]:
    """Along white rows, then white columns, and again, until nothing parts."""
    amounts = ink.sum(axis=1)
    bands = _with_accents(_stretches(amounts > 1, 1))
    if len(bands) == 1 and len(_stretches(ink.sum(axis=0) > 1, _CELL_GAP)) == 1:
        bands = _parted(amounts, *bands[0])
    for upper, lower in bands:
        cells = _stretches(ink[upper:lower].sum(axis=0) > 1, _CELL_GAP) if lower - upper > _SPECK else []
        for start, end in cells:
            if len(bands) * len(cells) > 1 and depth < 8:
                yield from _cut(ink[upper:lower, start:end], top + upper, left + start, depth + 1)
            elif end - start > _SPECK / 2:
                yield top + upper, top + lower, left + start, left + end


def _parted(amounts: NDArray[np.intp], upper: int, lower: int) -> list[tuple[int, int]]:
    """Two lines that touch have a waist, with about as much ink above it as below."""
    margin = max(round(0.38 * (lower - upper)), _SPECK + 4)
    if lower - upper > 2 * margin:
        waist = upper + margin + int(amounts[upper + margin : lower - margin].argmin())
        less, more = sorted((amounts[upper:waist].max(), amounts[waist:lower].max()))
        if 5 * amounts[waist] < less and more < 3 * less:
            return [(upper, waist), (waist, lower)]
    return [(upper, lower)]


def _stretches(inked: Mask, gap: int) -> list[tuple[int, int]]:
    places = np.flatnonzero(inked)
    runs = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _with_accents(bands: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A thin band is the accents of the nearer line."""
    lines = [list(band) for band in bands if band[1] - band[0] > _SPECK]
    for upper, lower in bands if lines else ():
        line = min(lines, key=lambda line: max(line[0] - lower, upper - line[1]))
        if max(line[0] - lower, upper - line[1]) < _SPECK / 2:
            line[:] = min(line[0], upper), max(line[1], lower)
    return [(upper, lower) for upper, lower in lines]
