"""Verifying facts into a study: a new one, or one that they are added to."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from trustladder import pipeline
from trustladder.monitor.weights import weights_in_use
from trustladder.rules.policy import Policy
from trustladder.rules.review.studies import Step, new_among, study_name
from trustladder.rules.snapshot import Access, Route, Snapshot
from trustladder.run import Run
from trustladder.services.fetch import fetch_kept
from trustladder.services.judge import read_report
from trustladder.services.regrade import Extension, extend_study
from trustladder.services.runs import Along, save_run
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.sources.gaps import Gap
from trustladder.store.database import Store
from trustladder.store.earlier_decisions import urls_after_review
from trustladder.store.judge_cache import CachingJudge
from trustladder.store.ledger import Ledger
from trustladder.store.save_run import NameTaken
from trustladder.store.studies import find_study
from trustladder.store.work_order import Order


def verify_order(
    store: Store,
    order: Order,
    *,
    detours: Detours = NO_DETOURS,
    judge: CachingJudge | None = None,
    progress: pipeline.Progress | None = None,
) -> tuple[int, Run | None]:
    """The run's id and, if it starts a study, the run before any decision was carried over."""
    weights_in_use()  # a bad monitor file is refused before anything is fetched
    seeking = detours and detours.seeking(order.facts)
    fetched = fetch_kept(store, to_fetch(store, order), order.allow_private, progress, seeking)
    run_id, run = save_order(store, order, fetched.snapshots, judge, progress, along=fetched.forget)
    if judge:
        read_report(store, run_id, judge, progress=progress)
    return run_id, run


def to_fetch(store: Store, order: Order) -> dict[str, str]:
    """URLs by source key: the new facts' own, and those that earlier fixes will make them cite."""
    study = order.study and find_study(store, study_name(order.study))
    if order.offline:
        return {}
    if not study:
        with store.reading() as session:
            fixed = urls_after_review(session, order.facts)
        return pipeline.lacking([*(fact.source_url for fact in order.facts), *fixed], order.sources)
    with store.read_run(study.current) as ledger:
        cited = pipeline.lacking([fact.source_url for fact in _new_to(ledger, order).facts], order.sources)
        return {key: url for key, url in cited.items() if not _was_supplied(ledger.snapshots.get(key))}


def save_order(
    store: Store,
    order: Order,
    fetched: Mapping[str, Snapshot],
    judge: CachingJudge | None = None,
    progress: pipeline.Progress | None = None,
    *,
    unread: tuple[Gap, ...] = (),
    along: Along | None = None,
) -> tuple[int, Run | None]:
    """As `verify_order`, once the sources are there."""
    # In the order of citing, not of arrival, so that the run is the same however it was fetched.
    keys = [*pipeline.lacking([fact.source_url for fact in order.facts], order.sources), *sorted(fetched)]
    order = replace(order, sources={**order.sources, **{key: fetched[key] for key in keys if key in fetched}})
    while not (study := order.study and find_study(store, study_name(order.study))):
        run = pipeline.verify(
            order.facts, order.sources, order.policy, True, order.as_of, judge=judge, progress=progress
        )
        if progress:
            progress("grade", 0, 1)
        start = partial(save_run, label=order.label, study=order.study, offline=order.offline, unread=unread)
        with suppress(NameTaken):  # someone else has just started it
            return start(store, run, judge=judge, along=along), run
    return _add(store, study.current, order, judge, progress, unread, along), None


def _add(
    store: Store,
    run_id: int,
    order: Order,
    judge: CachingJudge | None,
    progress: pipeline.Progress | None,
    unread: tuple[Gap, ...],
    along: Along | None,
) -> int:
    with store.read_run(run_id) as ledger:
        new = _new_to(ledger, order)
        absent = pipeline.lacking(
            [fact.source_url for fact in new.facts], {**ledger.snapshots, **new.sources}
        )
        change = partial(Policy.joined_with, other=order.policy)
        is_judged = judge is None or judge.name == ledger.run.judge
        is_same = is_judged and change(ledger.policy) == ledger.policy
    if is_same and not (new.facts or new.sources or unread):
        with store.writing() as session:
            if along:
                along(Ledger(session, run_id))
        return run_id
    sources = {**new.sources, **pipeline.gather(list(absent.values()), {}, True, False, None)}
    extension = Extension(Step.ADDITION, change, new.facts, sources, order.as_of, order.offline, unread)
    return extend_study(store, run_id, extension, judge=judge, progress=progress, along=along)


def _new_to(ledger: Ledger, order: Order) -> Order:
    """The order without the facts and the pages that the study has."""
    stored = ledger.fetched_snapshots()
    sources = {key: new for key, new in order.sources.items() if _replaces(new, stored.get(key))}
    return replace(order, facts=new_among(order.facts, ledger.known()), sources=sources)


def _replaces(new: Snapshot, old: Snapshot | None) -> bool:
    """An outage takes nothing from the study: only a re-check asks for fresh evidence."""
    if old is None:
        return True
    if new.route is Route.AGENT:  # it must not answer for other facts, or for a page that a person will get
        return old.access is Access.MISSING and not old.fetched_at
    if old.route is Route.AGENT:
        return new.access is not Access.UNREADABLE
    is_other = (new.access, new.text, new.published) != (old.access, old.text, old.published)
    return is_other and (new.access is not Access.UNREADABLE or old.access is Access.MISSING)


def _was_supplied(snapshot: Snapshot | None) -> bool:
    return bool(
        snapshot
        and snapshot.access is Access.READ
        and snapshot.route is not Route.AGENT
        and not snapshot.fetched_at
    )
