"""A page's words as printed lines, sorted into its body, its tables and its footnotes."""

import re
from dataclasses import dataclass, replace
from statistics import median

from trustladder.inputs.cited.pdf.links import plain
from trustladder.sources.pdf.layout import running_lines
from trustladder.sources.pdf.lines import Cell, Line

LABEL = re.compile(r"\[\^?[\w-]{1,30}\]:?|\(?\d{1,3}[.)]")
_GLUED = re.compile(r"(\d{2,3}\.)(\D.*)")
_CALL = re.compile(r"\[\^(\d{1,3})\]")
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:[^\W\d]{1,6}\.? )?\d{1,4}(?: ?(?:/|[^\W\d]{2,4}) ?\d{1,4})?[-–— ]*")
_EDGE = 0.04  # of a page's height: only a header or footer stands further out


class Printed:
    """One line as it stands on the page."""

    def __init__(self, words: list[Cell]) -> None:
        self.words = words
        self.size = median(word.size for word in words)
        usual = [word for word in words if word.size > 0.85 * self.size]
        self.left, self.right = min(word.left for word in words), max(word.right for word in words)
        self.bottom, self.top = median(word.bottom for word in usual), median(word.top for word in usual)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def is_raised(self, word: Cell) -> bool:
        return word.size < 0.9 * self.size and word.bottom > self.bottom + 0.2 * self.size


@dataclass
class ReportPage:
    words: list[Cell]
    bottom: float
    top: float


def printed(words: list[Cell]) -> list[Printed]:
    """In the order that they are drawn, which in a printed document is the order of reading."""
    rows: list[list[Cell]] = []
    for word in words:
        if rows and word.is_beside(rows[-1][-1]) and word.left > rows[-1][-1].left:
            rows[-1].append(word)
        elif glued := _GLUED.fullmatch(word.text):  # a wide number touches its item
            rows.append(
                [
                    replace(word, text=glued[1], right=word.left + 1),
                    replace(word, text=glued[2], left=word.left + 1),
                ]
            )
        else:
            rows.append([word])
    lines = list(map(Printed, rows))
    for line in lines:
        for word in line.words:
            if line.is_raised(word) and re.fullmatch(r"\d{1,3}(?:,\d{1,3})*,?", word.text):
                word.text = "".join(f"[^{number}]" for number in re.findall(r"\d+", word.text))
    return lines


def without_margins(sheets: list[ReportPage]) -> list[list[Printed]]:
    """Each page's lines but its header, footer and page number."""
    pages = [printed(sheet.words) for sheet in sheets]
    boxes = [{_as_a_box(line): line for line in lines} for lines in pages]
    running = running_lines([list(each) for each in boxes])
    repeated = {(box.text, round(box.bottom)) for box in running}  # a source keeps them on its first page
    kept = []
    for sheet, lines in zip(sheets, boxes, strict=True):
        edge, called = _EDGE * (sheet.top - sheet.bottom), _called(list(lines.values()))
        outermost = (min(lines, key=_height, default=None), max(lines, key=_height, default=None))
        kept.append(
            [
                line
                for box, line in lines.items()
                if sheet.bottom + edge < _height(box) < sheet.top - edge
                and not (box in outermost and _is_a_page_number(box, list(lines)))
                and (
                    _note_of(line, called)
                    or (box not in running and (box.text, round(box.bottom)) not in repeated)
                )
            ]
        )
    return kept


def footnotes(lines: list[Printed]) -> tuple[list[Printed], dict[str, list[Printed]]]:
    """The body, and by their numbers the notes that stand under all of it and that it calls on."""
    called: set[str] = set()
    for start, line in enumerate(lines[1:], 1):
        called |= _called([lines[start - 1]])
        if plain(line.text).lstrip("[^")[:1].isdecimal() and _note_of(line, called):
            body = lines[:start]
            is_smaller = line.size < 0.97 * median(each.size for each in body)
            is_apart = body[-1].bottom - line.top > 2 * line.size
            is_marked = line.text.startswith("[^") or is_smaller or is_apart
            if is_marked and all(each.size < 1.15 * line.size for each in lines[start:]):
                return body, _notes(lines[start:], called)
    return lines, {}


def _as_a_box(line: Printed) -> Line:
    return Line([Cell(plain(line.text), line.left, line.right, line.bottom, line.top, line.size)])


def _height(box: Line) -> float:
    return (box.top + box.bottom) / 2


def _is_a_page_number(box: Line, page: list[Line]) -> bool:
    is_apart = all(box.distance(other) > 1 for other in page if other is not box)
    return len(page) > 1 and is_apart and bool(_PAGE_NUMBER.fullmatch(box.text))


def _called(lines: list[Printed]) -> set[str]:
    return {number for line in lines for number in _CALL.findall(line.text, 1)}


def _note_of(line: Printed, called: set[str]) -> re.Match[str] | None:
    found = re.match(r"(?:\[\^)?(\d{1,3})(?![\d%]|[.,]\d)[\].]? ?(?=\S)", line.text)
    return found if found and found[1] in called and re.search(r"[^\W\d]", line.text) else None


def _notes(lines: list[Printed], called: set[str]) -> dict[str, list[Printed]]:
    notes: dict[str, list[Printed]] = {}
    latest: list[Printed] = []
    for line in lines:
        if found := _note_of(line, called - notes.keys()):
            first = line.words[0]
            first.text = first.text[len(found[0].rstrip()) :]
            latest = notes[found[1]] = []
        latest.append(line)
    return notes
