"""A text as its terms: the longest phrases that the glossary knows, and single words where it knows none."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from trustladder.figures.glossary import (
    GlossaryEntry,
    Sense,
    bare_stem,
    entries,
    generic,
    sort_of,
    stem,
    with_wider,
)
from trustladder.languages import MODEL
from trustladder.text.language import Language, listed_in, spellings_in
from trustladder.text.words import Words, base, spelling

Marks = frozenset[str]

_TERMS_KEPT = 30_000  # pages use the same few thousand again and again
_PARTING = frozenset(";:!?|()")
_BRACKETED = frozenset(map(bare_stem, listed_in("bracketed")))
_OPPOSING = spellings_in("opposing")
_SAY_NOTHING_ALONE = frozenset(("numbered", "person", "company", "scope", "rival", "everyone", "participle"))


class _Meaning(NamedTuple):
    concepts: frozenset[str]
    keys: tuple[str, ...]  # see _keys
    is_label: bool  # it names something, and does not just join or qualify what does
    is_measure: bool  # it says, in every sense, what is measured
    is_generic: bool
    is_specific: bool  # a measure that leaves no room for another: "profit", and not "number"


class Term:
    """A word or phrase from token `start`. What it means is worked out once for all the places it stands."""

    def __init__(
        self, start: int, words: tuple[str, ...], senses: tuple[Sense, ...] = (), marks: Marks = frozenset()
    ) -> None:
        self.start, self.stop = start, start + len(words)
        self.tokens = range(start, self.stop)
        self.words, self.senses, self.marks = words, senses, marks
        meaning = _meaning(words, senses, marks)
        self.concepts, self.keys, self.is_label, self.is_measure, self.is_generic, self.is_specific = meaning

    def marked(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)


@lru_cache(maxsize=_TERMS_KEPT)
def _meaning(words: tuple[str, ...], senses: tuple[Sense, ...], marks: Marks) -> _Meaning:
    concepts = frozenset[str]().union(*senses)
    is_a_word = "function" not in marks and words[0][0].isalnum()
    is_label = is_a_word and (bool(senses) or marks <= _SAY_NOTHING_ALONE)
    is_measure = bool(senses) and all("measures" in map(sort_of, sense) for sense in senses)
    is_generic = any(sense <= generic() for sense in senses)
    keys = _keys(words, concepts, marks, is_measure)
    return _Meaning(concepts, keys, is_label, is_measure, is_generic, is_measure and not is_generic)


def _keys(
    words: tuple[str, ...], concepts: frozenset[str], marks: Marks, is_measure: bool
) -> tuple[str, ...]:
    """What a term says: "#concept", "+mark", its words' stems, and "≈stem" for those without diacritics.

    The words inside a measure's name are "~stem", since "cost of revenue" does not say "revenue".
    """
    inside = "~" * (is_measure and len(words) > 1)
    said = words[:1] if spelling(words[0]) in _OPPOSING else words
    return (
        *(f"#{wider}" for concept in concepts for wider in with_wider(concept)),
        *(f"+{mark}" for mark in marks),
        *(inside + stem(word) for word in said),
        *(f"{inside}≈{bare_stem(word)}" for word in words if not word.isascii()),
    )


def terms_in(words: Words, language: Language) -> Iterator[Term]:
    return (Term(start, term.words, term.senses, term.marks) for start, term in _found(words, language))


def times_each_key(words: Words, language: Language) -> Counter[str]:
    keys: Counter[str] = Counter()
    for term, times in Counter(map(itemgetter(1), _found(words, language))).items():
        for key in term.keys:
            keys[key] += times
    return keys


def _found(words: Words, language: Language) -> Iterator[tuple[int, Term]]:
    """Where each term starts, and the one `Term` that all its places share."""
    tokens, stems, start = tuple(words.tokens), tuple(map(bare_stem, words.tokens)), 0
    loosely = language.code != MODEL and language.lacks_diacritics(words.text)
    code = language.code or (MODEL if words.text.isascii() else None)
    phrases = entries()
    while start < len(stems):
        found, stop, has_a_comma = None, start + 1, False
        while stop <= len(stems) and stems[start:stop] in phrases:
            known = _known(tokens[start:stop], code, loosely)
            # A comma stands only inside a long name: "property, plant and equipment".
            if known and (not has_a_comma or (stop - start > 3 and known.is_measure)):
                found = known
            if (gap := words.gap(stop)) != " ":
                has_a_comma |= "," in gap
                if not _PARTING.isdisjoint(gap) and _BRACKETED.isdisjoint(stems[stop - 1 : stop + 1]):
                    break
            stop += 1
        found = found or _unknown(tokens[start])
        yield start, found
        start += len(found.words)


@lru_cache(maxsize=_TERMS_KEPT)
def _unknown(word: str) -> Term:
    return Term(0, (word,))


@lru_cache(maxsize=_TERMS_KEPT)
def _known(tokens: tuple[str, ...], code: str | None, loosely: bool) -> Term | None:
    """Its own language's phrase wins over another's, and the very words over an inflection of them."""
    spelt = tuple(map(spelling, tokens))
    is_plain = all(map(str.isascii, spelt))

    def distance(entry: GlossaryEntry) -> int | None:
        if entry.spellings == spelt:
            return 0
        if entry.language != MODEL:
            return 3 if loosely and tuple(map(base, entry.spellings)) == tuple(map(base, tokens)) else None
        if not (is_plain and entry.senses) or (code != MODEL and len(tokens[0]) < 5):
            return None
        if len(spelt) > 1 and spelt[0].endswith("ly") != entry.spellings[0].endswith("ly"):
            return None  # "a month, billed annually" is not "monthly billing"
        return 1 if " ".join(spelt).rstrip("s") == " ".join(entry.spellings).rstrip("s") else 2

    ranked = [
        ((entry.language != code if code else entry.language == MODEL, found), entry)
        for entry in entries()[tuple(map(bare_stem, tokens))]
        if (found := distance(entry)) is not None
    ]
    if not ranked:
        return None
    best = min(rank for rank, _ in ranked)
    chosen = [entry for rank, entry in ranked if rank == best]
    if best[0] and len(tokens) == 1 and len(tokens[0]) < 5 and not tokens[0].isupper() and is_plain:
        return None  # short words look alike across languages: "can", "than", "tin"
    senses = dict.fromkeys(sense for entry in chosen for sense in entry.senses)
    marks = frozenset().union(*(entry.marks for entry in chosen if entry.spellings == spelt or best[1] == 3))
    return Term(0, tokens, tuple(senses), marks)
