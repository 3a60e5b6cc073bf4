"""A run's grades at a glance, and what to do next."""

from typing import Literal

import streamlit as st

from trustladder import services
from trustladder.rules.finding import Grade
from trustladder.ui import labels
from trustladder.ui.markup import muted, notice, show, tag
from trustladder.ui.session import t


def grade_counts(info: services.RunInfo, before: services.RunInfo | None = None) -> None:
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


def next_steps(info: services.RunInfo, *, is_set_up: bool = False) -> None:
    """New facts lead to the Set-up page first, since its answers shorten the queue."""
    if info.carried:
        notice(t("ui.next.carried", count=info.carried))
    if info.wants_policy:
        notice(t("ui.next.no_policy"), tone="warn")
    with st.container(horizontal=True):
        if not is_set_up and st.button(t("set_up.open"), type="primary"):
            st.switch_page("pages/setup.py")
        then: Literal["primary", "secondary"] = "primary" if is_set_up else "secondary"
        if info.open and st.button(t("ui.next.review", count=info.open), type=then):
            st.switch_page("pages/review.py")
        if st.button(t("ui.next.report"), type="secondary" if info.open else then):
            st.switch_page("pages/report.py")


def policy_hint(info: services.RunInfo) -> None:
    if info.wants_policy:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            notice(t("ui.next.no_policy"), tone="warn")
            st.page_link("pages/policy.py", label=t("ui.next.policy"), icon=":material/arrow_forward:")
