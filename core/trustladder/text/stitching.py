"""Piecing together a quote that joins passages."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from trustladder.text.alignment import lookalikes, stands_at
from trustladder.text.joins import is_clause_edge, is_sentence_edge, joins_honestly
from trustladder.text.page import SHORTEST_CLAUSE, Page
from trustladder.text.words import Words

_ELLIPSIS = re.compile(r"\.\s?\.\s?\.|…")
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
            if pieces and not joins_honestly(self.page, pieces[-1], found):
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
        opens, closes = (is_clause_edge(self.quote, index) for index in (piece.start, piece.stop))
        for start in starts:
            found = self.page.spelling_out(letters, self.page.joints[start.start])
            if found and (opens or is_clause_edge(self.page, found.start)):
                yield from [found] if closes or is_clause_edge(self.page, found.stop) else []

    def _short(self, piece: range) -> Iterator[range]:
        """A short piece stands between ellipses, or is a whole sentence, row or heading."""
        if self._is_marked(piece.start) and self._is_marked(piece.stop):
            yield from self._lookalikes(piece)
            return
        for found in self.page.short_lines.get(self.quote.skeleton_of(piece), ()):
            if is_sentence_edge(self.page, found.start) and is_sentence_edge(self.page, found.stop):
                yield found

    def _is_marked(self, index: int) -> bool:
        """Whether the quote itself says that a passage starts or ends here."""
        return index in (0, len(self.quote)) or bool(_ELLIPSIS.search(self.quote.gap(index)))
