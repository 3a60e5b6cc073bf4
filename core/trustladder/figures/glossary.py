"""The concepts that labels name in any language, and the small words that stand between labels."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import Stemmer

from trustladder.languages import CODES, concepts, cues, listed, read
from trustladder.text.clean import clean
from trustladder.text.words import Remembered, Words, base, spelling

Sense = frozenset[str]  # the concepts that a name says together: "net income" is profit and after_tax

# The cues of words.toml that also tell how labels belong to figures.
_CUES = (
    *("joiner", "contrast", "turn", "comparison", "respectively", "relative", "subordinate", "saying"),
    *("up", "down", "change", "from", "forecast", "estimate", "former", "since", "whole_year"),
    *("approximate", "over", "upper_bound", "lower_bound", "aside", "rival", "everyone", "together", "deal"),
)
_ENGLISH = Stemmer.Stemmer("english", 0)  # with no cache of its own


@dataclass
class GlossaryEntry:
    """What one phrase means in one language."""

    language: str
    spellings: tuple[str, ...]
    senses: list[Sense] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)


def _stem(token: str) -> str:
    is_word = token.isascii() and token.isalpha()
    return str(_ENGLISH.stemWord(spelling(token))) if is_word else spelling(token)


stem = Remembered(_stem).__getitem__
bare_stem = Remembered(lambda token: stem(base(token))).__getitem__  # also without diacritics


@cache
def entries() -> dict[tuple[str, ...], list[GlossaryEntry]]:
    """Every phrase, by the bare stems of its words. The start of a longer phrase has an empty list."""
    found: dict[tuple[str, ...], list[GlossaryEntry]] = {}
    for code in CODES:
        for phrase, sense, mark in _phrases(code):
            tokens = Words(clean(phrase)).tokens
            key, spelt = tuple(map(bare_stem, tokens)), tuple(map(spelling, tokens))
            for length in range(1, len(key) + 1):
                found.setdefault(key[:length], [])
            alike = found.get(key, [])
            entry = next((each for each in alike if (each.language, each.spellings) == (code, spelt)), None)
            if entry is None:
                alike.append(entry := GlossaryEntry(code, spelt))
            entry.senses += [sense] if sense else []
            entry.marks |= {mark} if mark else set()
    return found


def _phrases(code: str) -> Iterator[tuple[str, Sense | None, str | None]]:
    words = read("words")[code]
    for table in read("glossary")[code].values():
        for key, names in table.items():
            yield from ((name, frozenset(key.split()), None) for name in listed(names))
    marks = {kind: ", ".join(cues(code)[kind]) for kind in _CUES} | read("labels")[code]["marks"]
    marks |= {kind: words[f"{kind}_words"] for kind in ("function", "company", "scope")}
    for mark, phrases in marks.items():
        yield from ((phrase, None, mark) for phrase in listed(phrases))
    for row in read("labels")[code]["other_companies"]:
        yield from ((" ".join(parts), None, "everyone") for parts in product(*map(listed, row)))


@cache
def sort_of(concept: str) -> str:
    """The glossary's table that has it: "measures", "qualifiers" or "things"."""
    tables = (each for glossary in read("glossary").values() for each in glossary.items())
    return next(sort for sort, table in tables if concept in table)


@cache
def generic() -> frozenset[str]:
    return frozenset(concepts().generic.split())


@cache
def loosely_named() -> frozenset[str]:
    return frozenset(concepts().loosely_named.split())


@cache
def not_sums() -> frozenset[str]:
    return frozenset(concepts().not_sums.split())


@cache
def with_wider(concept: str) -> frozenset[str]:
    """A concept and all that it is a kind of: a tuition is a fee, and a fee is a price."""
    wider = concepts().kind_of.get(concept, "").split()
    return frozenset((concept,)).union(*map(with_wider, wider))


def unlike(concept: str) -> set[str]:
    """The concepts that exclude this one."""
    return _unlike()[concept] - with_wider(concept)


@cache
def _unlike() -> dict[str, set[str]]:
    found = defaultdict(set)
    for group in map(str.split, concepts().unlike):
        for concept in group:
            found[concept].update(group)
    return found


@cache
def implied_by(unit: str) -> list[str]:
    """What a unit says without a word: a figure in km is a length."""
    return concepts().implied_by.get(unit, "").split()


@cache
def native_word(code: str) -> re.Pattern[str]:
    return re.compile(read("labels")[code]["native_word"])
