"""What a reader makes of a source, or why it can make nothing of it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from trustladder.messages import message
from trustladder.rules.snapshot import Access, DateOrigin


class SourceDate(NamedTuple):
    day: date
    origin: DateOrigin


@dataclass(frozen=True, slots=True)
class ReadPage:
    text: str
    title: str | None = None
    dated: SourceDate | None = None
    article: str | None = None
    scanned_pages: tuple[int, ...] = ()
    hidden: str = ""


class SourceProblem(Exception):
    """Ends the work on one source, and becomes its snapshot's `access` and `problem`."""

    access: Access

    def __init__(self, key: str, /, **details: str | int) -> None:
        super().__init__(key)
        self.message = message(key if "." in key else f"sources.{key}", **details)


class Missing(SourceProblem):
    access = Access.MISSING


class Unreadable(SourceProblem):
    access = Access.UNREADABLE
