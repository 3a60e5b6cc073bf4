"""Uploaded files, each read once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import TypeVar, cast

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from trustladder.errors import InputError, TrustLadderError
from trustladder.messages import Message, message
from trustladder.ui.markup import muted, notice, show, tag
from trustladder.ui.session import said, t

_Content = TypeVar("_Content")
_TABLES = ["csv", "tsv", "txt", "xlsx", "json", "jsonl", "ndjson", "md"]
_TYPES = {  # by the key of the input
    "facts": _TABLES,
    "sources": _TABLES,
    "report": ["md", "markdown", "txt", "html", "htm", "docx", "pptx", "pdf", "json", "jsonl"],
    "copies": ["pdf", "docx", "xlsx", "pptx", "html", "htm", "txt", "md"],
    "policy": ["toml", "json", "txt"],
}


def ask_for_file(key: str, label: str) -> UploadedFile | None:
    """Takes any type of file, since Streamlit would refuse a wrong one in English. `read_once` checks it."""
    return st.file_uploader(label, key=key, help=t("upload.types", types=_listed(key)))


def check_type(file: UploadedFile, key: str) -> None:
    suffix = PurePath(file.name).suffix.lower().removeprefix(".")
    if suffix and suffix not in _TYPES[key]:
        raise InputError(message("upload.wrong_type", file=file.name, types=_listed(key)))


def read_once(
    file: UploadedFile, key: str, read: Callable[[bytes, str], _Content], along: Iterable[UploadedFile] = ()
) -> _Content:
    check_type(file, key)
    return once(key, [each.file_id for each in (file, *along)], lambda: read(file.getvalue(), file.name))


def once(name: str, given: object, make: Callable[[], _Content]) -> _Content:
    """What `make` gave or raised for `given`. Each click reruns the page, and a big file takes seconds."""
    made_for, content = st.session_state.get(f"read-{name}", (None, None))
    if made_for != given:
        with st.spinner(t("ui.upload.reading")):
            try:
                content = make()
            except InputError as error:
                content = error
            st.session_state[f"read-{name}"] = (given, content)
    if isinstance(content, InputError):
        raise InputError(content.message)
    return cast(_Content, content)


@contextmanager
def errors_in_place() -> Iterator[None]:
    """Shows a refusal and lets the page go on: a widget that is not drawn forgets its value."""
    try:
        yield
    except TrustLadderError as error:
        notice(said(error.message), tone="bad")


def show_notes(notes: Iterable[Message]) -> None:
    """What the reader of a file passed over."""
    if lines := [tag("div", muted(said(note))) for note in notes]:
        show(*lines)


def _listed(key: str) -> str:
    return ", ".join(_TYPES[key]).upper()
