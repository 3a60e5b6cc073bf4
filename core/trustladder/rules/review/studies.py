"""A study is a named line of runs. Its newest run is its current state, and the others are history."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import count

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.review.settlements import wording
from trustladder.text.clean import clean

LONGEST_NAME = 120


class Step(StrEnum):
    """What made a run."""

    START = "start"
    ADDITION = "addition"
    REGRADE = "regrade"
    RECHECK = "recheck"
    CORROBORATION = "corroboration"
    JUDGING = "judging"


def study_name(typed: str) -> str:
    name = " ".join(clean(typed).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(message("study.bad_name", count=LONGEST_NAME))
    return name


def study_key(name: str) -> str:
    """Equal for one name however it was typed. Diacritics count: "giá bán" is not "giá bàn"."""
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))


def names_after(label: str) -> Iterator[str]:
    """The names to try for a study that nobody named."""
    name = " ".join(clean(label).split())[: LONGEST_NAME - 10].strip() or "?"
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def new_among(facts: Sequence[GroundedFact], there: Collection[GroundedFact]) -> list[GroundedFact]:
    """Those that the study does not have yet, under ids that it has not used."""
    known, taken = set(map(wording, there)), {fact.id for fact in there}
    new = [fact for fact in facts if wording(fact) not in known]
    if all(fact.id and fact.id not in taken for fact in new):
        return new
    if all(not fact.id or fact.id.isdecimal() for fact in new):  # row numbers go on counting
        free = (id for id in map(str, count(len(taken) + 1)) if id not in taken)
        return [replace(fact, id=id) for fact, id in zip(new, free, strict=False)]
    used = taken | {fact.id for fact in new}
    return [replace(fact, id=_unused(fact.id, used)) if fact.id in taken else fact for fact in new]


def _unused(id: str, used: Collection[str]) -> str:
    return next(each for number in count(2) if (each := f"{id}-{number}") not in used)
