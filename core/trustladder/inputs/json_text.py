"""JSON and JSON Lines, read without losing a digit or a key."""

import json
import re
from decimal import Decimal
from typing import Any

from trustladder.errors import InputError
from trustladder.inputs.cells import max_nesting, storable
from trustladder.inputs.files import refusal

_OPENING = re.compile(r'\s*+(\{\s*["\'}]|\[\s*[\[{\]]|[\[{]\s*\Z)')
_CONTENT = re.compile(r"\S")


class _RepeatedKeyError(Exception):
    pass


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def json_values(text: str, name: str) -> list[tuple[int, Any]]:
    """Each top-level value with the line that it starts on."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_float=Decimal, strict=False)
    values = []
    line, start, end = 1, 0, 0
    while content := _CONTENT.search(text, end):
        line += text.count("\n", start, content.start())
        start = content.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise _malformed(error, name) from None
        except _RepeatedKeyError as error:
            raise refusal("json.repeated_key", file=name, line=line, key=storable(error.args[0])) from None
        except RecursionError:
            raise refusal("table.too_deep", file=name, row=line, levels=max_nesting()) from None
        except (ValueError, ArithmeticError):
            raise refusal("json.huge_number", file=name, line=line) from None
        values.append((line, value))
    return values


def _malformed(error: json.JSONDecodeError, name: str) -> InputError:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    line = before.count("\n") + 1
    if error.msg.startswith("Unterminated") or not after:
        return refusal("file.cut_short", file=name, line=line)
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        return refusal("json.trailing_comma", file=name, line=line)
    found = after[:20].partition("\n")[0]
    return refusal("json.malformed", file=name, line=error.lineno, found=found, cause=error.msg)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) is not value and members[key] != value:
            raise _RepeatedKeyError(key)
    return members
