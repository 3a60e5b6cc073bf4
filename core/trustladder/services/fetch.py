"""Fetching into the store, so that an interrupted run need not fetch its sources again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlmodel import Session

from trustladder import pipeline
from trustladder.monitor.weights import weights_in_use
from trustladder.pipeline import Progress
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.sources.detours import Detours
from trustladder.store import arrivals
from trustladder.store.database import Store
from trustladder.store.order import Order
from trustladder.text.digest import digest

KEPT_FOR = timedelta(hours=24)


@dataclass(frozen=True)
class Fetched:
    work: str  # the same for the same request, by which a rerun finds its pages
    snapshots: dict[str, Snapshot]

    def forget(self, session: Session, _run_id: int = 0) -> None:
        """To go `along` with the saving of the run, so that the next one fetches afresh."""
        arrivals.forget(session, self.work)


def fetch_kept(
    store: Store, wanted: Mapping[str, str], allow_private: bool, progress: Progress | None = None
) -> Fetched:
    """`wanted` has URLs by source key. Their snapshots come in its order, however they arrived."""
    work = digest(sorted(wanted), allow_private)
    if not wanted:
        return Fetched(work, {})
    from trustladder.sources.fetch import fetch_all  # httpx is slow to import

    def keep(key: str, snapshot: Snapshot) -> None:
        if snapshot.access is Access.READ:  # a failure is tried again
            with store.writing() as session:
                arrivals.keep(session, work, {key: snapshot}, datetime.now(UTC) + KEPT_FOR)

    with store.writing() as session:
        arrivals.forget_old(session)
        there = arrivals.kept(session, work)
    there |= fetch_all(
        (url for key, url in wanted.items() if key not in there),
        allow_private=allow_private,
        progress=progress and partial(progress, "fetch"),
        arrived=keep,
    )
    return Fetched(work, {key: there[key] for key in wanted})


def with_sources(
    order: Order, urls: Iterable[str], detours: Detours, progress: pipeline.Progress | None = None
) -> Order:
    """The order with those of `urls` that it lacks, so that nothing is left to fetch directly."""
    if order.offline:
        return order
    weights_in_use()  # a bad monitor file is refused before anything is fetched
    seeking = detours.seeking(order.facts)
    fetched = pipeline.gather(list(urls), order.sources, False, order.allow_private, progress, seeking)
    return replace(order, sources={**order.sources, **fetched})
