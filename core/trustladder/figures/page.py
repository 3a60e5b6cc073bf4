"""All the figures of a page. Each sentence and row is read once, when a fact first needs it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from propcache.api import cached_property

from trustladder.figures.cells import cell_labels, change_in_cell, compares_plans
from trustladder.figures.labelled import Change, Label, LabelledFigure
from trustladder.figures.periods import UNDATED_YEAR
from trustladder.figures.prose import SentenceLabels
from trustladder.figures.reported import year_end_of
from trustladder.figures.surroundings import surroundings
from trustladder.figures.terms import times_each_key
from trustladder.figures.wording import Wording
from trustladder.text.alignment import occurrences
from trustladder.text.figures import Figure, Quantity
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.span import Span
from trustladder.text.table_units import in_its_table
from trustladder.text.words import Words

REACH = 6000  # characters; a figure further off than this is not taken for another
_MOST_NEIGHBOURS = 200
_MOST_IN_A_SENTENCE = 24
_ENDLESS = 1200  # characters
_SHORT_HEADING = re.compile(r"^#+ (\S+(?: \S+)?)$", re.MULTILINE)
_DIGITS = re.compile(r"\d[\d.,]*")


class Figures:
    def __init__(self, page: Page, published: date | None = None) -> None:
        self.page, self.published = page, published
        self.this_year = published.year if published else UNDATED_YEAR
        self._names: dict[str, bool] = {}
        self._titles: dict[str, bool] = {}
        self._wordings: dict[Span, Wording] = {}
        self._sentences: dict[Span, SentenceLabels] = {}
        self._surroundings: dict[Span, list[Label]] = {}
        self._labelled: dict[Span, LabelledFigure] = {}
        self._at_number: dict[int, LabelledFigure | None] = {}

    def __iter__(self) -> Iterator[LabelledFigure]:
        return iter(dict.fromkeys(filter(None, map(self._with_number, self._numbers))))

    def near(self, span: Span, inside: Span | None = None) -> list[LabelledFigure]:
        """The figures around a place, nearest first."""
        middle = bisect_left(self._numbers, span.start)
        numbers = self._numbers[max(0, middle - _MOST_NEIGHBOURS) : middle + _MOST_NEIGHBOURS]
        numbers = [at for at in numbers if inside.start <= at < inside.end] if inside else numbers
        within = sorted(
            (at for at in numbers if abs(at - span.start) <= REACH), key=lambda at: abs(at - span.start)
        )
        return list(dict.fromkeys(filter(None, map(self._with_number, within))))

    def at(self, place: Place) -> LabelledFigure:
        """The labels of any place, also of a date or a value in words."""
        if place.span not in self._labelled:
            self._labelled[place.span] = self._read(place)
        return self._labelled[place.span]

    def has_name(self, name: Words) -> bool:
        if name.text not in self._names:
            self._names[name.text] = bool(name) and any(
                True for _ in occurrences(name, range(len(name)), self.page)
            )
        return self._names[name.text]

    def speaks_of(self, name: str) -> bool:
        """Whether its sentences have this word with a capital."""
        return name.casefold() in self._spoken_of

    def has_a_title(self, name: str) -> bool:
        """Whether a line has little but this name."""
        if name not in self._titles:
            title = rf"(?m)^(?:\d\d?[.)] )?{re.escape(name)}\b(?: ?\S+)?(?: ?[:–—-] .{{,60}})?$"
            self._titles[name] = bool(re.search(title, self.page.text))
        return self._titles[name]

    @cached_property
    def _spoken_of(self) -> set[str]:
        lines = map(self.page.within, self.page.layout.running_lines())
        words = {word for line in lines for word in self.page.tokens[line.start : line.stop]}
        return {word.casefold() for word in words if not word.islower()}

    @cached_property
    def year_end(self) -> int:
        return year_end_of(self.page)

    @cached_property
    def headings(self) -> set[str]:
        """The words of its shortest headings, which name its plans and cards."""
        return {word for found in _SHORT_HEADING.finditer(self.page.text) for word in found[1].split()}

    @cached_property
    def keys(self) -> Counter[str]:
        """How often the page says each key of a term."""
        return times_each_key(self.page, self.page.language)

    @cached_property
    def common_words(self) -> set[str]:
        """The words that it writes without a capital, and that are therefore no names."""
        return set(filter(str.islower, self.page.tokens))

    def wording(self, span: Span) -> Wording:
        if span not in self._wordings:
            self._wordings[span] = Wording(self.page.passage(span), self.this_year)
        return self._wordings[span]

    @cached_property
    def _numbers(self) -> list[int]:
        return [found.start() for found in _DIGITS.finditer(self.page.text)]

    def _with_number(self, offset: int) -> LabelledFigure | None:
        if offset not in self._at_number:
            self._at_number[offset] = self._find(offset)
        return self._at_number[offset]

    def _find(self, offset: int) -> LabelledFigure | None:
        for passage in self._statements(offset):
            amounts = self.wording(passage.whole).amounts
            number = bisect_right(amounts, offset, key=lambda hit: passage.in_page(hit.tokens).start)
            for hit in amounts[max(0, number - 1) : number + 1]:
                place = Place(self.page, passage, hit.tokens, hit.meaning)
                if place.span.start <= offset < place.span.end and not _names_a_row(place):
                    return None if self.at(place).code_header else self.at(place)
        return None

    def _statements(self, offset: int) -> Iterator[Passage]:
        """An endless sentence is cut around the place asked for, so its numbers share fixed stretches."""
        sentence, text = self.page.layout.sentence_at(offset), self.page.text
        if sentence.end - sentence.start <= _ENDLESS or self.page.layout.table_at(offset):
            return self.page.statements(Span(offset, offset + 1))
        first = offset - offset % _ENDLESS
        start, end = (
            text.rfind(" ", 0, at) + 1 if at < len(text) else at for at in (first, first + _ENDLESS)
        )
        return iter([self.page.passage(Span(max(start, sentence.start), min(end, sentence.end)))])

    def _read(self, place: Place) -> LabelledFigure:
        span = place.sentence.whole
        sentence, hit = self._sentence(self._piece(span, place), place)
        own, change = sentence.label_of(hit), sentence.change_of(hit)
        block = place.table.span if place.table else span
        if block not in self._surroundings:
            self._surroundings[block] = surroundings(self.page, block, bool(place.table), self.wording)
        labels = [own]
        if place.table and place.row:
            labels += cell_labels(place, place.table, place.row, self.wording)
            change = change_in_cell(labels) if change is Change.NO and not compares_plans(place) else change
        figure = in_its_table(hit.meaning, place) if isinstance(hit.meaning, Quantity) else place.figure
        labels += self._surroundings[block]
        return LabelledFigure(replace(place, figure=figure), hit.tokens, tuple(labels), change)

    def _piece(self, sentence: Span, place: Place) -> Span:
        """Each figure of a sentence is set against each other one, so an endless list is read in pieces."""
        amounts, passage = self.wording(sentence).amounts, place.sentence
        number = bisect_right(amounts, place.tokens.start, key=lambda hit: hit.start) - 1
        first = max(0, number) // _MOST_IN_A_SENTENCE * _MOST_IN_A_SENTENCE
        start = passage.in_page(amounts[first - 1].tokens).end if first else sentence.start
        following = amounts[first + _MOST_IN_A_SENTENCE : first + _MOST_IN_A_SENTENCE + 1]
        return Span(start, passage.in_page(following[0].tokens).start if following else sentence.end)

    def _sentence(self, span: Span, place: Place) -> tuple[SentenceLabels, Hit[Figure | None]]:
        wording = self.wording(span)
        if span not in self._sentences:
            figures: list[Hit[Figure | None]] = [
                Hit(hit.meaning, hit.start, hit.stop) for hit in wording.amounts
            ]
            self._sentences[span] = SentenceLabels(wording, figures)
        sentence = self._sentences[span]
        tokens = (
            place.tokens if span.start == place.sentence.offset else wording.passage.covered_by(place.span)
        )
        if hit := next((hit for hit in sentence.figures if hit.tokens == tokens), None):
            return sentence, hit
        # A date, a value in words or a number in a name is read as if it were one more figure.
        extra: Hit[Figure | None] = Hit(place.figure, tokens.start, max(tokens.stop, tokens.start + 1))
        apart = [each for each in sentence.figures if each.stop <= extra.start or extra.stop <= each.start]
        return SentenceLabels(wording, sorted([*apart, extra], key=lambda each: each.start)), extra


def _names_a_row(place: Place) -> bool:
    """Whether a number is part of a header, or of a row's name: "1. Cash", "Notes due 2027"."""
    if not place.row or place.row.header:
        return bool(place.row)
    return not place.column and len(place.page.within(place.row.cells[0])) > len(place.tokens)
