"""A quote that was in its source when that was last read. Its going is a change, and no fabrication."""

from collections.abc import Mapping
from dataclasses import replace

from trustladder.messages import message
from trustladder.rules.finding import CheckedFact
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, LastSeen, Score, Status, Verdict

_GONE = {
    Status.QUOTE_KHONG_KHOP: Score(Guard.QUOTE, 0.7, message("recheck.reason.quote"), Flag.SOURCE_CHANGED),
    Status.URL_KHONG_TON_TAI: Score(Guard.QUOTE, 0.7, message("recheck.reason.page"), Flag.SOURCE_CHANGED),
}


def noting_change(now: CheckedFact, was: CheckedFact, earlier: Mapping[str, Snapshot]) -> CheckedFact:
    """`was` is the same fact, checked against the `earlier` snapshots.

    A page that can't be read stays unreadable, but remembers the quote for the day when it can.
    """
    status = now.verdict.status
    if status not in (*_GONE, Status.SOURCE_UNREADABLE) or not (seen := _last_seen(was, earlier)):
        return now
    if status is Status.SOURCE_UNREADABLE:
        return replace(now, verdict=replace(now.verdict, last_seen=seen))
    scores = tuple(_GONE[status] if score.guard is Guard.QUOTE else score for score in seen.verdict.scores)
    verdict = replace(
        seen.verdict, scores=scores, passages=(), value_at=(), nearest=now.verdict.nearest, last_seen=seen
    )
    return replace(now, verdict=verdict)


def last_read(verdict: Verdict) -> Verdict:
    """The verdict from when the quote was last there, or else this one."""
    return verdict.last_seen.verdict if verdict.last_seen else verdict


def _last_seen(was: CheckedFact, snapshots: Mapping[str, Snapshot]) -> LastSeen | None:
    if not was.verdict.passages:
        return was.verdict.last_seen
    snapshot = snapshots[source_key(was.fact.source_url)]
    return LastSeen(was.verdict, snapshot.hash, snapshot.fetched_at)
