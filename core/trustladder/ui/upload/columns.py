"""Which of a file's tables are read, and which column of each is which."""

from collections.abc import Iterable, Sequence

import streamlit as st

from trustladder.inputs.addresses import has_address
from trustladder.inputs.cells import as_json
from trustladder.inputs.mapping import (
    COLUMNS,
    REQUIRED,
    ColumnMapping,
    guess_mapping,
    guess_mappings,
    notes_on,
)
from trustladder.inputs.table import FileTable, TablePart
from trustladder.rules.passwords import starred
from trustladder.ui.markup import show, tag
from trustladder.ui.session import t
from trustladder.ui.upload.files import once, show_notes

_PREVIEW_ROWS = 5
_CROSS_CHECKED_BY = ("entity", "field")


def example() -> None:
    columns = (*_CROSS_CHECKED_BY, *REQUIRED)
    st.caption(t("ui.example.title"))
    _rows((t(f"ui.column.{name}") for name in columns), [(t(f"ui.example.{name}") for name in columns)])


def ask_for_mappings(table: FileTable, file_id: str) -> dict[int, tuple[TablePart, ColumnMapping]]:
    """The tables that the reader wants read, by their numbers, each with its mapping."""
    parts = [*table.parts, *(part for part in table.left_out if part.rows)]
    guessed = once(
        "guessed",
        file_id,
        lambda: [*guess_mappings(table.parts), *map(guess_mapping, parts[len(table.parts) :])],
    )
    chosen: dict[int, tuple[TablePart, ColumnMapping]] = {}
    for number, part in enumerate(parts):
        with st.container(border=len(parts) > 1, key=f"table-{number}"):
            key = f"{number}-{file_id}"
            if len(parts) == 1 or _is_wanted(part, key, number < len(table.parts)):
                chosen[number] = part, _ask_for_mapping(part, guessed[number], key)
                _preview(part, chosen[number][1], number, file_id)
    show_notes(table.hidden)
    return chosen


def lacking(tables: Sequence[tuple[TablePart, ColumnMapping]]) -> str:
    """What must still be chosen before the facts can be read."""
    return _warning(tables, REQUIRED, "missing") if tables else t("upload.no_table")


def not_cross_checked(tables: Sequence[tuple[TablePart, ColumnMapping]]) -> str:
    return _warning(tables, _CROSS_CHECKED_BY, "not_cross_checked")


def _warning(tables: Sequence[tuple[TablePart, ColumnMapping]], columns: Sequence[str], words: str) -> str:
    for part, mapping in tables:
        if names := [t(f"ui.column.{column}") for column in columns if column not in mapping]:
            said = t(f"ui.upload.{words}", columns=", ".join(names))
            return f"{part.name}: {said}" if len(tables) > 1 else said
    return ""


def _is_wanted(part: TablePart, key: str, has_columns: bool) -> bool:
    """A table with addresses in it holds facts, whatever its headers, until the reader says otherwise."""
    cites = any(has_address(cell) for row in part.rows[:_PREVIEW_ROWS] for cell in row.cells.values())
    with st.container(horizontal=True, vertical_alignment="center"):
        show(tag("b", part.name))
        label = t("upload.read_table", count=len(part.rows))
        return st.checkbox(
            label, has_columns or (cites and len(part.headers) >= len(REQUIRED)), key=f"use-{key}"
        )


def _ask_for_mapping(part: TablePart, guessed: ColumnMapping, key: str) -> dict[str, str]:
    grid, mapping = st.grid(5), {}
    for column in COLUMNS:
        # A box that is given its first value as `index` cannot be cleared. A value that is set here reaches
        # the browser with this run alone, which the next upload may cut short, so a guess is set each time.
        box, guess = f"map-{column}-{key}", guessed.get(column)
        if guess and st.session_state.get(box, guess) == guess:
            st.session_state[box] = guess
        if header := grid.selectbox(
            t(f"ui.column.{column}") + (" *" if column in REQUIRED else ""),
            part.headers,
            index=None,
            placeholder=t("ui.upload.unmapped"),
            key=box,
        ):
            mapping[column] = header
    return mapping


def _preview(part: TablePart, mapping: ColumnMapping, number: int, file_id: str) -> None:
    rows = ((row.cells.get(header) for header in part.headers) for row in part.rows[:_PREVIEW_ROWS])
    _rows(part.headers, rows)
    show_notes(once(f"notes-{number}", (file_id, mapping), lambda: (*part.titles, *notes_on(part, mapping))))


def _rows(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    def cell(content: object) -> str:
        return "" if content is None else starred(str(as_json(content)))[:140]

    head = tag("tr", *(tag("th", header) for header in headers))
    body = (tag("tr", *(tag("td", cell(content)) for content in row)) for row in rows)
    show(tag("table", head, *body, cls="tl-table"), cls="tl-preview")
