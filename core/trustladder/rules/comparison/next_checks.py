"""The pieces of work that could raise the most findings by a rung."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trustladder.rules.finding import Conflict, Finding, Grade, GradedFact
from trustladder.rules.policy import Tier
from trustladder.rules.review.queue import is_unread
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Flag

# What to do about a finding's `to_raise`, for its competitor or for the site that the advice names.
_FOR_A_COMPETITOR = {
    "advice.second": "second",
    "advice.second_official": "second_official",
    "advice.official": "official",
    "advice.decisive": "official",
}
_FOR_A_SITE = {
    "advice.official_old": "fresh",
    "advice.official_ended": "fresh",
    "advice.archived": "fresh",
    "advice.official_undated": "date",
    "advice.undated": "date",
}
_AT_THE_DESK = ("settle", "review", "date", "supply")


class Task(NamedTuple):
    action: str
    about: str = ""  # a competitor or a site


class NextCheck(NamedTuple):
    task: Task
    findings: list[Finding]  # that it could raise, and no earlier check would


def next_checks(findings: Iterable[Finding], most: int) -> list[NextCheck]:
    """The one that could raise the most comes first."""
    waiting = [(finding, set(_tasks(finding))) for finding in findings if finding.grade is not Grade.HIGH]
    chosen: list[NextCheck] = []
    while len(chosen) < most:
        raised: dict[Task, list[Finding]] = {}
        for finding, tasks in waiting:
            for task in tasks:
                raised.setdefault(task, []).append(finding)
        if not raised:
            break
        # Of two that raise as many, the one at the desk is quicker than a search.
        best = min(raised, key=lambda task: (-len(raised[task]), task.action not in _AT_THE_DESK, task))
        chosen.append(NextCheck(best, raised[best]))
        waiting = [(finding, tasks) for finding, tasks in waiting if best not in tasks]
    return chosen


def _tasks(finding: Finding) -> Iterator[Task]:
    """Each would be enough by itself."""
    entity = finding.entity or ""
    if finding.conflict is Conflict.DISPUTED:
        has_official = any(_is_fresh_official(each) and Flag.CONFLICT in each.flags for each in finding.facts)
        if has_official and len(finding.to_raise) == 1:
            yield Task("settle")
        elif not has_official and entity:
            yield Task("official", entity)
        return
    for advice in finding.to_raise:
        if (action := _FOR_A_COMPETITOR.get(advice.key)) and entity:
            yield Task(action, entity)
        elif action := _FOR_A_SITE.get(advice.key):
            yield Task(action, str(advice.details["site"]))
    for each in finding.facts:
        if finding.grade is Grade.REJECTED and is_unread(each):
            yield Task("supply", host_of(each.fact.source_url))
        elif each.needs_review and _could_lift(each, finding):
            yield Task("review")


def _could_lift(graded: GradedFact, finding: Finding) -> bool:
    """Whether accepting or correcting a flagged fact would leave its finding higher."""
    if finding.grade is Grade.REJECTED:
        return bool(graded.verdict.suggestion or graded.verdict.found_at)
    return finding.grade is Grade.LOW and graded.grade is Grade.LOW and _is_fresh_official(graded)


def _is_fresh_official(graded: GradedFact) -> bool:
    return graded.tier is Tier.OFFICIAL and Flag.STALE not in graded.flags
