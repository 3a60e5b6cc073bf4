"""Verify a file of facts, or audit a cited report, without a terminal."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar, cast

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from trustladder import review
from trustladder.audit.grounding import audit_report
from trustladder.inputs.cells import as_json
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.facts import COLUMNS, REQUIRED, guess_mapping, table_facts
from trustladder.inputs.formats import read_table
from trustladder.inputs.policy import read_policy
from trustladder.inputs.sources import table_sources
from trustladder.inputs.table import Table
from trustladder.messages import Message
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.ui import batches, session, welcome
from trustladder.ui.markup import notice, show, tag
from trustladder.ui.session import said, store, t

Content = TypeVar("Content")
PREVIEW_ROWS = 5
TABLES = ["csv", "tsv", "txt", "xlsx", "json", "jsonl", "ndjson", "md"]
REPORTS = ["md", "markdown", "txt", "html", "htm", "docx"]


def read_once(file: UploadedFile, name: str, read: Callable[[bytes, str], Content]) -> Content:
    """Each change of a column reruns the page, and a big file takes seconds to read."""
    file_id, content = st.session_state.get(f"read-{name}", (None, None))
    if file_id != file.file_id:
        with st.spinner(t("ui.upload.reading")):
            content = read(file.getvalue(), file.name)
        st.session_state[f"read-{name}"] = (file.file_id, content)
    return cast(Content, content)


def mapped_columns(table: Table, file_id: str) -> dict[str, str | None]:
    guessed = guess_mapping(table)
    grid = st.grid(5)
    return {
        column: grid.selectbox(
            t(f"ui.column.{column}") + (" *" if column in REQUIRED else ""),
            table.headers,
            index=table.headers.index(guessed[column]) if column in guessed else None,
            placeholder=t("ui.upload.unmapped"),
            key=f"map-{column}-{file_id}",
        )
        for column in COLUMNS
    }


def preview(table: Table) -> None:
    def cell(content: object) -> str:
        return "" if content is None else str(as_json(content))[:140]

    head = tag("tr", *(tag("th", header) for header in table.headers))
    rows = (
        tag("tr", *(tag("td", cell(row.cells.get(header))) for header in table.headers))
        for row in table.rows[:PREVIEW_ROWS]
    )
    show(tag("table", head, *rows, cls="tl-table"), cls="tl-preview")
    for note in table.notes:
        notice(said(note))


def ask_and_verify() -> None:
    st.write(t("ui.upload.intro"))
    file = st.file_uploader(t("ui.upload.facts"), TABLES, key="facts")
    if file is None:
        return
    table = read_once(file, "facts", read_table)
    st.subheader(t("ui.upload.columns", count=len(table.rows)), anchor=False)
    preview(table)
    mapping = mapped_columns(table, file.file_id)
    sources, policy, offline, as_of = sources_and_policy()
    missing = [t(f"ui.column.{column}") for column in REQUIRED if not mapping[column]]
    if missing:
        notice(t("ui.upload.missing", columns=", ".join(missing)), tone="warn")
    if st.button(t("ui.upload.verify", count=len(table.rows)), type="primary", disabled=bool(missing)):
        facts, allow_private = table_facts(table, mapping), session.Options().allow_private
        order = review.Order(file.name, facts, sources, policy or Policy(), as_of, offline, allow_private)
        if not batches.hand_over(order):
            finished(review.verify_order(store(), order, progress=welcome.progress_bar())[0])
        st.rerun()


def finished(run_id: int) -> None:
    st.session_state["uploaded"] = run_id
    session.pick_run(run_id)
    st.rerun()


def ask_and_audit() -> None:
    st.write(t("audit.upload.intro"))
    file = st.file_uploader(t("audit.upload.file"), REPORTS, key="report")
    if file is None:
        return
    report = read_once(file, "report", read_report)
    cited = [sentence.is_cited for _, sentence in report.audited()]
    notice(t("audit.upload.found", count=len(cited), cited=sum(cited), urls=len(report.references)))
    sources, policy, offline, as_of = sources_and_policy()
    if st.button(t("audit.upload.start"), type="primary", disabled=not cited):
        run = audit_report(
            report,
            sources,
            policy or Policy(),
            offline,
            as_of,
            allow_private=session.Options().allow_private,
            progress=welcome.progress_bar(),
        )
        session.pick_run(review.save_run(store(), run, label=file.name, offline=offline, audited=report))
        st.switch_page("pages/audit.py")


def read_uploaded_sources(data: bytes, name: str) -> tuple[dict[str, Snapshot], tuple[Message, ...]]:
    table = read_table(data, name, "sources")
    # With no folder, a row that names a file is refused: an upload never reads the server's disk.
    return table_sources(table, name, folder=None), table.notes


def sources_and_policy() -> tuple[dict[str, Snapshot], Policy | None, bool, date]:
    st.subheader(t("ui.upload.optional"), anchor=False)
    left, right = st.columns(2)
    sources_file = left.file_uploader(t("ui.upload.sources"), TABLES, key="sources")
    about_sources = left.empty()
    offline = left.checkbox(t("ui.upload.offline"))
    policy_file = right.file_uploader(t("ui.upload.policy"), ["toml"], key="policy")
    sources, notes = read_once(sources_file, "sources", read_uploaded_sources) if sources_file else ({}, ())
    for note in notes:
        notice(said(note))
    about_sources.caption(
        t("ui.upload.supplied", count=len(sources)) if sources else t("ui.upload.sources_help")
    )
    policy = review.last_policy(store())
    if policy_file:
        policy = read_policy(policy_file.getvalue(), policy_file.name)
    elif policy and not right.checkbox(t("ui.upload.last_policy"), value=True):
        policy = None
    as_of = right.date_input(t("ui.upload.as_of"), date.today(), format="YYYY-MM-DD", width=200)
    return sources, policy, offline, as_of


st.title(t("ui.page.upload"), anchor=False)
if st.query_params.get("run") == str(st.session_state.get("uploaded")):
    info = review.run_info(store(), st.session_state["uploaded"])
    notice(t("ui.upload.done", count=info.facts, file=info.label), tone="good")
    welcome.grade_counts(info)
    welcome.next_steps(info)
    st.button(t("ui.upload.another"), on_click=lambda: st.session_state.pop("uploaded"), type="tertiary")
elif not batches.follow(finished):
    kind = st.segmented_control(
        t("audit.upload.kind"),
        ("facts", "report"),
        default="report" if st.query_params.get("kind") == "report" else "facts",
        format_func=lambda kind: t(f"audit.upload.{kind}"),
        required=True,
    )
    (ask_and_audit if kind == "report" else ask_and_verify)()
