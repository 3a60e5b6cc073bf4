"""Auditing a cited report into the store, and reading the audit back."""

from trustladder import pipeline
from trustladder.auditing.audit_report import audit_report
from trustladder.auditing.outcome import Audit
from trustladder.errors import InputError
from trustladder.inputs.cited.report import CitedReport
from trustladder.messages import message
from trustladder.monitor.weights import weights_in_use
from trustladder.rules.review.studies import study_name
from trustladder.services.decisions import list_decisions
from trustladder.services.fetch import fetch_kept
from trustladder.services.runs import load_run, save_run
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.store.audits import stored_report
from trustladder.store.database import Store
from trustladder.store.judge_cache import CachingJudge
from trustladder.store.studies import find_study
from trustladder.store.work_order import Order


def audit_order(
    store: Store,
    order: Order,
    report: CitedReport,
    *,
    detours: Detours = NO_DETOURS,
    judge: CachingJudge | None = None,
    progress: pipeline.Progress | None = None,
) -> int:
    """The id of a new study's run. The report's sentences stand in for the order's facts."""
    weights_in_use()  # a bad monitor file is refused before anything is fetched
    if order.study and find_study(store, study_name(order.study)):
        raise InputError(message("study.audit_alone", name=order.study))
    urls = [] if order.offline else [url for _, sentence in report.audited() for url in sentence.urls]
    fetched = fetch_kept(store, pipeline.lacking(urls, order.sources), order.allow_private, progress, detours)
    sources = {**order.sources, **fetched.snapshots}
    run = audit_report(report, sources, order.policy, True, order.as_of, judge=judge, progress=progress)
    if progress:
        progress("grade", 0, 1)
    return save_run(
        store,
        run,
        label=order.label,
        study=order.study,
        offline=order.offline,
        judge=judge,
        audited=report,
        along=fetched.forget,
    )


def load_audit(store: Store, run_id: int) -> Audit | None:
    """The audit as it stands after review; None for a run that did not come from a cited report."""
    with store.reading() as session:
        report = stored_report(session, run_id)
    return Audit.of(report, load_run(store, run_id), list_decisions(store, run_id)) if report else None
