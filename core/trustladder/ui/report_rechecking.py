"""Re-checking a stored run, and comparing it with another, on the Report page."""

import streamlit as st

from trustladder import services
from trustladder.pipeline import Progress
from trustladder.store import Store
from trustladder.ui import jobs
from trustladder.ui.session import Options, store, t


def recheck(info: services.RunInfo) -> None:
    if st.button(t("recheck.page.open"), icon=":material/update:"):
        st.dialog(t("recheck.page.title"), width="medium")(_dialog)(info)


def compared_with(info: services.RunInfo) -> int | None:
    """The run that the reader picked. The picker itself stands below the summary."""
    since: int | None = st.session_state.get(f"since-{info.id}")
    return since


def compare(info: services.RunInfo) -> None:
    earlier = {run.id: f"#{run.id} {run.study}" for run in services.list_runs(store()) if run.id < info.id}
    if earlier:
        st.selectbox(
            t("recheck.page.compare"),
            earlier,
            index=None,
            format_func=earlier.__getitem__,
            key=f"since-{info.id}",
            placeholder=t("recheck.page.compare"),
            label_visibility="collapsed",
            width=300,
        )


def _dialog(info: services.RunInfo) -> None:
    st.write(t("recheck.offline" if info.offline else "recheck.page.intro"))
    allow_private = Options().allow_private

    def work(store: Store, progress: Progress) -> jobs.Outcome:
        return jobs.Outcome(
            services.recheck_study(store, info.id, allow_private=allow_private, progress=progress)
        )

    jobs.start_button("recheck", t("recheck.page.start"), work)
