"""Reading a study's sources again, and grading it as of today."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import partial

from trustladder.pipeline import Progress
from trustladder.rules.review.studies import Step
from trustladder.rules.snapshot import Route, Snapshot
from trustladder.services.regrade import Extension, extend_study
from trustladder.services.runs import newest_of
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.store.database import Store


def recheck_study(
    store: Store, run_id: int | None = None, *, allow_private: bool = False, progress: Progress | None = None
) -> int:
    """The id of a new run of this run's study, by default the latest."""
    from trustladder.sources.fetch import fetch_all  # httpx is slow to import

    run_id = newest_of(store, run_id)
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
        return NO_DETOURS.seeking(stored.checked.fact for stored in old.facts())


def regrade_today(
    store: Store, run_id: int, again: Mapping[str, Snapshot], progress: Progress | None = None
) -> int:
    extension = Extension(Step.RECHECK, sources=again, as_of=date.today())
    return extend_study(store, run_id, extension, progress=progress)
