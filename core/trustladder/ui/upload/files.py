"""Uploaded files, each read once."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from trustladder.messages import Message
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.session import said, t

_Content = TypeVar("_Content")
TABLES = ["csv", "tsv", "txt", "xlsx", "json", "jsonl", "ndjson", "md"]
REPORTS = ["md", "markdown", "txt", "html", "htm", "docx", "pptx"]


def read_once(
    file: UploadedFile, name: str, read: Callable[[bytes, str], _Content], along: Iterable[UploadedFile] = ()
) -> _Content:
    """Each change of a column reruns the page, and a big file takes seconds to read."""
    ids = [each.file_id for each in (file, *along)]
    read_ids, content = st.session_state.get(f"read-{name}", (None, None))
    if read_ids != ids:
        with st.spinner(t("ui.upload.reading")):
            content = read(file.getvalue(), file.name)
        st.session_state[f"read-{name}"] = (ids, content)
    return cast(_Content, content)


def show_notes(notes: Iterable[Message]) -> None:
    """What the reader of a file passed over."""
    if lines := [tag("div", muted(said(note))) for note in notes]:
        show(*lines)
