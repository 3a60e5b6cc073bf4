"""Finding known phrases among words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from trustladder.text.clean import clean
from trustladder.text.words import Words, same_word, spelling

T = TypeVar("T")
_PARTING = re.compile(r"[,;:!?|()]|\n\n")


class Hit(NamedTuple, Generic[T]):
    """Something found in tokens `start` to `stop`."""

    meaning: T
    start: int
    stop: int

    @property
    def tokens(self) -> range:
        return range(self.start, self.stop)


class Phrases(Generic[T]):
    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._entries: dict[tuple[str, ...], list[tuple[list[str], list[str], T]]] = defaultdict(list)
        lengths = defaultdict(set)
        for phrase, meaning in entries:
            if words := Words(clean(phrase)):
                self._entries[tuple(words.bases)].append(
                    (words.tokens, list(map(spelling, words.tokens)), meaning)
                )
                lengths[words.bases[0]].add(len(words))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def find(self, words: Words, *, loosely: bool) -> list[Hit[T]]:
        """The longest phrases, left to right. `loosely` lets diacritics be missing on either side."""
        hits: list[Hit[T]] = []
        for start in [index for index, base in enumerate(words.bases) if base in self._lengths]:
            if not (hits and start < hits[-1].stop) and (hit := self._at(words, start, loosely)):
                hits.append(hit)
        return hits

    def _at(self, words: Words, start: int, loosely: bool) -> Hit[T] | None:
        for length in self._lengths[words.bases[start]]:
            stop = start + length
            entries = self._entries.get(tuple(words.bases[start:stop]))
            if not entries or stop > len(words):
                continue
            if length > 1 and any(map(_PARTING.search, map(words.gap, range(start + 1, stop)))):
                continue
            found = words.tokens[start:stop]
            spelt = list(map(spelling, found))
            for _, spellings, meaning in entries:
                if spellings == spelt:
                    return Hit(meaning, start, stop)
            for tokens, _, meaning in entries if loosely else ():
                if all(map(same_word, tokens, found)):
                    return Hit(meaning, start, stop)
        return None
