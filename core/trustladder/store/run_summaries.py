"""Runs at a glance: their counts, their domains and their matches, without loading a fact."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from typing import Any

from sqlalchemy import Text, type_coerce
from sqlmodel import col, func, select

from trustladder.judge.interface import JudgedBy
from trustladder.rules.finding import Grade
from trustladder.rules.name_questions import Reply
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.review.decisions import State
from trustladder.rules.review.studies import Step
from trustladder.rules.verdict import Guard, Result
from trustladder.sources.gaps import Gap
from trustladder.store.database import Store
from trustladder.store.ledger import Ledger
from trustladder.store.tables import SAVED, FactRow, FindingRow, RunRow, StudyRow
from trustladder.text.words import name_key


@dataclass(frozen=True, slots=True)
class RunInfo:
    id: int
    label: str
    created_at: datetime
    as_of: date
    policy: Policy  # with the answers given on the desk
    offline: bool
    regraded_from: int | None
    rechecked: bool  # it was made from that run by reading the sources again
    judge: JudgedBy | None
    revision: int  # changes with every decision and recommendation
    facts: int
    grades: Mapping[Grade, int]  # of facts
    open: int  # items
    decided: int
    carried: int  # decisions that came from earlier runs
    wants_policy: bool  # nothing can rise above LOW, since no fact that counts has an official source
    replies: tuple[Reply, ...]  # those answers
    study_id: int
    study: str  # its name
    current: int  # the study's newest run
    step: Step
    unread: tuple[Gap, ...]  # the pages that an extraction could not read

    @property
    def is_history(self) -> bool:
        return self.id != self.current


@dataclass(frozen=True, slots=True)
class Domain:
    host: str
    facts: int
    tiers: Mapping[Tier, int]  # its facts by tier, which depends on the path and on the entity
    entities: tuple[str, ...]  # most cited first


def run_info(store: Store, run_id: int | None = None) -> RunInfo:
    """A run's summary; by default the latest run's."""
    with store.read_run(run_id) as ledger:
        return _info(ledger)


def list_runs(store: Store, limit: int = 100) -> list[RunInfo]:
    """The summaries of the runs, newest first."""
    with store.reading() as session:
        return [
            _info(Ledger(session, row.id))
            for row in session.exec(select(RunRow).where(SAVED).order_by(col(RunRow.id).desc()).limit(limit))
        ]


def last_policy(store: Store) -> Policy | None:
    return next((run.policy for run in list_runs(store, limit=1)), None)


def domains(store: Store, run_id: int) -> list[Domain]:
    """The hosts that a run cites, the most cited first."""
    tiers: dict[str, Counter[Tier]] = defaultdict(Counter)
    entities: dict[str, Counter[str]] = defaultdict(Counter)
    group = (col(FactRow.host), col(FactRow.tier), col(FactRow.entity))
    query = select(*group, func.count()).where(FactRow.run_id == run_id).group_by(*group)
    with store.read_run(run_id) as ledger:
        for host, tier, entity, count in ledger.session.exec(query):
            if host and tier:
                tiers[host][tier] += count
                entities[host].update({entity: count} if entity else {})
    found = [
        Domain(host, counts.total(), dict(counts), tuple(name for name, _ in entities[host].most_common()))
        for host, counts in tiers.items()
    ]
    return sorted(found, key=lambda domain: (-domain.facts, domain.host))


def field_names(store: Store, run_id: int) -> list[str]:
    query = select(FindingRow.field).where(FindingRow.run_id == run_id).distinct()
    with store.read_run(run_id) as ledger:
        return sorted(filter(None, ledger.session.exec(query)))


def scope_names(store: Store, run_id: int) -> list[str]:
    """The run's scopes, sorted. This reads the first fact of every finding."""
    query = select(col(FactRow.fact)).where(FactRow.run_id == run_id, FactRow.position == FactRow.finding)
    with store.read_run(run_id) as ledger:
        return sorted({fact.scope for fact in ledger.session.exec(query) if fact.scope})


def joins_findings(store: Store, run_id: int, reply: Reply) -> bool:
    """Whether facts go by both names that a reply joins, so that a regrade would cross-check them."""
    label, theirs = reply.question.label, reply.question.theirs
    if not reply.same:
        return False
    if label == "entity":
        used = [name for domain in domains(store, run_id) for name in domain.entities]
    else:
        used = (field_names if label == "field" else scope_names)(store, run_id)
    own = run_info(store, run_id).policy.names_of(label, theirs)
    return len({name_key(name) for name in used}.intersection(map(name_key, own))) > 1


def matches(store: Store, run_id: int) -> dict[str, list[Any]]:
    """The run's facts as columns. A guard's column has its doubts, or None where it gave no score."""
    words = ("id", "entity", "agent", "status", "flags", "grade", "ruling", "doubts")
    columns: dict[str, Any] = {name: type_coerce(getattr(FactRow, name), Text) for name in words}
    columns |= {"suspicion": FactRow.suspicion, "needs_review": FactRow.needs_review}
    query = select(*columns.values()).where(FactRow.run_id == run_id).order_by(col(FactRow.position))
    with store.read_run(run_id) as ledger:
        rows = ledger.session.connection().execute(query).all()
        found = {name: [row[index] for row in rows] for index, name in enumerate(columns)}
        doubts = list(map(cache(json.loads), found.pop("doubts")))  # most facts have the same as many others
    return found | {guard.value: [each.get(guard) for each in doubts] for guard in Guard}


def binding_counts(store: Store, run_id: int) -> Counter[tuple[str, str, Result]]:
    """The number of facts by agent, label and result, before any review."""
    group = (col(FactRow.agent), col(FactRow.binding))
    query = select(*group, func.count()).where(FactRow.run_id == run_id).group_by(*group)
    counts: Counter[tuple[str, str, Result]] = Counter()
    with store.read_run(run_id) as ledger:
        for agent, binding, count in ledger.session.exec(query):
            counts.update({(agent or "", label, result): count for label, result in binding.items()})
    return counts


def _info(ledger: Ledger) -> RunInfo:
    session, run = ledger.session, ledger.run
    study = session.get_one(StudyRow, run.study_id)
    grades = {grade: run.tally.get(grade, 0) for grade in Grade}
    return RunInfo(
        id=run.id,
        label=run.label,
        created_at=run.created_at,
        as_of=run.as_of,
        policy=ledger.policy,
        offline=run.offline,
        regraded_from=run.regraded_from,
        rechecked=run.rechecked,
        judge=run.judge,
        revision=run.revision,
        facts=sum(grades.values()),
        grades=grades,
        open=run.tally.get(State.OPEN, 0),
        decided=run.tally.get(State.DECIDED, 0),
        carried=run.carried,
        wants_policy=sum(grades.values()) > grades[Grade.REJECTED] and not run.tally.get(Tier.OFFICIAL),
        replies=tuple(ledger.replies()),
        study_id=study.id,
        study=study.name,
        current=ledger.current,
        step=run.step,
        unread=run.unread,
    )
