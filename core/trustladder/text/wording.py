"""What a passage says apart from its figures: its content words, its names and its polarity."""

import re
from collections.abc import Collection

from trustladder.text.cued import Cue
from trustladder.text.language import FUNCTION_WORDS, spellings_in
from trustladder.text.passage import Passage
from trustladder.text.words import Words, base, same_word, spelling

_ENGLISH_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e|ly)$")
_RANKS = spellings_in("ranks")


def content_words(passage: Passage, within: range | None = None) -> list[int]:
    """The tokens that carry meaning. Negations are left to `is_negated`."""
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


def negation_of(passage: Passage, tokens: range) -> Cue | None:
    """The negation that reaches these tokens from earlier in their clause."""
    if not passage.has_cue("negation"):
        return None
    before = range(passage.clause_at(tokens.start).start, tokens.start)
    for cue in reversed(passage.cues_of("negation", within=before)):
        between = range(cue.stop, tokens.start)
        # In "giao dịch không hợp lệ là 2.000đ" and "those who do not renew pay $5", a new verb cuts it off.
        cut_off = any(copula.start > cue.stop for copula in passage.cues_of("copula", within=between))
        if "short_reach" in cue.meaning and len(between) > 2:
            continue
        cut_off &= cue.start > before.start or passage.language.noun_first  # but "None of them costs $5"
        closed = any(
            mark in passage.gap(index) for index in range(cue.stop, tokens.start + 1) for mark in "):"
        )
        in_aside = passage.cues_of(
            "relative", "condition", "threshold", within=range(before.start, cue.start)
        )
        if cue.stop <= tokens.start and not (cut_off or closed or in_aside):
            return cue
    return None


def is_negated(passage: Passage, indexes: Collection[int]) -> bool:
    """Whether a negation stands before any of these words in its clause, or is all that follows them."""
    for cue in passage.cues_of("negation"):
        clause = passage.clause_at(cue.start)
        if any(index in clause and (index >= cue.stop or cue.stop == len(passage)) for index in indexes):
            return True
    return False
