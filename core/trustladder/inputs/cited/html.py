"""The lines that a reader sees in a report's HTML. Struck text has been withdrawn, and is left out too."""

import re

import lxml.html
from lxml.html import HtmlElement

from trustladder.inputs.cited.lines import LineKind, ReportLine, finished, link, raised
from trustladder.languages import listed
from trustladder.sources.html.styles import Styles
from trustladder.text.clean import clean

_NOT_THE_REPORT = frozenset(("head", "svg", "nav", "button"))
_BLOCKS = frozenset(
    listed(
        """html, body, main, article, section, header, footer, aside, div, p, blockquote, figure, figcaption,
        caption, details, summary, dl, dt, dd, ul, ol, li, table, pre, hr, br, h1, h2, h3, h4, h5, h6"""
    )
)
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_NOTE_ID = re.compile(r"(?:fn|footnote|note|ref|reference|cite|source|ftnt?)[-_:]?(\d{1,4})$", re.IGNORECASE)
_WIDEST_CELL = 20


def html_lines(html: str) -> list[ReportLine] | None:
    """None when it is nested too deeply to be read whole."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = lxml.html.document_fromstring(f"{html}<p></p>".encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        return None
    _drop_unseen(root)
    reader = _Reader()
    reader.read(root, ReportLine(LineKind.PARAGRAPH, ()))
    return reader.lines


def _drop_unseen(root: HtmlElement) -> None:
    styles = Styles(root)
    for element in list(root.iterdescendants()):
        if element.tag in _NOT_THE_REPORT or styles.hides(element):
            element.drop_tree()
        elif styles.strikes(element):
            for part in element.iter():  # a struck cell still holds its column
                part.text, part.tail = None, part.tail if part is element else None
                part.attrib.pop("href", None)


class _Reader:
    def __init__(self) -> None:
        self.lines: list[ReportLine] = []
        self._pending: list[str] = []
        self._label = ""  # of the item whose first line is still to come

    def read(self, element: HtmlElement, within: ReportLine) -> None:
        self._pending.append(clean(element.text or ""))
        start = element.get("start", "1")
        number = int(start) if start.isdecimal() and len(start) < 10 else 1
        for child in element:
            if child.tag in _BLOCKS or (child.tag != "a" and _holds_blocks(child)):
                self._end_line(within)
                self._block(child, within, child.get("value", str(number)) if element.tag == "ol" else "")
                number += child.tag == "li"
            else:
                self._pending.append(_inline(child))
            self._pending.append(clean(child.tail or ""))
        self._end_line(within)

    def _block(self, element: HtmlElement, within: ReportLine, number: str) -> None:
        note = _NOTE_ID.search(element.get("id", ""))
        if element.tag == "li" or note:
            self._label = note[1] if note else number
            self.read(element, ReportLine(LineKind.ITEM, (), within.level + 1))
            self._label = ""
        elif element.tag == "pre":
            self.lines.append(ReportLine(LineKind.CODE, (clean(element.text_content()).strip("\n"),)))
        elif element.tag == "table" and element.find(".//table") is None:
            self._table(element)
        elif re.fullmatch("h[1-6]", element.tag):
            self.read(element, ReportLine(LineKind.HEADING, (), int(element.tag[1])))
        else:
            self.read(element, within)

    def _table(self, table: HtmlElement) -> None:
        for caption in table.iterfind("caption"):
            self.read(caption, ReportLine(LineKind.PARAGRAPH, ()))
        hanging: dict[tuple[int, int], str] = {}  # the cells that reach down from a row above
        for number, row in enumerate(table.iter("tr")):
            cells: list[str] = []
            for cell in row.iterchildren("td", "th"):
                while (number, len(cells)) in hanging:
                    cells.append(hanging.pop((number, len(cells))))
                content = finished(_inline(cell))
                for below in range(1, _reach(cell, "rowspan")):
                    for across in range(_reach(cell, "colspan")):
                        hanging[number + below, len(cells) + across] = content
                cells += [content] * _reach(cell, "colspan")
            while (number, len(cells)) in hanging:
                cells.append(hanging.pop((number, len(cells))))
            self.lines.append(ReportLine(LineKind.ROW if number else LineKind.HEADER, tuple(cells)))

    def _end_line(self, within: ReportLine) -> None:
        text, self._pending = finished("".join(self._pending)), []
        if text:
            self.lines.append(ReportLine(within.kind, (text,), within.level, self._label))
            self._label = ""


def _inline(element: HtmlElement) -> str:
    text = clean(element.text or "") + "".join(_inline(child) + clean(child.tail or "") for child in element)
    target = element.get("href", "") if element.tag == "a" else ""
    if target.startswith("#") and (number := text.strip("[] ")).isdecimal():
        return f"[^{number}]"
    if target:
        return link(target, text)
    if element.tag == "sup" or _RAISED.search(element.get("style", "")):
        return raised(text)
    return f" {text} " if element.tag in _BLOCKS else text


def _holds_blocks(element: HtmlElement) -> bool:
    return any(inner.tag in _BLOCKS for inner in element.iterdescendants())


def _reach(cell: HtmlElement, attribute: str) -> int:
    written = cell.get(attribute, "")[:3]
    return min(max(int(written), 1), _WIDEST_CELL) if written.isdecimal() else 1
