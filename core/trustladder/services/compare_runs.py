"""What changed between two runs, each as it stands after review."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from trustladder import pipeline
from trustladder.rules.finding import CrossCheck, Finding, Grade
from trustladder.rules.review.finding_state import topic
from trustladder.services.recommendations import Recommendation, list_recommendations
from trustladder.store.database import Store
from trustladder.store.findings import Findings, FindingSummary
from trustladder.store.lazy_list import LazyList
from trustladder.store.recommendations import withdrawn_by_run
from trustladder.store.run_summaries import RunInfo, run_info
from trustladder.text.words import name_key


class ChangeKind(StrEnum):
    """The ways in which a finding can change, the most pressing first."""

    FIGURE = "figure"
    SOURCE_CHANGED = "source_changed"
    FELL = "fell"
    UNREADABLE = "unreadable"
    GONE = "gone"
    ROSE = "rose"
    NEW = "new"


_SHAKING = frozenset((ChangeKind.FIGURE, ChangeKind.SOURCE_CHANGED, ChangeKind.FELL, ChangeKind.GONE))


@dataclass(frozen=True, slots=True)
class FindingChange:
    finding: Finding  # as it is now or, if it is gone, as it was
    before: Finding | None
    how: tuple[ChangeKind, ...]

    @property
    def now(self) -> Finding | None:
        return None if ChangeKind.GONE in self.how else self.finding


@dataclass(frozen=True, slots=True)
class AffectedAdvice:
    """A recommendation that has a new reason to wait, and the changes to its findings."""

    recommendation: Recommendation  # as it is now, unless the later run is of another study
    by: tuple[FindingChange, ...]


class _Difference(NamedTuple):
    """A change, by the numbers of its findings."""

    entity: str
    now: int | None
    before: int | None
    how: tuple[ChangeKind, ...]


@dataclass(frozen=True, repr=False)
class Changes:
    since: RunInfo
    _earlier: Findings
    _later: Findings
    _differences: Sequence[_Difference]
    recommendations: tuple[AffectedAdvice, ...] = ()

    @property
    def findings(self) -> Sequence[FindingChange]:
        """Empty when nothing changed."""
        return LazyList(len(self._differences), lambda start, stop: self._read(self._differences[start:stop]))

    @cached_property
    def by_fact(self) -> Mapping[str, FindingChange]:
        return {each.fact.id: change for change in self.findings if change.now for each in change.now.facts}

    def about(self, entity: str) -> "Changes":
        key = name_key(entity)
        theirs = [each for each in self._differences if name_key(each.entity) == key]
        shaken = (
            each
            for each in self.recommendations
            if any(name_key(basis.finding.entity or "") == key for basis in each.recommendation.basis)
        )
        return replace(self, _differences=theirs, recommendations=tuple(shaken))

    def _read(self, differences: Sequence[_Difference]) -> list[FindingChange]:
        later = iter(self._later.numbered([each.now for each in differences if each.now]))
        earlier = iter(self._earlier.numbered([each.before for each in differences if each.before]))
        found = []
        for each in differences:
            before = next(earlier) if each.before else None
            finding = next(later) if each.now else before
            assert finding is not None
            found.append(FindingChange(finding, before, each.how))
        return found


def compared_with(info: RunInfo, since: int | None) -> int | None:
    """The id of the run to compare with: `since`, or else the run that was re-checked, if any."""
    return info.regraded_from if since is None and info.rechecked else since


def changes(store: Store, info: RunInfo, later: Findings, since: int | None) -> Changes | None:
    """What changed since the run `since`, or since the re-checked run. None if there is neither.

    Only the findings that differ are read, and only those that are shown are graded.
    """
    if (since := compared_with(info, since)) is None:
        return None
    old, earlier = run_info(store, since), Findings(store, since)
    alike = old.policy == info.policy  # another policy may call the same finding by other names
    was, now = (
        {topic(brief.first, info.policy): brief for brief in one.unlike(other if alike else None)}
        for one, other in ((earlier, later), (later, earlier))
    )
    found = {}
    for key in (*(key for key in now if key not in was), *was):
        before, after = was.get(key), now.get(key)
        is_joined = not after and old.study_id == info.study_id and old.id < info.id  # no fact leaves a study
        if not is_joined and (how := tuple(_how(before, after))):
            entity = info.policy.entity_name((after or was[key]).first.entity or "")
            found[key] = _Difference(
                entity, after.number if after else None, before.number if before else None, how
            )
    in_order = sorted(found.values(), key=lambda each: list(ChangeKind).index(each.how[0]))
    compared = Changes(old, earlier, later, in_order)

    copies = {each.identity: each for each in list_recommendations(store, info.id)}
    withdrawn = withdrawn_by_run(store, max(info.id, old.id))

    def shaken(advice: Recommendation) -> Iterator[AffectedAdvice]:
        copy = copies.get(advice.identity)
        firsts = (basis.finding.facts[0].fact for basis in advice.basis if basis.holds)
        touched = filter(None, (found.get(topic(first, info.policy)) for first in firsts))
        by = [each for each in touched if not _SHAKING.isdisjoint(each.how)]
        if advice.identity not in withdrawn and (_has_a_new_mark(copy, advice) if copy else by):
            yield AffectedAdvice(copy or advice, tuple(compared._read(by)))

    advised = list_recommendations(store, old.id)
    return replace(compared, recommendations=tuple(each for advice in advised for each in shaken(advice)))


def _has_a_new_mark(now: Recommendation, before: Recommendation) -> bool:
    return any(
        (was.holds and not basis.holds) or any(doubt not in was.doubts for doubt in basis.doubts)
        for basis, was in zip(now.basis, before.basis, strict=True)
    )


def _how(before: FindingSummary | None, now: FindingSummary | None) -> Iterator[ChangeKind]:
    if not (before and now):
        yield ChangeKind.NEW if now else ChangeKind.GONE
        return
    if _figure_differs(before, now):
        yield ChangeKind.FIGURE
    if {*now.state.vanished} - {*before.state.vanished} or {*now.state.new_figures} - {
        *before.state.new_figures
    }:
        yield ChangeKind.SOURCE_CHANGED
    if steps := list(Grade).index(now.state.grade) - list(Grade).index(before.state.grade):
        yield ChangeKind.FELL if steps > 0 else ChangeKind.ROSE
    if set(now.state.unread).difference(before.state.unread):
        yield ChangeKind.UNREADABLE


def _figure_differs(before: FindingSummary, now: FindingSummary) -> bool:
    """Whether the figure differs in meaning: 2.000đ has not changed by becoming 2,000 VND."""
    old, new = before.state.figure, now.state.figure
    if old is None or new is None or old == new:
        return False
    facts = [replace(before.first, value=old), replace(now.first, value=new)]
    return pipeline.cross_check(facts)[0] is CrossCheck.CONFLICT
