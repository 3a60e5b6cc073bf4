"""Which study is open, and which of its runs. The address says so, and the sidebar changes it."""

from urllib.parse import urlencode

import streamlit as st

from trustladder import services
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.ui import labels, session
from trustladder.ui.markup import muted, notice, show, tag
from trustladder.ui.session import store, t


def open_study(name: str, earlier_run: int | None = None) -> None:
    st.query_params.from_dict(_address(name, earlier_run))  # a link to an item holds for one study only


def picker() -> services.RunInfo | None:
    """The open run: the study's newest, unless an earlier one was asked for. None in an empty database."""
    studies = services.list_studies(store())
    try:
        info = _asked_for(studies)
    except InputError:
        _study_picker(studies, None)
        raise
    if info:
        earlier_run = info.id if info.is_history else None
        st.session_state.update(study=info.study, run=info.id, earlier_run=earlier_run)
        session.kept()["study"] = info.study
        others = {name: value for name, value in st.query_params.items() if name not in ("study", "run")}
        if (address := _address(info.study, earlier_run) | others) != st.query_params.to_dict():
            st.query_params.from_dict(address)
        _study_picker(studies, info.study)
        _run_picker(info)
        show(muted(t("ui.shell.run_facts", count=info.facts, day=labels.day(info.as_of))), cls="tl-under")
    return info


def history_notice(info: services.RunInfo) -> None:
    place = {name: value for name, value in st.query_params.items() if name in ("fact", "lang")}
    way_on = tag("a", t("study.page.go_on"), href=f"?{urlencode({'study': info.study, **place})}")
    with st.container(key="history"):
        notice(t("study.page.history", run=info.id), " ", way_on, tone="warn")


def _asked_for(studies: list[services.Study]) -> services.RunInfo | None:
    """By the address, or else as before: a move to another page empties the address."""
    run, name = st.query_params.get("run"), st.query_params.get("study")
    if run and not (run.isdecimal() and len(run) < 10):
        raise InputError(message("ui.shell.bad_link"))
    if run or (not name and (run := st.session_state.get("earlier_run"))):
        return services.run_info(store(), int(run))
    if name := name or st.session_state.get("study") or session.kept().get("study"):
        if not (study := services.find_study(store(), name)):
            raise InputError(message("study.page.no_study", name=name[:200]))
        return services.run_info(store(), study.current)
    if not studies:
        return None
    return services.run_info(store(), services.newest_of(store(), session.Options().first_run or None))


def _address(name: str, earlier_run: int | None) -> dict[str, str]:
    return {"study": name, "run": str(earlier_run)} if earlier_run else {"study": name}


def _study_picker(studies: list[services.Study], name: str | None) -> None:
    st.session_state["study_picker"] = name
    st.selectbox(
        t("study.page.study"),
        dict.fromkeys(filter(None, [*(study.name for study in studies), name])),
        index=0 if name else None,
        key="study_picker",
        on_change=lambda: open_study(st.session_state["study_picker"]),
    )


def _run_picker(info: services.RunInfo) -> None:
    runs = services.runs_of(store(), info.study_id)
    if len(runs) < 2:
        return
    names = {
        run.id: f"#{run.id} · {t(f'study.step.{run.step}')} · {labels.moment(run.created_at)}" for run in runs
    }
    names[runs[0].id] = t("study.page.current", run=runs[0].id)
    key = f"run_picker-{runs[0].id}-{session.language()}"
    st.session_state[key] = info.id
    st.selectbox(
        t("study.page.run"),
        names,
        format_func=names.__getitem__,
        key=key,
        on_change=lambda: open_study(info.study, st.session_state[key]),
    )
