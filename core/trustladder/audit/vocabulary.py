"""The words of a sentence that say something, and which other words say the same."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from trustladder.languages import listed
from trustladder.monitor.coverage import term
from trustladder.text.clean import clean
from trustladder.text.figures import ANY_COUNT
from trustladder.text.passage import Passage
from trustladder.text.wording import stem
from trustladder.text.words import Words, spelling

_JOINING, _CARRYING, _PASSIVE, _YEAR_BEFORE = _KINDS = ("joining", "carrying", "passive", "year_before")
_LIGHT = frozenset((_JOINING, _CARRYING, _PASSIVE))
_ALIKE_CUES = ("up", "down", "loss", "forecast", "upper_bound", "lower_bound", "over", "negation")
_LONGEST_PHRASE = 5


@dataclass(frozen=True)
class Word:
    """Or a phrase that is one word in meaning."""

    tokens: range
    written: str
    terms: frozenset[str]
    senses: frozenset[str]  # which it shares with its synonyms

    @property
    def is_light(self) -> bool:
        return not _LIGHT.isdisjoint(self.senses)

    @property
    def only_joins(self) -> bool:
        return _JOINING in self.senses

    @property
    def is_passive(self) -> bool:
        return _PASSIVE in self.senses

    @property
    def is_trend(self) -> bool:
        return not self.senses.isdisjoint(("(up)", "(down)"))

    def is_among(self, said: frozenset[str]) -> bool:
        return self.terms <= said or not (self.senses - _LIGHT).isdisjoint(said)


def said_by(words: Iterable[Word]) -> frozenset[str]:
    return frozenset(key for word in words for key in word.terms | word.senses)


def said_in(passages: Iterable[Passage]) -> frozenset[str]:
    return said_by(word for passage in passages for word in words_of(passage))


def lacking(words: Iterable[Word], said: frozenset[str]) -> list[Word]:
    return [word for word in words if not word.is_among(said)]


@lru_cache(maxsize=1024)
def words_of(passage: Passage) -> list[Word]:
    """All of them, in order. Numbers, dates and units are light, since code compares those by meaning."""
    words = []
    for tokens, senses in _phrases(passage):
        terms = frozenset(term(passage.tokens[index]) for index in tokens)
        words.append(Word(tokens, passage.quote(tokens), terms, frozenset(senses)))
    return words


def _phrases(passage: Passage) -> Iterator[tuple[range, set[str]]]:
    """The longest that starts at each token, with its senses."""
    figured, known = _figured(passage), defaultdict(list)
    for tokens, sense in _known_to_the_language(passage):
        known[tokens.start].append((tokens.stop, sense))
    start = 0
    while start < len(passage):
        readings = [*known[start], *_listed(passage, start, figured)]
        stop = start + 1 if start in figured else max((end for end, _ in readings), default=start + 1)
        senses = {sense for end, sense in readings if end == stop}
        is_function_word = spelling(passage.tokens[start]) in passage.language.function_words
        if start in figured or (stop == start + 1 and is_function_word):
            senses.add(_JOINING)
        yield range(start, stop), senses
        start = stop


def _figured(passage: Passage) -> set[int]:
    """The tokens of figures, but not what they count: "3 million paying users"."""
    units = {index for hit in passage.terms if "count" not in hit.meaning for index in hit.tokens}
    counting = {
        index
        for hit in passage.amounts
        if getattr(hit.meaning, "unit_kind", None) == "count"
        for index in hit.tokens
        if passage.tokens[index].isalpha() and index not in units
    }
    naming_a_date = {hit.start - 1 for hit in passage.periods} & units  # "ngày 18/3"
    return {index for hit in passage.figures for index in hit.tokens} - counting | naming_a_date


def _known_to_the_language(passage: Passage) -> Iterator[tuple[range, str]]:
    """Cues, units and the earlier of two years. Brackets keep these senses apart from words."""
    for cue in passage.cues_of("approximate", *_ALIKE_CUES):
        senses = [f"({kind})" for kind in cue.meaning.intersection(_ALIKE_CUES)]
        yield from ((cue.tokens, sense) for sense in senses or [_CARRYING])
    for amount in passage.amounts:
        if origin := passage.cue_before(amount.start, "from"):
            yield origin.tokens, "(lower_bound)"
    years = {period.meaning.year for period in passage.periods}
    for period in passage.periods:
        if period.meaning.year and period.meaning.year + 1 in years:
            yield period.tokens[:1], _YEAR_BEFORE
    for hit in passage.terms:
        units = {hit.meaning.get(kind) for kind in ("count", "each", "measure", "rate")} - {None, ANY_COUNT}
        yield from ((hit.tokens, f"({unit})") for unit in units)


def _listed(passage: Passage, start: int, figured: set[int]) -> Iterator[tuple[int, str]]:
    """Where each phrase of vocabulary.toml that starts here ends, with each of its senses."""
    as_written, by_root = _vocabulary()
    for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(passage)) + 1):
        if stop - 1 in figured or (stop - 1 > start and "," in passage.gap(stop - 1)):
            return
        tokens = passage.tokens[start:stop]
        senses = as_written.get(_key(tokens, False)) or by_root.get(_key(tokens, True), set())
        yield from ((stop, sense) for sense in senses)


def _key(tokens: list[str], by_root: bool) -> tuple[str, ...]:
    return tuple(stem(token) if by_root and token.isascii() else spelling(token) for token in tokens)


@cache
def _vocabulary() -> list[dict[tuple[str, ...], set[str]]]:
    """The senses of each phrase as written, and by its roots."""
    tables: list[dict[tuple[str, ...], set[str]]] = [defaultdict(set), defaultdict(set)]
    for lists in tomllib.loads((files(__package__) / "vocabulary.toml").read_text(encoding="utf-8")).values():
        lines = [
            *((kind, lists[kind]) for kind in _KINDS),
            *((line, line) for line in lists["same"].splitlines()),
        ]
        for sense, phrases in lines:
            for phrase in listed(phrases):
                for by_root, table in enumerate(tables):
                    table[_key(Words(clean(phrase)).tokens, bool(by_root))].add(sense)
    return tables
