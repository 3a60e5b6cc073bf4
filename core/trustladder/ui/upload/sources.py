"""A sources file, and the saved copies that its `file` column names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from trustladder.errors import InputError
from trustladder.inputs.cells import is_blank
from trustladder.inputs.formats import read_table
from trustladder.inputs.sources import table_sources
from trustladder.inputs.table import FileRow, FileTable, part_of
from trustladder.messages import Message, message
from trustladder.rules.snapshot import Snapshot
from trustladder.ui.session import t
from trustladder.ui.upload.files import check_type, read_once, show_notes


def supplied(file: UploadedFile | None, copies: Sequence[UploadedFile]) -> dict[str, Snapshot]:
    if file is None:
        if copies:
            raise InputError(message("ui.upload.copies_alone"))
        st.caption(t("ui.upload.sources_help"))
        return {}

    for copy in copies:
        check_type(copy, "copies")
    names = [copy.name for copy in copies]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(message("ui.upload.same_name", name=twice[0]))

    def read(data: bytes, name: str) -> tuple[dict[str, Snapshot], tuple[Message, ...]]:
        return read_sources(data, name, {copy.name: copy.getvalue() for copy in copies})

    sources, notes = read_once(file, "sources", read, along=copies)
    st.caption(t("ui.upload.supplied", count=len(sources)))
    show_notes(notes)
    return sources


def read_sources(
    data: bytes, name: str, copies: Mapping[str, bytes]
) -> tuple[dict[str, Snapshot], tuple[Message, ...]]:
    table = read_table(data, name, "sources")
    paths: dict[str, str] = {}  # by name: a browser sends no folders, so a name must do
    rows = [_with_copy(row, copies, paths) for row in table.rows]
    if missing := [f"“{each[:200]}”" for each in paths if each not in copies]:
        raise InputError(message("upload.no_copies", file=name, count=len(missing), names=", ".join(missing)))
    # With no folder, an upload never reads the server's disk.
    return table_sources(FileTable(name, (part_of(rows, name),)), name, folder=None), table.notes


def _with_copy(row: FileRow, copies: Mapping[str, bytes], paths: dict[str, str]) -> FileRow:
    """The row with its file's content in place of its path, which is added to `paths`."""
    headers = row.mapping("sources")
    bodies = [body for body in ("text", "html", "file") if not is_blank(row.cells.get(headers.get(body, "")))]
    if bodies != ["file"]:
        return row
    path = row.read(headers["file"]).replace("\\", "/")
    name = path.rpartition("/")[2]
    if paths.setdefault(name, path) != path:
        raise InputError(message("ui.upload.same_name", name=name[:200]))
    return replace(
        row, cells={**row.cells, headers["file"]: None, headers.get("text", "text"): copies.get(name)}
    )
