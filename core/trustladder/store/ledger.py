"""One stored run inside one transaction: its facts as they stand, and the decisions behind them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import nullcontext
from functools import cached_property, reduce
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, true
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, exists, func, select, update

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.finding import CheckedFact
from trustladder.rules.name_questions import Reply, with_reply
from trustladder.rules.policy import Policy
from trustladder.rules.review.decisions import (
    VERIFY_AGAIN,
    Action,
    Decision,
    ItemKind,
    State,
    conflict_item,
    fact_item,
    source_item,
)
from trustladder.rules.review.studies import Known
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Verdict
from trustladder.store.many_rows import chunks
from trustladder.store.snapshots import Reading, StoredSnapshots
from trustladder.store.tables import (
    SAVED,
    ChangeRow,
    DecisionRow,
    FactRow,
    ItemRow,
    QuestionRow,
    RunRow,
    SourceRow,
    TextRow,
)
from trustladder.text.words import name_key

_Undo = aliased(DecisionRow)
UNDONE = exists().where(col(_Undo.undoes) == DecisionRow.id)
STANDS = (col(DecisionRow.action) != Action.UNDO) & ~UNDONE
_LARGEST_ID = 2**31 - 1


class StoredFact(NamedTuple):
    """A fact as it stands after review."""

    position: int
    finding: int
    change_id: int | None
    checked: CheckedFact


class EarlierRun(InputError):
    """The study has gone on from this run, which can no longer be changed."""


def lock_current(session: Session, run_id: int) -> "Ledger":
    """A study's newest run, locked. Updating its row first makes writers take turns, on any database."""
    session.exec(update(RunRow).where(has_id(RunRow, run_id)).values(revision=RunRow.revision + 1))
    ledger = Ledger(session, run_id)
    if ledger.current != run_id:
        raise EarlierRun(message("study.read_only", run=run_id, current=ledger.current))
    return ledger


def has_id(table: Any, id: int) -> ColumnElement[bool]:
    """The condition for a row to have this id. A number too large for the column matches nothing."""
    return col(table.id) == (id if 0 < id <= _LARGEST_ID else 0)


def asking(run_id: int, item_id: str, *, waiting: bool = False) -> ColumnElement[bool]:
    """The condition for a fact to share an unknown name or, with `waiting`, to wait for its answer."""
    query = select(QuestionRow.position).where(QuestionRow.run_id == run_id, QuestionRow.item == item_id)
    return col(FactRow.position).in_(query.where(col(QuestionRow.waits) == true()) if waiting else query)


def members(item: ItemRow) -> ColumnElement[bool]:
    """The condition for a fact to be part of an item."""
    if item.kind is ItemKind.NAME:
        return asking(item.run_id, item.id, waiting=item.state is State.OPEN)
    if item.kind is ItemKind.SOURCE:
        return col(FactRow.source) == item.id
    return col(FactRow.position if item.kind is ItemKind.FACT else FactRow.finding) == item.position


class Ledger:
    """Reads one run, by default the latest, in the transaction of `session`."""

    def __init__(self, session: Session, run_id: int | None) -> None:
        query = select(RunRow).where(SAVED).order_by(col(RunRow.id).desc()).limit(1)
        run = session.exec(query if run_id is None else query.where(has_id(RunRow, run_id))).first()
        if run is None:
            raise InputError(
                message("store.no_runs") if run_id is None else message("store.no_run", id=run_id)
            )
        self.session = session
        self.run = run

    @cached_property
    def current(self) -> int:
        """The id of its study's newest run."""
        newest = select(func.max(RunRow.id)).where(RunRow.study_id == self.run.study_id)
        return self.session.exec(newest).one()

    @cached_property
    def snapshots(self) -> Mapping[str, Snapshot]:
        """The run's snapshots by source key, for use inside this transaction."""
        return StoredSnapshots(lambda: nullcontext(self.session), self.run.id, self._last_decision())

    def fetched_snapshots(self) -> StoredSnapshots:
        """The snapshots without reviewers' texts and dates, which reach a later run as decisions."""
        given = (Action.SUPPLY, Action.DATE)
        return StoredSnapshots(lambda: nullcontext(self.session), self.run.id, self._last_decision(), given)

    @cached_property
    def policy(self) -> Policy:
        """The run's policy plus reviewers' answers. Findings stay grouped by `run.policy` until a regrade."""
        return reduce(with_reply, self.replies(), self.run.policy)

    def replies(self) -> list[Reply]:
        """The reviewers' answers that `run.policy` does not hold already."""
        given = (row.reply for row in self.answers())
        return [reply for reply in given if reply and not self.is_in_policy(reply)]

    def answers(self) -> list[DecisionRow]:
        """The answers about names that were not undone, oldest first."""
        query = select(DecisionRow).where(
            DecisionRow.run_id == self.run.id, DecisionRow.action == Action.ANSWER, ~UNDONE
        )
        return list(self.session.exec(query.order_by(col(DecisionRow.id))))

    def is_in_policy(self, reply: Reply | None) -> bool:
        """Whether the run was verified under this reply, so that only a regrade can take it back."""
        return reply is not None and reply.question.answer_in(self.run.policy) is not None

    def forget(self) -> None:
        """Drop the cached values that a decision may have changed."""
        for name in ("snapshots", "policy"):
            vars(self).pop(name, None)

    def lasting_snapshots(self, reading: Reading) -> Mapping[str, Snapshot]:
        """The run's snapshots by source key, for use after this transaction."""
        return StoredSnapshots(reading, self.run.id, self._last_decision())

    def find_item(self, item_id: str) -> ItemRow | None:
        return self.session.get(ItemRow, (self.run.id, item_id))

    def item(self, item_id: str) -> ItemRow:
        if item := self.find_item(item_id):
            return item
        raise InputError(message("store.no_item", id=item_id, run=self.run.id))

    def facts(
        self, *where: ColumnElement[bool], limit: int | None = None, first: bool = False
    ) -> list[StoredFact]:
        """The matching facts in the order given. With `first`, as they were before any decision."""
        wanted: Any = (
            FactRow.position,
            FactRow.finding,
            FactRow.change_id,
            FactRow.fact,
            FactRow.verdict,
            ChangeRow.checked,
        )
        query = (
            select(*wanted)
            .outerjoin(ChangeRow, col(ChangeRow.id) == FactRow.change_id)
            .where(FactRow.run_id == self.run.id, *where)
        )
        # Left to order these itself, SQLite would walk the whole run by position.
        rows = self.session.exec(query.order_by(col(FactRow.position) + 0).limit(limit))
        return [
            StoredFact(
                position, finding, change_id, changed if changed and not first else CheckedFact(fact, verdict)
            )
            for position, finding, change_id, fact, verdict, changed in rows
        ]

    def at(self, positions: Collection[int], *, first: bool = False) -> list[StoredFact]:
        some = (self.facts(col(FactRow.position).in_(each), first=first) for each in chunks(positions))
        return [stored for facts in some for stored in facts]

    def named(self, fact_ids: Collection[str], *, first: bool = False) -> list[StoredFact]:
        """The facts with these ids, found through their items, which have an index."""
        query = select(ItemRow.position).where(ItemRow.run_id == self.run.id)
        items = chunks([fact_item(id) for id in fact_ids])
        found = (self.session.exec(query.where(col(ItemRow.id).in_(some))) for some in items)
        return self.at([position for some in found for position in some], first=first)

    def facts_of(self, item: ItemRow) -> list[StoredFact]:
        return self.facts(members(item))

    def citing(self, key: str) -> list[StoredFact]:
        return self.facts(col(FactRow.source) == source_item(key))

    def decided_facts(self) -> list[StoredFact]:
        return self.facts(col(FactRow.change_id).is_not(None))

    def known(self) -> Known:
        first = [stored.checked for stored in self.facts(first=True)]
        return Known(first, {stored.position: stored.checked for stored in self.decided_facts()})

    def text(self, hash: str) -> str:
        return self.session.get_one(TextRow, hash).text

    def count(self, *where: ColumnElement[bool]) -> int:
        return self.session.exec(select(func.count()).where(FactRow.run_id == self.run.id, *where)).one()

    def findings(self, numbers: Collection[int] | None = None) -> dict[int, list[StoredFact]]:
        """The facts of these findings, or of all."""
        grouped = defaultdict(list)
        wanted = [[]] if numbers is None else [[col(FactRow.finding).in_(some)] for some in chunks(numbers)]
        for where in wanted:
            for stored in self.facts(*where):
                grouped[stored.finding].append(stored)
        return grouped

    def settlements(self, numbers: Collection[int] | None = None) -> dict[str, DecisionRow]:
        """The newest settlement of each conflict that was not undone. It may have lapsed."""
        query = select(DecisionRow).where(
            DecisionRow.run_id == self.run.id, DecisionRow.action == Action.SETTLE, ~UNDONE
        )
        queries = [query]
        if numbers is not None:
            ids = chunks([conflict_item(number) for number in numbers])
            queries = [query.where(col(DecisionRow.item).in_(some)) for some in ids]
        rows = [row for query in queries for row in self.session.exec(query)]
        return {row.item: row for row in sorted(rows, key=lambda row: row.id)}

    def decisions(self, *where: ColumnElement[bool]) -> list[Decision]:
        """The matching decisions, oldest first."""
        query = select(DecisionRow, UNDONE).where(DecisionRow.run_id == self.run.id, *where)
        return [
            Decision(
                row.id,
                row.item,
                row.action,
                row.reviewer,
                row.at,
                row.note,
                row.facts,
                row.settled.value if row.settled else None,
                row.edits,
                row.undoes,
                bool(undone),
                row.carried_from,
                row.reply,
            )
            for row, undone in self.session.exec(query.order_by(col(DecisionRow.id)))
        ]

    def decisions_by(self, reviewer: str) -> list[Decision]:
        return self.decisions(col(DecisionRow.reviewer) == reviewer)

    def touched_by(self, decision_id: int) -> list[int]:
        """The positions of the facts that a decision changed."""
        return list(self.session.exec(select(ChangeRow.position).where(ChangeRow.decision_id == decision_id)))

    def brought(self, action: Action) -> list[tuple[DecisionRow, str]]:
        """The standing decisions of one kind that replaced a source, with its key. The newest first."""
        query = select(DecisionRow, SourceRow.key).join(
            SourceRow, col(SourceRow.decision_id) == DecisionRow.id
        )
        given = query.where(DecisionRow.run_id == self.run.id, DecisionRow.action == action, ~UNDONE)
        return list(self.session.exec(given.order_by(col(DecisionRow.id).desc())))

    def decision(self, decision_id: int) -> Decision:
        for decision in self.decisions(has_id(DecisionRow, decision_id)):
            return decision
        raise InputError(message("store.no_decision", id=decision_id, run=self.run.id))

    def decided_on(self, stored: StoredFact) -> str | None:
        """The item on which a fact's newest decision was made."""
        query = select(DecisionRow.item).join(ChangeRow).where(ChangeRow.id == stored.change_id)
        return self.session.exec(query).first()

    def verdicts(self, stored: StoredFact) -> list[Verdict]:
        """Every verdict that a fact has had, newest first, less those that were undone."""
        query = select(ChangeRow).join(DecisionRow).where(ChangeRow.run_id == self.run.id, ~UNDONE)
        later = query.where(ChangeRow.position == stored.position).order_by(col(ChangeRow.id).desc())
        [first] = self.facts(col(FactRow.position) == stored.position, first=True)
        return [*(change.checked.verdict for change in self.session.exec(later)), first.checked.verdict]

    def history(self, item: ItemRow) -> list[Decision]:
        """Every decision on the item's facts, and their undoing."""
        shared = asking(item.run_id, item.id) if item.kind is ItemKind.NAME else members(item)
        positions = select(FactRow.position).where(FactRow.run_id == self.run.id, shared)
        query = (
            select(ChangeRow.decision_id, _Undo.id)
            .outerjoin(_Undo, col(_Undo.undoes) == ChangeRow.decision_id)
            .where(ChangeRow.run_id == self.run.id, col(ChangeRow.position).in_(positions))
        )
        ids = {id for pair in self.session.exec(query) for id in pair if id}
        return [each for some in chunks(ids) for each in self.decisions(col(DecisionRow.id).in_(some))]

    def in_the_way(self, decision: Decision) -> Decision | None:
        """What keeps a decision from being undone: its own undoing, or a later one that rests on it."""
        session = self.session
        if decision.undone:
            return self.decision(
                session.exec(select(DecisionRow.id).where(DecisionRow.undoes == decision.id)).one()
            )
        rests_on_it: list[ColumnElement[bool]] = [
            col(ChangeRow.position).in_(
                select(ChangeRow.position).where(ChangeRow.decision_id == decision.id)
            )
        ]
        if decision.action in (Action.RETRY, Action.SUPPLY):
            rests_on_it.append(col(ChangeRow.source) == decision.item)
        if decision.action is Action.DATE:
            dated = select(SourceRow.item).where(SourceRow.decision_id == decision.id)
            rests_on_it.append(col(ChangeRow.source).in_(dated))
        query = select(ChangeRow.decision_id).join(DecisionRow).where(ChangeRow.run_id == self.run.id, STANDS)
        newest = max((id for where in rests_on_it for id in session.exec(query.where(where))), default=0)
        if decision.reply:
            newest = max(newest, self._last_verified_under(decision.reply, after=decision.id))
        return self.decision(newest) if newest > decision.id else None

    def _last_verified_under(self, reply: Reply, after: int) -> int:
        """The id of the last decision that verified a fact again under this reply, or 0."""
        label, ours, theirs = reply.question.label, reply.question.ours, reply.question.theirs
        names = {name_key(each) for name in (ours, theirs) for each in self.policy.names_of(label, name)}
        query = select(ChangeRow).join(DecisionRow).where(ChangeRow.run_id == self.run.id, STANDS)
        later = query.where(col(DecisionRow.id) > after, col(DecisionRow.action).in_(VERIFY_AGAIN))
        named = ((each.decision_id, getattr(each.checked.fact, label)) for each in self.session.exec(later))
        return max((id for id, name in named if name_key(name or "") in names), default=0)

    def _last_decision(self) -> int:
        newest = select(func.max(DecisionRow.id)).where(DecisionRow.run_id == self.run.id)
        return self.session.exec(newest).one() or 0
