"""What the workers do. Any job may be cut off at any point and done again, or even done twice at once."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, delete, update
from sqlmodel import Session, col, select

from trustladder import services
from trustladder.judge import open_judge
from trustladder.messages import Message
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.services.recheck import fetched_before, regrade_today, sought_before
from trustladder.services.verify import graded
from trustladder.sources.detours import Detours
from trustladder.sources.fetch import fetch_all
from trustladder.sources.limits import current_limits
from trustladder.store import Store, arrivals, job_queue
from trustladder.store.tables import ArrivalRow, BatchRow, PartRow
from trustladder.team.batches import defer_grading, work_of
from trustladder.text.digest import digest


class _Overtaken(Exception):
    """Another worker got there first. Raising it rolls back what this one was about to write."""


def fetch(
    store: Store,
    batch: int,
    part: int,
    rechecked: int | None = None,
    *,
    allow_private: bool,
    render: bool = False,
    archive: bool = False,
) -> None:
    with store.reading() as session:
        if not (row := session.get(PartRow, (batch, part))):
            return
        among = col(ArrivalRow.item).in_([digest(key) for key in row.urls])
        there = set(session.exec(select(ArrivalRow.key).where(ArrivalRow.work == work_of(batch), among)))
        detours = Detours(render, archive)
        if detours and (order := session.get_one(BatchRow, batch).order):
            detours = detours.seeking(order.facts)
    earlier = None
    if rechecked is not None:
        earlier = fetched_before(store, rechecked, row.urls)
        detours = sought_before(store, rechecked, earlier)

    def keep(key: str, snapshot: Snapshot) -> None:
        if snapshot.access is Access.READ:  # whoever takes the job over tries a failure again
            with store.writing() as session:
                _keep(session, batch, {key: snapshot})

    with suppress(_Overtaken):
        urls = [url for key, url in row.urls.items() if key not in there]
        fetched = fetch_all(
            urls,
            allow_private=allow_private and row.allow_private,
            obey_robots=rechecked is not None,
            earlier=earlier,
            detours=detours,
            arrived=keep,
        )
        time.sleep(current_limits().host_pause_seconds)  # the host's next job may start at once
        with store.writing() as session:
            _keep(
                session, batch, {key: each for key, each in fetched.items() if each.access is not Access.READ}
            )
            parts = col(PartRow.batch_id) == batch
            session.connection().execute(delete(PartRow).where(parts, col(PartRow.number) == part))
            if session.exec(select(PartRow.number).where(parts).limit(1)).first() is None:
                defer_grading(session, batch, rechecked)


def grade(store: Store, batch: int) -> None:
    with store.reading() as session:
        row = session.get_one(BatchRow, batch)
        fetched = arrivals.kept(session, work_of(batch))
    if not (order := row.order):
        return
    opened = open_judge(row.judge)
    judge = services.Remembering(store, opened) if opened else None
    with suppress(_Overtaken):
        run_id = row.run_id or services.save_run(
            store,
            graded(order, fetched, judge),
            label=order.label,
            offline=order.offline,
            judge=judge,
            along=partial(_note_run, batch),
        )
        if judge:
            services.read_report(store, run_id, judge)
        with store.writing() as session:
            _end(session, batch)


def regrade(store: Store, batch: int, rechecked: int) -> None:
    """The last job of a re-check. It goes on from the newest run, where reviewers may have moved since."""
    with store.reading() as session:
        if session.get_one(BatchRow, batch).order is None:
            return
        fetched = arrivals.kept(session, work_of(batch))
    newest = services.run_info(store, services.newest_of(store, rechecked))
    is_done = newest.id != rechecked and newest.rechecked
    run_id = newest.id if is_done else regrade_today(store, newest.id, fetched)
    with suppress(_Overtaken), store.writing() as session:
        _end(session, batch, run_id=run_id)
        job_queue.defer(session, "announce", work_of(batch), run=run_id)


def give_up(store: Store, batch: int, problem: Message) -> None:
    with suppress(_Overtaken), store.writing() as session:
        _end(session, batch, problem=problem)


def _keep(session: Session, batch: int, snapshots: Mapping[str, Snapshot]) -> None:
    _take_turn(session, batch)
    arrivals.keep(session, work_of(batch), snapshots, until=None)


def _note_run(batch: int, session: Session, run_id: int) -> None:
    _take_turn(session, batch, col(BatchRow.run_id).is_(None))
    session.connection().execute(update(BatchRow).where(col(BatchRow.id) == batch).values(run_id=run_id))


def _end(session: Session, batch: int, **outcome: int | Message) -> None:
    _take_turn(session, batch)
    session.connection().execute(
        update(BatchRow).where(col(BatchRow.id) == batch).values(order=None, **outcome)
    )
    session.connection().execute(delete(PartRow).where(col(PartRow.batch_id) == batch))
    arrivals.forget(session, work_of(batch))


def _take_turn(session: Session, batch: int, *still: ColumnElement[bool]) -> None:
    """Lock the batch's row, so that exactly one job sees the last part go, and exactly one saves the run."""
    going = select(BatchRow.id).where(BatchRow.id == batch, col(BatchRow.order).is_not(None), *still)
    if session.exec(going.with_for_update()).first() is None:
        raise _Overtaken
