"""The search box, the filters, the choice of view and the count of what is left."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from trustladder import services
from trustladder.rules.finding import Grade
from trustladder.rules.verdict import Flag, Status
from trustladder.ui import labels
from trustladder.ui.desk.state import Desk
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.session import language, store, t

_Value = TypeVar("_Value")
_STATES = {
    (services.State.OPEN,): "open",
    (services.State.DECIDED,): "decided",
    tuple(services.State): "all",
}


def filters(desk: Desk) -> None:
    now = desk.where
    search = st.text_input(
        t("ui.filter.search"),
        key=_key(desk, "search", now.search),
        type="search",
        placeholder=t("ui.filter.search"),
        label_visibility="collapsed",
        width=210,
    )
    states = st.selectbox(
        t("ui.filter.state"),
        list(_STATES),
        format_func=lambda states: t(f"ui.state.{_STATES[states]}"),
        key=_key(desk, "states", now.states),
        label_visibility="collapsed",
        width=140,
    )
    keys = {name: _key(desk, name, getattr(now, name)) for name in ("entity", "flag", "grade", "agent")}
    chosen = sum(st.session_state[key] is not None for key in keys.values())

    def pick(name: str, values: Sequence[_Value], label: Callable[[_Value], str] = str) -> _Value | None:
        return st.selectbox(
            t(f"ui.column.{name}"),
            values,
            index=None,
            format_func=label,
            key=keys[name],
            placeholder=t("ui.filter.any"),
            width=360,
        )

    options = _options(desk.run_id)
    problems: list[Flag | Status] = [*Flag, *Status]
    title = t("ui.filter.more") + (f" ({chosen})" if chosen else "")
    with st.popover(title, icon=":material/filter_list:", key="filters"):
        where = services.Filter(
            states=states,
            entity=pick("entity", options.entities),
            flag=pick("flag", problems, lambda problem: f"{labels.problem_name(problem)} ({problem})"),
            grade=pick("grade", list(Grade), labels.grade_name),
            agent=pick("agent", options.agents),
            search=search.strip(),
        )
    if where != now:
        desk.narrow(where)


def view_switch(desk: Desk) -> None:
    key = f"view-{desk.run_id}-{language()}"
    st.session_state[key] = desk.as_table

    def switched() -> None:
        desk.as_table = st.session_state[key]

    st.segmented_control(
        t("ui.desk.view"),
        (False, True),
        format_func=lambda as_table: t("ui.desk.table" if as_table else "ui.desk.one"),
        key=key,
        on_change=switched,
        required=True,
        label_visibility="collapsed",
    )


def progress(desk: Desk, info: services.RunInfo) -> None:
    total = info.open + info.decided
    words = t("ui.desk.progress", done=info.decided, total=total)
    if desk.where != services.Filter():
        words += " · " + t("ui.desk.matching", count=services.count_items(store(), desk.run_id, desk.where))
    show(muted(words), tag("progress", value=info.decided, max=max(total, 1)), cls="tl-progress")


def _key(desk: Desk, name: str, value: object) -> str:
    """A widget remembers its choice by the label, so each language has its own, set from the desk."""
    key = f"{name}-{desk.run_id}-{language()}"
    st.session_state.setdefault(key, value)
    return key


@st.cache_data(show_spinner=False, max_entries=20)
def _options(run_id: int) -> services.FilterOptions:
    return services.filter_options(store(), run_id)
