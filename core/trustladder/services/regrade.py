"""Extending a study by a new run. Regrading, re-checking, judging and adding facts all end here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from trustladder import pipeline
from trustladder.auditing.support import flag_weak_support
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.grouping import with_spellings
from trustladder.rules.policy import Policy
from trustladder.rules.review.studies import Step, new_among
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.services.carry_decisions import carry_over
from trustladder.services.runs import Along, newest_of
from trustladder.sources.gaps import Gap
from trustladder.store.audits import save_report, stored_report
from trustladder.store.database import Store
from trustladder.store.grades import stored_grades
from trustladder.store.judge_cache import CacheOnlyJudge, CachingJudge
from trustladder.store.ledger import EarlierRun, Ledger
from trustladder.store.recommendations import copy_recommendations
from trustladder.store.save_run import Origin, saving

PolicyChange = Callable[[Policy], Policy]
_ADDING = (Step.ADDITION, Step.CORROBORATION)


@dataclass(frozen=True)
class Extension:
    """What a new run has that the one before it had not."""

    step: Step
    policy: PolicyChange = lambda policy: policy
    facts: Sequence[GroundedFact] = ()  # those that are new come after the earlier ones
    sources: Mapping[str, Snapshot] = field(default_factory=dict)  # these replace the stored ones
    as_of: date | None = None
    offline: bool = True  # nothing was fetched for it
    unread: tuple[Gap, ...] = ()


class _Outdated(Exception):
    """A reviewer changed the policy or a page while the new run was being made."""


def regrade_study(
    store: Store, run_id: int, policy: Policy | PolicyChange, *, progress: pipeline.Progress | None = None
) -> int:
    """The id of a new run of the study's facts and pages under another policy. Nothing is fetched."""
    change = policy if callable(policy) else lambda _: policy
    return extend_study(store, run_id, Extension(Step.REGRADE, change), progress=progress)


def extend_study(
    store: Store,
    run_id: int,
    extension: Extension,
    *,
    judge: CachingJudge | None = None,
    progress: pipeline.Progress | None = None,
    along: Along | None = None,
) -> int:
    """The id of a new run, made from the newest in the study of `run_id`.

    Without a `judge`, the stored opinions of the study's own are used, and no model is asked.
    """
    while True:  # if the study moves meanwhile, start again from where it is now
        with suppress(EarlierRun, _Outdated):
            return _extend(store, newest_of(store, run_id), extension, judge, progress, along)


def _extend(
    store: Store,
    parent: int,
    extension: Extension,
    judge: CachingJudge | None,
    progress: pipeline.Progress | None,
    along: Along | None,
) -> int:
    with store.read_run(parent) as old:
        before = [stored.checked for stored in old.facts(first=True)]
        added = new_among(extension.facts, old.known()) if extension.facts else []
        audited, stored = stored_report(old.session, parent), dict(old.fetched_snapshots())
        grades, verified_under = stored_grades(old), old.run.policy
        policy, basis = extension.policy(old.policy), _basis(old)
    facts = [*(each.fact for each in before), *added]
    policy = with_spellings(policy, facts)
    snapshots = {**stored, **extension.sources}
    only_adds = extension.step in _ADDING and policy == verified_under and not judge
    again = [place for place, each in enumerate(before) if not (only_adds and _stands(each, extension))]
    earlier = pipeline.Earlier(
        [before[each] for each in again], stored, [grades[each] for each in again], old.run.as_of
    )
    places = [*again, *range(len(before), len(facts))]
    with store.reading() as session:
        verified = pipeline.check(
            [facts[place] for place in places],
            snapshots,
            policy,
            judge=judge or (CacheOnlyJudge(session, *old.run.judge) if old.run.judge else None),
            further=flag_weak_support if audited else None,
            earlier=earlier,
            progress=progress,
        )
    checked = list((dict(enumerate(before)) | dict(zip(places, verified, strict=True))).values())
    run = pipeline.grade_run(checked, snapshots, policy, extension.as_of or old.run.as_of)
    if progress:
        progress("grade", 0, 1)
    origin = Origin(
        old.run.label,
        old.run.offline and extension.offline,
        judge.name if judge else old.run.judge,
        tuple({repr(each): each for each in (*old.run.unread, *extension.unread)}.values()),
        parent=parent,
        step=extension.step,
        rechecked=extension.as_of is not None,
    )
    with saving(store, run, origin) as ledger:
        if _basis(Ledger(ledger.session, parent)) != basis:
            raise _Outdated
        save_report(ledger.session, ledger.run.id, audited)
        carry_over(ledger)
        copy_recommendations(ledger.session, parent, ledger.run.id)
        if along:
            along(ledger)
        return ledger.run.id


def _stands(checked: CheckedFact, extension: Extension) -> bool:
    """Whether the fact passed and its page is unchanged. One that failed may be found on a new page."""
    return (
        checked.verdict.status is Status.OK and source_key(checked.fact.source_url) not in extension.sources
    )


def _basis(ledger: Ledger) -> object:
    """What decisions can change, and carrying them over would not bring along."""
    return ledger.policy, ledger.fetched_snapshots().version()
