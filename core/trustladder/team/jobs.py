"""What the workers do. Any job may be cut off at any point and done again, or even done twice at once."""

import time
from contextlib import suppress
from functools import partial

from trustladder import services
from trustladder.judge import open_judge
from trustladder.messages import Message
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.services.recheck import fetched_before, regrade_today, sought_before
from trustladder.services.verify import save_order
from trustladder.sources.detours import Detours
from trustladder.sources.fetch import fetch_all
from trustladder.sources.limits import current_limits
from trustladder.store import Store, batches
from trustladder.store.batches import AlreadyDone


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
    if not (opened := batches.open_part(store, batch, part)):
        return
    row, urls = opened
    detours, earlier = Detours(render, archive), None
    if detours and (order := batches.stored_batch(store, batch).order):
        detours = detours.seeking(order.facts)
    if rechecked is not None:
        earlier = fetched_before(store, rechecked, row.urls)
        detours = sought_before(store, rechecked, earlier)

    def keep(key: str, snapshot: Snapshot) -> None:
        if snapshot.access is Access.READ:  # whoever takes the job over tries a failure again
            batches.keep_pages(store, batch, {key: snapshot})

    with suppress(AlreadyDone):
        fetched = fetch_all(
            urls,
            allow_private=allow_private and row.allow_private,
            obey_robots=rechecked is not None,
            earlier=earlier,
            detours=detours,
            arrived=keep,
        )
        time.sleep(current_limits().host_pause_seconds)  # the host's next job may start at once
        failed = {key: each for key, each in fetched.items() if each.access is not Access.READ}
        batches.finish_part(store, batch, part, failed, rechecked)


def grade(store: Store, batch: int) -> None:
    row = batches.stored_batch(store, batch)
    if not (order := row.order):
        return
    opened = open_judge(row.judge)
    judge = services.CachingJudge(store, opened) if opened else None
    noting = partial(batches.note_run, batch)
    with suppress(AlreadyDone):
        run_id = (
            row.run_id or save_order(store, order, batches.pages_of(store, batch), judge, along=noting)[0]
        )
        if judge:
            services.read_report(store, run_id, judge)
        batches.end_batch(store, batch)


def regrade(store: Store, batch: int, rechecked: int) -> None:
    """The last job of a re-check. It goes on from the newest run, where reviewers may have moved since."""
    fetched = batches.pages_of(store, batch)
    if batches.stored_batch(store, batch).order is None:
        return
    newest = services.run_info(store, services.newest_of(store, rechecked))
    is_done = newest.id != rechecked and newest.step is services.Step.RECHECK
    run_id = newest.id if is_done else regrade_today(store, newest.id, fetched)
    with suppress(AlreadyDone):
        batches.end_batch(store, batch, announce=True, run_id=run_id)


def give_up(store: Store, batch: int, problem: Message) -> None:
    with suppress(AlreadyDone):
        batches.end_batch(store, batch, problem=problem)
