"""A study is a named line of runs. Its newest run is its current state, and the others are history."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import count

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact, Ruling
from trustladder.rules.subjects import entity_key
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.text.clean import clean
from trustladder.text.words import name_key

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


def likeness(fact: GroundedFact) -> tuple[object, ...]:
    """Equal for a fact that is only written a little otherwise. Its quote comes last."""
    labels = (name_key(name or "") for name in (fact.field, fact.period, fact.scope))
    claim = None if fact.field else fact.claim
    value = " ".join(fact.value.casefold().split())
    quote = " ".join(clean(fact.quote).casefold().split()).strip('.“”" ')
    return entity_key(fact.entity or ""), *labels, claim, value, source_key(fact.source_url), quote


class Known:
    """A study's facts, to find one that is sent again."""

    def __init__(self, first: Sequence[CheckedFact], reviewed: Mapping[int, CheckedFact]) -> None:
        """`reviewed` has the decided facts as they stand, by position."""
        self.ids = {each.fact.id for each in first}
        self._places: dict[object, int] = {}
        for place, each in (*enumerate(first), *reviewed.items()):
            self._places.setdefault(likeness(each.fact), place)
        for place, now in reviewed.items():
            was = first[place]
            is_overruled = now.ruling is Ruling.REJECT or now.fact.value != was.fact.value
            if is_overruled and was.verdict.status is Status.OK:  # another quote would only pass again
                self._places.setdefault(likeness(was.fact)[:-1], place)

    def place_of(self, fact: GroundedFact) -> int | None:
        like = likeness(fact)
        return self._places.get(like, self._places.get(like[:-1]))

    def places_of(self, facts: Sequence[GroundedFact]) -> list[int]:
        """Of those that the study has."""
        return [place for fact in facts if (place := self.place_of(fact)) is not None]


def new_among(facts: Sequence[GroundedFact], known: Known) -> list[GroundedFact]:
    """Those that the study does not have yet, under ids that it has not used."""
    new, taken = [fact for fact in facts if known.place_of(fact) is None], known.ids
    if all(fact.id and fact.id not in taken for fact in new):
        return new
    if all(not fact.id or fact.id.isdecimal() for fact in new):  # row numbers go on counting
        free = (id for id in map(str, count(len(taken) + 1)) if id not in taken)
        return [replace(fact, id=id) for fact, id in zip(new, free, strict=False)]
    used = taken | {fact.id for fact in new}
    return [replace(fact, id=_unused(fact.id, used)) if fact.id in taken else fact for fact in new]


def _unused(id: str, used: Collection[str]) -> str:
    return next(each for number in count(2) if (each := f"{id}-{number}") not in used)
