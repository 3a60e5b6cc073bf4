"""Alembic's migrations. Add each new revision to `database.REVISIONS`."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlmodel import Session, col, exists, select

from trustladder.store.grades import grade
from trustladder.store.ledger import Ledger
from trustladder.store.many_rows import insert_rows
from trustladder.store.run_rows import finding_rows
from trustladder.store.tables import SAVED, FindingRow, RunRow


def upgrade(session: Session) -> None:
    """What is derived is filled in after the last revision, since that takes today's code and tables."""
    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
    lacking = select(RunRow.id).where(SAVED, ~exists().where(col(FindingRow.run_id) == RunRow.id))
    for run_id in session.exec(lacking).all():
        ledger = Ledger(session, run_id)
        rows = finding_rows(grade(ledger, ledger.findings()).items(), ledger.run.policy)
        insert_rows(session, FindingRow, [row | {"run_id": run_id} for row in rows])
