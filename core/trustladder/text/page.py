"""A source's text, tokenised once for all the facts that cite it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from propcache.api import cached_property

from trustladder.text.language import Language, detect
from trustladder.text.layout import Layout
from trustladder.text.passage import Passage
from trustladder.text.span import Span
from trustladder.text.words import Words

SHORTEST_CLAUSE = 6  # words; a shorter piece of a quote must be a whole sentence, row or heading
_FIGURE_IN_CELLS = re.compile(
    r"(?:[A-Z$€£¥( ]{1,5}\| )?[-−(]?[\d.,]+\)?(?: \| [)% đ₫]{1,3}){0,2}"
)  # "$ | 84"
_SENTENCE_MARK = re.compile(r"[.!?…\n\f]")


class Page(Words):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.layout = Layout(text)
        self._passages: dict[Span, Passage] = {}

    @cached_property
    def language(self) -> Language:
        return detect(self.tokens)

    @cached_property
    def has_asides(self) -> bool:
        """Struck-through text, page breaks or footnote markers, which people copy in different ways."""
        return "~~" in self.text or "\f" in self.text or "[^" in self.text

    @cached_property
    def short_lines(self) -> dict[str, list[range]]:
        """Runs of a few words between sentence marks, by skeleton: headings, rows and list items."""
        edges = [0, *self.after_marks(_SENTENCE_MARK), len(self)]
        lines = defaultdict(list)
        for number, start in enumerate(edges):
            for stop in edges[number + 1 : number + SHORTEST_CLAUSE]:
                if stop - start >= 2 * SHORTEST_CLAUSE:  # a quote may join what the page splits
                    break
                lines[self.skeleton_of(range(start, stop))].append(range(start, stop))
        return dict(lines)

    def passage(self, span: Span) -> Passage:
        if span not in self._passages:
            text = span.of(self.text)
            if _FIGURE_IN_CELLS.fullmatch(text):
                text = text.replace("|", " ")
            self._passages[span] = Passage(text, self.language, span.start)
        return self._passages[span]

    def statements(self, span: Span) -> Iterator[Passage]:
        """The sentences that a span touches; in a table, those of each cell."""
        tokens = self.within(span)
        index = tokens.start
        while index < tokens.stop:
            offset = self.start(index)
            statement = self.layout.sentence_at(offset)
            if cell := self._cell_at(offset):
                statement = Span(max(cell.start, statement.start), min(cell.end, statement.end))
            yield self.passage(statement)
            index = max(index + 1, self.within(statement).stop)

    def _cell_at(self, offset: int) -> Span | None:
        table = self.layout.table_at(offset)
        row = table and table.row_at(offset)
        if row and row.number and offset < row.cells[0].start:
            start = self.text.index(row.number, row.span.start)
            return Span(start, start + len(row.number))
        return next((cell for cell in row.cells if cell.start <= offset < cell.end), None) if row else None
