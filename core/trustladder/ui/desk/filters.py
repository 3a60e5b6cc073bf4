"""The search box, the filters, the choice of view and the count of what is left."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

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
    def part(name: str) -> dict[str, Any]:
        def changed(value: Any) -> None:
            desk.narrow(replace(desk.where, **{name: value.strip() if name == "search" else value}))

        return _showing(f"filter-{name}", getattr(desk.where, name), changed)

    def pick(name: str, values: Sequence[_Value], label: Callable[[_Value], str] = str) -> None:
        chosen = getattr(desk.where, name)  # perhaps in an earlier run, under a name that has gone
        st.selectbox(
            t(f"ui.column.{name}"),
            values if chosen is None or chosen in values else [chosen, *values],
            index=None,
            format_func=label,
            placeholder=t("ui.filter.any"),
            width=360,
            **part(name),
        )

    st.text_input(
        t("ui.filter.search"),
        type="search",
        placeholder=t("ui.filter.search"),
        label_visibility="collapsed",
        width=210,
        **part("search"),
    )
    st.selectbox(
        t("ui.filter.state"),
        list(_STATES),
        format_func=lambda states: t(f"ui.state.{_STATES[states]}"),
        label_visibility="collapsed",
        width=140,
        **part("states"),
    )
    options = _options(desk.run_id)
    problems: list[Flag | Status] = [*Flag, *Status]
    count = sum(getattr(desk.where, name) is not None for name in ("entity", "flag", "grade", "agent"))
    title = t("ui.filter.more") + (f" ({count})" if count else "")
    with st.popover(title, icon=":material/filter_list:", key="filters"):
        pick("entity", options.entities)
        pick("flag", problems, lambda problem: f"{labels.problem_name(problem)} ({problem})")
        pick("grade", list(Grade), labels.grade_name)
        pick("agent", options.agents)


def view_switch(desk: Desk) -> None:
    st.segmented_control(
        t("ui.desk.view"),
        (False, True),
        format_func=lambda as_table: t("ui.desk.table" if as_table else "ui.desk.one"),
        required=True,
        label_visibility="collapsed",
        **_showing("view", desk.as_table, desk.show_table),
    )


def progress(desk: Desk, info: services.RunInfo) -> None:
    total = info.open + info.decided
    words = t("ui.desk.progress", done=info.decided, total=total)
    if desk.where != services.Filter():
        words += " · " + t("ui.desk.matching", count=services.count_items(store(), desk.run_id, desk.where))
    show(muted(words), tag("progress", value=info.decided, max=max(total, 1)), cls="tl-progress")


def _showing(name: str, value: object, changed: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments of a widget that shows a part of the desk. Each language has its own, as in `lasting`."""
    key = f"{name}-{language()}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


@st.cache_data(show_spinner=False, max_entries=20)
def _options(run_id: int) -> services.FilterOptions:
    return services.filter_options(store(), run_id)
