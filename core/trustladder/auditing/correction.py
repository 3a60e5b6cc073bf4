"""A sentence, written again with its source's figures."""

from collections.abc import Iterable

from trustladder.auditing.stated import read_claim
from trustladder.rules.fact import GroundedFact
from trustladder.text.figures import Quantity


def with_figures(sentence: str, wrong: Iterable[tuple[GroundedFact, str]]) -> str | None:
    """None where it is not plain which words are the wrong figure's."""
    for fact, right in wrong:
        ours, theirs = read_claim(fact.value).passage, read_claim(right).passage
        if len(ours.amounts) != 1 or len(theirs.amounts) != 1:
            return None
        old, new = ours.amounts[0], theirs.amounts[0]
        passage = read_claim(sentence).passage
        places = [hit for hit in passage.amounts if passage.quote(hit.tokens) == ours.quote(old.tokens)]
        if len(places) != 1 or not isinstance(old.meaning, Quantity) or not isinstance(new.meaning, Quantity):
            return None
        start, end = passage.span(places[0].tokens)
        words = _as_ours(ours.quote(old.tokens), old.meaning, new.meaning) or theirs.quote(new.tokens)
        sentence = passage.text[:start] + words + passage.text[end:]
    return sentence


def _as_ours(words: str, old: Quantity, new: Quantity) -> str | None:
    """Where only the digits differ, the sentence keeps its own way with units: "$5 million", "40 shops"."""
    is_alike = old.scale == new.scale and (old.amount < 0) == (new.amount < 0) and old.written and new.written
    mended = words.replace(old.written, new.written, 1)
    # The source's separators may be another language's.
    read = [hit.meaning for hit in read_claim(mended).passage.amounts]
    return mended if is_alike and [getattr(each, "amount", None) for each in read] == [new.amount] else None
