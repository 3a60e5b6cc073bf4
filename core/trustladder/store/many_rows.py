"""Many rows at once, alike on SQLite and PostgreSQL."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session

from trustladder.store.tables import BaseRow

_KEYS_A_QUERY = 500


def chunks(keys: Collection[Any]) -> Iterator[list[Any]]:
    """The keys, sorted, in lists short enough for one query."""
    ordered = sorted(keys)
    for start in range(0, len(ordered), _KEYS_A_QUERY):
        yield ordered[start : start + _KEYS_A_QUERY]


def insert_rows(
    session: Session, table: type[BaseRow], rows: Sequence[Mapping[str, Any]], *, unless_there: bool = False
) -> None:
    if rows:
        connection = session.connection()
        dialect: Any = sqlite if connection.dialect.name == "sqlite" else postgresql
        adding = dialect.insert(table)
        connection.execute(adding.on_conflict_do_nothing() if unless_there else adding, rows)
