"""Replies as people save them: alone, in a list, in an envelope or a fence, or as an SDK dumps them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic.alias_generators import to_snake

from trustladder.errors import InputError
from trustladder.inputs.cells import max_nesting, storable
from trustladder.inputs.fences import unfenced
from trustladder.inputs.json_text import json_values, looks_like_json
from trustladder.inputs.replies.answer import ReplyAnswer
from trustladder.inputs.replies.providers import reader_of
from trustladder.messages import message

_ENVELOPES = ("response", "body", "result", "message", "data", "replies", "responses")
_OTHER_JSON = re.compile(r'\s*(?:\[\s*"[^"\n]*"\s*[,\]]|\[[\d\s,.-]*\]\s*\Z|"[\[{](?:\\n| )*[{\\])')
_OPENS_WITH_A_MARKER = re.compile(r"\s*\[(?:\[[^\[\]]*\]\]|\])[^\s,]|\s*\[\[[^\[\]]*\]\] +\w|\s*\[ \] ")
# No JSON, and no report either: a reply under a comment or HTTP's headers, a stream, or a printed object.
_NEARLY_JSON = re.compile(
    r'(?:(?://|HTTP/|event:|[\w-]+: ).*\n| *\n){0,40}?(?:data: )?\[?\s*\{\s*"'
    r"|\s*\{\s*\w+:|\s*[A-Z]\w+\(\s*\w+="
)
_MOST_PROSE = 200  # characters around a fence; with more, the JSON is an example in a report


def answers_in(text: str, name: str) -> list[ReplyAnswer] | None:
    """None when the text is not JSON. JSON that is no provider's reply is refused."""
    values = _values(text, name)
    if values is None:
        return None
    answers: list[ReplyAnswer] = []
    for number, reply in enumerate((each for value in values for each in _unwrapped(value)), 1):
        read = reader_of(reply)
        error = reply.get("error") if isinstance(reply, dict) else None
        if not read and isinstance(error, dict) and "message" in error:
            raise _refusal("error", name, cause=storable(str(error["message"]))[:300])
        if not read:
            raise _refusal("other_item", name, number=number) if answers else _refusal("other_json", name)
        try:
            answers += read(_tidied(reply)).answers()
        except RecursionError:
            raise _refusal("too_deep", name, levels=max_nesting()) from None
        except ValidationError as fault:
            place = ".".join(map(str, fault.errors()[0]["loc"]))
            raise _refusal("misshapen", name, number=number, place=place) from None
    if not answers:
        raise _refusal("other_json", name)
    return answers


def is_a_reply(value: Any) -> bool:
    """Or a list that starts with one."""
    return reader_of(next(_unwrapped(value), None)) is not None


def _values(text: str, name: str) -> list[Any] | None:
    if not _is_json(text) and re.search("```|~~~", text):
        with suppress(InputError):  # a report may leave a fence open
            inside = unfenced(text, name)
            around = len("".join(text.split())) - len("".join(inside.split()))
            if _is_json(inside) and around < _MOST_PROSE and not _has_a_claim(text, inside):
                text = inside
    if not (_is_json(text) or _NEARLY_JSON.match(text)):
        return None
    values = [value for _, value in json_values(text, name)]
    if len(values) == 1 and isinstance(values[0], str) and looks_like_json(values[0]):  # dumped twice
        return [value for _, value in json_values(values[0], name)]
    return values


def _is_json(text: str) -> bool:
    return bool(looks_like_json(text) or _OTHER_JSON.match(text)) and not _OPENS_WITH_A_MARKER.match(text)


def _has_a_claim(text: str, fenced: str) -> bool:
    """Whether the words around the fence hold a link or a figure, which makes them the report."""
    around = (
        line
        for line, kept in zip(text.split("\n"), fenced.split("\n") + [""] * _MOST_PROSE, strict=False)
        if not kept
    )
    return any(re.search(r"://|(?<![\w-])\d", line) for line in around)


def _unwrapped(value: Any, depth: int = 0) -> Iterator[Any]:
    """The replies in a value, and in their place whatever is no reply."""
    if depth < 5 and isinstance(value, list):
        for item in value:
            yield from _unwrapped(item, depth + 1)
        return
    is_open = depth >= 5 or not isinstance(value, dict) or "quote" in value or reader_of(value)
    inner = [] if is_open else [value[key] for key in _ENVELOPES if isinstance(value.get(key), dict | list)]
    yield from _unwrapped(inner[0], depth + 1) if inner else [value]


def _tidied(value: Any, depth: int = 0) -> Any:
    """With snake_case keys and no nulls, since SDKs differ from the wire in just these."""
    if depth > max_nesting():
        raise RecursionError
    if isinstance(value, dict):
        return {to_snake(key): _tidied(each, depth + 1) for key, each in value.items() if each is not None}
    if isinstance(value, list):
        return [_tidied(each, depth + 1) for each in value]
    return storable(value) if isinstance(value, str) else value


def _refusal(cause: str, name: str, /, **details: str | int) -> InputError:
    return InputError(message(f"replies.{cause}", file=name, **details))
