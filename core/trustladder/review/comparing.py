"""What changed between two runs, each as it stands after review."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from trustladder import pipeline
from trustladder.review.recommendations import Recommendation, list_recommendations
from trustladder.review.runs import load_run
from trustladder.rules.finding import CrossCheck, Finding, Grade
from trustladder.rules.grading import finding_key
from trustladder.rules.policy import Policy
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag
from trustladder.run import Run
from trustladder.store.database import Store
from trustladder.store.overview import RunInfo, run_info
from trustladder.store.standing import is_unread
from trustladder.text.words import name_key


class How(StrEnum):
    """The most pressing first."""

    FIGURE = "figure"
    SOURCE_CHANGED = "source_changed"
    FELL = "fell"
    UNREADABLE = "unreadable"
    GONE = "gone"
    ROSE = "rose"
    NEW = "new"


@dataclass(frozen=True, slots=True)
class Change:
    finding: Finding  # as it is now or, if it is gone, as it was
    before: Finding | None
    how: tuple[How, ...]

    @property
    def now(self) -> Finding | None:
        return None if How.GONE in self.how else self.finding


@dataclass(frozen=True, slots=True)
class Shaken:
    """A recommendation that held in the earlier run, and the changes that took its footing."""

    recommendation: Recommendation
    by: tuple[Change, ...]


@dataclass(frozen=True)
class Changes:
    since: RunInfo
    findings: tuple[Change, ...]  # empty when nothing changed
    recommendations: tuple[Shaken, ...]

    def about(self, entity: str) -> "Changes":
        def theirs(change: Change) -> bool:
            return name_key(change.finding.entity or "") == name_key(entity)

        shaken = tuple(each for each in self.recommendations if any(map(theirs, each.by)))
        return replace(self, findings=tuple(filter(theirs, self.findings)), recommendations=shaken)

    @cached_property
    def by_fact(self) -> Mapping[str, Change]:
        return {each.fact.id: change for change in self.findings if change.now for each in change.now.facts}


@dataclass(frozen=True, repr=False)
class Baseline:
    """The earlier of the two runs."""

    info: RunInfo
    run: Run
    recommendations: list[Recommendation]

    @classmethod
    def of(
        cls, store: Store, later: RunInfo, since: int | None = None, kept: "Baseline | None" = None
    ) -> "Baseline | None":
        """By default the run that was re-checked, if any. One that was `kept` is not read again in vain."""
        if since is None and not later.rechecked:
            return None
        info = run_info(store, later.regraded_from if since is None else since)
        if kept and (kept.info.id, kept.info.revision) == (info.id, info.revision):
            return kept
        return cls(info, load_run(store, info.id), list_recommendations(store, info.id))

    def against(self, run: Run) -> Changes:
        was, now = ({_key(one, run.policy): one for one in each.findings} for each in (self.run, run))
        found = {key: Change(one, None, (How.NEW,)) for key, one in now.items() if key not in was}
        for key, before in was.items():
            if key not in now:
                found[key] = Change(before, before, (How.GONE,))
            elif how := tuple(_how(before, now[key])):
                found[key] = Change(now[key], before, how)
        shaken = []
        for advice in self.recommendations:
            touched = (found.get(_key(basis.finding, run.policy)) for basis in advice.basis if basis.holds)
            if by := tuple(
                each for each in touched if each and {How.FIGURE, How.FELL, How.GONE} & {*each.how}
            ):
                shaken.append(Shaken(advice, by))
        in_order = sorted(found.values(), key=lambda change: list(How).index(change.how[0]))
        return Changes(self.info, tuple(in_order), tuple(shaken))


def changes(store: Store, run_id: int, since: int | None = None) -> Changes | None:
    """None for a run that is no re-check, unless `since` names the run to compare it with."""
    baseline = Baseline.of(store, run_info(store, run_id), since)
    return baseline.against(load_run(store, run_id)) if baseline else None


def figure(finding: Finding) -> str | None:
    """The value that a finding stands by."""
    return None if finding.grade is Grade.REJECTED else finding.value


def _key(finding: Finding, policy: Policy) -> tuple[str, str]:
    """A fact that stands alone goes by its id, which in another file may be another fact's."""
    fact = finding.facts[0].fact
    return finding_key(fact, policy), "" if fact.entity and fact.field else source_key(fact.source_url)


def _how(before: Finding, now: Finding) -> Iterator[How]:
    if _figure_differs(before, now):
        yield How.FIGURE
    if _vanished(now) - _vanished(before):
        yield How.SOURCE_CHANGED
    if steps := list(Grade).index(now.grade) - list(Grade).index(before.grade):
        yield How.FELL if steps > 0 else How.ROSE
    if _unread(now) - _unread(before):
        yield How.UNREADABLE


def _figure_differs(before: Finding, now: Finding) -> bool:
    """By meaning: 2.000đ has not changed by becoming 2,000 VND."""
    old, new = figure(before), figure(now)
    if old is None or new is None or old == new:
        return False
    facts = [replace(one.facts[0].fact, value=value) for one, value in ((before, old), (now, new))]
    return pipeline.cross_check(facts)[0] is CrossCheck.CONFLICT


def _vanished(finding: Finding) -> set[str]:
    return {each.fact.id for each in finding.facts if Flag.SOURCE_CHANGED in each.flags and not each.ruling}


def _unread(finding: Finding) -> set[str]:
    return {source_key(each.fact.source_url) for each in finding.facts if is_unread(each)}
