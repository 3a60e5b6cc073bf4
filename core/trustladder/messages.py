"""Sentences for people, kept as a key and its details so that each reader gets their own language."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

_LOCALES = files("trustladder") / "locales"
LANGUAGES = tuple(sorted(folder.name for folder in _LOCALES.iterdir() if folder.is_dir()))
DEFAULT_LANGUAGE = "en"


@dataclass(frozen=True, slots=True)
class Message:
    """`key` is "file.table.name" under locales/<language>/; `details` fill its {placeholders}."""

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
    sentences = catalogue(language)
    if details.get("count") == 1 and f"{key}_one" in sentences:
        key = f"{key}_one"
    return sentences[key].format(**details)


@cache
def catalogue(language: str) -> dict[str, str]:
    sentences: dict[str, str] = {}
    for file in (_LOCALES / language).iterdir():
        table = tomllib.loads(file.read_text(encoding="utf-8"))
        sentences.update(_flatten(file.name.removesuffix(".toml"), table))
    return sentences


def _flatten(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(f"{prefix}.{name}", entry)
        else:
            yield f"{prefix}.{name}", entry
