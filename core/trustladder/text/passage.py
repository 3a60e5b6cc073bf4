"""A sentence, a table cell or a value, read closely: its figures and its clauses."""

import re
from bisect import bisect_left, bisect_right

from propcache.api import cached_property

from trustladder.text.cued import CLAUSE_MARK, Cued
from trustladder.text.figures import Figure, Period, period_of
from trustladder.text.phrases import Hit
from trustladder.text.quantities.context import figures_in
from trustladder.text.span import Span

_CLAUSE_OPENERS = frozenset(("joiner", "contrast", "comparison", "saying"))
_BRACKETED_NUMBER = re.compile(r"\((?=[^()]*\d)[^()]{1,200}\)")


class Passage(Cued):
    @cached_property
    def figures(self) -> list[Hit[Figure]]:
        return figures_in(self)

    @cached_property
    def periods(self) -> list[Hit[Period]]:
        return [
            Hit(period, hit.start, hit.stop) for hit in self.figures if (period := period_of(hit.meaning))
        ]

    @cached_property
    def amounts(self) -> list[Hit[Figure]]:
        """The figures that are not dates or years."""
        return [hit for hit in self.figures if not period_of(hit.meaning)]

    def amounts_in(self, tokens: range) -> list[Hit[Figure]]:
        """The amounts that start among these tokens."""
        first, stop = (
            bisect_left(self.amounts, at, key=lambda hit: hit.start) for at in (tokens.start, tokens.stop)
        )
        return self.amounts[first:stop]

    @cached_property
    def clauses(self) -> list[range]:
        starts = set(self.after_marks(CLAUSE_MARK))
        starts.update(cue.start for cue in self.cues if not cue.meaning.isdisjoint(_CLAUSE_OPENERS))
        # No clause starts right after a negation: "chưa công bố".
        starts -= {cue.stop for cue in self.cues_of("negation") if self.gap(cue.stop) == " "}
        for found in _BRACKETED_NUMBER.finditer(self.text):
            inside = self.within(Span(*found.span()))
            starts.update((inside.start, inside.stop))
        if any(self.is_number(start) or self.is_number(start + 1) for start in starts):  # "March 4, 2025"
            starts -= {index for hit in self.figures for index in hit.tokens[1:]}
        edges = sorted({0, *starts, len(self)})
        return list(map(range, edges, edges[1:])) or [range(0)]

    def clause_number(self, index: int) -> int:
        return max(0, bisect_right(self.clauses, index, key=lambda clause: clause.start) - 1)

    def clause_at(self, index: int) -> range:
        return self.clauses[self.clause_number(index)]

    def opens_with(self, clause: range, *kinds: str) -> bool:
        return bool(self.cues_of(*kinds, within=clause[:1]))
