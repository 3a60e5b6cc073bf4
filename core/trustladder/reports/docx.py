"""The report as a Word document."""

import io
from collections.abc import Iterable
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.table import CT_Tbl
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph as WordParagraph

from trustladder.reports.blocks import (
    COLOURS,
    INK,
    MUTED,
    RULE,
    Block,
    Heading,
    Line,
    Paragraph,
    Style,
    Table,
    Text,
)
from trustladder.reports.model import Report
from trustladder.reports.outline import outline

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = Mm(210), Mm(297), Mm(16)
TEXT_WIDTH = Emu(PAGE_WIDTH - 2 * MARGIN)
# Word's built-in styles, so that its navigation pane and tables of contents work: size, space before.
_STYLES = {"Normal": (9, 0), "Title": (22, 0), "Heading 1": (13, 14), "Heading 2": (9.5, 10)}
_SIZES = {Style.LARGE: 14, Style.MUTED: 8}


def write(report: Report, language: str) -> bytes:
    whole = outline(report, language)
    writer = _Writer(whole.title, language)
    writer.add(whole.summary)
    first_appendix = next(section for section in whole.sections if section.appendix)
    for section in whole.sections:
        heading = writer.end.insert_paragraph_before(section.title, "Heading 1")
        heading.paragraph_format.page_break_before = section is first_appendix
        writer.add(section.blocks())
    file = io.BytesIO()
    writer.document.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, title: str, language: str) -> None:
        self.document = docx.Document()
        self.links: dict[str, str] = {}
        properties = self.document.core_properties
        properties.title, properties.language = title, language
        properties.author, properties.comments = "Trust Ladder", ""
        page = self.document.sections[0]
        page.page_width, page.page_height = PAGE_WIDTH, PAGE_HEIGHT
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
        footer = page.footer.paragraphs[0]
        _add(footer._p.get_or_add_pPr(), "jc", val="right")
        _add(footer._p, "fldSimple", instr="PAGE")
        for name, (size, before) in _STYLES.items():
            style = self.document.styles[name]
            style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(INK)
            style.element.rPr._remove_rFonts()  # the theme's fonts would win over the name
            style.font.name = "Calibri"
            style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(3)
            style.paragraph_format.line_spacing = 1
        _add(self.document.styles["Normal"].element.rPr, "lang", val=language)
        self.document.add_heading(title, 0)
        # All else goes in before this one: python-docx walks the whole document each time it appends.
        self.end = self.document.add_paragraph()

    def add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Heading():
                    self._heading(block)
                case Table():
                    self._table(block)
                case Paragraph():
                    written = self.end.insert_paragraph_before()
                    self._paragraph(written, block)
                    written.paragraph_format.keep_with_next = not block.colour
                    written.paragraph_format.space_before = Pt(4)

    def _heading(self, heading: Heading) -> None:
        written = self.end.insert_paragraph_before(style="Heading 2")
        _add(written._p, "bookmarkStart", id=heading.finding, name=f"finding{heading.finding}")
        self._line(written, heading.line)
        _add(written._p, "bookmarkEnd", id=heading.finding)

    def _table(self, table: Table) -> None:
        written: Any = WordTable(CT_Tbl.new_tbl(0, len(table.columns), TEXT_WIDTH), self.document)
        self.end._p.addprevious(written._tbl)
        written.autofit = False
        for column, share in zip(written.columns, table.shares, strict=True):
            column.width = Emu(int(share * TEXT_WIDTH))
        head = [[Paragraph([[Text(heading, Style.STRONG)]])] for heading in table.headings]
        for cells in [head, *table.rows] if any(table.headings) else table.rows:
            row = written.add_row()
            _add(row._tr.get_or_add_trPr(), "cantSplit")
            if cells is head:
                _add(row._tr.trPr, "tblHeader")
            for place, paragraphs in zip(row.cells, cells, strict=True):
                properties = place._tc.get_or_add_tcPr()
                rule = INK if cells is head else RULE
                _add(_add(properties, "tcBorders"), "bottom", val="single", sz=6, color=rule)
                if len(paragraphs) == 1 and paragraphs[0].colour:
                    _shade(properties, COLOURS[paragraphs[0].colour].tint)
                for index, paragraph in enumerate(paragraphs):
                    inside = place.add_paragraph() if index else place.paragraphs[0]
                    self._paragraph(inside, paragraph)
                    inside.paragraph_format.space_before = Pt(3)
                    inside.paragraph_format.keep_with_next = cells is head

    def _paragraph(self, written: WordParagraph, paragraph: Paragraph) -> None:
        if paragraph.colour:
            _shade(written._p.get_or_add_pPr(), COLOURS[paragraph.colour].tint)
        for index, line in enumerate(paragraph.lines):
            if index:
                written.add_run().add_break()
            self._line(written, line)

    def _line(self, written: WordParagraph, line: Line) -> None:
        for index, text in enumerate(line):
            run = written.add_run(f" {text.text}" if index else text.text)
            run.bold = text.style in (Style.STRONG, Style.BADGE, Style.LARGE)
            if text.style is Style.QUOTE:
                run.italic = True
            if text.style in _SIZES:
                run.font.size = Pt(_SIZES[text.style])
            if text.colour or text.style is Style.MUTED:
                run.font.color.rgb = RGBColor.from_string(COLOURS[text.colour].ink if text.colour else MUTED)
            if text.url:
                run.underline = True
                link = _add(written._p, "hyperlink")
                link.set(qn("r:id"), self._link_id(text.url))
                link.append(run._r)
            elif text.finding:
                _add(written._p, "hyperlink", anchor=f"finding{text.finding}").append(run._r)

    def _link_id(self, url: str) -> str:
        """python-docx would search every earlier link for each new one."""
        if url not in self.links:
            self.links[url] = f"link{len(self.links)}"
            self.document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, url, self.links[url], True)
        return self.links[url]


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    """For the parts of Word's format that python-docx has no words for."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    parent.append(element)
    return element


def _shade(properties: Any, fill: str) -> None:
    _add(properties, "shd", val="clear", color="auto", fill=fill)
