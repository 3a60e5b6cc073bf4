"""The orders that were handed to the workers, with their parts and the pages that have come."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, update
from sqlalchemy.orm import class_mapper, defer
from sqlmodel import Session, col, select

from trustladder.messages import Message
from trustladder.rules.snapshot import Snapshot
from trustladder.store import fetched_pages, job_queue
from trustladder.store.database import Store
from trustladder.store.ledger import Ledger
from trustladder.store.tables import ArrivalRow, BatchRow, PartRow
from trustladder.store.work_order import Order
from trustladder.text.digest import digest


class AlreadyDone(Exception):
    """Another worker got there first. Raising it rolls back what this one was about to write."""


@dataclass(frozen=True)
class Batch:
    id: int
    label: str
    fetched: int
    sources: int
    run_id: int | None  # once the batch has ended, which is after the judge has read the saved run
    problem: Message | None


def add_batch(
    store: Store,
    order: Order,
    judge: str,
    parts: Iterable[tuple[str, dict[str, str]]],
    rechecked: int | None,
    **more: bool,
) -> int:
    """Store a batch and queue its jobs, and return its id.

    Each part is a host and its URLs by source key; `more` goes to the jobs that fetch them.
    """
    job_queue.install(store)
    with store.writing() as session:
        batch = BatchRow(label=order.label, sources=0, judge=judge, order=order)
        session.add(batch)
        session.flush()
        for part, (host, urls) in enumerate(parts):
            batch.sources += len(urls)
            session.add(PartRow(batch_id=batch.id, number=part, urls=urls, allow_private=order.allow_private))
            lock = f"host {digest(host)}"
            job_queue.defer(session, "fetch", lock, batch=batch.id, part=part, rechecked=rechecked, **more)
        if not batch.sources:
            _defer_grading(session, batch.id, rechecked)
        return batch.id


def status(store: Store, batch: int) -> Batch:
    return _batches(store, col(BatchRow.id) == batch)[0]


def under_way(store: Store) -> list[Batch]:
    return _batches(store, col(BatchRow.order).is_not(None))


def stored_batch(store: Store, batch: int) -> BatchRow:
    """The batch's row. Its order is None once it has ended."""
    with store.reading() as session:
        return session.get_one(BatchRow, batch)


def open_part(store: Store, batch: int, part: int) -> tuple[PartRow, list[str]] | None:
    """The part and those of its URLs that have not come yet. None once it is finished."""
    with store.reading() as session:
        if not (row := session.get(PartRow, (batch, part))):
            return None
        among = col(ArrivalRow.item).in_([digest(key) for key in row.urls])
        there = set(session.exec(select(ArrivalRow.key).where(ArrivalRow.work == _work(batch), among)))
    return row, [url for key, url in row.urls.items() if key not in there]


def keep_pages(store: Store, batch: int, snapshots: Mapping[str, Snapshot]) -> None:
    with store.writing() as session:
        _keep(session, batch, snapshots)


def finish_part(
    store: Store, batch: int, part: int, failed: Mapping[str, Snapshot], rechecked: int | None
) -> None:
    """Mark a part as fetched. The last part puts the grading in the queue."""
    with store.writing() as session:
        _keep(session, batch, failed)
        parts = col(PartRow.batch_id) == batch
        session.connection().execute(delete(PartRow).where(parts, col(PartRow.number) == part))
        if session.exec(select(PartRow.number).where(parts).limit(1)).first() is None:
            _defer_grading(session, batch, rechecked)


def pages_of(store: Store, batch: int) -> dict[str, Snapshot]:
    with store.reading() as session:
        return fetched_pages.kept(session, _work(batch))


def note_run(batch: int, ledger: Ledger) -> None:
    """Note the batch's run, in the transaction that saves the run."""
    _take_turn(ledger.session, batch, col(BatchRow.run_id).is_(None))
    noting = update(BatchRow).where(col(BatchRow.id) == batch).values(run_id=ledger.run.id)
    ledger.session.connection().execute(noting)


def end_batch(store: Store, batch: int, *, announce: bool = False, **outcome: int | Message) -> None:
    """End a batch with `outcome`: its `run_id` or its `problem`."""
    with store.writing() as session:
        _take_turn(session, batch)
        ending = update(BatchRow).where(col(BatchRow.id) == batch).values(order=None, **outcome)
        session.connection().execute(ending)
        session.connection().execute(delete(PartRow).where(col(PartRow.batch_id) == batch))
        fetched_pages.forget(session, _work(batch))
        if announce:
            job_queue.defer(session, "announce", _work(batch), run=outcome["run_id"])


def _keep(session: Session, batch: int, snapshots: Mapping[str, Snapshot]) -> None:
    _take_turn(session, batch)
    fetched_pages.keep(session, _work(batch), snapshots, until=None)


def _take_turn(session: Session, batch: int, *still: ColumnElement[bool]) -> None:
    """Lock the batch's row, so that exactly one job sees the last part go, and exactly one saves the run."""
    going = select(BatchRow.id).where(BatchRow.id == batch, col(BatchRow.order).is_not(None), *still)
    if session.exec(going.with_for_update()).first() is None:
        raise AlreadyDone


def _defer_grading(session: Session, batch: int, rechecked: int | None) -> None:
    if rechecked is None:
        job_queue.defer(session, "grade", _work(batch), batch=batch)
    else:  # one at a time, so that each goes on from the run that the last one made
        job_queue.defer(session, "regrade", "regrade", batch=batch, rechecked=rechecked)


def _work(batch: int) -> str:
    return f"batch {batch}"


def _batches(store: Store, where: ColumnElement[bool]) -> list[Batch]:
    without_order = defer(class_mapper(BatchRow).attrs.order.class_attribute)
    query = select(BatchRow, col(BatchRow.order).is_(None)).options(without_order).where(where)
    with store.reading() as session:
        return [
            Batch(
                row.id,
                row.label,
                _fetched(session, row.id),
                row.sources,
                row.run_id if ended else None,
                row.problem,
            )
            for row, ended in session.exec(query.order_by(col(BatchRow.id))).all()
        ]


def _fetched(session: Session, batch: int) -> int:
    return session.exec(select(func.count()).where(col(ArrivalRow.work) == _work(batch))).one()
