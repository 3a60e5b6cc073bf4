"""Having a stored run judged from the Report page."""

import streamlit as st

from trustladder import services
from trustladder.judge import open_judge, usage_of
from trustladder.pipeline import Progress
from trustladder.store import Store
from trustladder.ui import jobs
from trustladder.ui.markup import join, notice
from trustladder.ui.session import said, t

_MODELS = ("local", "llm")


def judge(run_id: int) -> None:
    if st.button(t("judge.page.open"), icon=":material/gavel:"):
        st.dialog(t("judge.page.title"), width="medium")(_dialog)(run_id)


def outcome() -> None:
    if done := jobs.outcome("judge"):
        earlier, usage = done.details
        made = (
            t("judge.summary.new_run", run=done.run_id, earlier=earlier) if done.run_id != earlier else None
        )
        notice(join(made, usage and said(usage), between=" "), tone="good")


def _dialog(run_id: int) -> None:
    st.write(t("judge.page.intro"))
    labels = {name: t(f"judge.page.{name}") for name in _MODELS}
    notes = [t(f"judge.page.{name}_note") for name in _MODELS]
    name = st.radio(t("judge.page.which"), _MODELS, format_func=labels.__getitem__, captions=notes)

    def work(store: Store, progress: Progress) -> jobs.Outcome:
        opened = open_judge(name)
        assert opened is not None
        judged = services.judge_run(store, run_id, opened, progress=progress)
        return jobs.Outcome(judged, (run_id, usage_of(opened)))

    jobs.start_button("judge", t("judge.page.start"), work)
