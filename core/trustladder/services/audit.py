"""Auditing a cited report into the store, and reading the audit back."""

from trustladder import pipeline
from trustladder.audit.grounding import audit_report
from trustladder.audit.outcome import Audit
from trustladder.inputs.cited.report import CitedReport
from trustladder.monitor.weights import weights_in_use
from trustladder.services.decisions import list_decisions
from trustladder.services.fetch import fetch_kept
from trustladder.services.runs import load_run, save_run
from trustladder.store.audits import stored_report
from trustladder.store.database import Store
from trustladder.store.opinions import Remembering
from trustladder.store.order import Order


def audit_order(
    store: Store,
    order: Order,
    report: CitedReport,
    *,
    judge: Remembering | None = None,
    progress: pipeline.Progress | None = None,
) -> int:
    """The saved run's id. The report's sentences stand in for the order's facts."""
    weights_in_use()  # a bad monitor file is refused before anything is fetched
    urls = [] if order.offline else [url for _, sentence in report.audited() for url in sentence.urls]
    fetched = fetch_kept(store, pipeline.lacking(urls, order.sources), order.allow_private, progress)
    sources = {**order.sources, **fetched.snapshots}
    run = audit_report(report, sources, order.policy, True, order.as_of, judge=judge, progress=progress)
    return save_run(
        store,
        run,
        label=order.label,
        offline=order.offline,
        judge=judge,
        audited=report,
        along=fetched.forget,
    )


def load_audit(store: Store, run_id: int) -> Audit | None:
    """As it stands after review; None for a run that did not come from a cited report."""
    with store.reading() as session:
        report = stored_report(session, run_id)
    return Audit.of(report, load_run(store, run_id), list_decisions(store, run_id)) if report else None
