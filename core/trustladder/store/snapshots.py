"""Snapshots in the database: texts stored once, and read only when asked for."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, exists, or_, select

from trustladder.rules.review.decisions import Action, source_item
from trustladder.rules.snapshot import Snapshot
from trustladder.store.many_rows import insert_rows
from trustladder.store.pdf_files import without_files
from trustladder.store.tables import BaseRow, DecisionRow, FileRow, SourceRow, TextRow
from trustladder.text.clean import clean

Reading = Callable[[], AbstractContextManager[Session]]


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def source_rows(snapshots: Mapping[str, Snapshot]) -> dict[type[BaseRow], list[dict[str, Any]]]:
    """The rows to insert, by table. Files and texts are in one order, so two writers can't deadlock."""
    snapshots, files = without_files(snapshots)
    texts: dict[str, str] = {}

    def kept(text: str) -> str:
        texts[hash := hash_of(text)] = text
        return hash

    rows = [
        {
            "item": source_item(key),
            "key": key,
            "snapshot": replace(snapshot, text="", article=None),
            "text": kept(snapshot.text),
            "article": None if snapshot.article is None else kept(clean(snapshot.article)),
        }
        for key, snapshot in snapshots.items()
    ]
    text_rows = [{"hash": hash, "text": texts[hash]} for hash in sorted(texts)]
    return {FileRow: files, TextRow: text_rows, SourceRow: rows}


def save_snapshots(
    session: Session, run_id: int, snapshots: Mapping[str, Snapshot], decision_id: int | None
) -> None:
    rows = source_rows(snapshots)
    sources = rows.pop(SourceRow)
    for table, shared in rows.items():
        insert_rows(session, table, shared, unless_there=True)
    insert_rows(session, SourceRow, [row | {"run_id": run_id, "decision_id": decision_id} for row in sources])


class StoredSnapshots(Mapping[str, Snapshot]):
    """A run's snapshots as they stood after one decision, so that offsets into them stay true."""

    def __init__(
        self, reading: Reading, run_id: int, last_decision: int, without: Collection[Action] = ()
    ) -> None:
        self._reading = reading
        self._read: dict[str, Snapshot | None] = {}
        brought_by = col(SourceRow.decision_id)
        undone = exists().where(col(DecisionRow.undoes) == brought_by, col(DecisionRow.id) <= last_decision)
        self._standing: ColumnElement[bool] = (col(SourceRow.run_id) == run_id) & or_(
            brought_by.is_(None), (brought_by <= last_decision) & ~undone
        )
        if without:
            self._standing &= ~exists().where(
                col(DecisionRow.id) == brought_by, col(DecisionRow.action).in_(without)
            )

    def version(self) -> list[int]:
        """Differs once a decision has brought a page, or taken one back."""
        with self._reading() as session:
            return sorted(session.exec(select(SourceRow.id).where(self._standing)))

    def __getitem__(self, key: str) -> Snapshot:
        if key not in self._read:
            self._read[key] = self._load(key)
        if snapshot := self._read[key]:
            return snapshot
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    @cached_property
    def _keys(self) -> dict[str, None]:
        with self._reading() as session:
            keys = select(SourceRow.key).where(self._standing).order_by(col(SourceRow.id))
            return dict.fromkeys(session.exec(keys))

    def _load(self, key: str) -> Snapshot | None:
        text, article = (
            select(TextRow.text).where(TextRow.hash == hash).scalar_subquery()
            for hash in (SourceRow.text, SourceRow.article)
        )
        query = select(col(SourceRow.snapshot), text, article).where(
            self._standing, SourceRow.item == source_item(key)
        )
        with self._reading() as session:
            row = session.exec(query.order_by(col(SourceRow.id).desc()).limit(1)).first()
        return replace(row[0], text=row[1], article=row[2]) if row else None
