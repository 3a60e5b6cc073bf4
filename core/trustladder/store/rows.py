"""A graded run as the rows of its tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from trustladder.judge.verdicts import judge_score
from trustladder.monitor.suspicion import suspicion
from trustladder.rules.finding import Conflict, Finding, Grade, GradedFact
from trustladder.rules.policy import Policy
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.store.gist import Gist, topic
from trustladder.store.questions import question_rows
from trustladder.store.settled import identities
from trustladder.store.standing import is_unread, rank, standing, tallied, waits_alone
from trustladder.store.values import Kind, State, conflict_item, fact_item, source_item
from trustladder.text.words import name_key


def fact_rows(run: Run, positions: dict[str, int], tally: Counter[str]) -> Iterator[dict[str, Any]]:
    findings = {each.fact.id: positions[one.facts[0].fact.id] for one in run.findings for each in one.facts}
    identity = identities(graded.fact for graded in run.facts)
    for position, graded in enumerate(run.facts):
        fact = graded.fact
        tally.update(tallied(graded.grade, graded.tier))
        yield standing(graded, run.snapshots.get(source_key(fact.source_url))) | {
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


def finding_rows(findings: Iterable[tuple[int, Finding]], policy: Policy) -> Iterator[dict[str, Any]]:
    """Each is given with the position of its first fact. They are numbered by competitor and field."""
    ordered = sorted(findings, key=lambda each: _place(each[1]))
    entities = _ranks(finding.entity for _, finding in ordered)
    fields = _ranks(finding.field for _, finding in ordered)
    for number, (position, finding) in enumerate(ordered, 1):
        yield finding_standing(finding, policy) | {
            "number": number,
            "position": position,
            "entity": finding.entity,
            "field": finding.field,
            "entity_rank": entities[name_key(finding.entity)] if finding.entity else None,
            "field_rank": fields[name_key(finding.field)] if finding.field else None,
        }


def finding_standing(finding: Finding, policy: Policy) -> dict[str, Any]:
    """The columns of a FindingRow that a decision may change."""
    facts, gist = finding.facts, Gist.of(finding)
    return {
        "grade": finding.grade,
        "conflict": finding.conflict,
        "independent_sources": finding.independent_sources,
        "gist": gist,
        "mark": gist.mark(topic(facts[0].fact, policy)),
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
    for id, kind, facts, waits in _groups(run, positions):
        position = positions[facts[0].fact.id]
        state = State.OPEN if waits else State.CLEAR
        tally[state] += 1
        place = rank(max(suspicion(graded.scores) for graded in facts), position)
        yield {"id": id, "kind": kind, "position": position, "state": state, "rank": place, "was_open": waits}


def _groups(run: Run, positions: dict[str, int]) -> Iterable[tuple[str, Kind, tuple[GradedFact, ...], bool]]:
    unread: dict[str, list[GradedFact]] = {}
    unknown: dict[str, list[GradedFact]] = {}
    for graded in run.facts:
        yield fact_item(graded.fact.id), Kind.FACT, (graded,), waits_alone(graded, run.policy)
        for row in question_rows(graded, positions[graded.fact.id], run.policy):
            if row["waits"]:
                unknown.setdefault(row["item"], []).append(graded)
        if is_unread(graded):
            unread.setdefault(source_key(graded.fact.source_url), []).append(graded)
    for key, facts in unread.items():
        yield source_item(key), Kind.SOURCE, tuple(facts), True
    for id, facts in unknown.items():
        yield id, Kind.NAME, tuple(facts), True
    for finding in run.findings:
        if finding.conflict:
            id = conflict_item(positions[finding.facts[0].fact.id])
            yield id, Kind.CONFLICT, finding.facts, finding.conflict is Conflict.DISPUTED
