"""Offering to look for second sources among a study's stored pages, after a verification."""

import streamlit as st

from trustladder import services
from trustladder.pipeline import Progress
from trustladder.rules.review.studies import Step
from trustladder.services import corroborate as corroboration
from trustladder.store import Store
from trustladder.ui import jobs
from trustladder.ui.markup import muted, show
from trustladder.ui.report_corroborating import show_found
from trustladder.ui.session import store, t

_JOB = "corroborate"


def offer(info: services.RunInfo) -> None:
    """A button, where it could find something, and then what it found. `info` is any run of the study."""
    done = jobs.outcome(_JOB)
    if done and done.run_id == info.current:
        show_found(*done.details)
    elif _could_gain(info):
        _button(info)


def _could_gain(info: services.RunInfo) -> bool:
    current = services.run_info(store(), info.current) if info.is_history else info
    return current.step is not Step.CORROBORATION and _has_a_page(current.id, current.revision)


@st.cache_data(max_entries=64, show_spinner=False)
def _has_a_page(run_id: int, revision: int) -> bool:
    return corroboration.could_gain(store(), run_id)


def _button(info: services.RunInfo) -> None:
    def work(store: Store, progress: Progress) -> jobs.Outcome:
        found = corroboration.corroborate(store, info.id, None, None, progress=progress)
        return jobs.Outcome(found.run_id, (found, None))

    with st.container(horizontal=True, vertical_alignment="center"):
        jobs.start_button(_JOB, t("corroborate.offer.start"), work, icon=":material/library_add_check:")
        show(muted(t("corroborate.offer.note")))
