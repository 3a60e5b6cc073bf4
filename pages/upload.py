"""Verify a file of facts, or audit a cited report, without a terminal."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from trustladder import services
from trustladder.errors import TrustLadderError
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.facts import table_facts
from trustladder.inputs.files import refusal
from trustladder.inputs.formats import read_table
from trustladder.judge import open_judge
from trustladder.services.fetch import with_sources
from trustladder.services.verify import to_fetch
from trustladder.sources.detours import Detours
from trustladder.ui import results, session, shell
from trustladder.ui.markup import notice
from trustladder.ui.progress import progress_bar
from trustladder.ui.session import store, t
from trustladder.ui.upload import batches, columns
from trustladder.ui.upload.files import REPORTS, TABLES, read_once, show_notes
from trustladder.ui.upload.options import ask_for_options


def ask_for_facts() -> None:
    st.write(t("ui.upload.intro"))
    file = st.file_uploader(t("ui.upload.facts"), TABLES, key="facts")
    if file is None:
        columns.example()
        return
    table = read_once(file, "facts", read_table)
    if not table.rows:
        raise refusal("facts.none", file=file.name)
    st.subheader(t("ui.upload.columns", count=len(table.rows)), anchor=False)
    mapping = columns.ask_for_mapping(table, file.file_id)
    columns.preview(table)
    show_notes(table.notes)
    order, detours, judge = ask_for_options(file.name)
    start_button(
        t("ui.upload.verify", count=len(table.rows)),
        lambda: verify(replace(order, facts=table_facts(table, mapping)), detours, judge),
        ready=columns.is_complete(mapping),
        warning=columns.warning(mapping),
    )


def verify(order: services.Order, detours: Detours, judge_name: str) -> None:
    if batches.hand_over(order, detours, judge_name):
        st.rerun()
    judge, progress = opened(judge_name), progress_bar()
    if detours:
        order = with_sources(order, to_fetch(store(), order).values(), detours, progress)
    run_id, _ = services.verify_order(store(), order, judge=judge, progress=progress)
    if judge:
        services.read_report(store(), run_id, judge, progress=progress)
    finished(run_id)


def finished(run_id: int) -> None:
    session.made("uploaded", run_id)
    st.rerun()


def ask_for_report() -> None:
    st.write(t("audit.upload.intro"))
    file = st.file_uploader(t("audit.upload.file"), REPORTS, key="report")
    if file is None:
        return
    report = read_once(file, "report", read_report)
    cited = [sentence.is_cited for _, sentence in report.audited()]
    if not cited:
        notice(t("ui.upload.nothing_to_audit", file=file.name), tone="bad")
        return
    notice(t("audit.upload.found", count=len(cited), cited=sum(cited), urls=len(report.references)))
    order, detours, judge_name = ask_for_options(file.name)

    def audit() -> None:
        judge, progress = opened(judge_name), progress_bar()
        urls = (url for _, sentence in report.audited() for url in sentence.urls)
        whole = with_sources(order, urls, detours, progress) if detours else order
        session.pick_run(services.audit_order(store(), whole, report, judge=judge, progress=progress))
        st.switch_page("pages/audit.py")

    start_button(t("audit.upload.start"), audit)


def opened(judge_name: str) -> services.Remembering | None:
    with st.spinner(t("judge.page.loading")):
        judge = open_judge(judge_name)
    return services.Remembering(store(), judge) if judge else None


def start_button(label: str, start: Callable[[], None], *, ready: bool = True, warning: str = "") -> None:
    """At the foot of the window, so that it, its progress and its errors are in sight."""
    with st.bottom:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            pressed = st.button(label, type="primary", disabled=not ready)
            notice(warning, tone="warn")
        if pressed:
            try:
                start()
            except TrustLadderError as error:
                shell.explain(error)


st.title(t("ui.page.upload"), anchor=False)
if session.has_just_made("uploaded"):
    info = services.run_info(store(), st.session_state["uploaded"])
    notice(t("ui.upload.done", count=info.facts, file=info.label), tone="good")
    results.grade_counts(info)
    results.next_steps(info)
    st.button(t("ui.upload.another"), on_click=lambda: st.session_state.pop("uploaded"), type="tertiary")
elif not batches.follow(finished):
    kind = st.segmented_control(
        t("audit.upload.kind"),
        ("facts", "report"),
        default="report" if st.query_params.get("kind") == "report" else "facts",
        format_func=lambda kind: t(f"audit.upload.{kind}"),
        required=True,
    )
    (ask_for_report if kind == "report" else ask_for_facts)()
