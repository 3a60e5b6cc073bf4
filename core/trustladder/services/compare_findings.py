"""A run's findings compared: between competitors, over periods, and over its study's re-checks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from trustladder.rules.comparison.competitors import Comparison, comparisons, rows
from trustladder.rules.comparison.entries import ComparedFinding, entries_of, entry_of
from trustladder.rules.comparison.periods import has_moved, over_periods
from trustladder.rules.review.studies import Step
from trustladder.store.database import Store
from trustladder.store.findings import Findings
from trustladder.store.run_summaries import RunInfo, run_info
from trustladder.store.studies import runs_of

MOST_FINDINGS = 1_000  # to compare a finding is to grade it, and a run may have 100,000
MOST_CHECKS = 6
MOST_MOVED = 12


class PastFinding(NamedTuple):
    """A finding as one check of its study left it, after review."""

    run: RunInfo
    entry: ComparedFinding


@dataclass(frozen=True, repr=False)
class SideBySide:
    entries: Sequence[ComparedFinding]  # at most MOST_FINDINGS
    comparisons: Sequence[Comparison]
    rows: Sequence[Sequence[ComparedFinding]]
    over_periods: Sequence[Sequence[ComparedFinding]]
    over_rechecks: Sequence[Sequence[PastFinding]]  # of the findings whose figure has moved, oldest first


def side_by_side(store: Store, info: RunInfo, findings: Findings, doubted: Collection[str]) -> SideBySide:
    """The run's comparisons.

    `doubted` has the id of the first fact of each finding that the judge did not bear out.
    """
    entries = entries_of(findings.most_shared(MOST_FINDINGS), info.policy, doubted)
    moved = _over_rechecks(store, info, entries, doubted)
    return SideBySide(entries, comparisons(entries), rows(entries), over_periods(entries), moved)


def _over_rechecks(
    store: Store, info: RunInfo, entries: Sequence[ComparedFinding], doubted: Collection[str]
) -> list[list[PastFinding]]:
    runs = [run for run in reversed(runs_of(store, info.study_id)) if run.id <= info.id]
    last_of_a_check = [run.id for run, following in pairwise(runs) if following.step is Step.RECHECK]
    checks = [(run_info(store, id), Findings(store, id)) for id in last_of_a_check[1 - MOST_CHECKS :]]
    now = {each.finding.facts[0].fact.id: each for each in entries if each.is_placed}
    figures = [earlier.figures(now) for _, earlier in checks]  # so that only those that differ are graded
    found: list[list[PastFinding]] = []
    for id, entry in now.items():
        if len(found) < MOST_MOVED and any(
            then.get(id) not in (None, entry.finding.value) for then in figures
        ):
            readings = [
                PastFinding(run, entry_of(earlier.recall(earlier.number(id)), info.policy))
                for (run, earlier), then in zip(checks, figures, strict=True)
                if id in then
            ]
            readings.append(PastFinding(info, entry_of(entry.finding, info.policy, id in doubted)))
            if has_moved([each.entry for each in readings]):
                found.append(readings)
    return found
