"""What a manager can do with a report: download it, and write or withdraw a recommendation."""

from functools import partial

import streamlit as st

from trustladder import services
from trustladder.errors import TrustLadderError
from trustladder.reports import Format, export
from trustladder.reports.model import Report
from trustladder.reports.wording import Wording
from trustladder.rules.finding import Grade
from trustladder.ui import text_boxes
from trustladder.ui.markup import notice
from trustladder.ui.session import kept, language, reviewer, said, store, t

MOST_CHOICES = 500  # a longer list is slow to read, and nobody scrolls it


def downloads(report: Report) -> None:
    with st.popover(t("report.page.download"), icon=":material/download:"):
        for format in Format:
            st.download_button(
                t(f"report.page.format.{format}"),
                partial(export, report, format, language()),  # written only when it is asked for
                file_name=f"trustladder-{report.info.id}-{language()}.{format}",
                on_click="ignore",
                type="tertiary",
            )
        st.caption(t("report.page.download_note"))


def recommend(report: Report) -> None:
    if st.button(t("report.page.advice.write"), icon=":material/edit:"):
        st.dialog(t("report.page.advice.title"), width="medium")(_dialog)(report)


def _dialog(report: Report) -> None:
    for part in (_write, _withdraw) if report.recommendations else (_write,):
        try:
            part(report)
        except TrustLadderError as error:
            notice(said(error.message), tone="bad")


def _write(report: Report) -> None:
    high = report.findings.graded(Grade.HIGH)
    if not high:
        notice(t("report.page.advice.none"))
        return
    words = Wording(report, language())
    choices = {
        finding.facts[0].fact.id: f"[{report.number(finding)}] {words.subject(finding)}: {finding.value}"
        for finding in high[:MOST_CHOICES]
    }
    draft = f"advice-{report.info.study_id}"
    with st.form("recommendation", border=False):
        text = st.text_area(t("report.page.advice.text"), key=kept().setdefault(draft, text_boxes.new_key()))
        chosen = st.multiselect(
            t("report.page.advice.findings"),
            choices,
            format_func=choices.__getitem__,
            placeholder=t("report.page.advice.choose"),
        )
        if len(high) > MOST_CHOICES:
            st.caption(t("report.page.advice.narrow", count=MOST_CHOICES))
        if st.form_submit_button(t("report.page.advice.save"), type="primary"):
            services.recommend(store(), report.info.id, text, chosen, by=reviewer())
            del kept()[draft]
            st.rerun()


def _withdraw(report: Report) -> None:
    texts = {advice.id: advice.text for advice in report.recommendations}
    st.divider()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            t("report.page.advice.which"),
            texts,
            index=None,
            format_func=texts.__getitem__,
            placeholder=t("report.page.advice.choose_one"),
        )
        if st.button(t("report.page.advice.withdraw"), disabled=chosen is None) and chosen is not None:
            services.withdraw(store(), report.info.id, chosen, by=reviewer())
            st.rerun()
