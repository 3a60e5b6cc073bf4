"""What a manager can do with a report: download it, recommend, have it judged, re-check and compare it."""

from functools import partial

import streamlit as st

from trustladder import services
from trustladder.errors import TrustLadderError
from trustladder.judge import open_judge, usage_of
from trustladder.pipeline import Progress
from trustladder.reports import Format, export
from trustladder.reports.model import Report
from trustladder.reports.run_changes import lead
from trustladder.reports.wording import ReportWording
from trustladder.rules.finding import Grade
from trustladder.store import Store
from trustladder.ui import jobs, text_boxes
from trustladder.ui.markup import join, notice, tag
from trustladder.ui.session import Options, kept, language, reviewer, said, store, t

MOST_CHOICES = 500  # a longer list is slow to read, and nobody scrolls it
_MODELS = ("local", "llm")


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
        st.dialog(t("report.page.advice.title"), width="medium")(_recommend_dialog)(report)


def _recommend_dialog(report: Report) -> None:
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
    words = ReportWording(report, language())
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


def judge(run_id: int) -> None:
    if st.button(t("judge.page.open"), icon=":material/gavel:"):
        st.dialog(t("judge.page.title"), width="medium")(_judge_dialog)(run_id)


def show_judged() -> None:
    if done := jobs.outcome("judge"):
        earlier, usage = done.details
        made = (
            t("judge.summary.new_run", run=done.run_id, earlier=earlier) if done.run_id != earlier else None
        )
        notice(join(made, usage and said(usage), between=" "), tone="good")


def _judge_dialog(run_id: int) -> None:
    st.write(t("judge.page.intro"))
    labels = {name: t(f"judge.page.{name}") for name in _MODELS}
    notes = [t(f"judge.page.{name}_note") for name in _MODELS]
    name = st.radio(t("judge.page.which"), _MODELS, format_func=labels.__getitem__, captions=notes)

    def work(store: Store, progress: Progress) -> jobs.Outcome:
        opened = open_judge(name)
        assert opened is not None
        judged = services.judge_run(store, run_id, opened, progress=progress)
        return jobs.Outcome(judged, (run_id, usage_of(opened)))

    jobs.start_button("judge", t("judge.page.start"), work)


def recheck(info: services.RunInfo) -> None:
    if st.button(t("recheck.page.open"), icon=":material/update:"):
        st.dialog(t("recheck.page.title"), width="medium")(_recheck_dialog)(info)


def show_rechecked(report: Report) -> None:
    """What a re-check found stands below the first screen, so it is told here too."""
    if jobs.outcome("recheck") and (changes := report.changes):
        has_changed = bool(changes.findings or changes.recommendations)
        see = tag("a", t("recheck.page.see"), href="#changes") if has_changed else None
        told = lead(ReportWording(report, language()), changes)
        notice(join(told, see, between=" "), tone="warn" if has_changed else "good")


def compared_with(info: services.RunInfo) -> int | None:
    """The run that the reader picked. The picker itself stands below the summary."""
    since: int | None = st.session_state.get(f"since-{info.id}")
    return since


def compare(info: services.RunInfo) -> None:
    earlier = {run.id: f"#{run.id} {run.study}" for run in services.list_runs(store()) if run.id < info.id}
    if earlier:
        st.selectbox(
            t("recheck.page.compare"),
            earlier,
            index=None,
            format_func=earlier.__getitem__,
            key=f"since-{info.id}",
            placeholder=t("recheck.page.compare"),
            label_visibility="collapsed",
            width=300,
        )


def _recheck_dialog(info: services.RunInfo) -> None:
    st.write(t("recheck.offline" if info.offline else "recheck.page.intro"))
    allow_private = Options().allow_private

    def work(store: Store, progress: Progress) -> jobs.Outcome:
        return jobs.Outcome(
            services.recheck_study(store, info.id, allow_private=allow_private, progress=progress)
        )

    jobs.start_button("recheck", t("recheck.page.start"), work)
