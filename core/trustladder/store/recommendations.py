"""A run's recommendations."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session, col, select

from trustladder.store.database import Store
from trustladder.store.tables import RecommendationRow


def copy_recommendations(session: Session, source: int, regraded: int) -> None:
    """A regrade keeps the facts in their positions, even where it groups them into other findings."""
    for row in standing_recommendations(session, source):
        session.add(
            RecommendationRow(run_id=regraded, text=row.text, author=row.author, at=row.at, basis=row.basis)
        )


def standing_recommendations(session: Session, run_id: int) -> Sequence[RecommendationRow]:
    """The rows of those that were not withdrawn, oldest first."""
    table = RecommendationRow
    query = select(table).where(table.run_id == run_id, col(table.withdrawn_at).is_(None))
    return session.exec(query.order_by(col(table.id))).all()


def withdrawn_by_run(store: Store, run_id: int) -> set[tuple[str, str, datetime]]:
    """The text, author and time of those withdrawn in this run or an earlier one, which its copies share."""
    table = RecommendationRow
    query = select(table.text, table.author, table.at)
    with store.reading() as session:
        return set(session.exec(query.where(table.run_id <= run_id, col(table.withdrawn_at).is_not(None))))
