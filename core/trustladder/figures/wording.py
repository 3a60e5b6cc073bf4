"""A sentence, cell or heading, read once into its terms, periods, names and figures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from propcache.api import cached_property

from trustladder.figures.glossary import native_word
from trustladder.figures.periods import When, periods_in
from trustladder.figures.terms import Term, terms_in
from trustladder.text.dates import number_named
from trustladder.text.figures import Figure, Quantity
from trustladder.text.language import spellings_in
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit

_WITHIN_A_NAME = (" ", "-", " & ", "&", "", ". ", ".")
_RANKS = spellings_in("ranks")
_LETTER = re.compile("[A-HJ-Z]")
_NUMBERING = re.compile(r"(?:[A-H] ?[-–)]|[IVX]{1,4} ?[-–.)]) ")  # of a row or a heading


class Numbered(NamedTuple):
    """One of a series: "phase 2", "second phase", "RTX 3090", "Series B"."""

    series: Term
    number: str
    tokens: range


class Wording:
    def __init__(self, passage: Passage, this_year: int) -> None:
        self.passage, self._this_year = passage, this_year

    @cached_property
    def terms(self) -> list[Term]:
        found = terms_in(self.passage, self.passage.language)
        return [
            Term(term.start, term.words, term.senses) if self._names_a_plan(term) else term for term in found
        ]

    @cached_property
    def keys(self) -> set[str]:
        return {key for term in self.terms for key in term.keys if key[0] != "+"}

    @cached_property
    def term_at(self) -> list[Term]:
        """The term that each token belongs to."""
        return [term for term in self.terms for _ in term.words]

    def marked(self, index: int, *marks: str) -> bool:
        return 0 <= index < len(self.passage) and self.term_at[index].marked(*marks)

    def has(self, *marks: str) -> bool:
        return not self._marks.isdisjoint(marks)

    @cached_property
    def _marks(self) -> set[str]:
        return {mark for term in self.terms for mark in term.marks}

    @cached_property
    def periods(self) -> list[When]:
        return periods_in(self.passage, self.terms, self._this_year)

    @cached_property
    def amounts(self) -> list[Hit[Figure]]:
        """Its figures, without the numbers that are part of a name: "RON 95", "phase 2"."""
        return [hit for hit in self.passage.amounts if not self._is_in_a_name(hit)]

    @cached_property
    def labels(self) -> list[Term]:
        """The terms that name something, apart from its periods and figures."""
        return [term for term in self.terms if term.is_label and not self._taken.issuperset(term.tokens)]

    @cached_property
    def names(self) -> list[range]:
        """Runs of words with capitals."""
        runs: list[range] = []
        counts = (hit.tokens for hit in self.amounts if getattr(hit.meaning, "unit_kind", None) == "count")
        inside = {index for tokens in counts for index in tokens[1:-1]}  # "900 Oslo employees"
        for index in self._capitals():
            if index in self._taken and not (index in inside and self.term_at[index].is_label):
                continue
            if runs and runs[-1].stop == index and self.passage.gap(index) in _WITHIN_A_NAME:
                runs[-1] = range(runs[-1].start, index + 1)
            else:
                runs.append(range(index, index + 1))
        if runs and not runs[0].start and _NUMBERING.match(self.passage.text):
            runs[:1] = [runs[0][1:]] if len(runs[0]) > 2 else []
        return [run for run in runs if not (run == range(1) and self._opens_plainly())]

    @cached_property
    def numbered(self) -> list[Numbered]:
        passage = self.passage
        dated = {index for when in self.periods for index in when.tokens}
        numbers = {
            hit.start: f"{hit.meaning.number:g}"
            for hit in passage.amounts
            if isinstance(hit.meaning, Quantity) and hit.meaning.is_bare
        }
        letters = {at: token for at, token in enumerate(passage.tokens) if _LETTER.fullmatch(token)}

        def is_a_series(term: Term) -> bool:
            ends_a_name = any(name.start < term.stop <= name.stop for name in self.names)
            follows = term.stop not in dated and passage.gap(term.stop) == " "
            if term.stop in letters:
                follows &= not self.is_an_initial(term.stop)
                return follows and (ends_a_name or term.marked("numbered"))
            is_a_model = ends_a_name and follows and passage.tokens[term.stop].isdecimal()
            return is_a_model or term.marked("numbered")

        marks = numbers | letters
        after = (term for term in self.terms if term.stop in marks and is_a_series(term))
        return [
            *(Numbered(each, marks[each.stop], range(each.start, each.stop + 1)) for each in after),
            *self._ranked(),
        ]

    def _ranked(self) -> Iterator[Numbered]:
        for term in () if self.passage.language.noun_first else self.terms[1:]:
            word = self.passage.bases[term.start - 1]
            if term.marked("numbered") and word in _RANKS and (rank := number_named(word)):
                yield Numbered(term, str(rank), range(term.start - 1, term.stop))

    def is_a_currency(self, name: range) -> bool:
        return any(term.tokens == name and "currency" in term.meaning for term in self.passage.terms)

    def is_an_initial(self, index: int) -> bool:
        """As the letters of "U.S." and "R&D" are."""
        return index + 1 < len(self.passage) and self.passage.gap(index + 1) in (".", "&", "/", "-")

    @cached_property
    def _taken(self) -> set[int]:
        """By periods and figures."""
        runs = (
            *(when.tokens for when in self.periods if not self._is_a_kind(when)),
            *(hit.tokens for hit in self.amounts),
        )
        return {index for run in runs for index in run}

    def _is_a_kind(self, when: When) -> bool:
        """As the "current" of "current tax" is."""
        return when.kind == "now" and bool(self.term_at[when.tokens.start].senses)

    def _names_a_plan(self, term: Term) -> bool:
        """With its capital, the "Growth" of "$31 on Growth" tells of no change."""
        if not (
            term.start and len(term.words) == 1 and term.marked("growth", "joiner", "plan", "forecast", "up")
        ):
            return False
        before = self.passage.tokens[term.start - 1]
        return term.words[0].istitle() and before.islower() and self.passage.gap(term.start) == " "

    def _capitals(self) -> Iterator[int]:
        for index, token in enumerate(self.passage.tokens):
            term = self.term_at[index]
            opens = index == 0 and term.marks and not (term.is_label or term.marked("person"))
            if token[0].isalpha() and not token.islower() and not opens:
                yield index

    def _opens_plainly(self) -> bool:
        """Whether the first word has its capital only for being first."""
        token, code = self.passage.tokens[0], self.passage.language.code
        is_native = bool(code and native_word(code).fullmatch(self.passage.bases[0]))
        return token.istitle() and (is_native or bool(self.terms[0].senses or self.terms[0].marks))

    def _is_in_a_name(self, hit: Hit[Figure]) -> bool:
        figure, before = hit.meaning, hit.start - 1
        if hit.start and self.passage.tokens[hit.start].istitle() and self.passage.tokens[before].istitle():
            return self.passage.language.noun_first and self.passage.gap(hit.start) == " "  # "Lê Văn Tám"
        if (
            not isinstance(figure, Quantity)
            or not figure.written
            or figure.unit_kind in ("currency", "measure")
        ):
            return False
        if self.passage.gap(hit.start).endswith("(") and self.passage.gap(hit.stop).startswith(")"):
            return figure.is_bare and len(figure.written) == 1 and len(self.passage) > 1  # a footnote's mark
        if before < 0 or figure.scale > 1 or self.passage.gap(hit.start) not in (" ", "-", ". "):
            return False
        has_capital = not self.passage.tokens[before].islower() and (before > 0 or not self._opens_plainly())
        is_short = figure.written.isdecimal() and len(figure.written) <= 3 and figure.is_bare
        return is_short and (self.marked(before, "numbered") or has_capital)
