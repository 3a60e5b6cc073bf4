"""From a PDF's lines to headings, paragraphs and tables, with no running header or footer in between."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from trustladder.sources.pdf.lines import BULLET, ITEM_MARK, Line, goes_on
from trustladder.sources.pdf.tables import PdfTable, blocks_of

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:page|trang|p\.) ?)?\d{1,4}(?: ?(?:/|of|trên) ?\d{1,4})?[-–— ]*", re.I
)
_MARGIN_LINES = 3


def pdf_text(pages: list[list[Line]]) -> str:
    running = running_lines(pages)
    usual_size = median([line.size for lines in pages for line in lines for _ in line.text[::20]] or [1])
    kept = [[line for line in lines if line not in running] for lines in pages]
    blocks = [list(blocks_of(lines)) for lines in kept]
    _carry_tables_over(blocks)
    margins = (max((line.cells[-1].right for line in lines), default=0) for lines in kept)
    texts = [
        "\n\n".join(_text_of(block, margin, usual_size) for block in page)
        for page, margin in zip(blocks, margins, strict=True)
    ]
    # They are still text that a reader sees, so each is kept once, where it cuts no sentence.
    once = {
        re.sub(r"\d+", "", line.text): line.text for line in running if not _PAGE_NUMBER.fullmatch(line.text)
    }
    return "\n\n".join(["\f".join(texts), *(line for line in once.values() if line not in texts[0])])


def running_lines(pages: list[list[Line]]) -> dict[Line, None]:
    """Page numbers, and lines at a page's edge that other pages repeat in the same place."""
    edges = []
    for page, lines in enumerate(pages):
        upwards = sorted(lines, key=lambda line: line.bottom)
        edges += [
            (page, upwards[: _MARGIN_LINES + 1], False),
            (page, upwards[::-1][: _MARGIN_LINES + 1], True),
        ]
    marks = {(page, mark) for page, edge, _ in edges for line in edge for mark in _marks(line, page)}
    seen, enough = Counter(mark for _, mark in marks), min(3, max(2, len(pages) - 1))
    running: dict[Line, None] = {}
    for page, edge, is_top in edges:
        for count, (line, inner) in enumerate(pairwise(edge), start=1):
            is_number = _PAGE_NUMBER.fullmatch(line.text) and str(page + 1) in re.findall(r"\d+", line.text)
            if not is_number and all(seen[mark] < enough for mark in _marks(line, page)):
                break
            # A repeated table header or unit sits close above what it governs, and stays.
            if line.distance(inner) > 1 and (page or not is_top or is_number):
                running |= dict.fromkeys(edge[:count])
    return running


def _marks(line: Line, page: int) -> Iterator[tuple[str, int]]:
    """Equal on two pages for the same line in the same place, even with the page's number in it."""
    text, place = line.text, round(line.bottom / 5)
    yield text, place
    for number in re.finditer(r"(?<![\d.,])\d{1,4}(?![.,]?\d)", text[:200]):
        yield f"{text[: number.start()]}<{int(number.group()) - page}>{text[number.end() :]}", place


def _carry_tables_over(pages: list[list[PdfTable | list[Line]]]) -> None:
    """A table that goes on over the page keeps its columns, and so its headers."""
    for before, after in pairwise(pages):
        earlier, later = (before or [[]])[-1], (after or [[]])[0]
        if isinstance(earlier, PdfTable) and isinstance(later, PdfTable) and later.goes_on_from(earlier):
            later.columns = earlier.columns


def _text_of(block: PdfTable | list[Line], right_margin: float, usual_size: float) -> str:
    if isinstance(block, PdfTable):
        return "\n".join(block.rows())
    joints = ["\n", *(_joint(above, line, right_margin) for above, line in pairwise(block))]
    return "".join(
        joint + (_marked(line, usual_size) if "\n" in joint else line.text)
        for joint, line in zip(joints, block, strict=True)
    ).lstrip()


def _marked(line: Line, usual_size: float) -> str:
    if line.size > 1.2 * usual_size and len(line.text) < 150 and "\n" not in line.text:
        return f"{'#' if line.size > 1.5 * usual_size else '##'} {line.text}"
    first, _, rest = line.text.partition(" ")
    return f"- {rest.strip()}" if rest and BULLET.fullmatch(first) else line.text


def _joint(above: Line, line: Line, right_margin: float) -> str:
    """A line that merely wraps goes on with its sentence."""
    before, after = above.text, line.text
    if abs(above.size - line.size) > 0.15 * line.size:
        return "\n\n"
    if goes_on(after):
        return "\n" if before.endswith("-") else " "
    if line.distance(above) > 0.7:
        return "\n\n"
    if before.rfind("(") > before.rfind(")") and ")" in after:
        return " "
    is_full = len(before) > 50 and right_margin - above.cells[-1].right < 4 * line.size
    if (
        is_full
        and before[-1] not in ".:;!?"
        and not ITEM_MARK.fullmatch(after.split()[0])
        and ": " not in after[:40]
    ):
        return "  " if before[-1].isdigit() and after[0].isdigit() else " "
    return "\n"
