"""Reading a run's sources again, and grading it as of today."""

from datetime import date
from functools import partial

from trustladder.pipeline import Progress
from trustladder.review.runs import regrade
from trustladder.store.database import Store
from trustladder.store.ledger import reading
from trustladder.store.overview import run_info


def recheck(
    store: Store, run_id: int | None = None, *, allow_private: bool = False, progress: Progress | None = None
) -> int:
    """A new run made from this one, by default the latest. Only what was fetched before is fetched."""
    from trustladder.sources.fetch import fetch_all  # httpx is slow to import

    with reading(store, run_id) as old:
        stored = {} if old.run.offline else old.snapshots
        fetched = {key: snapshot for key, snapshot in stored.items() if snapshot.fetched_at}
    again = fetch_all(
        (snapshot.url for snapshot in fetched.values()),
        allow_private=allow_private,
        obey_robots=True,
        earlier=fetched,
        progress=progress and partial(progress, "fetch"),
    )
    return regrade(store, old.run.id, old.run.policy, sources=again, as_of=date.today(), progress=progress)


def newest_of(store: Store, run_id: int | None) -> int:
    """The last in the line of runs that were made from this one, which is where reviewers go on."""
    info = run_info(store, run_id)
    while info.regraded_as:
        info = run_info(store, info.regraded_as)
    return info.id
