"""Having a stored run judged from the Report page."""

import streamlit as st

from trustladder import services
from trustladder.errors import TrustLadderError
from trustladder.judge import open_judge, usage_of
from trustladder.ui.markup import notice
from trustladder.ui.progress import progress_bar
from trustladder.ui.session import pick_run, said, store, t

_MODELS = ("local", "llm")


def judge(run_id: int) -> None:
    if st.button(t("judge.page.open"), icon=":material/gavel:"):
        st.dialog(t("judge.page.title"), width="medium")(_dialog)(run_id)


def outcome() -> None:
    """Once, on the page that follows the judging."""
    if told := st.session_state.pop("judged", None):
        notice(told, tone="good")


def _dialog(run_id: int) -> None:
    st.write(t("judge.page.intro"))
    labels = {name: t(f"judge.page.{name}") for name in _MODELS}
    notes = [t(f"judge.page.{name}_note") for name in _MODELS]
    name = st.radio(t("judge.page.which"), _MODELS, format_func=labels.__getitem__, captions=notes)
    if not st.button(t("judge.page.start"), type="primary"):
        return
    try:
        with st.spinner(t("judge.page.loading")):
            opened = open_judge(name)
        assert opened is not None
        judged = services.judge_run(store(), run_id, opened, progress=progress_bar())
    except TrustLadderError as error:
        notice(said(error.message), tone="bad")
        return
    told = [t("judge.summary.new_run", run=judged, earlier=run_id)] if judged != run_id else []
    st.session_state["judged"] = " ".join([*told, *map(said, filter(None, [usage_of(opened)]))])
    st.query_params.clear()  # a link would lead back to the earlier run
    pick_run(judged)
    st.rerun()
