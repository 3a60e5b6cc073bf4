"""What code decided about one fact against one source. A verdict never changes."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from trustladder.messages import Message
from trustladder.text.figures import Figure, Quantity
from trustladder.text.nearest import Nearest
from trustladder.text.span import Span


class Status(StrEnum):
    NO_QUOTE = "NO_QUOTE"
    URL_KHONG_TON_TAI = "URL_KHONG_TON_TAI"
    SOURCE_UNREADABLE = "SOURCE_UNREADABLE"
    QUOTE_KHONG_KHOP = "QUOTE_KHONG_KHOP"
    VALUE_NOT_IN_QUOTE = "VALUE_NOT_IN_QUOTE"
    OK = "OK"


class Flag(StrEnum):
    CONFLICT = "CONFLICT"
    MISATTRIBUTED = "MISATTRIBUTED"
    WRONG_SUBJECT = "WRONG_SUBJECT"
    UNCONFIRMED = "UNCONFIRMED"
    CLIPPED = "CLIPPED"
    JUDGE_UNSUPPORTED = "JUDGE_UNSUPPORTED"
    SOURCE_CHANGED = "SOURCE_CHANGED"
    STALE = "STALE"
    UNDATED = "UNDATED"
    STITCHED = "STITCHED"
    DERIVED = "DERIVED"
    OCR = "OCR"
    ARCHIVED = "ARCHIVED"
    AGENT_TEXT = "AGENT_TEXT"


class Guard(StrEnum):
    SOURCE = "source"
    QUOTE = "quote"
    VALUE = "value"
    SUBJECT = "subject"
    FRESHNESS = "freshness"
    AGREEMENT = "agreement"
    JUDGE = "judge"


@dataclass(frozen=True, slots=True)
class Score:
    """One guard's view of a match. A guard that had nothing to look at gives no score."""

    guard: Guard
    doubt: float  # 0 is sound, 1 is surely wrong
    reason: Message
    flag: Flag | None = None


class Result(StrEnum):
    CONFIRMED = "confirmed"
    CONTRADICTED = "contradicted"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Binding:
    """One label of a fact, set against what the source says of the figure."""

    label: str  # the name of the guard that decided it: "entity", "field", "period", "scope", "terms"
    result: Result
    ours: str  # the fact's words
    theirs: str | None = None  # the source's words that the result rests on
    at: tuple[Span, ...] = ()  # where those stand in the snapshot's text
    is_a_question: bool = False  # unknown only because `theirs` may or may not be a name for `ours`


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The figure of the source that fits the fact's labels better, as a fact that would pass."""

    value: str
    quote: str
    source_url: str
    at: Span  # where the figure stands in the snapshot's text


@dataclass(frozen=True, slots=True)
class Operand:
    figure: str  # as the source writes it
    labels: str  # its row and column, or what its sentence gives it for
    at: Span  # where it stands in the snapshot's text
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Formula:
    """How the figure that a field asks for is worked out from the quote."""

    text: str  # "(120 − 100) / 100 = 20.0%"
    operands: tuple[Operand, ...]


@dataclass(frozen=True, slots=True)
class Outage:
    """How a fact stood before its page went down."""

    grade: str | None  # a Grade, after review; None where it was not known
    graded_on: date | None


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    scores: tuple[Score, ...]
    passages: tuple[Span, ...] = ()  # where the quote stands in the snapshot's text
    value_at: tuple[Span, ...] = ()  # where the value's figures stand in it
    figures: tuple[Figure, ...] = ()  # what the value means, for the cross-check
    nearest: Nearest | None = None  # for a quote that is not there
    found_at: str | None = None  # another source that has the quote
    ended: str | None = None  # the words in which the source says that the offer is over
    valid_until: date | None = None  # the last day of the offer, where the source gives one
    not_judged: Message | None = None  # why a judge that was asked gave no opinion
    last_seen: "LastSeen | None" = None  # for a source that has changed, or can't be read again
    binding: tuple[Binding, ...] = ()  # one for each label that the fact gives
    suggestion: Suggestion | None = None
    period_end: date | None = None  # of the fact's period, where the source has a fiscal year of its own
    new_figure: str | None = None  # what a changed source now gives for the fact's labels
    outage: Outage | None = None  # for a fact that counted until its page went down
    had_changed: bool = False  # its page, which is down, had changed when it was last read
    formula: Formula | None = None  # also for a value that it does not bear out

    @property
    def flags(self) -> tuple[Flag, ...]:
        flags = tuple(score.flag for score in self.scores if score.flag)
        return (*flags, Flag.DERIVED) if self.formula and self.status is Status.OK else flags


@dataclass(frozen=True, slots=True)
class LastSeen:
    """The last reading of a source that held the quote, and no new figure beside it."""

    verdict: Verdict  # its offsets are in that reading's text
    text_hash: str
    at: datetime | None
    other_figures: tuple[Quantity, ...] = ()  # that fitted the fact's labels then, and so are not new
