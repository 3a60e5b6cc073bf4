"""The queue as a table, for deciding many items at once."""

from functools import partial
from math import ceil

import streamlit as st

from trustladder import services
from trustladder.rules.finding import Grade
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Flag, Status
from trustladder.ui import binding, labels
from trustladder.ui.desk.state import Desk
from trustladder.ui.session import store, t

_ROWS = 100
_WIDTHS = {
    "suspicion": 100,
    "subject": 200,
    "value": 135,
    "flag": 185,
    "grade": 85,
    "site": 135,
    "agent": 80,
    "decided_by": 120,
}


def table(desk: Desk, count: int) -> None:
    grid, buttons = st.container(), st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    place = f"{desk.run_id}-{desk.turn}"
    page = st.pagination(ceil(count / _ROWS), key=f"page-{place}") if count > _ROWS else 1
    # A selection is by row number, so the rows must not move while other people decide.
    if st.session_state.get("table_place") != (place, page):
        listed = services.list_items(store(), desk.run_id, desk.where, offset=(page - 1) * _ROWS, limit=_ROWS)
        st.session_state.update(table_place=(place, page), table_entries=listed)
    entries: list[services.QueueEntry] = st.session_state["table_entries"]
    rows = [_row(entry) for entry in entries]
    selection = grid.dataframe(
        rows,
        key=f"table-{place}-{page}",
        on_select="rerun",
        hide_index=True,
        height=min(len(rows) + 1, 15) * 33 + 3,
        row_height=33,
        placeholder="",
        column_config={
            name: st.column_config.Column(t(f"ui.column.{name}"), width=width)
            for name, width in _WIDTHS.items()
        },
    ).selection.rows
    with buttons:
        _bulk_buttons(desk, [entries[row] for row in selection])


def _bulk_buttons(desk: Desk, chosen: list[services.QueueEntry]) -> None:
    note = f"note-{desk.drafts.bulk.note}"
    versions = {entry.id: entry.version for entry in chosen}

    def decide(choice: services.Accept | services.Reject) -> None:
        desk.decide_many(versions, choice, st.session_state[note])

    st.button(
        t("ui.table.open"),
        on_click=lambda: desk.open(chosen[0].id),
        disabled=len(chosen) != 1,
        icon=":material/open_in_full:",
    )
    if desk.read_only:
        return
    for name, choice in (("accept", services.Accept()), ("reject", services.Reject())):
        st.button(
            t(f"ui.table.{name}", count=len(chosen)),
            key=f"{name}-bulk-{desk.turn}",
            on_click=desk.press(partial(decide, choice)),
            disabled=not chosen,
        )
    st.text_input(
        t("ui.choice.note"),
        key=note,
        placeholder=t("ui.table.note_hint"),
        label_visibility="collapsed",
        on_change="ignore",
    )


def _row(entry: services.QueueEntry) -> dict[str, object]:
    flags = sorted(entry.flags, key=labels.MILD.__contains__)
    problems: list[Flag | Status] = [*flags] if entry.status is Status.OK else [entry.status, *flags]
    unread = entry.kind is services.ItemKind.SOURCE
    is_conflict = entry.kind is services.ItemKind.CONFLICT
    subject = t("ui.item.facts", count=entry.fact_count) if unread else labels.subject(entry.fact)
    is_down = entry.is_down and entry.grade is Grade.REJECTED
    return {
        "suspicion": entry.suspicion,
        "subject": binding.asked(entry.question) if entry.question else subject,
        "value": (" ≠ " if Flag.CONFLICT in entry.flags and is_conflict else "; ").join(entry.values),
        "flag": ", ".join(map(labels.problem_name, problems)),
        "grade": t("labels.outage.name") if is_down else labels.grade_name(entry.grade),
        "site": host_of(entry.fact.source_url),
        "agent": entry.fact.agent,
        "decided_by": entry.decided_by,
    }
