"""The words of each language, read from languages/<code>/words.toml, and which language a text is in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from propcache.api import cached_property

from trustladder.languages import CODES, MODEL, LanguageError, cues, listed, read
from trustladder.text.clean import clean
from trustladder.text.phrases import Phrases
from trustladder.text.words import Remembered, Words, base, name_key, spelling

Term = dict[str, str]  # what a word beside a number can mean: {"scale": "1e6"}

_WORDS_POLLED = 200
_FILES = read("words")


def _with_borrowed(code: str) -> tuple[str, ...]:
    borrowed = listed(_FILES[code]["borrows"])
    if missing := sorted(set(borrowed) - _FILES.keys()):
        raise LanguageError(code, "words", f"borrows: there is no language {missing[0]}")
    return tuple(dict.fromkeys((code, *borrowed)))


_READ_WITH = {code: _with_borrowed(code) for code in _FILES}


def in_every_language(key: str) -> list[Any]:
    """One entry of the language files, from each that has it."""
    return [file[key] for file in _FILES.values() if key in file]


def listed_in(key: str) -> list[str]:
    """The phrases of one list, in all languages."""
    return [phrase for phrases in in_every_language(key) for phrase in listed(phrases)]


def spellings_in(key: str) -> frozenset[str]:
    return frozenset(map(spelling, listed_in(key)))


@dataclass(frozen=True)
class Language:
    """A language, or with no code, a text that gives no sign of one and may be in any."""

    code: str | None

    @property
    def decimal_mark(self) -> str | None:
        return _FILES[self.code]["decimal_mark"] if self.code else None

    @property
    def day_first(self) -> bool:
        return all(file["day_first"] for file in self._files) or not self.code

    @property
    def noun_first(self) -> bool:
        return all(file["noun_first"] for file in self._files)

    @cached_property
    def function_words(self) -> frozenset[str]:
        return frozenset(spelling(word) for file in self._files for word in listed(file["function_words"]))

    @cached_property
    def cues(self) -> Phrases[frozenset[str]]:
        """Words that govern a figure or part clauses, each with its kinds."""
        kinds = defaultdict(set)
        for code in [self.code] if self.code else CODES:
            for kind, phrases in cues(code).items():
                for phrase in phrases:
                    kinds[phrase].add(kind)
        return Phrases((phrase, frozenset(found)) for phrase, found in kinds.items())

    @cached_property
    def terms(self) -> Phrases[Term]:
        """The words of quantities. Units cross languages ("2 triệu users"); number words do not."""
        terms: dict[str, Term] = {}
        for code in reversed(self.codes_read):  # a word means only what its own language says
            numbers = _FILES[code]["numbers"] if self.code in (code, None) else {}
            own: dict[str, Term] = defaultdict(dict)
            for phrase, kind, value in _terms_of({**_FILES[code]["terms"], "number": numbers}):
                own[phrase][kind] = value
            terms |= own
        return Phrases(terms.items())

    @cached_property
    def negators(self) -> Phrases[str]:
        """Each with the name of its list: "words", "prefixes" or "harmless"."""
        tables = (file["negators"] for file in self._files)
        return Phrases((phrase, kind) for table in tables for phrase, kind, _ in _terms_of(table))

    @property
    def codes_read(self) -> tuple[str, ...]:
        """The languages that its figures are read in, its own first. No other can change them."""
        return _READ_WITH[self.code or MODEL]

    def entries(self, key: str) -> list[Any]:
        """One entry of the language files, from each that its figures are read in."""
        return [_FILES[code][key] for code in self.codes_read]

    @cached_property
    def words_of_no_unit(self) -> frozenset[str]:
        return frozenset(spelling(word) for words in self.entries("function_words") for word in listed(words))

    def lacks_diacritics(self, text: str) -> bool:
        """Whether the text may be this language typed without its diacritics."""
        letters = self._letters
        return letters is not None and not letters.search(text)

    @cached_property
    def _letters(self) -> re.Pattern[str] | None:
        letters = "".join(file["letters"] for file in self._files).replace("đ", "")  # also the currency
        return re.compile(f"[{letters}]", re.IGNORECASE) if letters else None

    @property
    def _files(self) -> list[dict[str, Any]]:
        return [_FILES[self.code]] if self.code else list(_FILES.values())


UNKNOWN = Language(None)
LANGUAGES = {code: Language(code) for code in _FILES}
FUNCTION_WORDS = UNKNOWN.function_words


def detect(tokens: Sequence[str], default: Language = UNKNOWN) -> Language:
    polled = tokens[:: 1 + len(tokens) // _WORDS_POLLED]
    votes = list(filter(None, map(_vote, polled)))
    if not votes:
        return default
    most, second, code = len(votes), 0, votes[0]
    if votes.count(code) < most:
        *_, (second, _), (most, code) = sorted(zip(map(votes.count, _FILES), _FILES, strict=True))
    return LANGUAGES[code] if most > second and most * 10 >= len(polled) else default


def language_of(text: str) -> str:
    return detect(Words(clean(text[:5000])).tokens).code or "en"


def _terms_of(table: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    for kind, entry in table.items():
        for value, phrases in entry.items() if isinstance(entry, dict) else [("", entry)]:
            for phrase in listed(phrases):
                yield phrase, kind, value


def _language_of_word(token: str) -> str | None:
    """The language that a word is a sign of. Names are not: "Hà Nội" appears in English too."""
    lower = token.lower()
    if token == lower and len(token) > 1 and not token.isascii():
        shared = {code: len(set(token).intersection(file["letters"])) for code, file in _FILES.items()}
        best = [code for code, letters in shared.items() if letters == max(shared.values())]
        if len(best) == 1:
            return best[0]
    return _telling_words().get(lower)


_vote = Remembered(_language_of_word).__getitem__


@cache
def _telling_words() -> dict[str, str | None]:
    """A further language takes no word from those that a text of no known language is read in."""
    return _words_telling_apart(_FILES) | _words_telling_apart(UNKNOWN.codes_read)


def _words_telling_apart(codes: Iterable[str]) -> dict[str, str | None]:
    files = {code: _FILES[code] for code in codes}
    languages = defaultdict(set)
    for code, file in files.items():
        terms = file["terms"]
        lists = [file["function_words"], *map(" ".join, cues(code).values())]
        lists += [*terms["scale"].values(), *terms["count"].values(), *file["numbers"].values()]
        for word in Words(" ".join(lists)).tokens:
            for form in (word, base(word)) if len(word) > 2 else ():
                languages[form].add(code)
    telling = {word: found.pop() if len(found) == 1 else None for word, found in languages.items()}
    function_words = {word: code for code, file in files.items() for word in listed(file["function_words"])}
    return telling | {word: code for word, code in function_words.items() if len(word) > 1}


@cache
def keys_of(name: str) -> frozenset[str]:
    """A list of labels.toml in all languages, as `name_key` writes it."""
    return frozenset(name_key(each) for code in CODES for each in listed(read("labels")[code][name]))
