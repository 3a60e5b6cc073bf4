"""Reading a run's sources again, and grading it as of today."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import partial

from trustladder.pipeline import Progress
from trustladder.rules.snapshot import Route, Snapshot
from trustladder.services.runs import regrade_study
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.store.database import Store
from trustladder.store.overview import run_info


def recheck_study(
    store: Store, run_id: int | None = None, *, allow_private: bool = False, progress: Progress | None = None
) -> int:
    """A new run made from this one, by default the latest."""
    from trustladder.sources.fetch import fetch_all  # httpx is slow to import

    run_id = run_info(store, run_id).id
    earlier = fetched_before(store, run_id)
    again = fetch_all(
        (snapshot.url for snapshot in earlier.values()),
        allow_private=allow_private,
        obey_robots=True,
        earlier=earlier,
        detours=sought_before(store, run_id, earlier),
        progress=progress and partial(progress, "fetch"),
    )
    return regrade_today(store, run_id, again, progress)


def fetched_before(store: Store, run_id: int, keys: Iterable[str] | None = None) -> dict[str, Snapshot]:
    """The sources that a re-check fetches, or those among `keys`. A supplied source is never one."""
    with store.read_run(run_id) as old:
        stored = {} if old.run.offline else old.snapshots
        return {key: found for key in (stored if keys is None else keys) if (found := stored[key]).fetched_at}


def sought_before(store: Store, run_id: int, earlier: Mapping[str, Snapshot]) -> Detours:
    """No new detour, only the quotes by which a page that was rendered is known to have loaded."""
    if all(snapshot.route is not Route.RENDERED for snapshot in earlier.values()):
        return NO_DETOURS
    with store.read_run(run_id) as old:
        return NO_DETOURS.seeking(held.checked.fact for held in old.facts())


def regrade_today(
    store: Store, run_id: int, again: Mapping[str, Snapshot], progress: Progress | None = None
) -> int:
    policy = run_info(store, run_id).policy
    return regrade_study(store, run_id, policy, sources=again, as_of=date.today(), progress=progress)


def newest_of(store: Store, run_id: int | None) -> int:
    """The last in the line of runs that were made from this one, which is where reviewers go on."""
    info = run_info(store, run_id)
    while info.regraded_as:
        info = run_info(store, info.regraded_as)
    return info.id
