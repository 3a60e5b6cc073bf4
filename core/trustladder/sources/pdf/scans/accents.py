"""The diacritics that OCR mistakes, put right where two words make a term that we know."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise

from trustladder.languages import read
from trustladder.text.words import base, spelling

_WORD = re.compile(r"([^\W\d_]+)")
_PHRASE = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)+")


def with_known_accents(text: str) -> str:
    """So "cuỗi kỳ" becomes "cuối kỳ". The commoner term wins a word that two could claim."""
    parts = _WORD.split(text)
    options = [
        (len(changed), -count, pair, changed)
        for pair in ((at, at + 2) for at in range(1, len(parts) - 2, 2) if parts[at + 1] == " ")
        for term, count in _terms().get((base(parts[pair[0]]), base(parts[pair[1]])), {}).items()
        for changed in [
            [(at, word) for at, word in zip(pair, term, strict=True) if spelling(word) != spelling(parts[at])]
        ]
    ]
    settled: set[int] = set()
    for _, _, pair, changed in sorted(options):
        if len(changed) < 2 and not any(at in settled for at, _ in changed):
            settled.update(pair)
            for at, word in changed:
                old = parts[at]
                parts[at] = word.upper() if old.isupper() else word.capitalize() if old[0].isupper() else word
    return "".join(parts)


@cache
def _terms() -> dict[tuple[str, str], Counter[tuple[str, str]]]:
    """Neighbouring words of the Vietnamese terms, by their bare letters."""
    tables = repr([read(name)["vi"] for name in ("glossary", "headers", "labels")])
    terms: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for phrase in _PHRASE.findall(tables.lower()):
        for one, other in pairwise(phrase.split()):
            terms[base(one), base(other)][one, other] += 1
    return terms
