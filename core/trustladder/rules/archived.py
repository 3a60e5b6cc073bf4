"""A fact whose page is gone, checked against an archived copy. The copy can only speak for a quote."""

from collections.abc import Mapping
from dataclasses import replace

from trustladder.messages import message
from trustladder.rules.finding import CheckedFact
from trustladder.rules.snapshot import Route, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, Score, Status


def noting_archive(checked: CheckedFact, snapshots: Mapping[str, Snapshot]) -> CheckedFact:
    copy, verdict = snapshots.get(source_key(checked.fact.source_url)), checked.verdict
    if copy is None or copy.route is not Route.ARCHIVED or verdict.status is Status.NO_QUOTE:
        return checked
    day = str(copy.published)
    if verdict.passages:
        source = Score(Guard.SOURCE, 0.1, message("sources.archive.holds", date=day), Flag.ARCHIVED)
        return replace(checked, verdict=replace(verdict, scores=(*verdict.scores, source)))
    # The agent may have read the page on another day, so this is a dead link and no altered quote.
    lacks = Score(Guard.SOURCE, 0.95, message("sources.archive.lacks", date=day))
    elsewhere = tuple(score for score in verdict.scores if score.flag is Flag.MISATTRIBUTED)
    gone = replace(verdict, status=Status.URL_KHONG_TON_TAI, scores=elsewhere or (lacks,))
    return replace(checked, verdict=gone)
