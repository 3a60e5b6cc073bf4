"""What goes with a file: its study, its sources, its policy, the day and the judge."""

from datetime import date
from typing import NamedTuple

import streamlit as st

from trustladder import judge, sample, services
from trustladder.rules.policy import Policy
from trustladder.rules.review.studies import LONGEST_NAME
from trustladder.sources.detours import Detours
from trustladder.ui.session import Options, kept, lasting, store, t
from trustladder.ui.upload.inputs import ask_for_policy_file, ask_for_sources


class Chosen(NamedTuple):
    order: services.Order  # with no facts yet
    detours: Detours
    judge: str
    is_ready: bool  # no file has an error


def ask_for_study(placeholder: str, *, may_add: bool = True) -> tuple[str, services.Study | None]:
    """The name that was given, if any, and the study that has it, if any."""
    names = [study.name for study in services.list_studies(store())] if may_add else []
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = None
        if names:
            new = t("study.page.new")
            picked = st.selectbox(
                t("study.page.where"), names, None, placeholder=new, key="add_to", width=320
            )
        name = picked or st.text_input(
            t("study.page.name"),
            placeholder=placeholder,
            max_chars=LONGEST_NAME,
            width=320,
            **lasting("study_name", ""),
        )
    study = services.find_study(store(), name) if may_add and name.strip() else None
    if study:
        st.caption(t("study.page.adding"))
    return name.strip(), study


def forget_study() -> None:
    """Clear the chosen study, so that the next upload is not added to it by oversight."""
    kept().pop("study_name", None)


def ask_for_options(label: str, *, may_add: bool = True) -> Chosen:
    name, study = ask_for_study(label, may_add=may_add)
    st.subheader(t("ui.upload.optional"), anchor=False)
    left, middle, right = st.columns(3, gap="medium")
    with left:
        sources = ask_for_sources()
        offline = st.checkbox(t("ui.upload.offline"), key="offline")
        render, archive = (
            st.checkbox(t(f"ui.upload.{way}"), key=way, help=t(f"ui.upload.{way}_help"), disabled=offline)
            for way in ("render", "archive")
        )
    with middle:
        given = ask_for_policy_file()
        if study and given:
            st.caption(t("study.page.policy_joins"))
        policy = offer_last_policy() if given is None and not study else given or Policy()
        as_of = st.date_input(t("ui.upload.as_of"), date.today(), format="YYYY-MM-DD", width=200, key="as_of")
    with right:
        judge_name = st.radio(
            t("ui.upload.judge"),
            judge.NAMES,
            format_func={each: t(f"judge.page.{each}") for each in judge.NAMES}.__getitem__,
            captions=[t(f"judge.page.{each}_note") for each in judge.NAMES],
            **lasting("upload_judge", "none"),
        )
    order = services.Order(label, (), sources or {}, policy, as_of, offline, Options().allow_private, name)
    detours = Detours() if offline else Detours(render, archive)
    return Chosen(order, detours, judge_name, sources is not None and given is not False)


def offer_last_policy() -> Policy:
    """Never the sample's, whose invented competitors and shorter freshness would slip into a real study."""
    policy = services.last_policy(store())
    if policy is None or policy in (Policy(), sample.policy()):
        return Policy()
    return policy if st.checkbox(t("ui.upload.last_policy"), value=True, key="last_policy") else Policy()
