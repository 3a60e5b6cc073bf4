"""Big uploads go to the workers, where there are any."""

from collections.abc import Callable

import streamlit as st

from trustladder import services, team
from trustladder.sources.detours import Detours
from trustladder.ui.markup import notice, show, tag
from trustladder.ui.session import said, store, t


def hand_over(order: services.Order, detours: Detours, judge: str) -> bool:
    """Whether the workers took it."""
    if not team.is_possible(store()):
        return False
    from trustladder.store import job_queue
    from trustladder.team import batches

    if len(order.facts) < job_queue.QueueSettings.current().big_batch or not job_queue.has_workers(store()):
        return False
    st.session_state["batch"] = batches.submit(store(), order, judge, detours)
    return True


def follow(finished: Callable[[int], None]) -> bool:
    """Show the batches under way, and say whether one is this reader's. `finished` gets its run's id."""
    if not team.is_possible(store()):
        return False
    from trustladder.team import batches

    if "batch" in st.session_state:
        own = batches.status(store(), st.session_state["batch"])
        if own.run_id or own.problem:
            del st.session_state["batch"]
        if own.run_id:
            finished(own.run_id)
        if own.problem:
            notice(said(own.problem), tone="bad")
    if is_waiting := "batch" in st.session_state:
        notice(t("team.batch.queued", batch=st.session_state["batch"]))
    if is_waiting or batches.under_way(store()):
        _progress()
    return is_waiting


@st.fragment(run_every=1)
def _progress() -> None:
    from trustladder.store import job_queue
    from trustladder.team import batches

    going = {batch.id: batch for batch in batches.under_way(store())}
    if "batch" in st.session_state and st.session_state["batch"] not in going:
        st.rerun()
    for batch in going.values():
        show(tag("b", t("team.batch.title", batch=batch.id, label=batch.label)))
        if batch.fetched < batch.sources:
            words = t("ui.progress.fetch", done=batch.fetched, total=batch.sources)
            st.progress(batch.fetched / batch.sources, words)
        else:
            st.progress(1.0, t("cli.stage.grade"))
    if going and not job_queue.has_workers(store()):
        notice(t("team.batch.no_worker"), tone="warn")
