"""Handing an order to the workers, and following it."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from urllib.parse import urlsplit

from trustladder.errors import TrustLadderError
from trustladder.messages import message
from trustladder.pipeline import Progress
from trustladder.services.jobs import Cancelled
from trustladder.services.recheck import fetched_before
from trustladder.services.verify import to_fetch
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.store import Store
from trustladder.store.batches import AlreadyDone, add_batch, end_batch, status, stored_batch
from trustladder.store.run_summaries import run_info
from trustladder.store.work_order import Order

SOURCES_A_JOB = 50
_POLL_SECONDS = 0.5


def submit(store: Store, order: Order, judge: str = "none", detours: Detours = NO_DETOURS) -> int:
    """The batch's id. It is stored with all its jobs, or not at all."""
    # Left out unless asked for, since a worker of an earlier version would not know them.
    more = {"render": detours.render, "archive": detours.archive} if detours else {}
    return add_batch(store, order, judge, _parts(to_fetch(store, order)), None, **more)


def submit_recheck(store: Store, run_id: int, *, allow_private: bool) -> int:
    """The id of a re-check's batch, whose pages wait for their hosts' turns like any others."""
    info = run_info(store, run_id)
    order = Order(info.label, (), {}, info.policy, date.today(), allow_private=allow_private)
    wanted = {key: snapshot.url for key, snapshot in fetched_before(store, run_id).items()}
    return add_batch(store, order, "none", _parts(wanted), run_id)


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


def see_through(store: Store, batch: int, progress: Progress) -> int:
    """As `wait`, but cancelling ends the batch too."""
    try:
        return wait(store, batch, progress)
    except Cancelled:
        with suppress(AlreadyDone):
            end_batch(store, batch, problem=message("jobs.cancelled"))
        if run_id := stored_batch(store, batch).run_id:  # it was saved first
            return run_id
        raise


def _parts(wanted: Mapping[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    by_host = defaultdict(list)
    for key, url in wanted.items():
        by_host[urlsplit(url).netloc.rpartition("@")[2].lower()].append((key, url))
    for host, sources in by_host.items():
        for start in range(0, len(sources), SOURCES_A_JOB):
            yield host, dict(sources[start : start + SOURCES_A_JOB])
