"""Which column means what."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Literal

from trustladder.languages import read
from trustladder.text.words import name_key

Kind = Literal["facts", "sources"]
_LOOSE_RANK = 2


def meanings(headers: Iterable[object], kind: Kind) -> dict[str, list[str]]:
    """For each known column, the headers with the best claim to it: several when that is ambiguous."""
    claims: dict[str, dict[float, list[str]]] = {}
    for header in headers:
        if isinstance(header, str) and len(header) < 80 and (claim := _claim(header, kind)):
            column, rank = claim
            claims.setdefault(column, {}).setdefault(rank, []).append(header)
    return {column: ranked[min(ranked)] for column, ranked in claims.items()}


def is_loose(header: str, kind: Kind) -> bool:
    """Whether a header often means something other than the column that it is taken for."""
    claim = _claim(header, kind)
    return claim is None or claim[1] >= _LOOSE_RANK


def meant(word: str, choices: Iterable[str], likeness: float) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    return next(iter(get_close_matches(word.lower(), choices, n=1, cutoff=likeness)), None)


def _claim(header: str, kind: Kind) -> tuple[str, float] | None:
    """A remark weakens a claim, so "Link" goes before "Link (old)". The number of a repeat does not."""
    name, _, remark = header.partition("(")
    if claim := _known(kind).get(_key(header)):
        return claim
    if claim := _known(kind).get(_key(name)):
        return claim[0], claim[1] + (0 if remark.rstrip(")").isdecimal() else 0.5)
    return None


@cache
def _known(kind: Kind) -> dict[str, tuple[str, int]]:
    return {
        _key(name): (column, rank)
        for table in read("headers").values()
        for column, entry in table[kind].items()
        for rank, names in enumerate(([column], entry["names"], entry["loosely"]))
        for name in names
    }


def _key(header: str) -> str:
    return name_key(header).replace(" ", "")
