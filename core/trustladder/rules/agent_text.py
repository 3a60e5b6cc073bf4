"""A source that an agent supplied to a study. Nobody else has seen that text, so it can lift no grade."""

from collections.abc import Mapping
from dataclasses import replace

from trustladder.messages import message
from trustladder.rules.finding import CheckedFact
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.snapshot import Route, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Guard, Score

_AGENT_TEXT = Score(Guard.SOURCE, 0.3, message("gate.agent_text"), Flag.AGENT_TEXT)


def tier_of(snapshot: Snapshot, entity: str | None, policy: Policy) -> Tier:
    return Tier.SECONDARY if snapshot.route is Route.AGENT else policy.tier(snapshot.final_url, entity)


def noting_agent_text(checked: CheckedFact, snapshots: Mapping[str, Snapshot]) -> CheckedFact:
    source, verdict = snapshots.get(source_key(checked.fact.source_url)), checked.verdict
    if source is None or source.route is not Route.AGENT or not verdict.passages:
        return checked
    others = (score for score in verdict.scores if score.guard is not Guard.SOURCE or score.flag)
    return replace(checked, verdict=replace(verdict, scores=(_AGENT_TEXT, *others)))
