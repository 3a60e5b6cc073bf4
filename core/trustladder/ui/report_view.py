"""The report's outline on a page: a few rows at a time, with the evidence one click from each figure."""

from collections.abc import Iterable
from datetime import tzinfo
from math import ceil
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from trustladder import services
from trustladder.reports.appendices import evidence
from trustladder.reports.blocks import Block, Outline, Section
from trustladder.reports.html import blocks_html, style_sheet
from trustladder.reports.model import Report
from trustladder.reports.outline import outline
from trustladder.reports.wording import ReportWording
from trustladder.services.compare_runs import compared_with
from trustladder.ui import labels
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.session import item_url, language, may_review, store, t

ROWS_A_PAGE = 25
FACTS_A_POPOVER = 10
_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def whole_report(info: services.RunInfo, since: int | None = None) -> Report:
    earlier = compared_with(info, since)
    state = (info.revision, earlier and services.run_info(store(), earlier).revision, str(labels.zone()))
    return _whole_report(info.id, since, state, labels.zone())


@st.cache_resource(max_entries=4, show_spinner=False)
def _whole_report(
    run_id: int, since: int | None, state: tuple[int, int | None, str], _zone: tzinfo
) -> Report:
    """Shared by everyone who reads it in one time zone."""
    return Report.load(store(), run_id, since=since, zone=_zone)


def shown_part(report: Report, entity: str | None) -> tuple[Report, Outline]:
    runs = [report.info, report.changes.since] if report.changes else [report.info]
    return _shown_part(report, [(run.id, run.revision) for run in runs], entity, language(), str(report.zone))


@st.cache_resource(max_entries=4, show_spinner=False)
def _shown_part(
    _report: Report, runs: list[tuple[int, int]], entity: str | None, language: str, zone: str
) -> tuple[Report, Outline]:
    part = _report.about(entity) if entity else _report
    return part, outline(part, language, tells_history=False)


def add_style() -> None:
    st.html(f"<style>{style_sheet()}{_STYLE}</style>")


def show_title(study: str) -> None:
    """Not st.title, which would read a study's name as Markdown."""
    show(tag("h1", study), cls="report-title")


@st.fragment  # turning a page redraws its section alone
def show_section(report: Report, section: Section) -> None:
    pages = ceil(len(section.items) / ROWS_A_PAGE)
    page = 1
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header(section.title, anchor=section.key)
        if pages > 1:
            label = t("report.page.number", pages=pages)
            page = st.number_input(label, 1, pages, key=f"page-{section.key}-{pages}", width=150)
    part = section.part((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE)
    show_blocks(report, part.blocks(), place=section.key)


def show_blocks(report: Report, blocks: Iterable[Block], *, place: str) -> None:
    """The browser's own popovers hold the evidence, so opening one asks nothing of the server."""
    cited: set[int] = set()

    def lead_to(number: int, inner: str) -> str:
        cited.add(number)
        return tag("button", Markup(inner), cls="figure", popovertarget=f"{place}-{number}")

    body = Markup(blocks_html(blocks, lead_to))
    show(body, *(_popover(report, number, f"{place}-{number}") for number in sorted(cited)), cls="report")


def _popover(report: Report, number: int, name: str) -> Markup:
    finding = report.findings.recall(number)
    facts = finding.facts[:FACTS_A_POPOVER]
    left_out = len(finding.facts) - len(facts)
    first = next((graded for graded in finding.facts if graded.needs_review), facts[0])
    to_desk = tag("a", t("report.page.desk"), href=item_url(report.info.id, first.fact.id))
    return tag(
        "div",
        tag("button", t("report.page.close"), cls="close", popovertarget=name, popovertargetaction="hide"),
        Markup(blocks_html(evidence(ReportWording(report, language()), facts))),
        tag("p", muted(t("report.page.cut", count=left_out))) if left_out else None,
        to_desk if may_review() else None,
        id=name,
        popover="auto",
    )
