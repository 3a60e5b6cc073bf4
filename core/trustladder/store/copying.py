"""Copying one database into another, whole or not at all. A backup is such a copy, in a SQLite file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, MetaData, Table, func, select, text
from sqlmodel import col

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.store.columns import DamagedValue, Json, OneOf
from trustladder.store.database import Store, StoreError
from trustladder.store.tables import SAVED, ArrivalRow, BaseRow, BatchRow, FileRow, PartRow, RunRow
from trustladder.whole_file import whole_file

_UNDER_WAY = {ArrivalRow.__tablename__, BatchRow.__tablename__, PartRow.__tablename__}
_NAMES = [table.name for table in BaseRow.metadata.sorted_tables if table.name not in _UNDER_WAY]
_ROWS_AT_ONCE = 200


def copy_database(source: Store, target: Store) -> int:
    """Copy `source` as of one moment, read the copy back to compare it, and return the number of runs."""
    counts, digests = Counter[str](), Counter[str]()
    with target.writing() as session:
        connection = session.connection()
        tables = _tables(connection)
        if not target.is_file:
            connection.execute(text(f"LOCK TABLE {', '.join(_NAMES)} IN EXCLUSIVE MODE"))
        if any(connection.scalar(select(1).select_from(table).limit(1)) for table in tables.values()):
            raise InputError(message("team.copy.not_empty", name=target.name))
        for name, rows in _everything(source):
            connection.execute(tables[name].insert(), [row._asdict() for row in rows])
            counts[name] += len(rows)
            digests[name] += _digest(rows)
        for name, table in tables.items():
            if sum(map(_digest, _rows(connection, table))) != digests[name]:
                raise StoreError(message("team.copy.differs", name=target.name, table=name))
            if not target.is_file and (id := table.autoincrement_column) is not None:
                # PostgreSQL does not count on from ids that it was given.
                sequence = func.pg_get_serial_sequence(name, id.name)
                connection.execute(select(func.setval(sequence, func.max(id))))
    return counts[str(RunRow.__tablename__)]


def back_up(source: Store, file: Path) -> int:
    """The file appears only once it is whole."""
    with whole_file(file) as partial:
        if file.exists():
            raise InputError(message("team.backup.exists", file=str(file)))
        with Store(partial) as target:
            return copy_database(source, target)


def check_rows(source: Store, copied_to: str) -> None:
    """Raises if a row cannot be read. It is copied all the same, since the other rows are worth keeping."""
    damaged = [
        f"{name} {'/'.join(str(row._mapping[key.name]) for key in BaseRow.metadata.tables[name].primary_key)}"
        for name, rows in _everything(source)
        for row in rows
        if _is_damaged(row, BaseRow.metadata.tables[name])
    ]
    if damaged:
        details = {"name": source.name, "copy": copied_to, "rows": ", ".join(damaged[:5])}
        raise StoreError(message("team.copy.damaged", count=len(damaged), **details))


def _is_damaged(row: Any, table: Table) -> bool:
    try:
        for name, cell in row._mapping.items():
            if isinstance(kind := table.c[name].type, Json | OneOf):
                kind.read(cell)
    except DamagedValue:
        return True
    return False


def _everything(source: Store) -> Iterator[tuple[str, Sequence[Any]]]:
    """A generator, so that a failure to read names the source and a failure to write names the target."""
    with source.reading() as session:
        unsaved = session.scalars(select(col(RunRow.id)).where(~SAVED)).all()
        for name, table in _tables(session.connection()).items():
            run = table.c.id if name == RunRow.__tablename__ else table.c.get("run_id")
            saved = [] if run is None else [run.not_in(unsaved)]
            for rows in _rows(session.connection(), table, *saved):
                yield name, rows


def _tables(connection: Connection) -> dict[str, Table]:
    """As the database describes them, so that JSON is copied as the text it is."""
    found = MetaData()
    found.reflect(connection, only=_NAMES)
    return {name: found.tables[name] for name in _NAMES}


def _rows(connection: Connection, table: Table, *where: ColumnElement[bool]) -> Iterator[Sequence[Any]]:
    """By key, since a row may refer to an earlier one."""
    query = table.select().where(*where).order_by(*table.primary_key)
    at_once = 1 if table.name == FileRow.__tablename__ else _ROWS_AT_ONCE
    return connection.execute(query.execution_options(yield_per=at_once)).partitions(at_once)


def _digest(rows: Sequence[Any]) -> int:
    """The same in any order, since databases sort text differently."""
    return sum(hash(tuple(row)) for row in rows)
