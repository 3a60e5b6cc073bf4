"""What a scanned page says, and where."""

import re
from statistics import median

from PIL import Image

from trustladder.sources.pdf.lines import Cell, goes_on
from trustladder.sources.pdf.scans.accents import with_known_accents
from trustladder.sources.pdf.scans.picture import BORDER, DPI, Piece, pieces_of
from trustladder.sources.pdf.scans.tesseract import ScannedWord, Tesseract

ILLEGIBLE = "[?]"
_POINT = 72 / DPI
_TALLEST_LINE = 70 + 2 * BORDER
_MOST_PIECES = 2000  # more than the fullest table has; the rest would be a photograph's grain
_SURE, _LEGIBLE, _CLEAR_LEAD = 85, 60, 30  # of Tesseract's confidence
_FIGURE = re.compile(r"(?:-|(\())?[$€£]?(?:\d{1,3}(?:[.,]\d{3})+|\d+)(?:[.,]\d\d?)?[%đ]?(?(1)\))")
_BROKEN_FIGURE = re.compile(r"-?[^-/%]+[.,]\d{3}[.,][^-/%]+|\([\d.,]+|[\d.,]{3,}\)")
_ONE = re.compile(r"(?<=\d)[]lI](?= tháng|/\d|\d)")
_VIETNAMESE = re.compile("[ăâđêôơư\u1ea0-\u1ef9]", re.IGNORECASE)


def scanned_words(page: Image.Image, tesseract: Tesseract) -> list[Cell]:
    """In points, with the page upright. A page with no legible words, such as a photograph, gives none."""
    pieces = list(pieces_of(page))[:_MOST_PIECES]
    widest = sorted(pieces, key=lambda piece: -piece.picture.width)[:8]
    sample = [word for words in _read(widest, tesseract, "vie") for word in words]
    if pieces and not _is_legible(sample) and (turn := tesseract.turn(page)):
        page = page.rotate(-turn, expand=True)
        pieces = list(pieces_of(page))[:_MOST_PIECES]
    readings = _read(pieces, tesseract, "vie")
    text = " ".join(map(_text, readings))
    is_english = len(_VIETNAMESE.findall(text)) < 0.03 * sum(map(str.isalpha, text))
    # The English model also knows digits better.
    again = [
        index
        for index, words in enumerate(readings)
        if (_is_doubtful(words) if _is_numeric(words) else is_english)
    ]
    for index, english in zip(again, _read([pieces[each] for each in again], tesseract, "eng"), strict=True):
        readings[index] = _better(readings[index], english)
    if not any(word.confidence > _SURE and len(word.text) > 2 for words in readings for word in words):
        return []
    size = median(
        piece.picture.height - 2 * BORDER for piece, words in zip(pieces, readings, strict=True) if words
    )
    cells = [
        cell
        for each in zip(pieces, readings, strict=True)
        for cell in _cells(*each, min(size, 50), page.height)
    ]
    _mend_separators(cells)
    cells = _unwrapped(cells)
    for cell in () if is_english else cells:
        cell.text = with_known_accents(cell.text)
    return cells


def _read(pieces: list[Piece], tesseract: Tesseract, language: str) -> list[list[ScannedWord]]:
    is_line = [piece.picture.height <= _TALLEST_LINE for piece in pieces]
    read = {
        kind: iter(
            tesseract.read(
                [piece.picture for piece, each in zip(pieces, is_line, strict=True) if each == kind],
                language,
                is_one_line=kind,
            )
        )
        for kind in (True, False)
    }
    return [next(read[kind]) for kind in is_line]


def _is_legible(words: list[ScannedWord]) -> bool:
    """Upside down, only a few short words and figures are read with any confidence."""
    sure = [word for word in words if word.confidence > _SURE and len(word.text) > 2 and word.text.isalpha()]
    return len(sure) > 0.3 * len(words)


def _text(words: list[ScannedWord]) -> str:
    return " ".join(word.text for word in words)


def _confidence(words: list[ScannedWord]) -> float:
    return min((word.confidence for word in words), default=0)


def _is_numeric(words: list[ScannedWord]) -> bool:
    text = _text(words)
    return (len(text) < 4 and text.isascii()) or sum(map(str.isdigit, text)) > len(text) / 2


def _is_doubtful(figure: list[ScannedWord]) -> bool:
    return _confidence(figure) < _SURE or not _FIGURE.fullmatch(_text(figure))


def _better(first: list[ScannedWord], second: list[ScannedWord]) -> list[ScannedWord]:
    if not _is_numeric(first):
        return second
    figures = [
        [words[0]._replace(text=text, right=words[-1].right, confidence=_confidence(words))]
        for words in (first, second)
        if _FIGURE.fullmatch(text := _as_a_figure(_text(words)))
    ]
    if len({re.sub(r"\D", "", _text(words)) for words in figures}) == 2:
        # Someone who quotes our text would repeat a misreading, so a toss-up gives no figure at all.
        if abs(_confidence(first) - _confidence(second)) < _CLEAR_LEAD:
            return [first[0]._replace(text=ILLEGIBLE, right=first[-1].right, confidence=100)]
        return max(figures, key=_confidence)
    if figures:
        return figures[0]
    best = second if _confidence(second) > _confidence(first) + _CLEAR_LEAD else first
    if len(best) == 1 and _BROKEN_FIGURE.fullmatch(best[0].text):
        return [best[0]._replace(text=ILLEGIBLE, confidence=100)]  # its parts would be read as figures
    return best


def _as_a_figure(text: str) -> str:
    """A narrow 1 leaves a gap beside it, or is taken for a bracket."""
    text = re.sub(r"(?<=[\d.,])\]$", "1", text.replace("~", "-"))
    return re.sub(r" (?=[.,])|(?<=[.,]) |(?<=[.,]\d) (?=\d)|(?<=[.,]\d\d) (?=\d)", "", text)


def _cells(piece: Piece, words: list[ScannedWord], usual: float, page_height: int) -> list[Cell]:
    text, (width, height) = _text(words), piece.picture.size
    if sum(map(str.isalnum, text)) < 3 and not text.isdecimal() and _confidence(words) < _LEGIBLE:
        return []  # dirt, or what is left of a rule
    if height <= _TALLEST_LINE:
        words = [ScannedWord(text, 100, BORDER, width - BORDER, BORDER, height - BORDER)]
    cells = []
    for word in words:
        # Accents and tails make the height of a line's ink a poor guide to the size of its letters.
        size = usual if word.bottom - word.top < 2 * usual else (word.bottom - word.top) * 0.75
        middle = page_height - piece.top - (word.top + word.bottom) / 2
        edges = piece.left + word.left, piece.left + word.right, middle - size / 2, middle + size / 2, size
        if spelt := " ".join(_ONE.sub("1", word.text).replace("|", " ").replace("~~", " ").split()):
            cells.append(Cell(spelt, *(edge * _POINT for edge in edges)))
    return cells


def _mend_separators(cells: list[Cell]) -> None:
    """Dots and commas look alike, and a long figure has only one kind between its thousands."""
    text = " ".join(cell.text for cell in cells)
    usual = max(".,", key=lambda mark: len(re.findall(rf"\d[{mark}]\d{{3}}\b", text)))
    long_figure = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]\d{3}){2,}(?![.,]?\d)")
    # "1,234.567" may have decimals, unless the page's other figures show that it is the dot that groups.
    for cell in cells:
        cell.text = re.sub(r"(?<=\d)[:;](?=\d{3}\b)", usual, cell.text)
        cell.text = long_figure.sub(
            lambda found: (
                found[0]
                if re.fullmatch(rf"\d+[{usual}]\d+[^{usual}\d]\d+", found[0])
                else re.sub("[.,]", usual, found[0])
            ),
            cell.text,
        )


def _unwrapped(cells: list[Cell]) -> list[Cell]:
    """A scan is not drawn cell by cell, so the rest of a wrapped label may come after its row's figures."""
    whole: list[Cell] = []
    for cell in cells:
        above = [
            other
            for other in whole[-15:]
            if cell.is_over(other) and -0.5 * cell.size < other.bottom - cell.top < 0.9 * cell.size
        ]
        if len(above) == 1 and _continues(above[0].text, cell.text):
            above[0].take("\n" if above[0].text.endswith("-") and goes_on(cell.text) else " ", cell)
        else:
            whole.append(cell)
    return whole


def _continues(above: str, text: str) -> bool:
    if _FIGURE.fullmatch(text) or sum(map(str.isalpha, above)) < 2:
        return False
    is_open = sum(map(above.count, "({")) > sum(map(above.count, ")}")) and re.search("[)}]", text)
    return bool(goes_on(text) or is_open or re.match(r"[({\[] ?\d+ ?=", text))
