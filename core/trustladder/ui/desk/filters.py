"""The search box, the filters and the count of what is left."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from trustladder import review
from trustladder.rules.finding import Grade
from trustladder.rules.verdict import Flag, Status
from trustladder.ui import labels
from trustladder.ui.desk.state import Desk
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.session import store, t

_Value = TypeVar("_Value")
_STATES = {
    "open": (review.State.OPEN,),
    "decided": (review.State.DECIDED,),
    "all": tuple(review.State),
}


def filters(desk: Desk) -> None:
    search = st.text_input(
        t("ui.filter.search"),
        key=f"search-{desk.run_id}",
        type="search",
        placeholder=t("ui.filter.search"),
        label_visibility="collapsed",
        persist_state="session",
        width=210,
    )
    states = st.selectbox(
        t("ui.filter.state"),
        _STATES,
        format_func=lambda name: t(f"ui.state.{name}"),
        key=f"state-{desk.run_id}",
        label_visibility="collapsed",
        persist_state="session",
        width=140,
    )
    options = _options(desk.run_id)
    keys = {name: f"{name}-{desk.run_id}" for name in ("entity", "flag", "grade", "agent")}
    chosen = sum(st.session_state.get(key) is not None for key in keys.values())

    def pick(name: str, values: Sequence[_Value], label: Callable[[_Value], str] = str) -> _Value | None:
        return st.selectbox(
            t(f"ui.column.{name}"),
            values,
            index=None,
            format_func=label,
            key=keys[name],
            placeholder=t("ui.filter.any"),
            persist_state="session",
            width=360,
        )

    title = t("ui.filter.more") + (f" ({chosen})" if chosen else "")
    problems: list[Flag | Status] = [*Flag, *Status]
    with st.popover(title, icon=":material/filter_list:", key="filters"):
        where = review.Filter(
            states=_STATES[states],
            entity=pick("entity", options.entities),
            flag=pick("flag", problems, lambda problem: f"{labels.problem_name(problem)} ({problem})"),
            grade=pick("grade", list(Grade), labels.grade_name),
            agent=pick("agent", options.agents),
            search=search.strip(),
        )
    if where != desk.where:
        desk.narrow(where)


def progress(desk: Desk, info: review.RunInfo) -> None:
    total = info.open + info.decided
    words = t("ui.desk.progress", done=info.decided, total=total)
    if desk.where != review.Filter():
        words += " · " + t("ui.desk.matching", count=review.count_items(store(), desk.run_id, desk.where))
    show(muted(words), tag("progress", value=info.decided, max=max(total, 1)), cls="tl-progress")


@st.cache_data(show_spinner=False, max_entries=20)
def _options(run_id: int) -> review.FilterOptions:
    return review.filter_options(store(), run_id)
