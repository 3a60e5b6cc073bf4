"""What a reviewer can choose to do with an item."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Accept:
    facts: tuple[str, ...] = ()  # ids; by default the item's fact, or a source's unread ones


@dataclass(frozen=True, slots=True)
class Reject:
    facts: tuple[str, ...] = ()  # such as one side of a conflict


@dataclass(frozen=True, slots=True)
class Fix:
    """What is None stays as it is."""

    quote: str | None = None
    value: str | None = None
    source_url: str | None = None
    fact: str | None = None  # which one, of a conflict or a source


@dataclass(frozen=True, slots=True)
class Settle:
    picked: str | None  # the id of a fact with the picked value, or None to keep all


@dataclass(frozen=True, slots=True)
class Retry:
    """Fetch an unreadable source again."""


@dataclass(frozen=True, slots=True)
class Supply:
    """An unreadable source's pasted text, or the bytes of a saved copy."""

    body: str | bytes
    published: date | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """Whether an unknown name is a name for the facts' own."""

    same: bool


@dataclass(frozen=True, slots=True)
class Date:
    """The day on which a fact's undated source was published. It holds for every fact that cites it."""

    published: date


Choice = Accept | Reject | Fix | Settle | Retry | Supply | Answer | Date
