"""Verify a file of facts, or audit a cited report, without a terminal."""

from dataclasses import replace

import streamlit as st

from trustladder import services
from trustladder.judge import open_judge
from trustladder.pipeline import Progress
from trustladder.store import Store
from trustladder.ui import jobs, results, second_sources
from trustladder.ui.markup import notice
from trustladder.ui.session import kept, lasting, store, t
from trustladder.ui.upload import batches, inputs
from trustladder.ui.upload.options import ask_for_options, forget_study


def ask_for_facts() -> None:
    st.write(t("ui.upload.intro"))
    if not (given := inputs.ask_for_facts()):
        return
    order, detours, judge, is_ready = ask_for_options(given.name)
    order = replace(order, facts=given.facts)

    def verify(store: Store, progress: Progress) -> jobs.Outcome:
        study = order.study and services.find_study(store, order.study)
        before = services.run_info(store, study.current).facts if study else None
        run_id = batches.by_workers(store, order, detours, judge, progress)
        if run_id is None:
            asked = opened(store, judge)
            run_id, _ = services.verify_order(store, order, detours=detours, judge=asked, progress=progress)
        return jobs.Outcome(run_id, before)

    with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        label = t("ui.upload.verify", count=given.count)
        jobs.start_button("verify", label, verify, ready=is_ready and given.is_ready)
        notice(given.warning if is_ready else t("upload.mend"), tone="warn")


def ask_for_report() -> None:
    st.write(t("audit.upload.intro"))
    if not (given := inputs.ask_for_report()):
        return
    name, report = given
    order, detours, judge, is_ready = ask_for_options(name, may_add=False)

    def audit(store: Store, progress: Progress) -> jobs.Outcome:
        asked = opened(store, judge)
        return jobs.Outcome(
            services.audit_order(store, order, report, detours=detours, judge=asked, progress=progress)
        )

    with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        jobs.start_button("audit", t("audit.upload.start"), audit, ready=is_ready)
        notice("" if is_ready else t("upload.mend"), tone="warn")


def opened(store: Store, name: str) -> services.CachingJudge | None:
    judge = open_judge(name)
    return services.CachingJudge(store, judge) if judge else None


def show_result(info: services.RunInfo, facts_before: int | None) -> None:
    if facts_before is None:
        notice(t("ui.upload.done", count=info.facts, file=info.label), tone="good")
    elif added := info.facts - facts_before:
        notice(t("study.page.added", count=added, name=info.study), tone="good")
    else:
        notice(t("study.page.nothing_added", name=info.study))
    info = services.run_info(store(), info.current)  # second sources may have been added since
    results.grade_counts(info)
    results.next_steps(info)
    second_sources.offer(info)
    st.button(t("ui.upload.another"), on_click=jobs.forget, args=("verify",), type="tertiary")


st.title(t("ui.page.upload"), anchor=False)
if jobs.outcome("audit"):
    forget_study()
    st.switch_page("pages/audit.py")
if done := jobs.outcome("verify"):
    forget_study()
    show_result(services.run_info(store(), done.run_id), done.details)
else:
    batches.show_batches()
    if st.query_params.pop("kind", None) == "report":
        kept()["upload_kind"] = "report"
    kind = st.segmented_control(
        t("audit.upload.kind"),
        ("facts", "report"),
        format_func=lambda kind: t(f"audit.upload.{kind}"),
        required=True,
        **lasting("upload_kind", "facts"),
    )
    (ask_for_report if kind == "report" else ask_for_facts)()
