"""A snapshot's text as a reader would see it: headings, lists, tables and struck prices, with highlights."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from markupsafe import Markup

from trustladder.text.layout import Layout
from trustladder.text.span import Span
from trustladder.text.tables import Row, Table
from trustladder.ui.markup import join, tag

_LINE = re.compile(r"[^\n\f]+")
_HEADING = re.compile(r"#{1,6} +")
_BULLET = re.compile(r" *- +")
_INLINE = re.compile(r"~~(?P<s>.+?)~~|\[\^(?P<sup>[^\]\s]{1,20})\]|\\(?P<span>\|)")
_BREAK = re.compile(r"[\n\f]")
_SPACE = re.compile(r"\s")
_CONTEXT = 300  # characters on each side of a passage, at most
_GLIMPSE = 80
_GAP = tag("p", "⋯", cls="tl-gap")


class Mark(NamedTuple):
    span: Span
    kind: str  # "quote", "value", "differs", "suggested", or a label's result


def marked(text: str, marks: Sequence[Mark]) -> Markup:
    """Plain text, such as a claimed quote, with its highlights."""
    return _Page(text, marks).highlighted(Span(0, len(text)))


def excerpt(
    text: str,
    around: Sequence[Span],
    marks: Sequence[Mark],
    context: int = _CONTEXT,
    also: Sequence[Span] = (),
) -> Markup:
    """The passages in their context, each under its headings and, in a table, its header rows.

    The words at `also` are shown too, with little context, if they stand elsewhere.
    """
    page = _Page(text, marks)
    above = [span for passage in around for span in page.above(passage.start)]
    windows = [_window(text, passage, context) for passage in around]
    elsewhere = (words for words in also if not any(span.holds(words) for span in (*above, *windows)))
    windows += [_window(text, words, _GLIMPSE) for words in elsewhere]
    parts: list[Markup] = []
    for window in _merged(windows):
        parts += [_GAP if parts else Markup(), page.trail(window.start), *page.blocks(window)]
    return join(*parts)


def whole(text: str, marks: Sequence[Mark] = ()) -> Markup:
    return join(*_Page(text, marks).blocks(Span(0, len(text))))


def _window(text: str, passage: Span, context: int) -> Span:
    return Span(_start(text, passage.start, context), _end(text, passage.end, context))


def _merged(windows: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(windows):
        if merged and start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(end, merged[-1].end))
        else:
            merged.append(Span(start, end))
    return merged


def _start(text: str, offset: int, context: int) -> int:
    """At a line's edge if one is near, else between words: half a number would be another number."""
    if offset <= context:
        return 0
    far, near = offset - context, offset - context // 2
    edge = _BREAK.search(text, far, near) or _SPACE.search(text, far, offset)
    return edge.end() if edge else offset


def _end(text: str, offset: int, context: int) -> int:
    near, far = offset + context // 2, offset + context
    edge = _BREAK.search(text, near, far) or _SPACE.search(text, far)
    return edge.start() if edge and far < len(text) else len(text)


class _Run(NamedTuple):
    column: int
    width: int
    cell: Span


def _runs(row: Row) -> Iterator[_Run]:
    column = 0
    for cell, repeats in groupby(row.cells):
        yield _Run(column, width := len(list(repeats)), cell)
        column += width


class _Page:
    def __init__(self, text: str, marks: Sequence[Mark]) -> None:
        self.text = text
        self.marks = marks
        self.layout = Layout(text)

    def above(self, offset: int) -> list[Span]:
        """What is shown over a passage, however far away it stands."""
        table = self.layout.table_at(offset)
        head = [table.caption, *(row.span for row in table.rows if row.header)] if table else []
        return [*self._headings(offset), *filter(None, head)]

    def trail(self, offset: int) -> Markup:
        above = [self.inline(span) for span in self._headings(offset)]
        return tag("p", join(*reversed(above), between=" › "), cls="tl-trail") if above else Markup()

    def blocks(self, window: Span) -> Iterator[Markup]:
        position = self.layout.line_at(window.start).start
        while (found := _LINE.search(self.text, position)) and found.start() < window.end:
            line = Span(*found.span())
            if table := self.layout.table_at(line.start):
                yield self._table(table, window)
                position = max(table.span.end, line.end)
            else:
                if line.overlaps(window):
                    yield self._line(line, window)
                position = line.end

    def inline(self, span: Span, window: Span | None = None) -> Markup:
        """A line or a cell without the format's marks. A strike that began before `window` still shows."""
        start, end = window or span

        def part(low: int, high: int) -> Markup:
            return self.highlighted(Span(max(low, start), min(high, end)))

        parts, position = [], span.start
        for found in _INLINE.finditer(self.text, *span):
            element = str(found.lastgroup)
            parts += [part(position, found.start()), tag(element, part(*found.span(element)))]
            position = found.end()
        return join(*parts, part(position, span.end))

    def highlighted(self, span: Span) -> Markup:
        if span.start >= span.end:
            return Markup()
        marks = [mark for mark in self.marks if mark.span.overlaps(span)]
        edges = {edge for mark in marks for edge in mark.span if span.start < edge < span.end}
        parts = []
        for piece in (Span(*pair) for pair in pairwise(sorted({*span, *edges}))):
            kinds = " ".join(dict.fromkeys(f"tl-{mark.kind}" for mark in marks if mark.span.holds(piece)))
            words = piece.of(self.text)
            parts.append(tag("mark", words, cls=kinds) if kinds else words)
        return join(*parts)

    def _headings(self, offset: int) -> list[Span]:
        """Only marked ones: a line that merely reads like a title is often a menu."""
        return [
            span
            for span in self.layout.headings_above(offset)
            if span.end <= offset and _HEADING.match(self.text, self.layout.line_at(span.start).start)
        ]

    def _line(self, line: Span, window: Span) -> Markup:
        heading, item = self._after(_HEADING, line), self._after(_BULLET, line)
        if heading != line:
            return tag("p", self.inline(heading), cls="tl-heading")
        return tag(
            "p",
            "… " if window.start > item.start else None,
            self.inline(item, window),
            " …" if window.end < line.end else None,
            cls="tl-item" if item != line else "",
        )

    def _table(self, table: Table, window: Span) -> Markup:
        # A caption often holds the unit, so it stays even when the rows under it are left out.
        caption = table.caption if table.caption and table.caption.end <= window.start else None
        shown = [row for row in table.rows if row.header or row.span.overlaps(window)]
        head = [row for row in shown if row.header]
        body = [row for row in shown if not row.header]
        return tag(
            "table",
            caption and tag("caption", self.inline(self._after(_HEADING, caption))),
            tag("thead", *self._rows(head, "th")),
            tag("tbody", *self._rows(body, "td")),
        )

    def _rows(self, rows: Sequence[Row], element: str) -> Iterator[Markup]:
        runs = [list(_runs(row)) for row in rows]
        for index, row in enumerate(runs):
            cells = []
            # A cell goes on downward only at its full width, or the cells beside it would be pushed aside.
            for run in row:
                if index == 0 or run not in runs[index - 1]:
                    height = 1
                    while index + height < len(runs) and run in runs[index + height]:
                        height += 1
                    cells.append(tag(element, self.inline(run.cell), colspan=run.width, rowspan=height))
            yield tag("tr", *cells)

    def _after(self, prefix: re.Pattern[str], line: Span) -> Span:
        found = prefix.match(self.text, *line)
        return Span(found.end(), line.end) if found else line
