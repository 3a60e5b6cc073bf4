"""A text as its terms: the longest phrases that the glossary knows, and single words where it knows none."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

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
from trustladder.text.language import Language
from trustladder.text.words import Words, base, spelling

_TERMS_KEPT = 30_000  # pages use the same few thousand again and again
_PARTING = frozenset(";:!?|()")
_SAY_NOTHING_ALONE = frozenset(("numbered", "person", "company", "scope", "rival", "everyone"))


@dataclass(frozen=True, eq=False)
class Term:
    start: int  # its first token
    words: tuple[str, ...]
    senses: tuple[Sense, ...] = ()
    marks: frozenset[str] = frozenset()

    @property
    def stop(self) -> int:
        return self.start + len(self.words)

    @property
    def tokens(self) -> range:
        return range(self.start, self.stop)

    def marked(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    @cached_property
    def is_label(self) -> bool:
        """Whether it names something, and does not just join or qualify what does."""
        if self.marked("function") or not self.words[0][0].isalnum():
            return False
        return bool(self.senses) or self.marks <= _SAY_NOTHING_ALONE

    @cached_property
    def concepts(self) -> frozenset[str]:
        return frozenset().union(*self.senses)

    @cached_property
    def is_measure(self) -> bool:
        """Whether it says, in every sense, what is measured."""
        measuring = (any(sort_of(each) == "measures" for each in sense) for sense in self.senses)
        return bool(self.senses) and all(measuring)

    @cached_property
    def is_generic(self) -> bool:
        return any(sense <= generic() for sense in self.senses)

    @cached_property
    def is_specific(self) -> bool:
        """Whether it is a measure that leaves no room for another: "profit", and not "number"."""
        return self.is_measure and not self.is_generic

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What it says: "#concept", "+mark", its words' stems, and "≈stem" for those without diacritics.

        The words inside a measure's name are "~stem", since "cost of revenue" does not say "revenue".
        """
        return keys_of_term(self.words, self.senses, self.marks)


@lru_cache(maxsize=_TERMS_KEPT)
def keys_of_term(words: tuple[str, ...], senses: tuple[Sense, ...], marks: frozenset[str]) -> tuple[str, ...]:
    term = Term(0, words, senses, marks)
    inside = "~" * (term.is_measure and len(words) > 1)
    said = words[:1] if words[0].lower() == "non" else words  # "non-GAAP" is not GAAP
    return (
        *(f"#{wider}" for concept in term.concepts for wider in with_wider(concept)),
        *(f"+{mark}" for mark in marks),
        *(inside + stem(word) for word in said),
        *(f"{inside}≈{bare_stem(word)}" for word in words if not word.isascii()),
    )


def terms_in(words: Words, language: Language) -> Iterator[Term]:
    stems, start = list(map(bare_stem, words.tokens)), 0
    loosely = language.code != MODEL and language.lacks_diacritics(words.text)
    code = language.code or (MODEL if words.text.isascii() else None)
    phrases = entries()
    while start < len(stems):
        found, stop, has_a_comma = None, start + 1, False
        while stop <= len(stems) and tuple(stems[start:stop]) in phrases:
            known = _known(tuple(words.tokens[start:stop]), code, loosely)
            # A comma stands only inside a long name: "property, plant and equipment".
            if known and (not has_a_comma or (stop - start > 3 and known.is_measure)):
                found = known
            has_a_comma |= "," in words.gap(stop)
            # "Earnings (loss) per share" is one name.
            if not _PARTING.isdisjoint(words.gap(stop)) and "loss" not in stems[stop - 1 : stop + 1]:
                break
            stop += 1
        term = (
            Term(start, found.words, found.senses, found.marks)
            if found
            else Term(start, (words.tokens[start],))
        )
        yield term
        start += len(term.words)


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
