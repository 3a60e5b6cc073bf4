"""From the verdicts on a finding's facts, and any reviewer's word on them, to their grades."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from trustladder.messages import Message, message
from trustladder.rules.advice import to_raise
from trustladder.rules.agent_text import tier_of
from trustladder.rules.confirmed_by_another import vouched_for
from trustladder.rules.cross_check import has_simply_changed, meaning_of, preference, sides_of
from trustladder.rules.evidence import REVIEW_FLAGS, Evidence, evidence_from
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import (
    CheckedFact,
    Conflict,
    CrossCheck,
    Finding,
    Grade,
    GradedFact,
    ResolvedBy,
    Ruling,
    Settlement,
    Side,
)
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.independence import Voice, voices
from trustladder.rules.ladder import best, rung, worst
from trustladder.rules.passwords import all_starred
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.rules.verdict import Flag, Guard, Score, Status

_REVIEW_STATUSES = (Status.QUOTE_KHONG_KHOP, Status.VALUE_NOT_IN_QUOTE, Status.SOURCE_UNREADABLE)


@dataclass(frozen=True)
class _Outcome:
    """What layer 3 makes of a finding's comparable facts."""

    sides: list[list[Evidence]]
    chosen: list[Evidence]  # empty when nothing is picked
    conflict: Conflict | None = None
    resolved_by: ResolvedBy | None = None
    reason: str = ""


def grade_finding(
    checked: Sequence[CheckedFact],
    snapshots: Mapping[str, Snapshot],
    policy: Policy,
    as_of: date,
    settlement: Settlement | None = None,
) -> Finding:
    checked = [all_starred(each) if _may_hold_a_password(each) else each for each in checked]
    sources = [_snapshot_of(each.fact, snapshots) for each in checked]
    evidence = [
        evidence_from(each, source, policy, as_of) if _counts(each) else None
        for each, source in zip(checked, sources, strict=True)
    ]
    vouched = vouched_for([each for each in evidence if each and each.is_compared])
    evidence = [each and vouched.get(each, each) for each in evidence]
    outcome = _compare([each for each in evidence if each and each.is_compared], settlement)
    # A flagged page still ties its owners together, or a judge's flag could raise a grade.
    tied = voices([each for each in outcome.chosen if not each.is_stale], policy)
    support = [kept for voice in tied if (kept := [each for each in voice if not each.is_held_down])]
    earned = rung(support, policy.strict)
    grade = worst(earned, Grade.MEDIUM) if outcome.conflict is Conflict.DISPUTED else earned
    chosen = set(outcome.chosen)
    facts = tuple(
        _graded(each, witness, outcome, witness in chosen, grade, len(support))
        if witness
        else _rejected(each, source, policy)
        for each, source, witness in zip(checked, sources, evidence, strict=True)
    )
    first = checked[0].fact
    finding_grade = best(*(fact.grade for fact in facts))
    return Finding(
        entity=first.entity and policy.entity_name(first.entity),
        field=first.field and policy.field_name(first.field),
        period=first.period,
        scope=first.scope and policy.scope_name(first.scope),
        facts=facts,
        sides=tuple(
            Side(_value_of(side), tuple(each.checked.fact.id for each in side), side is outcome.chosen)
            for side in outcome.sides
        ),
        cross_check=CrossCheck.CONFLICT if outcome.conflict else CrossCheck.AGREE if outcome.sides else None,
        conflict=outcome.conflict,
        resolved_by=outcome.resolved_by,
        value=_value_of(outcome.chosen) if outcome.chosen else None,
        independent_sources=len(support),
        grade=finding_grade,
        reason=_finding_reason(outcome, facts, finding_grade),
        to_raise=tuple(_advice(outcome, facts, earned, support, policy, as_of)),
    )


def _may_hold_a_password(checked: CheckedFact) -> bool:
    verdict = checked.verdict
    better = verdict.suggestion and verdict.suggestion.source_url
    return "@" in f"{checked.fact.source_url}{verdict.found_at}{better}"


def _snapshot_of(fact: GroundedFact, snapshots: Mapping[str, Snapshot]) -> Snapshot:
    url = fact.source_url
    return snapshots.get(source_key(url)) or Snapshot(url, url, access=Access.MISSING)


def _counts(checked: CheckedFact) -> bool:
    return checked.ruling is Ruling.ACCEPT or (checked.ruling is None and checked.verdict.status is Status.OK)


def _compare(evidence: list[Evidence], settlement: Settlement | None) -> _Outcome:
    sides = sides_of(evidence, meaning_of)
    if len(sides) < 2:
        return _Outcome(sides, sides[0] if sides else [])
    if settlement and settlement.picked is None:
        return _Outcome(sides, [], Conflict.SETTLED, None, "all_kept")
    for side in sides if settlement else []:
        if settlement and any(each.checked.fact.id == settlement.picked for each in side):
            return _Outcome(sides, side, Conflict.SETTLED, ResolvedBy.REVIEWER, "picked")
    preferred, by, reason = preference(sides)
    if preferred and has_simply_changed(preferred, sides):
        return _Outcome(sides, preferred, Conflict.CHANGED, by, "changed")
    return _Outcome(sides, preferred or [], Conflict.DISPUTED, by, reason)


def _value_of(side: list[Evidence]) -> str:
    """The most precise; of facts that mean the same, the one that says it most briefly."""
    lead = side[0].checked
    alike = [each.checked.fact.value for each in side if each.checked.verdict.figures == lead.verdict.figures]
    return min(alike, key=lambda value: (len(value), value)) if lead.verdict.figures else lead.fact.value


def _graded(
    checked: CheckedFact, evidence: Evidence, outcome: _Outcome, is_chosen: bool, grade: Grade, support: int
) -> GradedFact:
    vouched = evidence.checked.verdict  # it lasts only while the other fact does, so it is never stored
    in_conflict = outcome.conflict is not None and evidence.is_compared
    disputed = in_conflict and outcome.conflict is Conflict.DISPUTED
    agreement = _agreement(outcome, is_chosen, support) if evidence.is_compared else None
    scores = (*vouched.scores, evidence.freshness_score, *([agreement] if agreement else []))
    standing = [score for score in scores if score.flag in REVIEW_FLAGS and score.flag in evidence.flags]
    if standing:
        reason = max(standing, key=lambda score: score.doubt).reason
    elif agreement and (disputed or (in_conflict and not is_chosen and not evidence.is_stale)):
        reason = agreement.reason
    elif copied := [score for score in scores if score.flag in (Flag.ARCHIVED, Flag.AGENT_TEXT)]:
        reason = copied[0].reason
    elif evidence.is_stale:
        reason = evidence.freshness_score.reason
    else:
        reason = message(f"reasons.{'accepted' if checked.ruling else 'verified'}.{grade}")
    return GradedFact(
        checked.fact,
        checked.verdict,
        checked.ruling,
        flags=(Flag.CONFLICT, *evidence.flags) if in_conflict else evidence.flags,
        grade=grade if is_chosen and not evidence.is_held_down else Grade.LOW,
        needs_review=disputed or bool(standing),
        tier=evidence.tier if web_address(checked.fact.source_url) else None,
        published=evidence.snapshot.published,
        scores=scores,
        reason=reason,
        binding=vouched.binding,
    )


def _rejected(checked: CheckedFact, snapshot: Snapshot, policy: Policy) -> GradedFact:
    fact, verdict = checked.fact, checked.verdict
    telling = max(verdict.scores, key=lambda score: (score.flag in REVIEW_FLAGS, score.doubt))
    return GradedFact(
        fact,
        verdict,
        checked.ruling,
        flags=verdict.flags,
        grade=Grade.REJECTED,
        needs_review=not checked.ruling
        and (verdict.status in _REVIEW_STATUSES or telling.flag in REVIEW_FLAGS),
        tier=tier_of(snapshot, fact.entity, policy) if web_address(fact.source_url) else None,
        published=snapshot.published,
        scores=verdict.scores,
        reason=message("reasons.rejected")
        if verdict.status is Status.OK and telling.flag not in REVIEW_FLAGS
        else telling.reason,
        binding=verdict.binding,
    )


def _agreement(outcome: _Outcome, is_chosen: bool, support: int) -> Score:
    if outcome.conflict is None:
        reason = message("reasons.agreement.agree", count=max(support, 1))
        return Score(Guard.AGREEMENT, 0.0 if support > 1 else 0.03, reason)
    values = " / ".join(excerpt(side[0].checked.fact.value) for side in outcome.sides[:4])
    if not outcome.chosen:
        return Score(Guard.AGREEMENT, 0.5, message("reasons.agreement.open", values=values))
    if not is_chosen:
        return Score(Guard.AGREEMENT, 0.6, message("reasons.agreement.loses", values=values))
    doubt = 0.2 if outcome.conflict is Conflict.DISPUTED else 0.03
    return Score(Guard.AGREEMENT, doubt, message("reasons.agreement.preferred", values=values))


def _finding_reason(outcome: _Outcome, facts: Sequence[GradedFact], grade: Grade) -> Message:
    if grade is Grade.REJECTED and any(fact.ruling for fact in facts):
        return message("reasons.finding.overruled")
    if outcome.conflict:
        return message(f"reasons.conflict.{outcome.reason}")
    return message(f"reasons.finding.{grade if outcome.sides or grade is Grade.REJECTED else 'flagged'}")


def _advice(
    outcome: _Outcome,
    facts: tuple[GradedFact, ...],
    earned: Grade,
    support: list[Voice],
    policy: Policy,
    as_of: date,
) -> Iterator[Message]:
    if outcome.conflict is Conflict.DISPUTED:
        yield message("advice.settle")
    if outcome.chosen:
        yield from to_raise(earned, outcome.chosen, support, policy.strict, as_of)
    elif outcome.conflict is Conflict.SETTLED:
        yield message("advice.decisive")
    elif not outcome.sides and any(fact.needs_review for fact in facts):
        yield message("advice.review")
    elif not outcome.sides:
        yield message("advice.other_source" if any(fact.ruling for fact in facts) else "advice.quote")
