"""The queue, filtered, ordered and paged in SQL."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, literal, tuple_
from sqlmodel import and_, col, exists, func, or_, select

from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Grade
from trustladder.rules.ladder import best
from trustladder.rules.name_questions import NameQuestion
from trustladder.rules.review.decisions import ItemKind, State
from trustladder.rules.verdict import Flag, Status
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.ledger import Ledger, StoredFact, members
from trustladder.store.questions import question_of
from trustladder.store.search import found_by, search_words
from trustladder.store.tables import ChangeRow, DecisionRow, FactRow, ItemRow, QuestionRow

FACTS_SHOWN = 50  # of an item that may have thousands


@dataclass(frozen=True, slots=True)
class Filter:
    """An item matches when one of its facts does."""

    states: tuple[State, ...] = (State.OPEN,)
    entity: str | None = None
    flag: Flag | Status | None = None
    grade: Grade | None = None
    agent: str | None = None
    search: str = ""


@dataclass(frozen=True, slots=True)
class FilterOptions:
    entities: tuple[str, ...]
    agents: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class QueueEntry:
    """An item as a line of a table."""

    id: str
    kind: ItemKind
    state: State
    suspicion: int
    version: int
    fact_count: int
    fact: GroundedFact  # the first
    values: tuple[str, ...]
    status: Status
    flags: tuple[Flag, ...]
    grade: Grade  # the best
    decided_by: str | None
    question: NameQuestion | None = None  # of an unknown name
    is_down: bool = False  # its source was read before, and could not be re-checked


_OPEN = Filter()
_ORDER = (col(ItemRow.rank), col(ItemRow.id))


def list_items(
    store: Store, run_id: int, where: Filter = _OPEN, *, offset: int = 0, limit: int = 50
) -> list[QueueEntry]:
    """The items that match, the most suspicious first."""
    with store.read_run(run_id) as ledger:
        query = select(ItemRow).where(*_matching(ledger, where), col(ItemRow.state).in_(where.states))
        items = ledger.session.exec(query.order_by(*_ORDER).offset(offset).limit(limit)).all()
        return [_entry(ledger, item) for item in items]


def count_items(store: Store, run_id: int, where: Filter = _OPEN) -> int:
    with store.read_run(run_id) as ledger:
        if where == Filter(where.states):
            return sum(ledger.run.tally.get(state, 0) for state in set(where.states))
        query = select(func.count()).where(*_matching(ledger, where), col(ItemRow.state).in_(where.states))
        return ledger.session.exec(query).one()


def next_item(
    store: Store, run_id: int, where: Filter = _OPEN, *, after: str | None = None, backwards: bool = False
) -> str | None:
    """The id that follows `after`, which need not match the filter any more, or None at the end."""
    with store.read_run(run_id) as ledger:
        query = select(ItemRow.rank, ItemRow.id).where(*_matching(ledger, where))
        if last := after and ledger.find_item(after):
            place, start = tuple_(*_ORDER), (last.rank, last.id)
            query = query.where(place < start if backwards else place > start)
        query = query.order_by(*(column.desc() if backwards else column for column in _ORDER)).limit(1)
        # One state at a time, each is a single step in the index.
        firsts = [
            row for state in where.states for row in ledger.session.exec(query.where(ItemRow.state == state))
        ]
        return (max if backwards else min)(firsts)[1] if firsts else None


def filter_options(store: Store, run_id: int) -> FilterOptions:
    with store.read_run(run_id) as ledger:
        query = select(FactRow.entity, FactRow.agent).where(FactRow.run_id == run_id).distinct()
        pairs = ledger.session.exec(query).all()  # in one pass, since it reads every fact
    return FilterOptions(_listed(entity for entity, _ in pairs), _listed(agent for _, agent in pairs))


def _listed(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(sorted(filter(None, dict.fromkeys(names)), key=search_words))


def _matching(ledger: Ledger, where: Filter) -> list[ColumnElement[bool]]:
    run_id = ledger.run.id
    conditions = [col(ItemRow.run_id) == run_id]
    if about := _about_facts(ledger, where):
        some_fact = exists().where(col(FactRow.run_id) == ItemRow.run_id, *about)
        sharing = (
            select(QuestionRow.position)
            .where(QuestionRow.run_id == run_id, QuestionRow.item == ItemRow.id)
            .correlate(ItemRow)
        )
        parts = {
            ItemKind.FACT: col(FactRow.position) == ItemRow.position,
            ItemKind.CONFLICT: col(FactRow.finding) == ItemRow.position,
            ItemKind.SOURCE: col(FactRow.source) == ItemRow.id,
            ItemKind.NAME: col(FactRow.position).in_(sharing),
        }
        conditions.append(
            or_(*(and_(ItemRow.kind == kind, some_fact.where(part)) for kind, part in parts.items()))
        )
    return conditions


def _about_facts(ledger: Ledger, where: Filter) -> list[ColumnElement[bool]]:
    equal = [(FactRow.entity, where.entity), (FactRow.agent, where.agent), (FactRow.grade, where.grade)]
    conditions = [col(column) == value for column, value in equal if value]
    if where.flag:
        labels = literal(" ") + col(FactRow.flags) + " " + col(FactRow.status) + " "
        conditions.append(labels.contains(f" {where.flag} ", autoescape=True))
    if search_words(where.search):
        conditions.append(found_by(ledger, where.search))
    return conditions


def _entry(ledger: Ledger, item: ItemRow) -> QueueEntry:
    query = (
        select(FactRow, col(ChangeRow.checked))
        .outerjoin(ChangeRow, col(ChangeRow.id) == FactRow.change_id)
        .where(FactRow.run_id == item.run_id, members(item))
    )
    found = ledger.session.exec(query.order_by(col(FactRow.position) + 0).limit(FACTS_SHOWN)).all()
    rows = [row for row, _ in found]
    facts = [(changed or row).fact for row, changed in found]
    decided = item.state is State.DECIDED
    return QueueEntry(
        id=item.id,
        kind=item.kind,
        state=item.state,
        suspicion=max(row.suspicion for row in rows),
        version=item.version,
        fact_count=len(rows) if len(rows) < FACTS_SHOWN else ledger.count(members(item)),
        fact=facts[0],
        values=_sides(ledger, item) or tuple(dict.fromkeys(fact.value for fact in facts)),
        status=rows[0].status,
        flags=tuple(dict.fromkeys(Flag(flag) for row in rows for flag in row.flags.split())),
        grade=best(*(row.grade for row in rows)),
        decided_by=ledger.session.get_one(DecisionRow, item.version).reviewer if decided else None,
        question=question_of(ledger, item.id) if item.kind is ItemKind.NAME else None,
        is_down=any(not row.ruling and (changed or row).verdict.outage for row, changed in found),
    )


def _sides(ledger: Ledger, item: ItemRow) -> tuple[str, ...]:
    """The values that a conflict is between: not those of rejected facts, nor two ways to write one."""
    if item.kind is not ItemKind.CONFLICT:
        return ()
    [finding] = grade(ledger, ledger.findings([item.position])).values()
    return tuple(side.value for side in finding.sides)


def shown_facts(ledger: Ledger, item: ItemRow) -> tuple[list[StoredFact], int]:
    """The facts that the desk shows for an item, and how many there are in all."""
    limit = FACTS_SHOWN if item.kind in (ItemKind.SOURCE, ItemKind.NAME) else None
    among = _shown(ledger, item)
    facts = ledger.facts(among, limit=limit)
    return facts, ledger.count(among) if len(facts) == limit else len(facts)


def _shown(ledger: Ledger, item: ItemRow) -> ColumnElement[bool]:
    """Of a source, the facts that it is in the queue for: OCR may have confirmed a scan's others."""
    unread = members(item) & (col(FactRow.status) == Status.SOURCE_UNREADABLE)
    if item.kind is not ItemKind.SOURCE or not ledger.facts(unread, limit=1):
        return members(item)
    return unread & col(FactRow.ruling).is_(None) if item.state is State.OPEN else unread
