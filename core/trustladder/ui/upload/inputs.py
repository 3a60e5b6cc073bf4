"""The Upload page's files. Each is asked for and read here, and its errors are shown beside it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import streamlit as st

from trustladder.errors import InputError
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.cited.report import CitedReport
from trustladder.inputs.facts import mapped_facts
from trustladder.inputs.files import refusal
from trustladder.inputs.formats import read_table
from trustladder.inputs.policy import read_policy
from trustladder.inputs.table import FileTable
from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.ui.markup import notice
from trustladder.ui.session import said, t
from trustladder.ui.upload import columns
from trustladder.ui.upload.files import ask_for_file, errors_in_place, once, read_once
from trustladder.ui.upload.sources import supplied


class GivenFacts(NamedTuple):
    name: str
    facts: Sequence[GroundedFact]  # none until it is ready
    count: int  # type: ignore[assignment]  # hides tuple.count
    warning: str
    is_ready: bool


def ask_for_facts() -> GivenFacts | None:
    """None while there is no file that can be read."""
    file = ask_for_file("facts", t("ui.upload.facts"))
    if file is None:
        columns.example()
        return None
    with errors_in_place():
        return _mapped(read_once(file, "facts", read_table), file.file_id)
    return None


def _mapped(table: FileTable, file_id: str) -> GivenFacts:
    rows = sum(len(part.rows) for part in (*table.parts, *table.left_out))
    if not rows:
        raise refusal("facts.none", file=table.file)
    st.subheader(t("ui.upload.columns", count=rows), anchor=False)
    chosen = columns.ask_for_mappings(table, file_id)
    tables = list(chosen.values())
    count = sum(len(part.rows) for part, _ in tables)
    if lacking := columns.lacking(tables):
        return GivenFacts(table.file, (), count, lacking, False)
    try:
        mappings = {number: mapping for number, (_, mapping) in chosen.items()}
        facts = once("mapped", (file_id, mappings), lambda: mapped_facts(tables))
    except InputError as error:
        notice(said(error.message), tone="bad")
        return GivenFacts(table.file, (), count, said(error.message), False)  # the notice may be out of sight
    return GivenFacts(table.file, facts, count, columns.not_cross_checked(tables), True)


def ask_for_report() -> tuple[str, CitedReport] | None:
    """The file's name and the report. None while there is nothing to audit."""
    file = ask_for_file("report", t("audit.upload.file"))
    if file is None:
        return None
    with errors_in_place():
        report = read_once(file, "report", read_report)
        for note in report.notes:
            notice(said(note), tone="warn")
        if cited := [sentence.is_cited for _, sentence in report.audited()]:
            notice(t("audit.upload.found", count=len(cited), cited=sum(cited), urls=len(report.references)))
            return file.name, report
        notice(t("ui.upload.nothing_to_audit", file=file.name), tone="bad")
    return None


def ask_for_sources() -> dict[str, Snapshot] | None:
    """The supplied sources by their keys. None while an error stands."""
    file = ask_for_file("sources", t("ui.upload.sources"))
    about_file = st.container()
    copies = st.file_uploader(t("ui.upload.copies"), accept_multiple_files=True, key="copies")
    with about_file, errors_in_place():
        return supplied(file, copies)
    return None


def ask_for_policy_file() -> Policy | Literal[False] | None:
    """None when no file is given, and False while an error stands."""
    file = ask_for_file("policy", t("ui.upload.policy"))
    if file is None:
        return None
    with errors_in_place():
        return read_once(file, "policy", read_policy)
    return False
