"""A graded run as the rows of its tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from trustladder.judge.verdicts import judge_score
from trustladder.monitor.suspicion import suspicion
from trustladder.rules.finding import Finding, Grade, GradedFact
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.review.decisions import State
from trustladder.rules.review.finding_state import FindingState, topic
from trustladder.rules.review.queue import items_of, rank, source_of
from trustladder.rules.review.settlements import identities
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import host_of, source_key
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.store.search import search_words
from trustladder.text.words import name_key


def fact_rows(run: Run, positions: dict[str, int], tally: Counter[str]) -> Iterator[dict[str, Any]]:
    findings = {each.fact.id: positions[one.facts[0].fact.id] for one in run.findings for each in one.facts}
    identity = identities(graded.fact for graded in run.facts)
    for position, graded in enumerate(run.facts):
        fact = graded.fact
        tally.update(tallied(graded.grade, graded.tier))
        yield fact_columns(graded, run.snapshots.get(source_key(fact.source_url))) | {
            "position": position,
            "id": fact.id,
            "finding": findings[fact.id],
            "entity": fact.entity and run.policy.entity_name(fact.entity),
            "agent": fact.agent,
            "identity": next(identity),
            "binding": {each.label: each.result for each in graded.binding},
            "fact": fact,
            "verdict": graded.verdict,
        }


def fact_columns(graded: GradedFact, snapshot: Snapshot | None) -> dict[str, Any]:
    """The columns of a FactRow that a decision may change."""
    fact = graded.fact
    doubts: dict[str, float] = {}
    for score in graded.scores:
        doubts[score.guard] = max(score.doubt, doubts.get(score.guard, 0))
    subject = (fact.id, fact.entity, fact.field, fact.period, fact.scope, fact.agent)
    words = (*subject, fact.value, fact.claim, fact.quote, fact.source_url)
    return {
        "status": graded.verdict.status,
        "flags": " ".join(graded.flags),
        "grade": graded.grade,
        "needs_review": graded.needs_review,
        "ruling": graded.ruling,
        "tier": graded.tier,
        "suspicion": suspicion(graded.scores),
        "doubts": doubts,
        "host": host_of(snapshot.final_url if snapshot else fact.source_url),
        "source": source_of(graded),
        "search": " ".join(search_words(" ".join(filter(None, words)))),
    }


def tallied(grade: Grade, tier: Tier | None) -> list[str]:
    """The counts of its run that a fact adds to."""
    return [grade, tier] if tier and grade is not Grade.REJECTED else [grade]


def finding_rows(findings: Iterable[tuple[int, Finding]], policy: Policy) -> Iterator[dict[str, Any]]:
    """Each is given with the position of its first fact. They are numbered by competitor and field."""
    ordered = sorted(findings, key=lambda each: _place(each[1]))
    entities = _ranks(finding.entity for _, finding in ordered)
    fields = _ranks(finding.field for _, finding in ordered)
    for number, (position, finding) in enumerate(ordered, 1):
        yield finding_columns(finding, policy) | {
            "number": number,
            "position": position,
            "entity": finding.entity,
            "field": finding.field,
            "entity_rank": entities[name_key(finding.entity)] if finding.entity else None,
            "field_rank": fields[name_key(finding.field)] if finding.field else None,
        }


def finding_columns(finding: Finding, policy: Policy) -> dict[str, Any]:
    """The columns of a FindingRow that a decision may change."""
    facts, state = finding.facts, FindingState.of(finding)
    return {
        "grade": finding.grade,
        "conflict": finding.conflict,
        "independent_sources": finding.independent_sources,
        "gist": state,
        "mark": state.mark(topic(facts[0].fact, policy)),
        "facts": len(facts),
        "quoted": sum(each.verdict.status is not Status.NO_QUOTE for each in facts),
        "verified": sum(each.verdict.status is Status.OK for each in facts),
        "judged": sum(judge_score(each.verdict) is not None for each in facts),
        "rejected": sum(each.grade is Grade.REJECTED for each in facts),
        "unreviewed": sum(each.needs_review for each in facts),
    }


def _place(finding: Finding) -> tuple[bool | str, ...]:
    names = (finding.entity, finding.field, finding.period, finding.scope)
    return (not finding.entity, *(name_key(name or "") for name in names))


def _ranks(names: Iterable[str | None]) -> dict[str, int]:
    return {key: rank for rank, key in enumerate(sorted({name_key(name) for name in names if name}))}


def item_rows(run: Run, positions: dict[str, int], tally: Counter[str]) -> Iterator[dict[str, Any]]:
    for id, kind, facts, waits in items_of(run.facts, run.findings, run.policy):
        position = positions[facts[0].fact.id]
        state = State.OPEN if waits else State.CLEAR
        tally[state] += 1
        place = rank(max(suspicion(graded.scores) for graded in facts), position)
        yield {"id": id, "kind": kind, "position": position, "state": state, "rank": place, "was_open": waits}
