"""What a newcomer sees: an empty database, a run's first results, and the way to a policy."""

from collections.abc import Callable

import streamlit as st

from trustladder import review
from trustladder.rules.finding import Grade
from trustladder.sample import verify_sample
from trustladder.ui import labels, session
from trustladder.ui.markup import muted, notice, show, tag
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
        session.pick_run(review.save_run(store(), run, label=t("ui.welcome.sample_label"), offline=True))
        st.rerun()


def progress_bar() -> Callable[[str, int, int], None]:
    """A bar for the pipeline to report to. It redraws once for each per cent."""
    bar = st.progress(0, t("ui.progress.start"))
    drawn = None

    def report(stage: str, done: int, total: int) -> None:
        nonlocal drawn
        percent = 100 * done // max(total, 1)
        if drawn != (stage, percent):
            drawn = (stage, percent)
            bar.progress(percent, t(f"ui.progress.{stage}", done=done, total=total))

    return report


def grade_counts(info: review.RunInfo, before: review.RunInfo | None = None) -> None:
    tiles = (
        tag(
            "div",
            labels.grade_chip(grade),
            tag("b", info.grades.get(grade, 0)),
            before and muted(t("ui.next.before", count=before.grades.get(grade, 0))),
            cls="tl-card tl-tile",
        )
        for grade in Grade
    )
    # The report's tiles look alike, but count findings.
    show(tag("p", muted(t("ui.next.by_grade"))), tag("div", *tiles, cls="tl-tiles"))


def next_steps(info: review.RunInfo) -> None:
    if info.carried:
        notice(t("ui.next.carried", count=info.carried))
    policy_hint(info)
    with st.container(horizontal=True):
        if info.open and st.button(t("ui.next.review", count=info.open), type="primary"):
            st.switch_page("pages/review.py")
        if st.button(t("ui.next.report"), type="secondary" if info.open else "primary"):
            st.switch_page("pages/report.py")


def policy_hint(info: review.RunInfo) -> None:
    if info.wants_policy:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            notice(t("ui.next.no_policy"), tone="warn")
            st.page_link("pages/policy.py", label=t("ui.next.policy"), icon=":material/arrow_forward:")
