"""The lines of a Word report, with its footnotes and endnotes as references at the end."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from trustladder.inputs.cited.lines import Kind, Line, finished, link, raised
from trustladder.inputs.files import check_size
from trustladder.text.clean import clean

_NOTES = {"footnote": "", "endnote": "e"}  # what sets their labels apart
_FIELD = re.compile(r'HYPERLINK\s+"([^"]+)"')
_LEFT_OUT = frozenset(("del", "moveFrom", "pPr", "rPr", "drawing", "pict", "AlternateContent"))
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def docx_lines(data: bytes, name: str) -> list[Line]:
    with ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), name)
    document = Document(io.BytesIO(data))
    styles = {style.style_id: style.name or "" for style in document.styles}
    lines = list(_body(document.element.body, document.part, styles, Counter()))
    for relation in document.part.rels.values():
        kind = relation.reltype.rpartition("/")[2].removesuffix("s")
        for note in parse_xml(relation.target_part.blob) if kind in _NOTES else ():
            if text := finished(_text(note, relation.target_part)):
                lines.append(Line(Kind.PARAGRAPH, (f"[^{_NOTES[kind]}{note.get(qn('w:id'))}]: {text}",)))
    return lines


def _body(parent: Any, part: Any, styles: dict[str, str], counts: Counter[str]) -> Iterator[Line]:
    for element in parent:
        if _name(element) == "p":
            yield from _paragraph(element, part, styles, counts)
        elif _name(element) == "tbl":
            yield from _table(element, part)
        elif _name(element) not in _LEFT_OUT:
            yield from _body(element, part, styles, counts)


def _paragraph(element: Any, part: Any, styles: dict[str, str], counts: Counter[str]) -> Iterator[Line]:
    style = styles.get(_setting(element, "w:pPr/w:pStyle") or "", "")
    numbering = _setting(element, "w:pPr/w:numPr/w:numId") or (style if style.startswith("List") else "0")
    depth = int(_setting(element, "w:pPr/w:numPr/w:ilvl") or 0)
    kind, level, label = Kind.PARAGRAPH, 0, ""
    if heading := re.fullmatch(r"Title|Heading (\d)", style):
        kind, level = Kind.HEADING, int(heading[1] or 1)
    elif numbering != "0":
        counts[f"{numbering} {depth}"] += 1
        kind, level = Kind.ITEM, depth + 1
        label = "" if _is_bulleted(part, numbering, depth) else str(counts[f"{numbering} {depth}"])
    if kind is not Kind.ITEM:
        counts["List Number 0"] = 0  # a style alone does not say where its list starts again
    for text in filter(None, map(finished, _text(element, part).split("\n"))):
        yield Line(kind, (text,), level, label)
        label = ""


def _is_bulleted(part: Any, numbering: str, depth: int) -> bool:
    if not numbering.isdecimal():
        return "Number" not in numbering
    definition = f"w:num[@w:numId={numbering}]/w:abstractNumId/@w:val"
    path = f"w:abstractNum[@w:abstractNumId=../{definition}]/w:lvl[@w:ilvl={depth}]/w:numFmt/@w:val"
    return "bullet" in part.numbering_part.element.xpath(path)


def _table(table: Any, part: Any) -> Iterator[Line]:
    above: list[str] = []
    for number, row in enumerate(table.iterfind(qn("w:tr"))):
        cells: list[str] = []
        for cell in row.iterfind(qn("w:tc")):
            merged = _setting(cell, "w:tcPr/w:vMerge") in ("", "continue") and len(cells) < len(above)
            content = above[len(cells)] if merged else finished(_text(cell, part))
            cells += [content] * min(int(_setting(cell, "w:tcPr/w:gridSpan") or 1), 63)
        yield Line(Kind.ROW if number else Kind.HEADER, tuple(cells))
        above = cells


def _text(element: Any, part: Any) -> str:
    name = _name(element)
    if name in _LEFT_OUT or (name == "r" and _setting(element, "w:rPr/w:vanish") in ("", "1", "true")):
        return ""
    if name == "t":
        return clean(element.text or "")
    if (kind := name.removesuffix("Reference")) in _NOTES and kind != name:
        return f"[^{_NOTES[kind]}{element.get(qn('w:id'))}]"
    text = _SIGNS.get(name) or _joined(element, part)
    if name == "hyperlink" and (relation := part.rels.get(element.get(qn("r:id")))):
        anchor = element.get(qn("w:anchor"))
        return link(relation.target_ref + (f"#{anchor}" if anchor else ""), text)
    if field := _FIELD.search(element.get(qn("w:instr"), "")):
        return link(field[1], text)
    if name == "r" and _setting(element, "w:rPr/w:vertAlign") == "superscript":
        return raised(text)
    return f"{text} " if name == "p" else text


def _joined(element: Any, part: Any) -> str:
    """The children's text. Word may write a link as a field that runs across several of them."""
    texts: list[str] = []
    start, instruction = 0, ""
    for child in element:
        texts.append(_text(child, part))
        instruction += child.findtext(qn("w:instrText")) or ""
        for mark in child.iterfind(qn("w:fldChar")):
            if mark.get(qn("w:fldCharType")) == "begin":
                start = len(texts) - 1
            elif mark.get(qn("w:fldCharType")) == "end":
                if field := _FIELD.search(instruction):
                    texts[start:] = [link(field[1], "".join(texts[start:]))]
                instruction = ""
    return "".join(texts)


def _setting(element: Any, path: str) -> str | None:
    """Its value, which may be empty; None when it is not set."""
    found = element.find("/".join(map(qn, path.split("/"))))
    return None if found is None else str(found.get(qn("w:val"), ""))


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
