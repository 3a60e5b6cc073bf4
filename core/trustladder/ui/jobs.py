"""Long work in the dashboard. It goes on whatever its user touches, and its progress shows on every page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import streamlit as st

from trustladder import services
from trustladder.pipeline import Progress
from trustladder.services.jobs import Job
from trustladder.store import Store
from trustladder.ui import studies
from trustladder.ui.markup import notice, tag
from trustladder.ui.session import kept, said, store, t

_SECONDS_A_LOOK = 0.5


class Outcome(NamedTuple):
    run_id: int | None
    details: Any = None  # for the page that shows it


Work = Callable[[Store, Progress], Outcome]  # it runs outside any page, so it must not call Streamlit


@dataclass
class _Started:
    job: Job[Outcome]
    page: str  # that started it, and shows its outcome
    study: str | None  # that was open then
    is_seen: bool = False


def start_button(kind: str, label: str, work: Work, *, ready: bool = True, **looks: Any) -> None:
    """Draw a button that starts `work`. A browser has one job of each kind at a time."""
    turn, pressed = kept().get("jobs_started", 0), f"pressed-{kind}"
    # A callback, since the next touch may cut this run of the page short before it comes here.
    st.button(
        label,
        key=f"start-{kind}-{turn}",  # the second click of two names a button that has gone
        type=looks.pop("type", "primary"),
        disabled=not ready or is_running(kind),
        on_click=lambda: st.session_state.update({pressed: turn}),
        **looks,
    )
    if st.session_state.get(pressed) is None:
        return
    database, page, study = store(), st.session_state["page"], st.session_state.get("study")
    if st.session_state.pop(pressed) == turn and ready and not is_running(kind):
        job = Job(lambda progress: work(database, progress))
        kept()["jobs_started"], _jobs()[kind] = turn + 1, _Started(job, page, study)
        job.wait(_SECONDS_A_LOOK)  # a short one needs no progress bar
        st.rerun()


def is_running(kind: str) -> bool:
    return kind in _jobs() and _jobs()[kind].job.is_running


def outcome(kind: str) -> Outcome | None:
    """A job's result, from when its page first shows it until the reader leaves that page or study."""
    started = _jobs().get(kind)
    return started.job.result if started and started.is_seen else None


def forget(kind: str) -> None:
    _jobs().pop(kind, None)


def take_results(page: str) -> None:
    """A reader who is still where they started a job is taken to its study. Nobody else is moved."""
    st.session_state["page"] = page
    study = st.query_params.get("study") or st.session_state.get("study") or kept().get("study")
    for kind, started in list(_jobs().items()):
        is_there = (started.page, started.study) == (page, study)
        if started.is_seen and not is_there:
            forget(kind)
        elif is_there and not (started.is_seen or started.job.is_running) and started.job.result:
            _go_to_result(started)


def show() -> None:
    """Draw the jobs' progress and endings at the foot of the window."""
    unseen = {kind: started for kind, started in _jobs().items() if not started.is_seen}
    if not unseen:
        return
    with st.bottom, st.container(key="jobs", gap="xsmall"):
        for kind, started in unseen.items():
            if not (started.job.is_running or _is_here(started)):
                _ended(kind, started)
        if going := [kind for kind, started in unseen.items() if started.job.is_running or _is_here(started)]:
            _progress(going)


def _jobs() -> dict[str, _Started]:
    jobs: dict[str, _Started] = kept().setdefault("jobs", {})
    return jobs


def _is_here(started: _Started) -> bool:
    """Whether it was started on this page, and has ended since `take_results` looked."""
    here = (st.session_state["page"], st.session_state.get("study"))
    return bool(started.job.result) and (started.page, started.study) == here


def _go_to_result(started: _Started) -> None:
    started.is_seen = True
    if started.job.result and (run_id := started.job.result.run_id):
        started.study = services.run_info(store(), run_id).study
    if started.study:
        studies.open_study(started.study)


@st.fragment(run_every=_SECONDS_A_LOOK)
def _progress(kinds: list[str]) -> None:
    if not all(map(is_running, kinds)):
        st.rerun()
    for kind in kinds:
        job = _jobs()[kind].job
        stage, done, total = job.stage
        words = t("jobs.cancelling") if job.is_cancelled else t(f"jobs.stage.{stage}", done=done, total=total)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.progress(min(done / max(total, 1), 1), f"**{t(f'jobs.kind.{kind}')}** · {words}")
            st.button(t("jobs.cancel"), key=f"stop-{kind}", on_click=job.cancel, disabled=job.is_cancelled)


def _ended(kind: str, started: _Started) -> None:
    job, name = started.job, tag("b", t(f"jobs.kind.{kind}"), ": ")
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.problem:
            notice(name, said(job.problem), tone="bad")
        else:
            notice(
                name,
                t("jobs.done" if job.result else "jobs.cancelled"),
                tone="good" if job.result else "info",
            )
        if job.result and st.button(t("jobs.see"), key=f"see-{kind}"):
            _go_to_result(started)
            st.switch_page(f"pages/{started.page or 'review'}.py", query_params=st.query_params.to_dict())
        st.button(t("jobs.dismiss"), key=f"dismiss-{kind}", on_click=forget, args=(kind,), type="tertiary")
