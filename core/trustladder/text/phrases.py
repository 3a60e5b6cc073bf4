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
        self._beginnings: set[tuple[str, ...]] = set()
        for phrase, meaning in entries:
            if words := Words(clean(phrase)):
                self._entries[tuple(words.bases)].append(
                    _Entry(words, [*map(spelling, words.tokens)], meaning)
                )
                self._beginnings.update(tuple(words.bases[: at + 1]) for at in range(len(words)))
        self._openers = {entry.spellings[0] for alike in self._entries.values() for entry in alike}
        self._loose_openers = {bases[0] for bases in self._entries}

    def find(self, words: Words, *, loosely: bool) -> list[Hit[T]]:
        """The longest phrases, left to right. `loosely` lets diacritics be missing on either side."""
        hits: list[Hit[T]] = []
        bases, free = tuple(words.bases), 0
        may_start = (
            map(self._loose_openers.__contains__, bases)
            if loosely
            else map(self._openers.__contains__, map(spelling, words.tokens))
        )
        for start in compress(count(), may_start):
            stop = start + 1
            while stop < len(bases) and bases[start : stop + 1] in self._beginnings:
                stop += 1
            while stop > start >= free:
                entries = self._entries.get(bases[start:stop])
                if entries and (entry := _spelt_like(entries, words, start, loosely)):
                    hits.append(Hit(entry.meaning, start, free := stop))
                stop -= 1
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
