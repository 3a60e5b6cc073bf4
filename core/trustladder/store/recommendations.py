"""A run's recommendations."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from trustladder.store.tables import RecommendationRow


def copy_recommendations(session: Session, source: int, regraded: int) -> None:
    """A regrade keeps the facts in their positions, even where it groups them into other findings."""
    for row in standing_recommendations(session, source):
        session.add(
            RecommendationRow(run_id=regraded, text=row.text, author=row.author, at=row.at, basis=row.basis)
        )


def standing_recommendations(session: Session, run_id: int) -> Sequence[RecommendationRow]:
    """Oldest first, without those that were withdrawn."""
    table = RecommendationRow
    query = select(table).where(table.run_id == run_id, col(table.withdrawn_at).is_(None))
    return session.exec(query.order_by(col(table.id))).all()
