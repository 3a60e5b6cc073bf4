"""The lists of one file of words, searched for in every language at once."""

from collections import defaultdict
from functools import cache

from trustladder.languages import listed, read
from trustladder.text.cued import Cue, Cued
from trustladder.text.phrases import Phrases


def cues_in(words: Cued, file: str, table: str = "words") -> list[Cue]:
    """The longest phrases, each with the names of the lists that have it."""
    loosely = words.language.lacks_diacritics(words.text)
    return _phrases(file, table).find(words, loosely=loosely)


@cache
def _phrases(file: str, table: str) -> Phrases[frozenset[str]]:
    kinds = defaultdict(set)
    for language in read(file).values():
        for kind, phrases in language[table].items():
            for phrase in listed(phrases):
                kinds[phrase].add(kind)
    return Phrases((phrase, frozenset(found)) for phrase, found in kinds.items())
