"""Which column of a table of facts is which."""

from collections.abc import Iterable

import streamlit as st

from trustladder.inputs.cells import as_json
from trustladder.inputs.facts import COLUMNS, REQUIRED, guess_mapping
from trustladder.inputs.table import Table
from trustladder.ui.markup import show, tag
from trustladder.ui.session import t

_PREVIEW_ROWS = 5
_CROSS_CHECKED_BY = ("entity", "field")


def example() -> None:
    columns = (*_CROSS_CHECKED_BY, *REQUIRED)
    st.caption(t("ui.example.title"))
    _rows((t(f"ui.column.{name}") for name in columns), [(t(f"ui.example.{name}") for name in columns)])


def preview(table: Table) -> None:
    rows = ((row.cells.get(header) for header in table.headers) for row in table.rows[:_PREVIEW_ROWS])
    _rows(table.headers, rows)


def ask_for_mapping(table: Table, file_id: str) -> dict[str, str | None]:
    guessed = guess_mapping(table)
    grid = st.grid(5)
    return {
        column: grid.selectbox(
            t(f"ui.column.{column}") + (" *" if column in REQUIRED else ""),
            table.headers,
            index=table.headers.index(guessed[column]) if column in guessed else None,
            placeholder=t("ui.upload.unmapped"),
            key=f"map-{column}-{file_id}",
        )
        for column in COLUMNS
    }


def is_complete(mapping: dict[str, str | None]) -> bool:
    return all(mapping[column] for column in REQUIRED)


def warning(mapping: dict[str, str | None]) -> str:
    for columns, words in ((REQUIRED, "missing"), (_CROSS_CHECKED_BY, "not_cross_checked")):
        if lacking := [t(f"ui.column.{column}") for column in columns if not mapping[column]]:
            return t(f"ui.upload.{words}", columns=", ".join(lacking))
    return ""


def _rows(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    def cell(content: object) -> str:
        return "" if content is None else str(as_json(content))[:140]

    head = tag("tr", *(tag("th", header) for header in headers))
    body = (tag("tr", *(tag("td", cell(content)) for content in row)) for row in rows)
    show(tag("table", head, *body, cls="tl-table"), cls="tl-preview")
