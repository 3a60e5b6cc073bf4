"""A PDF's links: those that a click opens, and addresses that are printed over several lines."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from trustladder.inputs.cited.lines import link
from trustladder.sources.pdf.drawing import Box
from trustladder.sources.pdf.lines import Cell
from trustladder.text.clean import clean

# While a page is laid out, a link's words are followed by one character of a private plane that stands for
# its address, and what has moved to the line above leaves another behind.
_FIRST_LINK, _MOST_LINKS = 0xF0000, 0xFFF0
_OPEN, _MOVED = "\U000ffff1", "\U000ffff2"
_PRIVATE = re.compile("[\U000f0000-\U000fffff]")
_LINKED = re.compile(
    f"{_OPEN}[^\U000f0000-\U000fffff]*([\U000f0000-\U000fffef])(?:\\s*{_OPEN}[^\U000f0000-\U000fffff]*\\1)*"
)
_ADDRESS = re.compile(r"(?:https?:|www\.)\S*$", re.IGNORECASE)
_STARTS_ANEW = re.compile(r"\W{0,2}(?:https?:|www\.)|\[\^?\d{1,3}\]|\(?\d{1,3}[.)]$|[^\w/?#%&=.~-]|[-–]$")
_AS_IN_AN_ADDRESS = re.compile(r"[/=&_%#]|[a-z\d][-.?][a-z\d]*[a-z]|\d[a-z]+\d|[a-z]\d+[a-z]|^[-.?]\w")


class Links:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._urls: list[str] = []

    def mark(self, page: pypdfium2.PdfPage, words: list[Cell], turn: int) -> None:
        """Notes in each word which of its letters a link lies over."""
        areas = [(box.turned(turn), url) for box, url in _annotations(page)]
        letters = _letters(page, turn) if areas else []
        for word in words:
            rest, word.text = _PRIVATE.sub("", word.text), ""
            middle = (word.top + word.bottom) / 2
            over = [
                (box, url)
                for box, url in areas
                if box.bottom < middle < box.top and box.left < word.right and word.left < box.right
            ]
            for box, url in sorted(over):
                if box.left - 1 < word.left and word.right < box.right + 1:
                    label = rest
                else:
                    shared = box.within(Box(word.left, word.bottom, word.right, word.top))
                    label = "".join(
                        letter
                        for letter, x, y in letters
                        if shared.left < x < shared.right and shared.bottom < y < shared.top
                    )
                if label and label in rest and (sign := self._sign(url)):
                    before, _, rest = rest.partition(label)
                    word.text += f"{before}{_OPEN}{label}{sign}"
            word.text += rest

    def written(self, text: str) -> str:
        """With each run of linked words as one link."""
        return _PRIVATE.sub("", _LINKED.sub(self._link, re.sub(rf"\s*{_MOVED}", "", clean(text))))

    def _sign(self, url: str) -> str:
        if url not in self._numbers and len(self._urls) < _MOST_LINKS:
            self._numbers[url] = len(self._urls)
            self._urls.append(url)
        return chr(_FIRST_LINK + self._numbers[url]) if url in self._numbers else ""

    def _link(self, found: re.Match[str]) -> str:
        url, label = self._urls[ord(found[1]) - _FIRST_LINK], plain(found[0])
        return link(url, label.replace(" ", "") if _ADDRESS.match(label.replace(" ", "")) else label)


def plain(text: str) -> str:
    return _PRIVATE.sub("", text)


def mend_addresses(words: list[Cell], right_margin: float) -> None:
    """Moves the rest of a printed address up to its start. One that is a link is whole already."""
    start = None
    for word, following in pairwise(words):
        if word.text != _MOVED:
            start = word if _ADDRESS.search(word.text) and _OPEN not in word.text else None
        is_wrapped = not word.is_beside(following) and following.left < word.right
        if start and is_wrapped and _goes_on(start.text, following, right_margin - word.right):
            start.text, following.text = start.text + following.text, _MOVED


def _goes_on(address: str, following: Cell, room: float) -> bool:
    rest = following.text
    if _STARTS_ANEW.match(rest) or not rest.isascii() or address.endswith((").", "),", ",", ";")):
        return False
    if address.endswith(("-", "_", "=", "&", "?", "%", ":", "://", "www.")):
        return True
    if _AS_IN_AN_ADDRESS.search(rest) or re.fullmatch(r"(?:html?|pdf|aspx?|php)\W?", rest):
        return room < following.right - following.left + following.size
    # A plain word goes on only from an address that was broken at the very margin, and not after its end.
    is_whole = re.search(r"(?:\.(?:html?|pdf|aspx?|php)|[.)\]])$", address)
    return room < 0.7 * following.size and not is_whole and not rest.istitle()


def _annotations(page: pypdfium2.PdfPage) -> Iterator[tuple[Box, str]]:
    position, found, document = ctypes.c_int(0), pdfium.FPDF_LINK(), page.pdf.raw
    while pdfium.FPDFLink_Enumerate(page, position, ctypes.byref(found)):
        action = pdfium.FPDFLink_GetAction(found)
        size = pdfium.FPDFAction_GetURIPath(document, action, None, 0) if action else 0
        if size > 1:
            url = ctypes.create_string_buffer(size)
            pdfium.FPDFAction_GetURIPath(document, action, url, size)
            yield from ((box, url.value.decode(errors="replace")) for box in _areas(found))


def _areas(annotation: object) -> Iterator[Box]:
    """A link that wraps has one area a line, where its rectangle would take in the words around it."""
    points, rect = pdfium.FS_QUADPOINTSF(), pdfium.FS_RECTF()
    count = pdfium.FPDFLink_CountQuadPoints(annotation)
    for index in range(count):
        pdfium.FPDFLink_GetQuadPoints(annotation, index, points)
        xs, ys = ([getattr(points, f"{axis}{n}") for n in range(1, 5)] for axis in "xy")
        yield Box(min(xs), min(ys), max(xs), max(ys))
    if not count and pdfium.FPDFLink_GetAnnotRect(annotation, rect):
        (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
        yield Box(left, bottom, right, top)


def _letters(page: pypdfium2.PdfPage, turn: int) -> list[tuple[str, float, float]]:
    """Each with its middle."""
    with closing(page.get_textpage()) as text:
        codes = ((pdfium.FPDFText_GetUnicode(text, n), n) for n in range(text.count_chars()))
        boxes = [
            ("-" if code in (2, 0xFFFE) else chr(code), Box(*text.get_charbox(n, loose=True)).turned(turn))
            for code, n in codes
            if code == 2 or 32 < code < 0x110000
        ]
    return [(letter, (box.left + box.right) / 2, (box.bottom + box.top) / 2) for letter, box in boxes]
