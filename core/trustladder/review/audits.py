"""A stored audit."""

from trustladder.audit.outcome import Audit
from trustladder.review.decisions import list_decisions
from trustladder.review.runs import load_run
from trustladder.store.audits import stored_report
from trustladder.store.database import Store


def load_audit(store: Store, run_id: int) -> Audit | None:
    """As it stands after review; None for a run that did not come from a cited report."""
    with store.reading() as session:
        report = stored_report(session, run_id)
    return Audit.of(report, load_run(store, run_id), list_decisions(store, run_id)) if report else None
