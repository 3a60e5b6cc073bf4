"""A PowerPoint deck as HTML, a page for each slide."""

from collections.abc import Iterator
from html import escape
from io import BytesIO
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from trustladder.sources.limits import current_limits
from trustladder.sources.office import markup
from trustladder.sources.office.charts import chart_html
from trustladder.sources.office.markup import GAP, Item, OfficeCell, name_of
from trustladder.sources.office.package import check_unpacked
from trustladder.sources.office.slide_paint import erase_unseen
from trustladder.text.language import language_of

_YES = ("1", "true")
_LONGEST_CELL = 600  # characters of markup


class _Box(NamedTuple):
    top: float
    left: float
    bottom: float
    right: float
    content: str


def slides_html(package: BytesIO) -> list[str]:
    """A hidden slide gives an empty page, so that the others keep their numbers."""
    deck: Any = Presentation(package)
    slides = list({slide.part: slide for slide in deck.slides}.values())
    language = language_of(
        " ".join(text for slide in slides for text in slide.element.xpath(".//a:t/text()"))
    )
    pages: list[str] = []
    for slide in slides:
        is_shown = slide.element.get("show") not in ("0", "false")
        pages.append(_slide(slide, deck, language, "h2" if any(pages) else "h1") if is_shown else "")
    return pages


def _slide(slide: Any, deck: Any, language: str, heading: str) -> str:
    erase_unseen(slide)
    title = slide.shapes.title
    named = "" if title is None or _is_hidden(title) else " ".join(_lines(title.element, slide.part))
    boxes, size, most_mb = [], 0, current_limits().max_page_mb
    for box in _boxes([shape for shape in slide.shapes if shape != title], language):
        check_unpacked(size := size + len(box.content), most_mb)  # a chart may be shown any number of times
        is_beyond = box.left >= (deck.slide_width or 1e99) or box.top >= (deck.slide_height or 1e99)
        if box.content and not is_beyond and box.right >= 0 and box.bottom >= 0:
            boxes.append(box)
    if not (named or boxes):
        return ""
    # Without a heading of its own, a slide would fall under the title of the one before.
    return f"<{heading}>{named or '§'}</{heading}>{''.join(_in_order(boxes))}"


def _is_hidden(shape: Any) -> bool:
    return any(value in _YES for value in shape.element.xpath("./*/p:cNvPr/@hidden"))


def _boxes(shapes: Any, language: str) -> Iterator[_Box]:
    for shape in (shape for shape in shapes if not _is_hidden(shape)):
        if name_of(shape.element) == "grpSp":
            content = "".join(_in_order([box for box in _boxes(shape.shapes, language) if box.content]))
        else:
            content = _content(shape, language)
        top, left = shape.top or 0, shape.left or 0
        yield _Box(top, left, top + (shape.height or 0), left + (shape.width or 0), content)


def _content(shape: Any, language: str) -> str:
    if getattr(shape, "has_table", False):
        rows = shape.table._tbl.tr_lst  # `table.rows` lists them all again for each
        return markup.table(
            [[_cell(tc, shape.part) for tc in row.tc_lst if not tc.is_spanned] for row in rows]
        )
    if getattr(shape, "has_chart", False):
        return chart_html(shape.chart, language)
    if diagram := shape.element.xpath(".//*[local-name()='relIds']/@r:dm"):  # SmartArt
        part = shape.part.related_part(diagram[0])
        return "".join(f"<p>{line}</p>" for line in _lines(parse_xml(part.blob), part))
    return markup.with_lists(_paragraphs(shape.element, shape.part))


def _cell(cell: Any, part: Any) -> OfficeCell:
    return OfficeCell("<br>".join(_lines(cell, part)), cell.gridSpan, cell.rowSpan)


def _lines(element: Any, part: Any) -> Iterator[str]:
    return filter(str.strip, (_inline(paragraph, part) for paragraph in element.iter(qn("a:p"))))


def _paragraphs(element: Any, part: Any) -> Iterator[str | Item]:
    paragraphs = list(element.iter(qn("a:p")))
    is_outline = any(each.xpath("a:pPr[@lvl > 0 or a:buChar or a:buAutoNum]") for each in paragraphs)
    number = 0
    for paragraph in paragraphs:
        if (content := _inline(paragraph, part)).strip():
            is_numbered = bool(paragraph.xpath("a:pPr/a:buAutoNum"))
            number += is_numbered
            depth = int("".join(paragraph.xpath("a:pPr/@lvl")) or 0)
            yield Item(content, depth, number if is_numbered else None) if is_outline else f"<p>{content}</p>"


def _inline(paragraph: Any, part: Any) -> str:
    return markup.joined("<br>" if name_of(run) == "br" else _run(run, part) for run in paragraph)


def _run(run: Any, part: Any) -> str:
    text, look = escape(run.findtext(qn("a:t")) or "").replace("\t", GAP), run.find(qn("a:rPr"))
    if run.get("type") == "slidenum":
        return ""
    if look is None:
        return text
    alpha = look.find(f"{qn('a:solidFill')}/*/{qn('a:alpha')}[@val='0']")
    if alpha is not None or (look.find(qn("a:noFill")) is not None and look.find(qn("a:ln")) is None):
        return ""
    is_raised = not look.get("baseline", "0").startswith(("0", "-"))
    text = markup.styled(text, struck=look.get("strike", "noStrike") != "noStrike", raised=is_raised)
    link = look.find(qn("a:hlinkClick"))
    relation = None if link is None else part.rels.get(link.get(qn("r:id")))
    return markup.linked(relation.target_ref, text) if relation else text


def _in_order(boxes: list[_Box]) -> Iterator[str]:
    """From the top. Boxes that are set in rows and columns, as price cards are, make a table."""
    grids: list[list[list[_Box]]] = []
    for band in _bands(boxes):
        if grids and _is_aligned(grids[-1][-1], band):
            grids[-1].append(band)
        else:
            grids.append([band])
    for grid in grids:
        contents = [box.content for column in zip(*grid, strict=True) for box in column]
        if len(grid) > 1 and all(len(each) < _LONGEST_CELL and "<table" not in each for each in contents):
            yield markup.table([[OfficeCell(box.content) for box in band] for band in grid])
        else:
            yield from contents


def _bands(boxes: list[_Box]) -> list[list[_Box]]:
    bands: list[list[_Box]] = []
    for box in sorted(boxes):
        if bands and box.top <= (bands[-1][0].top + bands[-1][0].bottom) / 2:
            bands[-1].append(box)
        else:
            bands.append([box])
    return [sorted(band, key=lambda box: box.left) for band in bands]


def _is_aligned(above: list[_Box], below: list[_Box]) -> bool:
    return len(above) == len(below) > 1 and all(
        upper.left < (lower.left + lower.right) / 2 < upper.right
        for upper, lower in zip(above, below, strict=True)
    )
