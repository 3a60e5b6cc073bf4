"""Quotes that join passages, and which joins are honest."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from trustladder.text.alignment import lookalikes, stands_at
from trustladder.text.page import SHORTEST_CLAUSE, Page
from trustladder.text.passage import Passage
from trustladder.text.span import Span
from trustladder.text.words import Words

_ELLIPSIS = re.compile(r"\.\s?\.\s?\.|…")
_CLAUSE_EDGE = re.compile(r"""[.,;:!?…()\[\]"“”|–—\n]|- | -""")
_MOST_PIECES = 40
_MOST_STEPS = 1000  # bounds the search on a repetitive page
_PLACES_FOUND = 100
_PLACES_TRIED = 8


def stitch(quote: Words, page: Page) -> list[range] | None:
    """The page's tokens for each piece of the quote, or None if it cannot honestly be pieced together."""
    return _Search(quote, page).pieces_from(0, [])


@dataclass
class _Search:
    quote: Words
    page: Page
    steps: int = 0
    dead_ends: set[tuple[int, int]] = field(default_factory=set)

    def pieces_from(self, start: int, pieces: list[range]) -> list[range] | None:
        if start == len(self.quote):
            return pieces
        state = (start, pieces[-1].stop if pieces else 0)
        if state in self.dead_ends or len(pieces) >= _MOST_PIECES:
            return None
        for piece, found in self._candidates(start):
            self.steps += 1
            if pieces and not _joins_honestly(self.page, pieces[-1], found):
                continue
            if whole := self.pieces_from(piece.stop, [*pieces, found]):
                return whole
        self.dead_ends.add(state)
        return None

    def _candidates(self, start: int) -> Iterator[tuple[range, range]]:
        """Pieces that begin at `start`, longest first, with where each stands."""
        furthest = self._furthest(start)
        opening = range(start, start + SHORTEST_CLAUSE)
        starts = self._lookalikes(opening) if opening.stop <= furthest else []
        for stop in range(furthest, start, -1):
            self.steps += 1 + len(starts) // _PLACES_TRIED
            if self.steps > _MOST_STEPS + 2 * len(self.quote):
                return
            piece = range(start, stop)
            places = self._clauses(piece, starts) if len(piece) >= SHORTEST_CLAUSE else self._short(piece)
            fitting = (found for found in places if stands_at(self.quote, piece, self.page, found))
            yield from ((piece, found) for found in islice(fitting, _PLACES_TRIED))

    def _furthest(self, start: int) -> int:
        def is_absent(stop: int) -> bool:
            return self.quote.skeleton_of(range(start, stop)) not in self.page.skeleton

        return bisect_left(range(len(self.quote) + 1), True, start + 1, key=is_absent) - 1

    def _lookalikes(self, piece: range) -> list[range]:
        return list(islice(lookalikes(self.quote, piece, self.page), _PLACES_FOUND))

    def _clauses(self, piece: range, starts: list[range]) -> Iterator[range]:
        """A long piece starts and ends at the edge of a clause, in the quote or in the page."""
        letters = self.quote.skeleton_of(piece)
        opens, closes = (_is_clause_edge(self.quote, index) for index in (piece.start, piece.stop))
        for start in starts:
            found = self.page.spelling_out(letters, self.page.joints[start.start])
            if found and (opens or _is_clause_edge(self.page, found.start)):
                yield from [found] if closes or _is_clause_edge(self.page, found.stop) else []

    def _short(self, piece: range) -> Iterator[range]:
        """A short piece stands between ellipses, or is a whole sentence, row or heading."""
        if self._is_marked(piece.start) and self._is_marked(piece.stop):
            yield from self._lookalikes(piece)
            return
        for found in self.page.short_lines.get(self.quote.skeleton_of(piece), ()):
            if _is_sentence_edge(self.page, found.start) and _is_sentence_edge(self.page, found.stop):
                yield found

    def _is_marked(self, index: int) -> bool:
        """Whether the quote itself says that a passage starts or ends here."""
        return index in (0, len(self.quote)) or bool(_ELLIPSIS.search(self.quote.gap(index)))


def _is_clause_edge(words: Words, index: int) -> bool:
    return index in (0, len(words)) or bool(_CLAUSE_EDGE.search(words.gap(index)))


def _is_sentence_edge(page: Page, index: int) -> bool:
    if index in (0, len(page)):
        return True
    if not _is_clause_edge(page, index):
        return False
    head = Span(page.layout.sentence_at(page.start(index)).start, page.start(index))
    return bool(re.fullmatch(r"\W*(?:\d{1,2}[.)] )?", head.of(page.text)))  # at most a list's number


def _joins_honestly(page: Page, first: range, second: range) -> bool:
    left, right = _sentence(page, first[-1]), _sentence(page, second.start)
    left_off = left.covered_by(page.span(first)).stop
    taken_up = right.covered_by(page.span(second))
    if left.offset == right.offset and first.stop <= second.start:
        gap = range(left_off, taken_up.start)
        return not left.cues_of("negation", "denial", within=gap) and not _skips_to_another(
            right, gap, taken_up
        )
    dropped_head = range(right.clause_at(taken_up.start).start, taken_up.start)
    if right.cues_of("negation", "denial", within=dropped_head):
        return False
    if _drops_a_negation_and_goes_on(page, first, second):
        return False
    amounts = [hit for hit in right.amounts if hit.start in taken_up]
    if not amounts:
        return True
    if _heads_another_section(page, first, second):
        return False
    unfinished = not _is_sentence_edge(page, first.stop)
    if amounts[0].start == taken_up.start and (
        not _is_clause_edge(page, first.stop) or _figure_follows(page, first)
    ):
        return False  # this figure takes the place of the one that really follows
    if _is_sentence_edge(page, second.start):
        return True
    return not _borrows_subject(page, first, right, taken_up, unfinished)


def _skips_to_another(sentence: Passage, gap: range, taken_up: range) -> bool:
    """Whether "A … charges $5" leaves out A's own figure, and then the name that $5 belongs to."""
    skipped = sentence.amounts_in(gap) if sentence.amounts_in(taken_up) else []
    if not skipped or sentence.amounts_in(range(gap.start)):
        return False
    head = range(max(skipped[-1].stop, sentence.clause_at(taken_up.start).start), gap.stop)
    return any(sentence.tokens[index].istitle() for index in head)


def _heads_another_section(page: Page, first: range, second: range) -> bool:
    start = page.start(first[-1])
    is_heading = page.text.startswith("#", page.layout.line_at(start).start)
    return is_heading and not page.layout.section_at(start).holds(page.span(second))


def _sentence(page: Page, index: int) -> Passage:
    return page.passage(page.layout.sentence_at(page.start(index)))


def _drops_a_negation_and_goes_on(page: Page, first: range, second: range) -> bool:
    """The second piece may stand in several places; one of them must not be just past a negation."""
    if first.stop >= len(page):
        return False
    sentence = _sentence(page, first.stop)
    next_word = sentence.covered_by(page.span(range(first.stop, first.stop + 1)))
    for cue in sentence.cues_of("negation", within=next_word):
        after = first.stop + len(cue.tokens)
        return page.bases[after : after + 3] == page.bases[second.start : second.start + 3]
    return False


def _figure_follows(page: Page, piece: range) -> bool:
    """Whether the piece is a label with no figure, and the page gives it one next."""
    if piece.stop >= len(page) or any(map(page.is_number, piece)):
        return False
    following = _sentence(page, piece.stop)
    index = following.covered_by(page.span(range(piece.stop, piece.stop + 1))).start
    return any(hit.start == index for hit in following.amounts)


def _borrows_subject(page: Page, first: range, right: Passage, taken_up: range, unfinished: bool) -> bool:
    """Whether a figure, cut from the start of its sentence, would read as the first piece's."""
    starts_mid_clause = not _is_clause_edge(right, taken_up.start)
    if unfinished and (
        starts_mid_clause or len(first) < SHORTEST_CLAUSE or not _is_clause_edge(page, first.stop)
    ):
        return True
    dropped = range(right.clause_at(taken_up.start).start, taken_up.start)
    names = {right.bases[index] for index in dropped if right.tokens[index][0].isupper()}
    said = {*page.bases[first.start : first.stop], *right.bases[taken_up.start : taken_up.stop]}
    opens_with_a_name = right.tokens[taken_up.start][0].isupper()
    return starts_mid_clause and not opens_with_a_name and not names <= said
