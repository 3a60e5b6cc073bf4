"""A text as its words, numbers and signs, each with its place in the text."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate, compress, count
from typing import TypeVar

from propcache.api import cached_property

from trustladder.text.clean import clean
from trustladder.text.span import Span

T = TypeVar("T")
_CURRENCY = "$¢£¤¥฿\u20a0-\u20c0"
# Spelt out as ranges, which the regex engine checks three times as fast as it does \w.
_LETTER = "[A-Za-zªµºÀ-ÖØ-öø-ʯ\u0370-\u0e3a\u0e40-\u1fff\uac00-\ud7a3]"
_TOKEN = re.compile(
    rf"""((?=[^ ,\n]) (?:
      {_LETTER}++ (?!['’²³])                                 # a word
    | {_LETTER}++ (?: ['’]t\b | (?<=\bm)[²³] | (?<=\b[kc]m)[²³] )?  # "can't" and "m²" are one word
    | [0-9]+ (?: [.,][0-9]+ | ['’][0-9]{{3}}\b )*             # a number
    | (?<![^\s{_CURRENCY}(])\.[0-9]+                          # ".5"
    | [%‰{_CURRENCY}≤≥≠≈±] | (?<=\d)\+                        # signs that change a figure
    | (?<![\w%)\]-])[-−–+](?=(?:[{_CURRENCY}]|[A-Z]{{3}}\ ?)?\.?\d)           # a minus, not a dash
    | (?<![-=<>])[<>]=?(?=\ *[-−{_CURRENCY}]?\d)              # a comparison, not an arrow
    | (?<=\w\ )[<>]=?(?=\ ) | \A[<>]\Z
    | \[\^[^\]\s]{{1,20}}\]                                   # footnote markers
    | \[(?:[a-z]|note\ \d\d?)\](?!\() | (?<={_LETTER})\(\d\)
    | \[\d{{1,3}}(?:[,–-]\ ?\d{{1,3}})*\](?!\()
    | \]\([^\s()]{{1,2000}}(?:\([^\s()]{{0,200}}\)[^\s()]{{0,200}})?\)  # a link's target
    | [^\W_¹²³⁰⁴-⁹①-⑳]                                        # in Chinese, each character is a word
    ))""",
    re.VERBOSE,
)
_BRACKETED_NOTE = re.compile(r"\((?<=\w.)\d\)")
_SIGNS = str.maketrans({"−": "-", "–": "-", "≤": "<=", "≥": ">=", "₫": "đ", "’": "", "'": ""})
_TONES = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_MARKS = re.compile("[\u0300-\u036f.,]")
_Y_FOR_I = {f"{onset}y": f"{onset}i" for onset in (*"hklmstv", "qu")}


class Remembered(dict[str, T]):
    """A function of a word, as a dict: mapping a page's words through it stays in C."""

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> T:
        if len(self) > 200_000:
            self.clear()
        result = self[word] = self._compute(word)
        return result


def _spelling(word: str) -> str:
    """Lower case, with the tone written last, so that hoà is hòa and tỉ is tỷ."""
    letters = unicodedata.normalize("NFKD", (word if word.isalnum() else word.translate(_SIGNS)).casefold())
    if letters.isascii():
        return _Y_FOR_I.get(letters, letters)
    toneless = _TONES.sub("", letters)
    return _Y_FOR_I.get(toneless, toneless) + "".join(_TONES.findall(letters))


def _base(word: str) -> str:
    """A word without its diacritics, and a number without its separators."""
    return _MARKS.sub("", spelling(word)).replace("đ", "d") or "?"


spelling = Remembered(_spelling).__getitem__
base = Remembered(_base).__getitem__


def same_word(one: str, other: str) -> bool:
    """Diacritics may be missing on either side, but two sets of them must agree."""
    return one == other or (
        base(one) == base(other) and (spelling(one) == spelling(other) or one.isascii() or other.isascii())
    )


def name_key(name: str) -> str:
    """Equal for names that differ only in case, diacritics and punctuation."""
    return _name_keys[name]


# A plus is part of a name: the Pro+ plan is not the Pro plan.
_name_keys = Remembered(lambda name: " ".join(Words(clean(name)).bases) + "+" * name.count("+"))


class Words:
    """The tokens of a cleaned text. Punctuation and markup fall in the gaps between them."""

    def __init__(self, text: str) -> None:
        self.text = text
        parts = _TOKEN.split(text)
        self._parts = _without_markup(parts) if "]" in text or _BRACKETED_NOTE.search(text) else parts
        self.tokens: list[str] = self._parts[1::2]
        self.bases: list[str] = list(map(base, self.tokens))

    def __len__(self) -> int:
        return len(self.tokens)

    def gap(self, index: int) -> str:
        """What stands before token `index`; `len(self)` gives what follows the last."""
        return self._parts[2 * index]

    def start(self, index: int) -> int:
        return self._ends[2 * index]

    def end(self, index: int) -> int:
        return self._ends[2 * index + 1]

    def span(self, tokens: range, shift: int = 0) -> Span:
        """From the first token to the last; for no tokens, the empty span where they would stand."""
        start = self._ends[2 * tokens.start] + shift
        return Span(start, self._ends[2 * tokens.stop - 1] + shift if tokens else start)

    def within(self, span: Span) -> range:
        """The tokens that overlap a span."""
        first, stop = bisect_right(self._ends, span.start) // 2, (bisect_left(self._ends, span.end) + 1) // 2
        return range(first, min(len(self.tokens), stop))

    def after_marks(self, marks: re.Pattern[str]) -> list[int]:
        """The tokens, from the second on, that have one of these marks in the gap before them."""
        gaps = self._parts[2:-1:2]
        marked = set(filter(marks.search, set(gaps)))  # a page has thousands of gaps, but few kinds
        return list(compress(count(1), map(marked.__contains__, gaps)))

    def is_number(self, index: int) -> bool:
        return 0 <= index < len(self.bases) and self.bases[index].isdecimal()

    @cached_property
    def skeleton(self) -> str:
        """All bases run together. A quote can only stand where its skeleton stands in the source's."""
        return "".join(self.bases)

    def skeleton_of(self, tokens: range) -> str:
        return "".join(self.bases[tokens.start : tokens.stop])

    def spelling_out(self, letters: str, at: int) -> range | None:
        """The whole tokens that spell these letters from this place in the skeleton, if any do."""
        first = bisect_left(self.joints, at)
        if self.joints[first] != at or not self.skeleton.startswith(letters, at):
            return None
        stop = bisect_left(self.joints, at + len(letters), first)
        return range(first, stop) if self.joints[stop] == at + len(letters) else None

    @cached_property
    def joints(self) -> list[int]:
        """Where each token starts in the skeleton, and where the last one ends."""
        return list(accumulate(map(len, self.bases), initial=0))

    @cached_property
    def _ends(self) -> list[int]:
        """Where each gap and each token ends in the text."""
        return list(accumulate(map(len, self._parts)))


def _without_markup(parts: list[str]) -> list[str]:
    """Move footnote markers and link targets from the tokens into the gaps."""
    kept: list[str] = []
    gap = [parts[0]]
    for token, after in zip(parts[1::2], parts[2::2], strict=True):
        if token[0] in "[](":
            gap += (token, after)
        else:
            kept += ("".join(gap), token)
            gap = [after]
    return [*kept, "".join(gap)]
