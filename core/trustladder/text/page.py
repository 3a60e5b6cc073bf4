"""A source's text, tokenised once for all the facts that cite it."""

from collections.abc import Iterator
from functools import cached_property

from trustladder.text.language import Language, detect
from trustladder.text.layout import Layout
from trustladder.text.passage import Passage
from trustladder.text.span import Span
from trustladder.text.words import Words


class Page(Words):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.layout = Layout(text)
        self._passages: dict[Span, Passage] = {}

    @cached_property
    def language(self) -> Language:
        return detect(self.tokens[:: 1 + len(self) // 200])

    def passage(self, span: Span) -> Passage:
        if span not in self._passages:
            self._passages[span] = Passage(span.of(self.text), self.language, span.start)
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
        return next((cell for cell in row.cells if cell.start <= offset < cell.end), None) if row else None
