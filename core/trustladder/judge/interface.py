"""What a judge is asked, and what it can answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from trustladder.errors import TrustLadderError
from trustladder.messages import Message

_AT_A_TIME = 8  # an interruption loses no more than this


class JudgeError(TrustLadderError):
    """The judge can't be opened: an extra, a model or a setting is missing."""


@dataclass(frozen=True, slots=True)
class JudgeQuestion:
    """Do these passages, read together, support this claim?"""

    claim: str
    passages: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Opinion:
    support: float  # 0 is surely not, 1 is surely supported
    supported: bool
    reason: str = ""  # in the model's own words, if it has any
    evidence: str = ""  # words that code has found in the passages


@dataclass(frozen=True, slots=True)
class NotJudged:
    """Neither a pass nor a flag."""

    reason: Message


Answer = Opinion | NotJudged


class JudgedBy(NamedTuple):
    model: str
    version: str  # of its prompt


class Judge(Protocol):
    @property
    def model(self) -> str: ...

    @property
    def version(self) -> str:
        """The version of the prompt, or whatever else decides an opinion. A new one voids stored opinions."""

    def ask(self, questions: Sequence[JudgeQuestion]) -> list[Answer]:
        """An answer for each, in order. A failure is an answer too."""


def ask_all(
    judge: Judge, questions: Sequence[JudgeQuestion], progress: Callable[[int, int], None] | None = None
) -> dict[JudgeQuestion, Answer]:
    """The answer to each question. Each is asked once, a few of like length at a time."""
    waiting = sorted(
        dict.fromkeys(questions), key=lambda each: len(each.claim) + sum(map(len, each.passages))
    )
    answers: dict[JudgeQuestion, Answer] = {}
    for start in range(0, len(waiting), _AT_A_TIME):
        if progress:
            progress(start, len(waiting))
        some = waiting[start : start + _AT_A_TIME]
        answers.update(zip(some, judge.ask(some), strict=True))
    if progress and waiting:
        progress(len(waiting), len(waiting))
    return answers
