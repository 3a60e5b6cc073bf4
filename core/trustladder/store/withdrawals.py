"""Whether a recommendation was taken back. Each later run has a copy with its text, author and time."""

from datetime import datetime

from sqlmodel import col, select

from trustladder.store.database import Store
from trustladder.store.tables import RecommendationRow


def withdrawn_by_run(store: Store, run_id: int) -> set[tuple[str, str, datetime]]:
    """The text, author and time of those withdrawn in this run or an earlier one."""
    table = RecommendationRow
    query = select(table.text, table.author, table.at)
    with store.reading() as session:
        return set(session.exec(query.where(table.run_id <= run_id, col(table.withdrawn_at).is_not(None))))
