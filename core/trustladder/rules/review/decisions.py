"""The words of the review queue, and the names of its items."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from trustladder.rules.name_questions import NameQuestion, Reply
from trustladder.text.digest import digest


class ItemKind(StrEnum):
    FACT = "fact"
    CONFLICT = "conflict"
    SOURCE = "source"
    NAME = "name"  # an unknown one, with all the facts that share it


class State(StrEnum):
    OPEN = "open"
    DECIDED = "decided"
    CLEAR = "clear"  # needs no review of its own, and nobody decided it


class Action(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    FIX = "fix"
    SETTLE = "settle"
    RETRY = "retry"
    SUPPLY = "supply"
    ANSWER = "answer"
    DATE = "date"
    UNDO = "undo"


# These verify a fact again, and so give it a new verdict.
VERIFY_AGAIN = (Action.FIX, Action.RETRY, Action.SUPPLY, Action.ANSWER, Action.DATE)


@dataclass(frozen=True, slots=True)
class Decision:
    id: int
    item: str
    action: Action
    by: str
    at: datetime
    note: str
    facts: tuple[str, ...]
    picked: str | None  # the value that a settlement picked
    edits: Mapping[str, tuple[str, str]]  # what a fix changed: before and after
    undoes: int | None
    undone: bool
    carried_from: int | None  # the run in which it was first made
    reply: Reply | None = None  # what an answer said


def fact_item(fact_id: str) -> str:
    """The id under which any fact can be opened, flagged or not."""
    return f"{ItemKind.FACT}:{fact_id}"


def conflict_item(finding: int) -> str:
    return f"{ItemKind.CONFLICT}:{finding}"


def name_item(question: NameQuestion) -> str:
    return f"{ItemKind.NAME}:{digest(*question.key)}"


def source_item(key: str) -> str:
    return f"{ItemKind.SOURCE}:{digest(key)}"
