"""The monitor's weights, their limits and their file."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.verdict import Guard


@dataclass(frozen=True, slots=True)
class Weights:
    """A weight of 1 takes a guard's doubt at its word, and 2 counts it as if two guards had it."""

    base: float  # the risk of a match that no guard doubts
    hint: Mapping[Guard, float]
    alarm: Mapping[Guard, float]

    @classmethod
    def from_list(cls, numbers: list[float]) -> "Weights":
        base, *rest = numbers
        return cls(base, dict(zip(Guard, rest[::2], strict=True)), dict(zip(Guard, rest[1::2], strict=True)))

    def to_list(self) -> list[float]:
        return [self.base, *(part[guard] for guard in Guard for part in (self.hint, self.alarm))]

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"


# Whatever the labels say: every doubt counts, a failed code check stays high, and a source that could not be
# read, which is a hint, is never taken for an invented one. Whose figure it is, is a guess, and never sure.
LEAST = Weights(
    0.001,
    hint=dict.fromkeys(Guard, 0.02) | {Guard.SOURCE: 0.5, Guard.QUOTE: 0.5, Guard.VALUE: 0.5},
    alarm=dict.fromkeys(Guard, 0.05) | {Guard.SOURCE: 2.0, Guard.QUOTE: 1.0, Guard.VALUE: 1.0},
)
MOST = Weights(
    0.5,
    hint=dict.fromkeys(Guard, 3.0) | {Guard.SOURCE: 1.0},
    alarm=dict.fromkeys(Guard, 10.0) | {Guard.SUBJECT: 2.0},
)


@cache
def weights_in_use() -> Weights:
    """Those in the file that TRUSTLADDER_MONITOR names, else the shipped ones. Read once by a process."""
    from trustladder.settings import Settings  # slow to import

    name = Settings().monitor
    if not name:
        return shipped_weights()
    try:
        return _parse(Path(name).expanduser().read_bytes())
    except OSError as error:
        raise InputError(
            message("claims.weights.unreadable", file=name, cause=error.strerror or "")
        ) from None
    except (ValueError, LookupError, TypeError):
        raise InputError(message("claims.weights.invalid", file=name)) from None


def shipped_weights() -> Weights:
    return _parse((files(__package__) / "guard_weights.json").read_bytes())


def _parse(data: bytes) -> Weights:
    numbers = Weights(**json.loads(data)).to_list()
    limits = zip(LEAST.to_list(), numbers, MOST.to_list(), strict=True)
    if not all(least <= number <= most for least, number, most in limits):
        raise ValueError(numbers)
    return Weights.from_list(numbers)
