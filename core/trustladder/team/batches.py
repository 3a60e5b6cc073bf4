"""Handing an order to the workers, and following it."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlsplit

from sqlalchemy import ColumnElement, func
from sqlalchemy.orm import class_mapper, defer
from sqlmodel import Session, col, select

from trustladder.errors import TrustLadderError
from trustladder.messages import Message
from trustladder.pipeline import Progress
from trustladder.services.recheck import fetched_before
from trustladder.services.verify import to_fetch
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.store import Store, job_queue
from trustladder.store.order import Order
from trustladder.store.overview import run_info
from trustladder.store.tables import ArrivalRow, BatchRow, PartRow
from trustladder.text.digest import digest

SOURCES_A_JOB = 50
_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Batch:
    id: int
    label: str
    fetched: int
    sources: int
    run_id: int | None  # once the batch has ended, which is after the judge has read the saved run
    problem: Message | None


def submit(store: Store, order: Order, judge: str = "none", detours: Detours = NO_DETOURS) -> int:
    """The batch's id. It is stored with all its jobs, or not at all."""
    return _submit(store, order, to_fetch(store, order), judge, None, detours)


def submit_recheck(store: Store, run_id: int, *, allow_private: bool) -> int:
    """As a batch, so that its pages wait for their hosts' turns like any others."""
    info = run_info(store, run_id)
    order = Order(info.label, (), {}, info.policy, date.today(), allow_private=allow_private)
    wanted = {key: snapshot.url for key, snapshot in fetched_before(store, run_id).items()}
    return _submit(store, order, wanted, "none", run_id)


def defer_grading(session: Session, batch: int, rechecked: int | None) -> None:
    if rechecked is None:
        job_queue.defer(session, "grade", work_of(batch), batch=batch)
    else:  # one at a time, so that each goes on from the run that the last one made
        job_queue.defer(session, "regrade", "regrade", batch=batch, rechecked=rechecked)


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


def _submit(
    store: Store,
    order: Order,
    wanted: Mapping[str, str],
    judge: str,
    rechecked: int | None,
    detours: Detours = NO_DETOURS,
) -> int:
    # Left out unless asked for, since a worker of an earlier version would not know them.
    more = {"render": detours.render, "archive": detours.archive} if detours else {}
    job_queue.install(store)
    with store.writing() as session:
        batch = BatchRow(label=order.label, sources=len(wanted), judge=judge, order=order)
        session.add(batch)
        session.flush()
        for part, (host, urls) in enumerate(_parts(wanted)):
            session.add(PartRow(batch_id=batch.id, number=part, urls=urls, allow_private=order.allow_private))
            job_queue.defer(
                session,
                "fetch",
                f"host {digest(host)}",
                batch=batch.id,
                part=part,
                rechecked=rechecked,
                **more,
            )
        if not wanted:
            defer_grading(session, batch.id, rechecked)
        return batch.id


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
    return session.exec(select(func.count()).where(col(ArrivalRow.work) == work_of(batch))).one()


def _parts(wanted: Mapping[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    by_host = defaultdict(list)
    for key, url in wanted.items():
        by_host[urlsplit(url).netloc.rpartition("@")[2].lower()].append((key, url))
    for host, sources in by_host.items():
        for start in range(0, len(sources), SOURCES_A_JOB):
            yield host, dict(sources[start : start + SOURCES_A_JOB])
