"""A page that is only down. Its facts count as no evidence, but nobody has found them wrong."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from trustladder.rules.finding import CheckedFact, Finding, Grade, GradedFact
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.verdict import Flag, Outage, Status, Verdict


def noting_outage(
    now: CheckedFact,
    was: Verdict,
    snapshots: tuple[Snapshot | None, Snapshot | None],
    grade: Grade | None,
    graded_on: date | None,
) -> CheckedFact:
    """`snapshots` are the source's earlier one and its present one. `grade` is the earlier, if known."""
    earlier, present = snapshots
    is_down = present is not None and present.access is Access.UNREADABLE
    if not (earlier and present and is_down and now.verdict.status is Status.SOURCE_UNREADABLE):
        return now
    outage = was.outage
    counted = was.status is Status.OK if grade is None else grade is not Grade.REJECTED
    if present.fetched_at != earlier.fetched_at and counted:
        outage = Outage(grade, graded_on if grade else None)
    has_changed = Flag.SOURCE_CHANGED in was.flags or was.had_changed
    return replace(now, verdict=replace(now.verdict, outage=outage, had_changed=has_changed))


def outage_of(graded: GradedFact) -> Outage | None:
    """For a fact that counts for nothing only because its page could not be read again."""
    return None if graded.ruling else graded.verdict.outage


def outage_among(facts: Iterable[GradedFact]) -> Outage | None:
    """The one with the best last grade."""
    outages = filter(None, map(outage_of, facts))
    return min(outages, key=lambda each: [*Grade, None].index(each.grade), default=None)


def unchecked(about: Finding | GradedFact) -> Outage | None:
    """For what would read "Rejected", but is only cut off from its evidence."""
    if about.grade is not Grade.REJECTED:
        return None
    return outage_among(about.facts if isinstance(about, Finding) else [about])
