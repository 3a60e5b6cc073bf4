"""A Word document as HTML, as it reads once its tracked changes are accepted."""

import re
from collections.abc import Iterator
from html import escape
from io import BytesIO
from itertools import takewhile
from typing import Any

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from trustladder.sources.limits import current_limits
from trustladder.sources.office.markup import (
    GAP,
    Item,
    OfficeCell,
    joined,
    linked,
    name_of,
    styled,
    table,
    with_lists,
)
from trustladder.sources.office.package import check_unpacked
from trustladder.sources.office.word_styles import WordStyles, is_on, setting

_NOTES = {"footnote": "", "endnote": "e"}  # what sets their labels apart
_FIELD = re.compile(r'HYPERLINK\s+"([^"]+)"(?:\s+\\l\s+"([^"]+)")?')
_LEFT_OUT = frozenset(("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback"))
_SIGNS = {"tab": GAP, "ptab": GAP, "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_WINGDINGS = {"F0FC": "✓", "F0FE": "✓", "F0FB": "✗", "F0FD": "✗"}
_CELL_BYTES = 30  # as HTML
_WIDEST = 63  # columns, in Word


def word_html(package: BytesIO) -> str:
    document = Document(package)
    styles = WordStyles(document)
    body = _Writer(document.part, styles).html(document.element.body)
    cited = set(re.findall(r"\[\^\w+\]", body))
    notes, margins = [], []
    related = {each.target_part: each.reltype for each in document.part.rels.values() if not each.is_external}
    for part, relation in related.items():
        kind, writer = relation.rpartition("/")[2].removesuffix("s"), _Writer(part, styles)
        for note in parse_xml(part.blob) if kind in _NOTES else ():
            if (label := _label(kind, note)) in cited:
                notes.append(f"<p>{label}: {writer.one_line(note)}</p>")
        if kind in ("header", "footer"):
            margins.append(writer.html(parse_xml(part.blob), in_cell=True))
    # Page headers may hold a date or a unit, but like a site's menu they are not the report.
    return f"{body}{''.join(notes)}<nav>{''.join(dict.fromkeys(margins))}</nav>"


class _Writer:
    def __init__(self, part: Any, styles: WordStyles) -> None:
        self._part, self._styles = part, styles
        self._boxes: list[Any] = []  # text boxes met in a paragraph, which are written after it
        self._styled_list = ""
        self._cells, self._most_mb = 0, current_limits().max_page_mb  # too slow to look up for each row

    def html(self, parent: Any, *, in_cell: bool = False) -> str:
        return with_lists(self._blocks(parent, in_cell))

    def one_line(self, note: Any) -> str:
        return " ".join(self._inline(each, []) for each in _parts(note, "p")).replace("<br>", " ")

    def _blocks(self, parent: Any, in_cell: bool) -> Iterator[str | Item]:
        for element in _parts(parent, "p", "tbl"):
            yield self._table(element) if name_of(element) == "tbl" else self._paragraph(element, in_cell)
            boxes, self._boxes = self._boxes, []
            yield from (self.html(box, in_cell=in_cell) for box in boxes)

    def _paragraph(self, element: Any, in_cell: bool) -> str | Item:
        styles = self._styles.of(element, "w:pPr/w:pStyle")
        content = self._inline(element, styles)
        if not content.strip():
            return ""

        def inherited(path: str) -> str:
            return self._styles.inherited([element, *styles], f"w:pPr/{path}") or ""

        name = self._styles.inherited(styles, "w:name") or ""
        named = re.fullmatch(r"title|heading ([1-9])", name.lower())
        rank = int(named[1] or 1) if named else int(inherited("w:outlineLvl") or 9) + 1
        numbering = inherited("w:numPr/w:numId") or "0"
        if numbering != "0" and rank > 9:
            depth = min(int(inherited("w:numPr/w:ilvl") or 0), 8)
            if setting(element, "w:pPr/w:numPr") is None:
                self._styled_list = numbering
            return Item(content, depth, self._styles.next_number(numbering, depth))
        self._styles.start_again(self._styled_list)  # a style alone does not say where its list starts again
        tag = "p" if in_cell or rank > 9 else f"h{min(rank, 6)}"
        return f"<{tag}>{content}</{tag}>"

    def _table(self, element: Any) -> str:
        rows = [row for row in _parts(element, "tr") if not _is_gone(row)]
        grid: list[list[OfficeCell]] = []
        above: dict[int, tuple[int, int]] = {}  # by column, where in the grid the cell that starts there is
        for row in rows:
            column = min(int(setting(row, "w:trPr/w:gridBefore") or 0), _WIDEST)
            grid.append([OfficeCell("")] * column)
            starts = {}
            for cell in _parts(row, "tc"):
                width = min(int(setting(cell, "w:tcPr/w:gridSpan") or 1), _WIDEST)
                if setting(cell, "w:tcPr/w:vMerge") in ("", "continue") and column in above:
                    line, place = starts[column] = above[column]
                    grid[line][place] = grid[line][place]._replace(rows=len(grid) - line)
                elif setting(cell, "w:tcPr/w:hMerge") in ("", "continue") and grid[-1]:
                    grid[-1][-1] = grid[-1][-1]._replace(columns=grid[-1][-1].columns + width)
                else:
                    starts[column] = len(grid) - 1, len(grid[-1])
                    grid[-1].append(OfficeCell(self.html(cell, in_cell=True), width))
                column += width
            above = starts
            self._cells += column
            # A row may skip or span cells that it never spells out.
            check_unpacked(self._cells * _CELL_BYTES, self._most_mb)
        repeated = takewhile(lambda row: is_on(setting(row, "w:trPr/w:tblHeader")), rows)
        return table(grid, len(list(repeated)))

    def _inline(self, element: Any, styles: list[Any]) -> str:
        """The children's text. Word may write a link as a field that runs across several of them."""
        texts: list[str] = []
        start, instruction = 0, ""
        for child in element:
            texts.append(self._text(child, styles))
            instruction += child.findtext(qn("w:instrText")) or ""
            mark = setting(child, "w:fldChar", "w:fldCharType")
            if mark == "begin":
                start = len(texts) - 1
            elif mark == "end":
                if field := _FIELD.search(instruction):
                    texts[start:] = [linked(_address(field), joined(texts[start:]))]
                instruction = ""
        return joined(texts)

    def _text(self, element: Any, styles: list[Any]) -> str:
        name = name_of(element)
        if name in _LEFT_OUT or (name in ("anchor", "inline") and _is_hidden_shape(element)):
            return ""
        if name == "r":
            return self._run(element, styles)
        if name == "txbxContent":
            self._boxes.append(element)
            return ""
        if sign := _sign(element, name):
            return sign
        text = self._inline(element, styles)
        if name == "hyperlink" and (relation := self._part.rels.get(element.get(qn("r:id")))):
            anchor = element.get(qn("w:anchor"))
            return linked(relation.target_ref + (f"#{anchor}" if anchor else ""), text)
        field = _FIELD.search(element.get(qn("w:instr"), ""))
        return linked(_address(field), text) if field else text

    def _run(self, run: Any, styles: list[Any]) -> str:
        looks = [run, *self._styles.of(run, "w:rPr/w:rStyle"), *styles]
        looks = [each for each in looks if each.find(qn("w:rPr")) is not None or each is not run]
        if looks and self._styles.hides(run, looks):
            return ""
        strike, double, position = (
            self._styles.inherited(looks, f"w:rPr/w:{name}") for name in ("strike", "dstrike", "vertAlign")
        )
        text = "".join(self._text(child, styles) for child in run)
        return styled(text, struck=is_on(strike) or is_on(double), raised=position == "superscript")


def _sign(element: Any, name: str) -> str | None:
    if name == "t":
        return escape(element.text or "").replace("\t", GAP)
    if name == "sym":
        return _WINGDINGS.get(element.get(qn("w:char"), "").upper(), " ")
    if (kind := name.removesuffix("Reference")) in _NOTES and kind != name:
        return _label(kind, element)
    return _SIGNS.get(name)


def _address(field: re.Match[str]) -> str:
    return f"{field[1]}#{field[2].replace(' ', '%20')}" if field[2] else field[1]


def _label(kind: str, element: Any) -> str:
    return escape(f"[^{_NOTES[kind]}{element.get(qn('w:id'))}]")


def _is_hidden_shape(drawing: Any) -> bool:
    return any(is_on(each.get("hidden")) for each in drawing.iterfind(qn("wp:docPr")))


def _is_gone(row: Any) -> bool:
    return setting(row, "w:trPr/w:del") is not None or is_on(setting(row, "w:trPr/w:hidden"))


def _parts(parent: Any, *names: str) -> Iterator[Any]:
    """The children with these names, also where a content control or a tracked insertion wraps them."""
    for child in parent:
        if name_of(child) in names:
            yield child
        elif name_of(child) not in _LEFT_OUT:
            yield from _parts(child, *names)
