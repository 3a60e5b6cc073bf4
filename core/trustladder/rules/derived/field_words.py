"""A fact's field or scope, with the words of an operation found in it."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby

from trustladder.figures.periods import UNDATED_YEAR
from trustladder.figures.wording import Wording
from trustladder.languages import MODEL, listed, read
from trustladder.rules.labels import read_label
from trustladder.text.cue_lists import cues_in
from trustladder.text.cued import Cue
from trustladder.text.language import FUNCTION_WORDS
from trustladder.text.words import spelling

_KINDS_OF_PROFIT = frozenset(("gross", "operating", "net", "after_tax", "before_tax"))
_NAMES_ITS_OPERATION = ("margin", "ratio")  # ends of the glossary's concepts


class FieldWords:
    """Words are taken away from it until a measure's name is left."""

    def __init__(self, text: str) -> None:
        self.passage = read_label(text)
        self.wording = Wording(self.passage, UNDATED_YEAR)
        self.all = list(range(len(self.passage)))
        self._cues = [cue for cue in cues_in(self.passage, "derived") if not self._is_in_a_name(cue)]

    def cues(self, *kinds: str, within: Collection[int] | None = None) -> list[Cue]:
        found = (cue for cue in self._cues if not cue.meaning.isdisjoint(kinds))
        return [cue for cue in found if within is None or cue.start in within]

    def without(self, tokens: Iterable[int], *kinds: str) -> list[int]:
        dropped = {index for cue in self.cues(*kinds) for index in cue.tokens}
        return [index for index in tokens if index not in dropped]

    def text(self, tokens: Iterable[int]) -> str:
        """Without the words that name nothing measured, and without small words at its ends."""
        kept = self.without(tokens, "not_measured")
        for end in (0, -1):
            while kept and self._is_small(kept[end]):
                kept.pop(end)
        runs = ([at for _, at in run] for _, run in groupby(enumerate(kept), lambda pair: pair[1] - pair[0]))
        return " ".join(self.passage.quote(range(run[0], run[-1] + 1)) for run in runs)

    def measure(self, tokens: Iterable[int]) -> list[int]:
        """The words among these that say what is measured."""
        terms = ((index, self.wording.term_at[index]) for index in tokens)
        return [index for index, term in terms if term.is_specific or term.concepts & _KINDS_OF_PROFIT]

    def names(self, measure: str) -> list[str]:
        code = self.passage.language.code or MODEL
        return listed(read("derived")[code]["measures"][measure])

    def items(self, tokens: list[int]) -> list[list[int]]:
        """The members of a list: "A, B and C"."""
        joiners = {index for cue in self.cues("and") for index in cue.tokens}
        found: list[list[int]] = [[]]
        for index in tokens:
            is_parted = (
                re.search("[,+]", self.passage.gap(index)) and self.wording.term_at[index].start == index
            )
            found += [[]] * bool(index in joiners or is_parted)
            found[-1] += [index] * (index not in joiners)
        return [item for item in found if self.text(item)]

    def _is_small(self, index: int) -> bool:
        """The "hiện" that ends "chưa thực hiện" is not."""
        return (
            spelling(self.passage.tokens[index]) in FUNCTION_WORDS
            and self.wording.term_at[index].start == index
        )

    def _is_in_a_name(self, cue: Cue) -> bool:
        """As "share" is in "earnings per share", and "and" in "research and development"."""
        term = self.wording.term_at[cue.start]
        is_an_operation = any(each.endswith(_NAMES_ITS_OPERATION) for each in term.concepts)
        return bool(term.senses) and len(term.words) > len(cue.tokens) and not is_an_operation
