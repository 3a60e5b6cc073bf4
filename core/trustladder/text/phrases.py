"""Finding known phrases among words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, count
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


class _Entry(NamedTuple, Generic[T]):
    words: Words
    spellings: list[str]
    meaning: T


class Phrases(Generic[T]):
    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._entries: dict[tuple[str, ...], list[_Entry[T]]] = defaultdict(list)
        lengths = defaultdict(set)
        for phrase, meaning in entries:
            if words := Words(clean(phrase)):
                self._entries[tuple(words.bases)].append(
                    _Entry(words, [*map(spelling, words.tokens)], meaning)
                )
                lengths[words.bases[0]].add(len(words))
        self._openers = {entry.spellings[0] for alike in self._entries.values() for entry in alike}
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def find(self, words: Words, *, loosely: bool) -> list[Hit[T]]:
        """The longest phrases, left to right. `loosely` lets diacritics be missing on either side."""
        hits: list[Hit[T]] = []
        bases, free = words.bases, 0
        may_start = (
            map(self._lengths.__contains__, bases)
            if loosely
            else map(self._openers.__contains__, map(spelling, words.tokens))
        )
        for start in compress(count(), may_start):
            for length in self._lengths[bases[start]] if start >= free else ():
                entries = self._entries.get(tuple(bases[start : start + length]))
                if entries and (entry := _spelt_like(entries, words, start, loosely)):
                    free = start + len(entry.spellings)
                    hits.append(Hit(entry.meaning, start, free))
                    break
        return hits


def _spelt_like(entries: list[_Entry[T]], words: Words, start: int, loosely: bool) -> _Entry[T] | None:
    phrase, length = entries[0].words, len(entries[0].spellings)
    for inner in range(1, length):
        gap = words.gap(start + inner)
        splits_a_symbol = gap and phrase.tokens[inner] == "$"  # "a $5 fee" is not in A$
        if splits_a_symbol or (gap != " " and _PARTING.search(gap)):
            return None
    found = words.tokens[start : start + length]
    spelt = [*map(spelling, found)]
    for entry in entries:
        if entry.spellings == spelt:
            return entry
    return next((each for each in entries if loosely and all(map(same_word, each.words.tokens, found))), None)
