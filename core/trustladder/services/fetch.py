"""Fetching into the store, so that an interrupted run need not fetch its sources again."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from trustladder.pipeline import Progress
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.store import fetched_pages
from trustladder.store.database import Store
from trustladder.store.ledger import Ledger
from trustladder.text.digest import digest

KEPT_FOR = timedelta(hours=24)


@dataclass(frozen=True)
class Fetched:
    work: str  # the same for the same request, by which a rerun finds its pages
    snapshots: dict[str, Snapshot]

    def forget(self, ledger: Ledger) -> None:
        """Drop the kept pages while the run is saved, so that the next run fetches afresh."""
        fetched_pages.forget(ledger.session, self.work)

    def discard(self, store: Store) -> None:
        """Drop the kept pages when no run was made of them."""
        with store.writing() as session:
            fetched_pages.forget(session, self.work)


def fetch_kept(
    store: Store,
    wanted: Mapping[str, str],
    allow_private: bool,
    progress: Progress | None = None,
    detours: Detours = NO_DETOURS,
) -> Fetched:
    """The snapshots of `wanted` (URLs by source key), in its order. Each is stored as it arrives."""
    work = digest(sorted(wanted), allow_private, *([detours.render, detours.archive] if detours else []))
    if not wanted:
        return Fetched(work, {})
    from trustladder.sources.fetch import fetch_all  # httpx is slow to import

    def keep(key: str, snapshot: Snapshot) -> None:
        if snapshot.access is Access.READ:  # a failure is tried again
            with store.writing() as session:
                fetched_pages.keep(session, work, {key: snapshot}, datetime.now(UTC) + KEPT_FOR)

    with store.writing() as session:
        fetched_pages.forget_old(session)
        there = fetched_pages.kept(session, work)
    there |= fetch_all(
        (url for key, url in wanted.items() if key not in there),
        allow_private=allow_private,
        progress=progress and partial(progress, "fetch"),
        detours=detours,
        arrived=keep,
    )
    return Fetched(work, {key: there[key] for key in wanted})
