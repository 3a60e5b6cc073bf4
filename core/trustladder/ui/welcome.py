"""The first page, and what any page offers while the database is empty."""

import streamlit as st

from trustladder import services
from trustladder.rules.finding import Grade
from trustladder.sample import verify_sample
from trustladder.ui import labels, session
from trustladder.ui.markup import show, tag
from trustladder.ui.progress import progress_bar
from trustladder.ui.session import store, t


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
        sample = st.button(t("ui.welcome.sample"), type="primary", icon=":material/play_arrow:")
        if st.button(t("ui.welcome.upload"), icon=":material/upload_file:"):
            st.switch_page("pages/upload.py")
    if sample:
        run = verify_sample(progress_bar())
        session.pick_run(services.save_run(store(), run, label=t("ui.welcome.sample_label"), offline=True))
        st.rerun()
