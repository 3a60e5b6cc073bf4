"""What goes with a file: its sources, its policy, the day and the judge."""

from datetime import date

import streamlit as st

from trustladder import judge, sample, services
from trustladder.inputs.policy import read_policy
from trustladder.rules.policy import Policy
from trustladder.sources.detours import Detours
from trustladder.ui.session import Options, store, t
from trustladder.ui.upload.files import TABLES
from trustladder.ui.upload.sources import COPIES, supplied


def ask_for_options(label: str) -> tuple[services.Order, Detours, str]:
    """An order that has no facts yet, the other ways to its sources, and the name of its judge."""
    st.subheader(t("ui.upload.optional"), anchor=False)
    left, middle, right = st.columns(3, gap="medium")
    with left:
        sources_file = st.file_uploader(t("ui.upload.sources"), TABLES, key="sources")
        copies = st.file_uploader(t("ui.upload.copies"), COPIES, accept_multiple_files=True, key="copies")
        about_sources = st.container()
        offline = st.checkbox(t("ui.upload.offline"), key="offline")
        render, archive = (
            st.checkbox(t(f"ui.upload.{way}"), key=way, help=t(f"ui.upload.{way}_help"), disabled=offline)
            for way in ("render", "archive")
        )
    with middle:
        policy_file = st.file_uploader(t("ui.upload.policy"), ["toml"], key="policy")
        policy = Policy() if policy_file else offer_last_policy()
        as_of = st.date_input(t("ui.upload.as_of"), date.today(), format="YYYY-MM-DD", width=200, key="as_of")
    with right:
        name = st.radio(
            t("ui.upload.judge"),
            judge.NAMES,
            format_func={name: t(f"judge.page.{name}") for name in judge.NAMES}.__getitem__,
            captions=[t(f"judge.page.{name}_note") for name in judge.NAMES],
        )
    # Only now, since a refused file ends the page, and a widget that is not drawn forgets its value.
    with about_sources:
        sources = supplied(sources_file, copies)
    if policy_file:
        policy = read_policy(policy_file.getvalue(), policy_file.name)
    order = services.Order(label, (), sources, policy, as_of, offline, Options().allow_private)
    return order, Detours() if offline else Detours(render, archive), name


def offer_last_policy() -> Policy:
    """Never the sample's, whose invented competitors and shorter freshness would slip into a real study."""
    policy = services.last_policy(store())
    if policy is None or policy in (Policy(), sample.policy()):
        return Policy()
    return policy if st.checkbox(t("ui.upload.last_policy"), value=True, key="last_policy") else Policy()
