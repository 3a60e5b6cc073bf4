"""A password in a URL goes to its site. Everywhere else it is stars."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")
_LOGIN = re.compile(r'(https?://[^\s/?#:"<>\\\[]{0,200}:)([^\s/?#"<>\\]{1,2000})@', re.IGNORECASE)
_STARRED_LOGIN = re.compile(r"(?<=://)[^/?#:]*:\*+@")


def starred(text: str) -> str:
    """Of the same length, so that offsets into the text stay true."""
    if "@" not in text:
        return text
    return _LOGIN.sub(lambda login: f"{login[1]}{'*' * len(login[2])}@", text)


def all_starred(value: T) -> T:
    """The same for every text in a dataclass, a mapping or a list."""
    made: Any = value
    if type(value) is str:
        made = starred(made)
    elif is_dataclass(value):
        made = replace(made, **{each.name: all_starred(getattr(value, each.name)) for each in fields(value)})
    elif isinstance(value, Mapping):
        made = {key: all_starred(each) for key, each in value.items()}
    elif type(value) in (list, tuple):
        made = type(made)(map(all_starred, made))
    return made  # type: ignore[no-any-return]


def without_starred_login(url: str) -> str:
    """Stars are no password, and trying them could lock the account."""
    return _STARRED_LOGIN.sub("", url, count=1) if "*@" in url else url
