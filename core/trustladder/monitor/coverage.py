"""Which sentences of a source best cover a claim that comes with no quote."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, starmap
from math import ceil, log

from trustladder.languages import listed, read
from trustladder.text.clean import clean
from trustladder.text.language import FUNCTION_WORDS, Language
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Phrases
from trustladder.text.span import Span
from trustladder.text.wording import stem
from trustladder.text.words import spelling

LONGEST_SENTENCE = 100  # words; a longer run, such as a JSON record, is read in parts
MOST_PASSAGES = 4
PASSAGE_WORDS = 140  # in all: a judge's time grows with them, and its attention does not
_ROOT_LETTERS = 6
_PAIR_WEIGHT = 0.5
_OPENING = re.compile(r"""[(\["“‘]+$|(?<=\n)[-*•] $""")
_LIST_MARKER = re.compile(r"(?:\d{1,2}[.)]|[-*•]) +")
_FRAMING = Phrases(
    (phrase, kind)
    for kinds in read("framing").values()
    for kind, phrases in kinds.items()
    for phrase in listed(phrases)
)
_CLOCK = re.compile(r"\b\d\d?(?::\d\d)? ?[ap]\.?m\b", re.IGNORECASE)
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_CLOSING = re.compile(r"""[.!?…"”’)\]]+""")


@lru_cache(maxsize=1 << 16)
def term(token: str) -> str:
    """Equal for the forms of a word: "acquired" and "acquires", "hoà" and "hòa"."""
    if token.isascii() and token.isalpha():
        return stem(token)[:_ROOT_LETTERS]
    return stem(token) if token[0].isdecimal() else spelling(token)


class Statement(Passage):
    """One sentence of a claim, without the number or bullet before it."""

    def __init__(self, text: str, language: Language) -> None:
        marker = _LIST_MARKER.match(text)
        super().__init__(text[marker.end() if marker else 0 :], language)

    @cached_property
    def framing(self) -> set[int]:
        """The tokens that claim nothing."""
        hits = _FRAMING.find(self, loosely=False)
        beside = [index for hit in hits if hit.meaning == "numbered" for index in (hit.start - 1, hit.stop)]
        return {*(index for hit in hits for index in hit.tokens), *filter(self.is_number, beside)}

    @cached_property
    def clock(self) -> set[int]:
        """The tokens of times of day."""
        return {index for found in _CLOCK.finditer(self.text) for index in self.within(Span(*found.span()))}

    @cached_property
    def terms_said(self) -> list[str]:
        return list(map(term, self.tokens))

    @cached_property
    def content(self) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if spelling(token) not in FUNCTION_WORDS]

    @cached_property
    def keys(self) -> list[str]:
        """Its content terms, each once."""
        return list(dict.fromkeys(self.terms_said[index] for index in self.content))

    @cached_property
    def pairs(self) -> list[str]:
        return list(map(" ".join, pairwise(self.terms_said)))


@dataclass(frozen=True)
class IndexedSentence:
    number: int
    tokens: range
    span: Span
    keys: frozenset[str]  # its terms, and its pairs of neighbouring terms


class IndexedSource(Page):
    """A cleaned text, indexed once for all the claims that cite it."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.terms_said = list(map(term, self.tokens))
        self.sentences = list(starmap(self._sentence, enumerate(_sentences_of(self))))
        holding = defaultdict(list)
        for sentence in self.sentences:
            for key in sentence.keys:
                holding[key].append(sentence.number)
        self.holding = dict(holding)

    def rarity(self, key: str) -> float:
        """A term that few sentences have says more about which of them is meant."""
        return log(1 + (len(self.sentences) + 1) / (len(self.holding.get(key, ())) + 1))

    def covering(self, statement: Statement) -> list[IndexedSentence]:
        """The sentence that shares most with a statement, then those that add most to it."""
        wanted = {key: self.rarity(key) for key in statement.keys}
        wanted |= {pair: _PAIR_WEIGHT * self.rarity(pair) for pair in statement.pairs}
        lacking = set(statement.keys)
        chosen: list[IndexedSentence] = []
        room = PASSAGE_WORDS
        while len(chosen) < MOST_PASSAGES:
            gains: dict[int, float] = defaultdict(float)
            for key, weight in wanted.items():
                for number in self.holding.get(key, ()):
                    gains[number] += weight
            ranked = (self.sentences[number] for number in sorted(gains, key=lambda n: (-gains[n], n)))
            best = next((each for each in ranked if len(each.tokens) <= room and each.keys & lacking), None)
            if best is None:
                break
            chosen.append(best)
            room -= len(best.tokens)
            lacking -= best.keys
            # What is covered still counts a little: it ties the next sentence to the same subject.
            wanted = {key: weight / 5 if key in best.keys else weight for key, weight in wanted.items()}
        return chosen

    def around(self, sentence: IndexedSentence) -> list[IndexedSentence]:
        """A sentence and its neighbours, which often hold its subject."""
        return self.sentences[max(0, sentence.number - 1) : sentence.number + 2]

    def _sentence(self, number: int, tokens: range) -> IndexedSentence:
        terms = self.terms_said[tokens.start : tokens.stop]
        joined = filter(_HUMP.search, self.tokens[tokens.start : tokens.stop])  # a record's "OutdoorSeating"
        parts = [term(part) for token in joined for part in _HUMP.split(token)]
        keys = frozenset([*terms, *parts, *map(" ".join, [*pairwise(terms), *pairwise(parts)])])
        return IndexedSentence(number, tokens, _with_marks(self, tokens), keys)


@lru_cache(maxsize=16)
def indexed(source_text: str) -> IndexedSource:
    return IndexedSource(clean(source_text))


def statements_of(claim: str, language: Language) -> list[Statement]:
    """The sentences of a cleaned claim that say something or, where none does, the claim whole."""
    page = Page(claim)
    each = (Statement(_with_marks(page, tokens).of(claim), language) for tokens in _sentences_of(page))
    telling = [statement for statement in each if len(statement.keys) > 1 or statement.figures]
    return telling or [Statement(claim.strip(), language)]


def _sentences_of(page: Page) -> Iterator[range]:
    """The tokens of each sentence, heading, list item and table row."""
    start = 0
    while start < len(page):
        stop = max(start + 1, page.within(page.layout.sentence_at(page.start(start))).stop)
        size = ceil((stop - start) / ceil((stop - start) / LONGEST_SENTENCE))
        yield from (range(first, min(first + size, stop)) for first in range(start, stop, size))
        start = stop


def _with_marks(page: Page, tokens: range) -> Span:
    """With the bullet, bracket or quotation mark before the words, and the full stop after them."""
    start, end = page.span(tokens)
    opening = _OPENING.search(page.gap(tokens.start)[-4:])
    closing = _CLOSING.match(page.gap(tokens.stop))
    return Span(start - len(opening[0] if opening else ""), end + len(closing[0] if closing else ""))
