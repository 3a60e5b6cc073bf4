"""Sentences for people, kept as a key and its details so that each reader gets their own language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from trustladder.languages import CODES, catalogue

LANGUAGES = CODES
DEFAULT_LANGUAGE = "en"


@dataclass(frozen=True, slots=True)
class Message:
    """`key` is "file.table.name" under languages/<code>/messages/; `details` fill its {placeholders}."""

    key: str
    details: Mapping[str, str | int] = field(default_factory=dict)

    def say(self, language: str = DEFAULT_LANGUAGE) -> str:
        return say(self.key, language, **self.details)

    def __str__(self) -> str:
        return self.say()


@lru_cache(maxsize=1024)  # most facts of a run have the same few reasons, and can share them
def message(key: str, /, **details: str | int) -> Message:
    return Message(key, details)


def say(key: str, language: str = DEFAULT_LANGUAGE, /, **details: object) -> str:
    """The sentence in `language`. Where `count` is 1, a "<key>_one" entry is preferred."""
    known = catalogue(language)
    if details.get("count") == 1 and f"{key}_one" in known:
        key = f"{key}_one"
    return known[key].format(**details)
