"""The cited report that a run's facts came from."""

from sqlmodel import Session, select

from trustladder.inputs.cited.report import CitedReport
from trustladder.store.tables import AuditRow


def save_report(session: Session, run_id: int, report: CitedReport | None) -> None:
    if report:
        session.add(AuditRow(run_id=run_id, report=report))


def is_audit(session: Session, run_id: int) -> bool:
    return session.exec(select(AuditRow.run_id).where(AuditRow.run_id == run_id)).first() is not None


def stored_report(session: Session, run_id: int) -> CitedReport | None:
    row = session.get(AuditRow, run_id)
    return row.report if row else None
