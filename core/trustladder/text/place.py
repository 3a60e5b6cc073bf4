"""Where a value stands in its source, and everything around it that says what it is about."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from propcache.api import cached_property

from trustladder.text.cued import Cue
from trustladder.text.figures import Figure
from trustladder.text.headers import is_a_key
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.span import Span
from trustladder.text.tables import Row, Table

_LONGEST_NOTE = 200
_LINES_TO_A_NOTE = 6
_SENTENCES_BACK = 3
_LONGEST_TITLE = 7  # words

Quoted = list[tuple[Passage, range]]  # each sentence of the source that a quote touches, and which tokens


@dataclass
class Place:
    page: Page
    sentence: Passage
    tokens: range  # in the sentence
    figure: Figure | None = None  # None for a value in words

    @cached_property
    def span(self) -> Span:
        return self.sentence.in_page(self.tokens)

    @property
    def clause(self) -> range:
        return self.sentence.clause_at(self.tokens.start)

    @cached_property
    def table(self) -> Table | None:
        return self.page.layout.table_at(self.span.start)

    @cached_property
    def column_labels(self) -> list[Passage]:
        """The headers over its cell, nearest first."""
        if not (self.table and self.row and self.row.cells) or self.row.header:
            return []
        is_wide = len(self.row.cells) > 1
        headers = [row for row in self.table.headers_above(self.row) if not (row.is_title and is_wide)]
        headers = [row for row in headers if not is_a_key(row.cells)] or headers
        own = self.row.cells[self.column]
        columns = [number for number, cell in enumerate(self.row.cells) if cell == own]  # it may span
        return self._passages(
            [row.cells[each] for row in headers for each in columns if each < len(row.cells)]
        )

    @cached_property
    def row_labels(self) -> list[Passage]:
        """The first cell of its row, those to its left that name things, and any in a column of notes."""
        if not (self.table and self.row):
            return []
        cells, header = self.row.cells, self.table.rows[0]
        left = self._passages(list(cells[: self.column]))
        under_the_corner = header.cells.count(header.cells[0]) if header.header and header.cells else 1
        naming = {cell.start for cell in cells[:under_the_corner]}
        names = [cell for at, cell in enumerate(left) if not at or cell.offset in naming or not cell.amounts]
        if not self.column:  # the figure comes first, and its name after it
            names = [cell for cell in self._passages(list(cells[1:2])) if not cell.amounts]
        tops = list(zip(header.cells, cells, strict=False))[self.column + 1 :][:20] if header.header else []
        notes = self._passages([cell for top, cell in tops if self.page.passage(top).has_cue("note")])
        return names + [note for note in notes if not (len(note) == 1 and note.amounts)]

    @cached_property
    def group_labels(self) -> list[Passage]:
        """The group rows that it stands under, nearest first."""
        titles = self.table.titles_above(self.row) if self.table and self.row else []
        return self._passages([row.cells[0] for row in titles])

    @property
    def labels(self) -> list[Passage]:
        return self.row_labels + self.column_labels

    @cached_property
    def headings(self) -> list[Passage]:
        """Nearest first. In a table these begin with its section row, corner cell and caption."""
        start = self.table.span.start if self.table else self.sentence.offset
        return self._passages([*self._table_titles(), *self.page.layout.headings_above(start)])

    @cached_property
    def notes(self) -> list[Passage]:
        """Short lines just above and below its table or line, where "Đơn vị: tỷ đồng" is written."""
        layout = self.page.layout
        block = self.table.span if self.table else self.span
        above = islice(layout.lines_above(block.start), _LINES_TO_A_NOTE)
        below = islice(layout.lines_below(block.end), 2 if self.table else 0)
        lines = [line for line in (*above, *below) if line.end - line.start <= _LONGEST_NOTE]
        return self._passages([line for line in lines if not layout.table_at(line.start)])

    @cached_property
    def lead_in(self) -> Passage | None:
        """The line that introduces its list or price card: "Kế hoạch năm 2026:", "Chỉ từ"."""
        nearest = next(iter(self.headings), None)
        if (
            nearest is None
            or nearest.amounts
            or (self.sentence.text.rstrip().endswith(".") and ":" not in nearest.text)
        ):
            return None
        return nearest if nearest.text.rstrip(" *").endswith(":") or len(nearest) <= 4 else None

    @cached_property
    def table_title(self) -> Passage | None:
        """A short caption or heading that speaks for the whole of its table, and so for its column."""
        if not self.table:
            return None
        above = (each for each in self.headings if each.offset < self.table.span.start)
        title = next(
            (each for each in above if not any("scale" in term.meaning for term in each.terms)), None
        )
        if title is None or len(title) > _LONGEST_TITLE or title.amounts or title.has_cue("joiner"):
            return None
        years = {hit.meaning.year for hit in title.periods}
        differs = any(hit.meaning.year not in years for top in self.column_labels for hit in top.periods)
        return None if differs else title

    def earlier_sentences(self) -> Iterator[Passage]:
        """Those before it in its paragraph, nearest first."""
        paragraph = self.page.layout.paragraph_at(self.sentence.offset)
        start = self.sentence.offset
        for _ in range(0 if self.table else _SENTENCES_BACK):
            before = self.page.within(Span(paragraph.start, start)) if paragraph.start < start else None
            if not before:
                return
            sentence = self.page.passage(self.page.layout.sentence_at(self.page.start(before[-1])))
            yield sentence
            start = sentence.offset

    def next_sentence(self) -> Passage | None:
        rest = self.page.within(Span(self.sentence.offset + len(self.sentence.text), len(self.page.text)))
        return self.page.passage(self.page.layout.sentence_at(self.page.start(rest.start))) if rest else None

    @cached_property
    def is_struck(self) -> bool:
        line = self.page.layout.line_at(self.span.start)
        return self.page.text.count("~~", line.start, self.span.start) % 2 == 1

    @property
    def is_former(self) -> bool:
        """Whether it is the old figure in "~~$59~~ $49" or "tăng từ 50.000đ lên 66.000đ"."""
        return self.is_struck or self.sentence.changes_from(self.tokens.start)

    @property
    def loss_word(self) -> Cue | None:
        """The "loss" of "its net loss widened to $2 million"."""
        cues = self.sentence.cues_of("loss", "gain", within=range(self.clause.start, self.tokens.start))
        return cues[-1] if cues and "loss" in cues[-1].meaning else None

    @cached_property
    def row(self) -> Row | None:
        return self.table.row_at(self.span.start) if self.table else None

    @cached_property
    def column(self) -> int:
        cells = self.row.cells if self.row else ()
        return next((number for number, cell in enumerate(cells) if cell.overlaps(self.span)), 0)

    def _table_titles(self) -> Iterator[Span]:
        if not (self.table and self.row):
            return
        yield from (row.cells[0] for row in self.table.titles_above(self.row))
        yield from (row.cells[0] for row in self.table.headers_above(self.row) if row.cells)
        if self.table.caption:
            yield self.table.caption

    def _passages(self, spans: list[Span]) -> list[Passage]:
        return [self.page.passage(span) for span in dict.fromkeys(spans) if span.start < span.end]


def figures_quoted(page: Page, quoted: Quoted) -> list[Place]:
    """The figures whose digits a quote covers. Their units may lie just outside it."""
    return [
        Place(page, sentence, hit.tokens, hit.meaning)
        for sentence, tokens in quoted
        for hit in sentence.figures
        if all(index in tokens for index in [*filter(sentence.is_number, hit.tokens)] or hit.tokens)
    ]
