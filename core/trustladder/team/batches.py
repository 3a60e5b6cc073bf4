"""Handing an order to the workers, and following it."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from sqlalchemy import ColumnElement, func
from sqlalchemy.orm import class_mapper, defer
from sqlmodel import Session, col, select

from trustladder.errors import TrustLadderError
from trustladder.messages import Message
from trustladder.pipeline import Progress
from trustladder.review.verifying import to_fetch
from trustladder.store import Store
from trustladder.store.columns import digest
from trustladder.store.order import Order
from trustladder.store.tables import ArrivalRow, BatchRow, PartRow
from trustladder.team import queue

SOURCES_A_JOB = 50
_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Batch:
    id: int
    label: str
    fetched: int
    sources: int
    run_id: int | None
    problem: Message | None


def submit(store: Store, order: Order, judge: str = "none") -> int:
    """The batch's id. It is stored with all its jobs, or not at all."""
    wanted = to_fetch(order)
    queue.install(store)
    with store.writing() as session:
        batch = BatchRow(label=order.label, sources=len(wanted), judge=judge, order=order)
        session.add(batch)
        session.flush()
        for number, (host, urls) in enumerate(_parts(wanted)):
            session.add(
                PartRow(batch_id=batch.id, number=number, urls=urls, allow_private=order.allow_private)
            )
            queue.defer(session, "fetch", f"host {digest(host)}", batch=batch.id, part=number)
        if not wanted:
            queue.defer(session, "grade", work_of(batch.id), batch=batch.id)
        return batch.id


def status(store: Store, batch: int) -> Batch:
    return _batches(store, col(BatchRow.id) == batch)[0]


def under_way(store: Store) -> list[Batch]:
    return _batches(store, col(BatchRow.order).is_not(None))


def wait(store: Store, batch: int, progress: Progress) -> int:
    """The id of the batch's run. Leaving early does not stop the batch."""
    while (now := status(store, batch)).run_id is None:
        if now.problem:
            raise TrustLadderError(now.problem)
        if now.sources:
            progress("fetch", now.fetched, now.sources)
        if now.fetched == now.sources:
            progress("grade", 0, 1)
        time.sleep(_POLL_SECONDS)
    return now.run_id


def work_of(batch: int) -> str:
    return f"batch {batch}"


def _batches(store: Store, where: ColumnElement[bool]) -> list[Batch]:
    query = select(BatchRow).options(defer(class_mapper(BatchRow).attrs.order.class_attribute)).where(where)
    with store.reading() as session:
        return [
            Batch(row.id, row.label, _fetched(session, row.id), row.sources, row.run_id, row.problem)
            for row in session.exec(query.order_by(col(BatchRow.id))).all()
        ]


def _fetched(session: Session, batch: int) -> int:
    return session.exec(select(func.count()).where(col(ArrivalRow.work) == work_of(batch))).one()


def _parts(wanted: Mapping[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    by_host = defaultdict(list)
    for key, url in wanted.items():
        by_host[urlsplit(url).netloc.rpartition("@")[2].lower()].append((key, url))
    for host, sources in by_host.items():
        for start in range(0, len(sources), SOURCES_A_JOB):
            yield host, dict(sources[start : start + SOURCES_A_JOB])
