"""JSON and JSON Lines, bare or inside the Markdown fences of an agent's answer."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from trustladder.inputs.cells import MAX_NESTING, storable
from trustladder.inputs.files import refusal

_FENCE = re.compile(r"^[ \t]*(?:```+|~~~+)[ \t]*(\w*)[ \t]*$", re.MULTILINE)
_OPENING = re.compile(r'\s*(\{\s*["\'}]|\[\s*[\[{\]]|[\[{]\s*\Z)')
_SPACE = re.compile(r"\s*")


class _RepeatedKeyError(Exception):
    pass


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text)) or any(
        _OPENING.match(text, mark.end()) for mark in _FENCE.finditer(text)
    )


def json_values(text: str, name: str) -> list[tuple[int, Any]]:
    """Each top-level value with the line that it starts on. Decimals keep their digits."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_float=Decimal, strict=False)
    values = []
    line, counted = 1, 0
    for at, end in _stretches(text, name):
        while (at := _after_space(text, at)) < end:
            line, counted = line + text.count("\n", counted, at), at
            try:
                value, at = decoder.raw_decode(text, at)
            except json.JSONDecodeError as error:
                if error.msg.startswith("Unterminated") or not text[error.pos :].strip():
                    raise refusal("file.cut_short", file=name, line=_line(text, error.pos)) from None
                raise refusal(
                    "json.malformed", file=name, line=error.lineno, column=error.colno, cause=error.msg
                ) from None
            except _RepeatedKeyError as error:
                raise refusal(
                    "json.repeated_key", file=name, line=line, key=storable(error.args[0])
                ) from None
            except RecursionError:
                raise refusal("table.too_deep", file=name, row=line, levels=MAX_NESTING) from None
            except (ValueError, ArithmeticError):
                raise refusal("json.huge_number", file=name, line=line) from None
            values.append((line, value))
    return values


def _stretches(text: str, name: str) -> Iterator[tuple[int, int]]:
    """Where the JSON is: in the fenced blocks that hold some, or else everywhere."""
    marks = [] if _OPENING.match(text) else list(_FENCE.finditer(text))
    if not marks:
        yield 0, len(text)
    if len(marks) % 2:
        raise refusal("file.cut_short", file=name, line=_line(text, len(text)))
    for opening, closing in zip(marks[::2], marks[1::2], strict=True):
        if opening[1].lower().startswith("json") or _OPENING.match(text, opening.end()):
            yield opening.end(), closing.start()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) is not value and members[key] != value:
            raise _RepeatedKeyError(key)
    return members


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _line(text: str, at: int) -> int:
    return text[:at].rstrip().count("\n") + 1
