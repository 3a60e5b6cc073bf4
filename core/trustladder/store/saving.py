"""Writing a new run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import insert
from sqlmodel import Session

from trustladder.monitor.suspicion import suspicion
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Conflict, GradedFact
from trustladder.rules.urls import source_key
from trustladder.run import Run
from trustladder.store.columns import digest
from trustladder.store.settled import wording
from trustladder.store.snapshots import hash_of, save_snapshots, save_texts
from trustladder.store.standing import is_unread, rank, standing, tallied, waits_alone
from trustladder.store.tables import FactRow, ItemRow, Row, RunRow
from trustladder.store.values import JudgedBy, Kind, State, conflict_item, fact_item, source_item

SUBJECTS = TypeAdapter(list[GroundedFact])
_BATCH = 2000
_VALUES_KEPT = 20  # of each field: at least as many as `Known` samples


def insert_run(
    session: Session, run: Run, label: str, offline: bool, regraded_from: int | None, judge: JudgedBy | None
) -> int:
    subjects = _subjects(run)
    save_texts(session, {hash_of(subjects): subjects})
    row = RunRow(
        label=label,
        created_at=datetime.now(UTC),
        as_of=run.as_of,
        policy=run.policy,
        offline=offline,
        regraded_from=regraded_from,
        judge=judge,
        subjects=hash_of(subjects),
        tally={},
    )
    session.add(row)
    session.flush()
    save_snapshots(session, row.id, run.snapshots)
    positions = {graded.fact.id: position for position, graded in enumerate(run.facts)}
    _insert(session, FactRow, row.id, _facts(run, positions))
    tally = Counter(count for graded in run.facts for count in tallied(graded))
    _insert(session, ItemRow, row.id, _items(run, positions, tally))
    row.tally = dict(tally)
    return row.id


def _subjects(run: Run) -> str:
    """Bare facts that teach `Known` as much as the whole run, so that a fix need not read every fact."""
    values = defaultdict(set)
    for each in run.facts:
        values[each.fact.field].add(each.fact.value)
    bare = [
        GroundedFact("", "", "", entity=entity)
        for entity in dict.fromkeys(each.fact.entity for each in run.facts)
    ]
    bare += [
        GroundedFact("", "", "", scope=scope)
        for scope in dict.fromkeys(each.fact.scope for each in run.facts)
    ]
    for field, found in values.items():
        bare += [GroundedFact(value, "", "", field=field) for value in sorted(found)[:_VALUES_KEPT]]
    return SUBJECTS.dump_json(bare, exclude_defaults=True).decode()


def _insert(session: Session, table: type[Row], run_id: int, rows: Iterator[dict[str, Any]]) -> None:
    while batch := list(islice(rows, _BATCH)):
        session.connection().execute(insert(table).values(run_id=run_id), batch)


def _facts(run: Run, positions: dict[str, int]) -> Iterator[dict[str, Any]]:
    findings = {each.fact.id: positions[one.facts[0].fact.id] for one in run.findings for each in one.facts}
    repeats = Counter[str]()
    for position, graded in enumerate(run.facts):
        fact = graded.fact
        repeats[words := wording(fact)] += 1
        yield standing(graded, run.snapshots.get(source_key(fact.source_url))) | {
            "position": position,
            "id": fact.id,
            "finding": findings[fact.id],
            "entity": fact.entity and run.policy.entity_name(fact.entity),
            "agent": fact.agent,
            "identity": digest(words, repeats[words]),
            "fact": fact,
            "verdict": graded.verdict,
        }


def _items(run: Run, positions: dict[str, int], tally: Counter[str]) -> Iterator[dict[str, Any]]:
    for id, kind, facts, waits in _groups(run, positions):
        position = positions[facts[0].fact.id]
        state = State.OPEN if waits else State.CLEAR
        tally[state] += 1
        place = rank(max(suspicion(graded.scores) for graded in facts), position)
        yield {"id": id, "kind": kind, "position": position, "state": state, "rank": place, "was_open": waits}


def _groups(run: Run, positions: dict[str, int]) -> Iterable[tuple[str, Kind, tuple[GradedFact, ...], bool]]:
    unread: dict[str, list[GradedFact]] = {}
    for graded in run.facts:
        yield fact_item(graded.fact.id), Kind.FACT, (graded,), waits_alone(graded)
        if is_unread(graded):
            unread.setdefault(source_key(graded.fact.source_url), []).append(graded)
    for key, facts in unread.items():
        yield source_item(key), Kind.SOURCE, tuple(facts), True
    for finding in run.findings:
        if finding.conflict:
            id = conflict_item(positions[finding.facts[0].fact.id])
            yield id, Kind.CONFLICT, finding.facts, finding.conflict is Conflict.DISPUTED
