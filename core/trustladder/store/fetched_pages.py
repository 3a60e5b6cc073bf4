"""Sources that were fetched for a run that is not saved yet."""

from collections.abc import Mapping
from datetime import UTC, datetime

from sqlalchemy import delete
from sqlmodel import Session, col, select

from trustladder.rules.snapshot import Snapshot
from trustladder.store.many_rows import insert_rows
from trustladder.store.pdf_files import without_files
from trustladder.store.tables import ArrivalRow, FileRow
from trustladder.text.digest import digest


def keep(session: Session, work: str, snapshots: Mapping[str, Snapshot], until: datetime | None) -> None:
    """Store snapshots, given by source key, for this piece of work. The first to arrive stays."""
    snapshots, files = without_files(snapshots)
    insert_rows(session, FileRow, files, unless_there=True)
    rows = [
        {"work": work, "item": digest(key), "key": key, "snapshot": snapshot, "until": until}
        for key, snapshot in snapshots.items()
    ]
    insert_rows(session, ArrivalRow, rows, unless_there=True)


def kept(session: Session, work: str) -> dict[str, Snapshot]:
    return {row.key: row.snapshot for row in session.exec(select(ArrivalRow).where(ArrivalRow.work == work))}


def forget(session: Session, work: str) -> None:
    session.connection().execute(delete(ArrivalRow).where(col(ArrivalRow.work) == work))


def forget_old(session: Session) -> None:
    session.connection().execute(delete(ArrivalRow).where(col(ArrivalRow.until) < datetime.now(UTC)))
