"""The first page, and what any page offers while the database is empty."""

import streamlit as st

from trustladder import services
from trustladder.pipeline import Progress
from trustladder.rules.finding import Grade
from trustladder.sample import verify_sample
from trustladder.store import Store
from trustladder.ui import jobs, labels, session
from trustladder.ui.markup import show, tag
from trustladder.ui.session import t


def home() -> None:
    current_run()
    st.switch_page("pages/review.py", query_params=st.query_params.to_dict())


def current_run() -> int:
    """The picked run. With an empty database this offers the sample or an upload, and stops the page."""
    run_id = session.picked_run()
    if run_id is None:
        _offer_a_start()
        st.stop()
    return run_id


def _offer_a_start() -> None:
    st.title(t("ui.welcome.title"), anchor=False)
    st.write(t("ui.welcome.text"))
    rungs = (
        tag("tr", tag("td", labels.grade_chip(grade)), tag("td", t(f"ui.rung.{grade}"))) for grade in Grade
    )
    show(tag("table", *rungs, cls="tl-table tl-narrow"))
    with st.container(horizontal=True):
        label = t("ui.welcome.sample_label")

        def verify(store: Store, progress: Progress) -> jobs.Outcome:
            return jobs.Outcome(services.save_run(store, verify_sample(progress), label=label, offline=True))

        jobs.start_button("sample", t("ui.welcome.sample"), verify, icon=":material/play_arrow:")
        if st.button(t("ui.welcome.upload"), icon=":material/upload_file:"):
            st.switch_page("pages/upload.py")
