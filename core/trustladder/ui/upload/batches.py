"""Big uploads go to the workers, where there are any."""

import streamlit as st

from trustladder import services, team
from trustladder.pipeline import Progress
from trustladder.sources.detours import Detours
from trustladder.store import Store
from trustladder.ui.markup import notice, show, tag
from trustladder.ui.session import store, t


def by_workers(
    store: Store, order: services.Order, detours: Detours, judge: str, progress: Progress
) -> int | None:
    """The run's id, or None if this is no work for them."""
    if not team.is_possible(store):
        return None
    from trustladder.store import job_queue
    from trustladder.team import batches

    if len(order.facts) < job_queue.QueueSettings.current().big_batch or not job_queue.has_workers(store):
        return None
    return batches.see_through(store, batches.submit(store, order, judge, detours), progress)


def show_batches() -> None:
    """Show everyone's batches that are under way."""
    if team.is_possible(store()):
        _progress()


@st.fragment(run_every=2)
def _progress() -> None:
    from trustladder.store import batches, job_queue

    going = batches.under_way(store())
    for batch in going:
        show(tag("b", t("team.batch.title", batch=batch.id, label=batch.label)))
        if batch.fetched < batch.sources:
            words = t("jobs.stage.fetch", done=batch.fetched, total=batch.sources)
            st.progress(batch.fetched / batch.sources, words)
        else:
            st.progress(1.0, t("jobs.stage.grade"))
    if going and not job_queue.has_workers(store()):
        notice(t("team.batch.no_worker"), tone="warn")
