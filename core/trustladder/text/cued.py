"""Words in their language, with the cues and the terms of quantities that stand among them."""

import re
from collections.abc import Iterable

from propcache.api import cached_property

from trustladder.text.language import UNKNOWN, Language, Term, detect
from trustladder.text.phrases import Hit
from trustladder.text.span import Span
from trustladder.text.words import Words

Cue = Hit[frozenset[str]]

CLAUSE_MARK = re.compile(r"[,;—·•|]| – ")
_ALSO_NAMES = frozenset(("upper_bound", "lower_bound", "forecast"))


class Cued(Words):
    def __init__(self, text: str, default_language: Language = UNKNOWN, offset: int = 0) -> None:
        """`offset` is where the text stands in its page."""
        super().__init__(text)
        self.language = detect(self.tokens, default_language)
        self.offset = offset
        self._lacks_diacritics = self.language.lacks_diacritics(text)

    @property
    def whole(self) -> Span:
        """Where all of it stands in its page, with the marks at its ends."""
        return Span(self.offset, self.offset + len(self.text))

    def quote(self, tokens: range) -> str:
        return self.span(tokens).of(self.text)

    def in_page(self, tokens: range) -> Span:
        return self.span(tokens, self.offset)

    def covered_by(self, span: Span) -> range:
        """The tokens inside a span of the page."""
        return self.within(Span(max(0, span.start - self.offset), max(0, span.end - self.offset)))

    @cached_property
    def cues(self) -> list[Cue]:
        found = self.language.cues.find(self, loosely=self._lacks_diacritics)
        return [cue for cue in found if cue.meaning.isdisjoint(_ALSO_NAMES) or not self._is_a_name(cue)]

    def _is_a_name(self, cue: Cue) -> bool:
        """A capital in mid-sentence: the Max plan, the Outlook add-in."""
        inside = (
            cue.start
            and self.gap(cue.start) == " "
            and cue.stop < len(self)
            and self.tokens[cue.stop].islower()
        )
        return bool(inside) and len(cue.tokens) == 1 and self.tokens[cue.start].istitle()

    def has_cue(self, *kinds: str) -> bool:
        return not self._cue_kinds.isdisjoint(kinds)

    def cues_of(self, *kinds: str, within: range | None = None) -> list[Cue]:
        if self._cue_kinds.isdisjoint(kinds):
            return []
        return [
            cue
            for cue in self.cues
            if not cue.meaning.isdisjoint(kinds) and (within is None or cue.start in within)
        ]

    def cue_before(self, index: int, *kinds: str) -> Cue | None:
        """The cue of one of these kinds that ends right at token `index`."""
        cue = self._cue_ending.get(index)
        return cue if cue and not cue.meaning.isdisjoint(kinds) else None

    def change_before(self, index: int) -> Cue | None:
        """The "rose" of "rose by about $3", which makes the figure at `index` a difference."""
        for kinds in (("approximate", "over"), ("by",)):
            cue = self.cue_before(index, *kinds)
            index = cue.start if cue and cue.meaning.isdisjoint(("up", "down")) else index
        return self.cue_before(index, "up", "down", "difference")

    def changes_from(self, index: int) -> bool:
        """Whether the figure at `index` is where a change starts: "tăng từ", "cut the fee from"."""
        index -= bool(self.cue_before(index, "approximate", "over"))
        origin = self.cue_before(index, "from") or self._from_the_present(index)
        before = range(max(0, index - 14), index)
        return origin is not None and bool(self.cues_of("up", "down", "change", within=before))

    def _from_the_present(self, index: int) -> Cue | None:
        """The "from" of "from the current $5"."""
        present = self.cue_before(index, "present_level")
        return present and self.cue_before(present.start, "from")

    @cached_property
    def negators(self) -> list[Hit[str]]:
        """Every negating word, also those that a longer cue hides: "không ít", "no more than"."""
        return self.language.negators.find(self, loosely=self._lacks_diacritics)

    @cached_property
    def terms(self) -> list[Hit[Term]]:
        return self.language.terms.find(self, loosely=self._lacks_diacritics)

    def terms_in(self, tokens: Iterable[int]) -> list[Hit[Term]]:
        return [self._term_starting[index] for index in tokens if index in self._term_starting]

    @cached_property
    def _cue_kinds(self) -> set[str]:
        return {kind for cue in self.cues for kind in cue.meaning}

    @cached_property
    def _cue_ending(self) -> dict[int, Cue]:
        return {cue.stop: cue for cue in self.cues}

    @cached_property
    def _term_starting(self) -> dict[int, Hit[Term]]:
        return {term.start: term for term in self.terms}
