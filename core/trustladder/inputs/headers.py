"""Which column means what."""

import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Literal

from trustladder.text.words import name_key

Kind = Literal["facts", "sources"]

_HEADERS = tomllib.loads((files(__package__) / "headers.toml").read_text(encoding="utf-8"))


def meanings(headers: Iterable[object], kind: Kind) -> dict[str, list[str]]:
    """For each known column, the headers with the best claim to it: several when that is ambiguous."""
    known = _known(kind)
    best: dict[str, tuple[int, list[str]]] = {}
    for header in headers:
        if not isinstance(header, str) or len(header) > 80:
            continue
        # "Giá trị (value)" is known by the words before its remark.
        whole, bare = _key(header), _key(header.partition("(")[0])
        if whole in known or bare in known:
            column, rank = known.get(whole) or known[bare]
            if column not in best or rank < best[column][0]:
                best[column] = (rank, [header])
            elif rank == best[column][0]:
                best[column][1].append(header)
    return {column: headers for column, (_, headers) in best.items()}


def meant(word: str, choices: Iterable[str], likeness: float) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    return next(iter(get_close_matches(word.lower(), choices, n=1, cutoff=likeness)), None)


@cache
def _known(kind: Kind) -> dict[str, tuple[str, int]]:
    return {
        _key(name): (column, rank)
        for column, entry in _HEADERS[kind].items()
        for rank, names in enumerate(([column], entry["names"], entry["loosely"]))
        for name in names
    }


def _key(header: str) -> str:
    return name_key(header).replace(" ", "")
