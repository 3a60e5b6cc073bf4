"""Pages marked as a company's press release or sponsored content."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from trustladder.rules.snapshot import Snapshot
from trustladder.text.language import in_every_language, listed_in
from trustladder.text.words import name_key

_CREDIT = "|".join(listed_in("credit"))
_MARKS = "|".join(chain.from_iterable(in_every_language("paid_for")))
_PAID_FOR = re.compile(rf"[\s#*(\[_]*(?:(?:{_CREDIT}): )?(?:{_MARKS})", re.IGNORECASE)
_NAMES_A_SPONSOR = re.compile(rf"\b(?:{'|'.join(listed_in('sponsor_words'))}) \S|: ?\S", re.IGNORECASE)
_A_RELEASE = re.compile("|".join(listed_in("release_words")), re.IGNORECASE)
_RELEASE_PATH = re.compile(f"/(?:{'|'.join(listed_in('paid_for_paths'))})/")
_LONGEST_LABEL = 200
_LINES_FROM_THE_TOP = 4


def is_paid_for(snapshot: Snapshot, names: Sequence[str]) -> bool:
    """Whether the page is marked as the press release or sponsored content of whoever has these names."""
    if _RELEASE_PATH.search(snapshot.final_url):
        return True
    for label, is_prominent in _labels(snapshot.text):
        names_it = any(f" {name_key(name)} " in f" {name_key(label)} " for name in names)
        if names_it or (is_prominent and not _names_another_sponsor(label)):
            return True
    return False


def _names_another_sponsor(label: str) -> bool:
    return bool(_NAMES_A_SPONSOR.search(label)) and not _A_RELEASE.search(label)


@lru_cache(maxsize=64)
def _labels(text: str) -> list[tuple[str, bool]]:
    """Lines that mark a page as paid for, and whether each stands by the headline or closes the text.

    Elsewhere, a bare "Sponsored" is a menu entry or heads a box of adverts.
    """
    lines = [line for line in text.splitlines() if line.strip()]
    headline = next((number for number, line in enumerate(lines) if line.startswith("# ")), 0)
    labels = []
    for number, line in enumerate(lines):
        for part in (line[:_LONGEST_LABEL], *line[-_LONGEST_LABEL:].split(". ")[1:]):
            if found := _PAID_FOR.match(part):
                is_label = len(part) - found.end() < 60 or "wire" in found.group().lower()
                prominent = -2 <= number - headline <= _LINES_FROM_THE_TOP or number == len(lines) - 1
                labels += [(part, prominent)] if is_label or prominent else []
    return labels
