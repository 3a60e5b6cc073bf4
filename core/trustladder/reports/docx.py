"""The report as a Word document.

python-docx makes the file and its styles. The body is written as XML, which is many times quicker.
"""

import io
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import OxmlElement
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu, Mm, Pt, RGBColor

from trustladder.reports import office_chart
from trustladder.reports.blocks import (
    COLOURS,
    INK,
    MUTED,
    RULE,
    Block,
    Cell,
    Chart,
    Heading,
    Line,
    Paragraph,
    Style,
    Subhead,
    TableBlock,
    Text,
    cell,
    spaced,
)
from trustladder.reports.model import Report
from trustladder.reports.outline import outline
from trustladder.rules.finding import Grade

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = Mm(210), Mm(297), Mm(16)
TEXT_WIDTH = Emu(PAGE_WIDTH - 2 * MARGIN)
# Word's built-in styles, so that its navigation pane and tables of contents work: size, space before.
_STYLES = {
    "Normal": (9, 0),
    "Title": (22, 0),
    "Heading 1": (13, 14),
    "Heading 2": (9.5, 10),
    "Heading 3": (11, 8),
}
_SIZES = {Style.LARGE: 14, Style.MUTED: 8}


def write(report: Report, language: str) -> bytes:
    whole = outline(report, language)
    body = _Body(_blank(whole.title, language))
    parts = [_titled("Title", _run(whole.title)), *map(body.block, whole.summary)]
    first_appendix = next(section for section in whole.sections if section.appendix)
    for section in whole.sections:
        new_page = section is whole.sections[0] or section is first_appendix
        parts.append(_titled("Heading1", _run(section.title), new_page=new_page))
        parts += map(body.block, section.blocks())
    return _filled(body.document, "".join(parts))


def _filled(document: Document, xml: str) -> bytes:
    """Put in after saving, since lxml takes quadratic time to move a long table into a document."""
    document.save(blank := io.BytesIO())
    with ZipFile(blank) as parts, ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as filled:
        for name in parts.namelist():
            part = parts.read(name)
            if name == document.part.partname.membername:
                part = part.replace(b"<w:body>", f"<w:body>{xml}".encode())
            filled.writestr(name, part)
    return file.getvalue()


def _blank(title: str, language: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.language = title[:255], language
    properties.author, properties.comments = "Trust Ladder", ""
    page = document.sections[0]
    page.page_width, page.page_height = PAGE_WIDTH, PAGE_HEIGHT
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    footer = page.footer.paragraphs[0]._p
    footer.get_or_add_pPr().append(_setting("jc", "val", "right"))
    footer.append(_setting("fldSimple", "instr", "PAGE"))
    for name, (size, before) in _STYLES.items():
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(INK)
        style.element.rPr._remove_rFonts()  # the theme's fonts would win over the name
        style.font.name = "Calibri"
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(3)
        style.paragraph_format.line_spacing = 1
    document.styles["Normal"].element.rPr.append(_setting("lang", "val", language))
    return document


class _Body:
    """Word is strict about the order of properties."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._links: dict[str, str] = {}
        self._charts = 0

    def block(self, block: Block) -> str:
        match block:
            case Heading(line, number):
                start = f'<w:bookmarkStart w:id="{number}" w:name="finding{number}"/>'
                return _titled("Heading2", f'{start}{self._line(line)}<w:bookmarkEnd w:id="{number}"/>')
            case Subhead(text):
                return _titled("Heading3", _run(text))
            case Chart():
                title = self._paragraph(Paragraph([[block.title]]), points_before=8, with_next=True)
                return (
                    title + self._chart(block) + self._paragraph(block.note, points_before=0, with_next=False)
                )
            case TableBlock():
                return self._table(block)
            case Paragraph():
                return self._paragraph(block, points_before=4, with_next=not block.colour)

    def _chart(self, chart: Chart) -> str:
        self._charts += 1
        number, main = self._charts, self.document.part
        name = PackURI(f"/word/charts/chart{number}.xml")
        part = Part(name, CONTENT_TYPE.DML_CHART, office_chart.xml(chart), main.package)
        main.rels.add_relationship(RELATIONSHIP_TYPE.CHART, part, f"chart{number}")
        described = escape("; ".join(map(office_chart.label, chart.bars)))
        return (
            f"<w:p><w:pPr><w:keepNext/></w:pPr><w:r><w:drawing><wp:inline {nsdecls('wp', 'a', 'c')}>"
            f'<wp:extent cx="{Cm(office_chart.WIDTH_CM)}" cy="{Cm(office_chart.height_cm(chart))}"/>'
            f'<wp:docPr id="{number}" name="chart{number}" descr="{described}"/><a:graphic>'
            '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">'
            f'<c:chart r:id="chart{number}"/></a:graphicData></a:graphic></wp:inline></w:drawing></w:r></w:p>'
        )

    def _table(self, table: TableBlock) -> str:
        widths = [round(share * TEXT_WIDTH.twips) for share in table.shares]
        rows = [self._row(cells, widths, is_head=False) for cells in table.rows]
        if any(table.headings):
            head = [cell(Text(heading, Style.STRONG)) for heading in table.headings]
            rows.insert(0, self._row(head, widths, is_head=True))
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        return (
            '<w:tbl><w:tblPr><w:tblW w:type="auto" w:w="0"/><w:tblLayout w:type="fixed"/></w:tblPr>'
            f"<w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
        )

    def _row(self, cells: Sequence[Cell], widths: Sequence[int], *, is_head: bool) -> str:
        rule = f'<w:bottom w:val="single" w:sz="6" w:color="{INK if is_head else RULE}"/>'
        parts = [f"<w:trPr><w:cantSplit/>{'<w:tblHeader/>' * is_head}</w:trPr>"]
        for paragraphs, width in zip(cells, widths, strict=True):
            shade = _shade(paragraphs[0].colour) if len(paragraphs) == 1 else ""
            inside = "".join(self._paragraph(each, points_before=3, with_next=is_head) for each in paragraphs)
            parts.append(
                f'<w:tc><w:tcPr><w:tcW w:type="dxa" w:w="{width}"/><w:tcBorders>{rule}</w:tcBorders>{shade}'
                f"</w:tcPr>{inside or '<w:p/>'}</w:tc>"
            )
        return f"<w:tr>{''.join(parts)}</w:tr>"

    def _paragraph(self, paragraph: Paragraph, *, points_before: int, with_next: bool) -> str:
        spacing = f'<w:spacing w:before="{Pt(points_before).twips}"/>'
        properties = "<w:keepNext/>" * with_next + _shade(paragraph.colour) + spacing
        lines = "<w:r><w:br/></w:r>".join(map(self._line, paragraph.lines))
        return f"<w:p><w:pPr>{properties}</w:pPr>{lines}</w:p>"

    def _line(self, line: Line) -> str:
        return "".join(self._text(text, space) for space, text in spaced(line))

    def _text(self, text: Text, space: str) -> str:
        font = _font(text.style, text.colour, bool(text.url))
        if text.url:
            link = f'<w:hyperlink r:id="{self._link_id(text.url)}">{_run(text.text, font)}</w:hyperlink>'
            return _run(space) + link if space else link
        run = _run(space + text.text, font)
        return f'<w:hyperlink w:anchor="finding{text.finding}">{run}</w:hyperlink>' if text.finding else run

    def _link_id(self, url: str) -> str:
        """python-docx would search every earlier link for each new one."""
        if url not in self._links:
            self._links[url] = f"link{len(self._links)}"
            self.document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, url, self._links[url], True)
        return self._links[url]


def _setting(tag: str, name: str, value: str) -> Any:
    """For what python-docx has no words for."""
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value})


def _titled(style: str, runs: str, *, new_page: bool = False) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{"<w:pageBreakBefore/>" * new_page}</w:pPr>{runs}</w:p>'


def _run(text: str, font: str = "") -> str:
    return f'<w:r>{font}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


@cache
def _font(style: Style, colour: Grade | None, underlined: bool) -> str:
    ink = COLOURS[colour].ink if colour else MUTED if style is Style.MUTED else None
    parts = (
        "<w:b/>" if style in (Style.STRONG, Style.BADGE, Style.LARGE) else '<w:b w:val="0"/>',
        "<w:i/>" if style is Style.QUOTE else "",
        f'<w:color w:val="{ink}"/>' if ink else "",
        f'<w:sz w:val="{2 * _SIZES[style]}"/>' if style in _SIZES else "",  # in half points
        '<w:u w:val="single"/>' if underlined else "",
    )
    return f"<w:rPr>{''.join(parts)}</w:rPr>"


def _shade(colour: Grade | None) -> str:
    return f'<w:shd w:val="clear" w:color="auto" w:fill="{COLOURS[colour].tint}"/>' if colour else ""
