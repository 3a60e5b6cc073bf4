"""What a passage says apart from its figures: its content words and its names."""

import re
from collections.abc import Collection

from trustladder.text.language import FUNCTION_WORDS, spellings_in
from trustladder.text.passage import Passage
from trustladder.text.words import Words, base, same_word, spelling

_ENGLISH_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e|ly)$")
_RANKS = spellings_in("ranks")


def content_words(passage: Passage, within: range | None = None) -> list[int]:
    """The tokens that carry meaning. Negations are left to negation.py."""
    negating = {index for cue in passage.cues_of("negation") for index in cue.tokens}
    return [
        index
        for index in (range(len(passage)) if within is None else within)
        if spelling(passage.tokens[index]) not in FUNCTION_WORDS and index not in negating
    ]


def is_name(passage: Passage, index: int) -> bool:
    """A capital says so, except where any word would have one."""
    token = passage.tokens[index]
    if not token.isalpha() or spelling(token) in _RANKS:
        return True  # the 15 of "iPhone 15", and the "third" of "third-largest"
    if index == 0 and token.istitle():
        return len(passage) == 1 or passage.tokens[1][0].isupper()
    return not token.islower() and not passage.text.isupper()


def where_said(token: str, words: Words, within: Collection[int]) -> list[int]:
    """The places of a word, in any of its English inflections."""
    root, own = stem(token), base(token)
    if not token.isascii() or len(own) < 3:
        return [i for i in within if words.bases[i] == own and same_word(token, words.tokens[i])]
    return [
        index
        for index in within
        if words.bases[index].startswith(root)
        and (words.bases[index] == own or stem(words.tokens[index]) == root)
    ]


def stem(token: str) -> str:
    return _ENGLISH_ENDING.sub("", base(token)) if token.isascii() else base(token)
