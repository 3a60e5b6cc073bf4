"""Verifying into the store, so that an interrupted run need not fetch its sources again."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import partial

from trustladder import pipeline
from trustladder.monitor.weights import weights_in_use
from trustladder.review.runs import save_run
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.run import Run
from trustladder.store import arrivals
from trustladder.store.columns import digest
from trustladder.store.database import Store
from trustladder.store.opinions import Remembering
from trustladder.store.order import Order

KEPT_FOR = timedelta(hours=24)


def verify_order(
    store: Store, order: Order, *, judge: Remembering | None = None, progress: pipeline.Progress | None = None
) -> tuple[int, Run]:
    """The saved run's id, and the run before any decision was carried over."""
    weights_in_use()  # a bad monitor file is refused before anything is fetched
    wanted = to_fetch(order)
    work = digest(sorted(wanted), order.allow_private)
    fetched = _fetch(store, work, wanted, order.allow_private, progress) if wanted else {}
    run = graded(order, fetched, judge, progress)
    run_id = save_run(
        store,
        run,
        label=order.label,
        offline=order.offline,
        judge=judge,
        along=lambda session, _: arrivals.forget(session, work),
    )
    return run_id, run


def to_fetch(order: Order) -> dict[str, str]:
    """URLs by source key."""
    return {} if order.offline else pipeline.lacking([fact.source_url for fact in order.facts], order.sources)


def graded(
    order: Order,
    fetched: Mapping[str, Snapshot],
    judge: Remembering | None,
    progress: pipeline.Progress | None = None,
) -> Run:
    # In the order of citing, not of arrival, so that the run is the same however it was fetched.
    sources = {**order.sources, **{key: fetched[key] for key in to_fetch(order)}}
    return pipeline.verify(
        order.facts, sources, order.policy, True, order.as_of, judge=judge, progress=progress
    )


def _fetch(
    store: Store,
    work: str,
    wanted: Mapping[str, str],
    allow_private: bool,
    progress: pipeline.Progress | None,
) -> dict[str, Snapshot]:
    from trustladder.sources.fetch import fetch_all  # httpx is slow to import

    def keep(key: str, snapshot: Snapshot) -> None:
        if snapshot.access is Access.READ:  # a failure is tried again
            with store.writing() as session:
                arrivals.keep(session, work, {key: snapshot}, datetime.now(UTC) + KEPT_FOR)

    with store.writing() as session:
        arrivals.forget_old(session)
        earlier = arrivals.kept(session, work)
    return earlier | fetch_all(
        (url for key, url in wanted.items() if key not in earlier),
        allow_private=allow_private,
        progress=progress and partial(progress, "fetch"),
        arrived=keep,
    )
