"""Saving, loading and regrading a run."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from sqlmodel import Session

from trustladder import pipeline
from trustladder.audit.strength import flag_weak_support
from trustladder.inputs.cited.report import CitedReport
from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.run import Run
from trustladder.services.carry_over import carry_over
from trustladder.services.carry_sources import as_read
from trustladder.store.audits import save_report, stored_report
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.opinions import Recalled, Remembering
from trustladder.store.recommendations import copy_recommendations
from trustladder.store.saving import saving


def save_run(
    store: Store,
    run: Run,
    *,
    label: str,
    offline: bool = False,
    judge: Remembering | None = None,
    audited: CitedReport | None = None,
    along: Callable[[Session, int], None] | None = None,
) -> int:
    """Store a run, with the earlier decisions that still apply to it, and return its id.

    What `along` writes, given that id, is saved with the run or not at all.
    """
    with saving(store, run, label=label, offline=offline, judge=judge.name if judge else None) as ledger:
        save_report(ledger.session, ledger.run.id, audited)
        carry_over(ledger)
        if along:
            along(ledger.session, ledger.run.id)
        return ledger.run.id


def load_run(store: Store, run_id: int | None = None) -> Run:
    """A run as it stands after review; by default the latest."""
    with store.read_run(run_id) as ledger:
        groups, policy = ledger.findings(), ledger.policy
        snapshots = ledger.lasting_snapshots(store.reading)
        findings = tuple(grade(ledger, groups).values())
    positions = {held.checked.fact.id: held.position for facts in groups.values() for held in facts}
    graded = (each for finding in findings for each in finding.facts)
    facts = tuple(sorted(graded, key=lambda each: positions[each.fact.id]))
    return Run(facts, findings, snapshots, policy, ledger.run.as_of)


def regrade_study(
    store: Store,
    run_id: int,
    policy: Policy,
    *,
    label: str | None = None,
    judge: Remembering | None = None,
    added: Sequence[GroundedFact] = (),
    sources: Mapping[str, Snapshot] | None = None,
    as_of: date | None = None,
    progress: pipeline.Progress | None = None,
) -> int:
    """A new run of the same facts and snapshots under another policy. Nothing is fetched.

    Without a `judge`, the stored opinions of the run's own are used, and no model is asked.
    `added` facts come after the earlier ones; their `sources` never replace a stored snapshot.
    With `as_of` it is a re-check: they do replace them, and the run is graded as of that day.
    """
    with store.read_run(run_id) as old:
        before = [held.checked for held in old.facts(first=True)]
        audited = stored_report(old.session, run_id)
        stored = dict(old.snapshots)
    snapshots = stored | {key: new for key, new in (sources or {}).items() if as_of or key not in stored}
    snapshots = {key: as_read(snapshot) for key, snapshot in snapshots.items()}
    facts = [*(each.fact for each in before), *added]
    with store.reading() as session:
        checked = pipeline.check(
            facts,
            snapshots,
            policy,
            judge=judge or (Recalled(session, *old.run.judge) if old.run.judge else None),
            further=flag_weak_support if audited else None,
            earlier=pipeline.Earlier(before, stored),
            progress=progress,
        )
    run = pipeline.grade_run(checked, snapshots, policy, as_of or old.run.as_of)
    with saving(
        store,
        run,
        label=label or old.run.label,
        offline=old.run.offline,
        judge=judge.name if judge else old.run.judge,
        regraded_from=run_id,
    ) as ledger:
        ledger.run.rechecked = as_of is not None
        save_report(ledger.session, ledger.run.id, audited)
        carry_over(ledger)
        copy_recommendations(ledger.session, run_id, ledger.run.id)
        return ledger.run.id
