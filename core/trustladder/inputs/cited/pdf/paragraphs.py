"""Printed lines, joined again into headings, paragraphs and items, across the ends of pages."""

import re
from collections.abc import Iterator
from itertools import pairwise

from trustladder.inputs.cited.lines import LineKind, ReportLine
from trustladder.inputs.cited.pdf.links import plain
from trustladder.inputs.cited.pdf.pages import LABEL, Printed
from trustladder.inputs.cited.pdf.tables import Table
from trustladder.inputs.cited.sentences import states_a_figure
from trustladder.sources.pdf.lines import BULLET

_SECTION = re.compile(r"\d(?:\.\d{1,2}){1,3}\.? [^\W\d_][^.\[\]]{3,80}")  # "2.1 Fees"
_PARAGRAPH_GAP = 0.35  # of a line, beyond the usual space between lines


class Paragraphs:
    def __init__(self, lines: list[Printed], page_width: float) -> None:
        """`lines` are all of the document's, from which its margins and its usual type are taken."""
        sizes = sorted(line.size for line in lines for _ in line.words)
        self._size = sizes[len(sizes) // 2]
        self._left = min(line.left for line in lines)
        self._words = {word.lower() for line in lines for word in re.findall(r"\w+", line.text)}
        gaps = (above.bottom - line.top for above, line in pairwise(lines))
        near = sorted(gap for gap in gaps if -self._size / 2 < gap < 1.2 * self._size)
        self._leading = near[len(near) // 4] if near else 0
        rights = sorted((line.right for line in lines), reverse=True)
        # A table or an address may run over the margin, and a few short lines do not show it.
        reached = (
            right
            for right, third in zip(rights, rights[2 + len(rights) // 30 :], strict=False)
            if right - third < self._size
        )
        self.right = (
            max(next(reached, 0), page_width - 2 * self._left)
            if len(lines) > 20
            else max(rights[0], page_width - 1.5 * self._left)
        )
        second = sorted(line.left for line in lines if line.left > page_width / 2 and len(line.words) > 4)
        self._gutter = second[0] if len(second) > len(lines) / 5 else 0  # between two columns

    def lines(self, pieces: list[Printed | Table]) -> Iterator[ReportLine]:
        run: list[Printed] = []
        header: tuple[str, ...] = ()  # of the table just read, which may go on over the page
        for piece in pieces:
            if run and not (isinstance(piece, Printed) and self._goes_on(run, piece)):
                yield self._line(run)
                run = []
            if isinstance(piece, Printed):
                run, header = [*run, piece], ()
                continue
            rows = [tuple(self.joined(cell) if cell else "" for cell in row) for row in piece]
            if len(header) != len(rows[0]):
                yield ReportLine(LineKind.HEADER, header := rows[0])
            yield from (ReportLine(LineKind.ROW, row) for row in rows if row != header)
        if run:
            yield self._line(run)

    def joined(self, run: list[Printed]) -> str:
        text = run[0].text
        for line in run[1:]:
            head, tail = re.search(r"(\w+)-$", plain(text[-60:])), re.match(r"\w+", plain(line.text))
            if head and tail and (head[1] + tail[0]).lower() in self._words and tail[0].islower():
                text = text[: text.rindex("-")] + text[text.rindex("-") + 1 :]  # the printer's own hyphen
            text += ("" if re.search(r"\S[-–—]$", plain(text[-9:])) or (head and tail) else " ") + line.text
        return text

    def _goes_on(self, run: list[Printed], line: Printed) -> bool:
        above, first = run[-1], plain(line.words[0].text)
        is_below = line.top < above.top
        if abs(above.size - line.size) > 0.12 * line.size or _opens_an_item(run, line):
            return False
        if is_below and above.bottom - line.top > self._leading + _PARAGRAPH_GAP * line.size:
            return False
        margin = self._gutter - 2 * line.size if above.right < self._gutter else self.right
        is_open = not re.search(r"[.:!?][\"”)]?(?:\[\^?\d+\])*$", plain(above.text))
        room = margin - above.right - (line.words[0].right - line.words[0].left)
        is_full = room < line.size * (2 if is_open else 0.5)
        is_lower = first[:1].islower() and not re.match(r"https?:|www\.", first)
        return is_full or not first or (is_open and is_lower)

    def _line(self, run: list[Printed]) -> ReportLine:
        text, size = self.joined(run), run[0].size
        is_a_section = len(run) == 1 and _SECTION.fullmatch(text) and text.split()[1].istitle()
        if (size > 1.12 * self._size and len(text) < 300) or (
            is_a_section and not states_a_figure(text.partition(" ")[2])
        ):
            return ReportLine(
                LineKind.HEADING,
                (text,),
                1 if size > 1.7 * self._size else 2 if size > 1.3 * self._size else 3,
            )
        first, _, rest = text.partition(" ")
        if BULLET.fullmatch(first) and rest:
            return ReportLine(LineKind.ITEM, (rest,), 1)
        if re.fullmatch(r"\d{1,3}[.)]", first) and rest:
            return ReportLine(LineKind.ITEM, (rest,), 1, first[:-1])
        # A browser draws its bullets as shapes, so only the indent shows an item.
        is_indented = all(self._left + size < line.left < self._left + 6 * size for line in run)
        return (
            ReportLine(LineKind.ITEM, (text,), 1) if is_indented else ReportLine(LineKind.PARAGRAPH, (text,))
        )


def _opens_an_item(run: list[Printed], line: Printed) -> bool:
    first = plain(line.words[0].text)
    if not LABEL.fullmatch(first):
        return bool(BULLET.fullmatch(first)) and (first not in "-–+" or run[0].words[0].text == first)
    is_in_a_list = LABEL.fullmatch(plain(run[0].words[0].text)) or plain(run[-1].text).endswith(":")
    return len(line.words) > 1 and (bool(is_in_a_list) or abs(line.left - run[-1].left) > line.size / 2)
