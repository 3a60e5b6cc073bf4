"""An order to a stored run."""

from collections.abc import Mapping

from trustladder import pipeline
from trustladder.monitor.weights import weights_in_use
from trustladder.rules.snapshot import Snapshot
from trustladder.run import Run
from trustladder.services.fetch import fetch_kept
from trustladder.services.runs import save_run
from trustladder.store.database import Store
from trustladder.store.earlier_decisions import urls_after_review
from trustladder.store.opinions import Remembering
from trustladder.store.order import Order


def verify_order(
    store: Store, order: Order, *, judge: Remembering | None = None, progress: pipeline.Progress | None = None
) -> tuple[int, Run]:
    """The saved run's id, and the run before any decision was carried over."""
    weights_in_use()  # a bad monitor file is refused before anything is fetched
    fetched = fetch_kept(store, to_fetch(store, order), order.allow_private, progress)
    run = graded(order, fetched.snapshots, judge, progress)
    run_id = save_run(store, run, label=order.label, offline=order.offline, judge=judge, along=fetched.forget)
    return run_id, run


def to_fetch(store: Store, order: Order) -> dict[str, str]:
    """URLs by source key: the facts' own, and those that fixes from earlier runs will make them cite."""
    if order.offline:
        return {}
    with store.reading() as session:
        fixed = urls_after_review(session, order.facts)
    return pipeline.lacking([*(fact.source_url for fact in order.facts), *fixed], order.sources)


def graded(
    order: Order,
    fetched: Mapping[str, Snapshot],
    judge: Remembering | None,
    progress: pipeline.Progress | None = None,
) -> Run:
    # In the order of citing, not of arrival, so that the run is the same however it was fetched.
    keys = [*pipeline.lacking([fact.source_url for fact in order.facts], order.sources), *sorted(fetched)]
    sources = {**order.sources, **{key: fetched[key] for key in keys if key in fetched}}
    return pipeline.verify(
        order.facts, sources, order.policy, True, order.as_of, judge=judge, progress=progress
    )
