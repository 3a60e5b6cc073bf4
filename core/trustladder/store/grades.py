"""Stored facts back through the ladder."""

from collections.abc import Mapping

from sqlmodel import col, select

from trustladder.rules.finding import CheckedFact, Finding, Grade
from trustladder.rules.grading import grade_finding
from trustladder.rules.review.decisions import conflict_item
from trustladder.rules.review.settlements import Settled
from trustladder.rules.snapshot import Snapshot
from trustladder.store.ledger import Ledger, StoredFact
from trustladder.store.tables import FactRow


def grade(
    ledger: Ledger,
    findings: Mapping[int, list[StoredFact]],
    changed: Mapping[int, CheckedFact] | None = None,
    settled: Settled | None = None,
    snapshots: Mapping[str, Snapshot] | None = None,
) -> dict[int, Finding]:
    """Graded findings by number: as they stand, or with changed facts, a settlement or other snapshots."""
    earlier = {item: row.settled for item, row in ledger.settlements(findings.keys()).items()}
    context = (ledger.snapshots if snapshots is None else snapshots, ledger.run.policy, ledger.run.as_of)
    graded = {}
    for number, facts in findings.items():
        checked = [(changed or {}).get(stored.position, stored.checked) for stored in facts]
        finding = grade_finding(checked, *context)
        kept = settled or earlier.get(conflict_item(number))
        settlement = kept.applied_to(finding) if kept else None
        graded[number] = grade_finding(checked, *context, settlement) if settlement else finding
    return graded


def stored_grades(ledger: Ledger) -> list[Grade]:
    """Each fact's grade after review, in the order given."""
    query = select(col(FactRow.grade)).where(FactRow.run_id == ledger.run.id)
    return list(ledger.session.exec(query.order_by(col(FactRow.position))))
