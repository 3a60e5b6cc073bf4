"""Starting a study with a run, and loading a run."""

from collections.abc import Callable

from trustladder.inputs.cited.report import CitedReport
from trustladder.rules.review.studies import study_name
from trustladder.run import Run
from trustladder.services.carry_decisions import carry_over
from trustladder.sources.gaps import Gap
from trustladder.store.audits import save_report
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.judge_cache import CachingJudge
from trustladder.store.ledger import Ledger
from trustladder.store.save_run import Origin, saving

Along = Callable[[Ledger], None]  # writes what is saved with a run or not at all


def save_run(
    store: Store,
    run: Run,
    *,
    label: str,
    study: str = "",
    offline: bool = False,
    judge: CachingJudge | None = None,
    audited: CitedReport | None = None,
    unread: tuple[Gap, ...] = (),
    along: Along | None = None,
) -> int:
    """Start a study with a run and the earlier decisions that still apply to it. Returns the run's id."""
    origin = Origin(label, offline, judge.name if judge else None, unread, study and study_name(study))
    with saving(store, run, origin) as ledger:
        save_report(ledger.session, ledger.run.id, audited)
        carry_over(ledger)
        if along:
            along(ledger)
        return ledger.run.id


def load_run(store: Store, run_id: int | None = None) -> Run:
    """A run as it stands after review; by default the latest."""
    with store.read_run(run_id) as ledger:
        groups, policy = ledger.findings(), ledger.policy
        snapshots = ledger.lasting_snapshots(store.reading)
        findings = tuple(grade(ledger, groups).values())
    positions = {stored.checked.fact.id: stored.position for facts in groups.values() for stored in facts}
    graded = (each for finding in findings for each in finding.facts)
    facts = tuple(sorted(graded, key=lambda each: positions[each.fact.id]))
    return Run(facts, findings, snapshots, policy, ledger.run.as_of)


def newest_of(store: Store, run_id: int | None) -> int:
    """The current run of this run's study."""
    with store.read_run(run_id) as ledger:
        return ledger.current
