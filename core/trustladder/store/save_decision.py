"""Appending a decision, and deriving again what it touches: its findings, their items and the counts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sqlmodel import col, select, update

from trustladder.monitor.suspicion import suspicion
from trustladder.rules.finding import CheckedFact, Conflict, Finding, GradedFact
from trustladder.rules.review.decisions import Action, Decision, ItemKind, State, conflict_item, fact_item
from trustladder.rules.review.queue import rank, source_of, state_of, waits_alone
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status
from trustladder.store.grades import grade
from trustladder.store.ledger import STANDS, Ledger, asking
from trustladder.store.many_rows import chunks
from trustladder.store.questions import update_questions
from trustladder.store.run_rows import fact_columns, finding_columns, tallied
from trustladder.store.snapshots import save_snapshots
from trustladder.store.tables import ChangeRow, DecisionRow, FactRow, FindingRow, ItemRow


def record(
    ledger: Ledger,
    decision: DecisionRow,
    changed: Mapping[int, CheckedFact],
    snapshots: Mapping[str, Snapshot] | None = None,
) -> Decision:
    """Append a decision with the facts that it `changed`, by position, and return it."""
    session = ledger.session
    decision.facts = tuple(checked.fact.id for checked in changed.values())
    session.add(decision)
    session.flush()
    if snapshots:
        # A page fetched for a fix stays when that is undone, since other fixes may cite it by then.
        save_snapshots(
            session, ledger.run.id, snapshots, None if decision.action is Action.FIX else decision.id
        )
    if snapshots or decision.reply:
        ledger.forget()
    facts = _rows(ledger, list(changed))
    changes = [
        ChangeRow(
            decision_id=decision.id,
            run_id=ledger.run.id,
            position=position,
            previous=facts[position].change_id,
            source=source_of(checked),
            checked=checked,
        )
        for position, checked in changed.items()
    ]
    session.add_all(changes)
    session.flush()
    for change in changes:
        facts[change.position].change_id = change.id
    return _Update(ledger, decision.id).after(list(facts.values()))


def record_undo(ledger: Ledger, undo: DecisionRow) -> Decision:
    ledger.session.add(undo)
    changes = ledger.session.exec(select(ChangeRow).where(ChangeRow.decision_id == undo.undoes)).all()
    facts = _rows(ledger, [change.position for change in changes])
    for change in changes:
        facts[change.position].change_id = change.previous
    ledger.forget()
    return _Update(ledger, undo.id, undoes=True).after(list(facts.values()))


def _rows(ledger: Ledger, positions: Sequence[int]) -> dict[int, FactRow]:
    query = select(FactRow).where(FactRow.run_id == ledger.run.id)
    return {
        row.position: row
        for some in chunks(positions)
        for row in ledger.session.exec(query.where(col(FactRow.position).in_(some)))
    }


class _Update:
    def __init__(self, ledger: Ledger, decision_id: int, *, undoes: bool = False) -> None:
        self.ledger = ledger
        self.session = ledger.session
        self.decision_id = decision_id
        self.undoes = undoes
        self.tally = Counter(ledger.run.tally)

    def after(self, touched: list[FactRow]) -> Decision:
        for row in touched:
            row.last_decision = self.decision_id
        sources = {row.source for row in touched}
        facts = self.ledger.findings({row.finding for row in touched})
        rows = _rows(self.ledger, [stored.position for some in facts.values() for stored in some])
        graded: dict[int, GradedFact] = {}
        for number, finding in grade(self.ledger, facts).items():
            self._finding(number, finding, [rows[stored.position] for stored in facts[number]])
            graded |= zip((stored.position for stored in facts[number]), finding.facts, strict=True)
        for name in update_questions(self.ledger, graded, {row.position for row in touched}):
            self._name(name)
        for source in filter(None, sources | {row.source for row in touched}):
            self._source(source)
        self.ledger.run.tally = dict(self.tally)
        return self.ledger.decision(self.decision_id)

    def _finding(self, number: int, finding: Finding, rows: list[FactRow]) -> None:
        run = self.ledger.run
        kept = update(FindingRow).where(col(FindingRow.run_id) == run.id, col(FindingRow.position) == number)
        self.session.connection().execute(kept, finding_columns(finding, run.policy))
        by_id = {graded.fact.id: graded for graded in finding.facts}
        for row in rows:
            graded = by_id[row.fact.id]
            self.tally.subtract(tallied(row.grade, row.tier))
            self.tally.update(tallied(graded.grade, graded.tier))
            # A decision on one fact may confirm another's field, or cease to.
            turned = (Flag.UNCONFIRMED in graded.flags) != (Flag.UNCONFIRMED in row.flags.split())
            snapshot = self.ledger.snapshots.get(source_key(graded.fact.source_url))
            for name, value in fact_columns(graded, snapshot).items():
                if getattr(row, name) != value:
                    setattr(row, name, value)
            if turned or row.last_decision == self.decision_id:
                place = rank(row.suspicion, row.position)
                id = fact_item(row.id)
                # What was decided about its unreadable source is counted there.
                own = row.status is not Status.SOURCE_UNREADABLE or self._was_decided(id)
                waits = waits_alone(graded, self.ledger.policy)
                self._item(id, row.position, place, waits, own and bool(row.change_id))
        place = rank(max(suspicion(graded.scores) for graded in finding.facts), number)
        waits, changed = finding.conflict is Conflict.DISPUTED, any(row.change_id for row in rows)
        self._item(conflict_item(number), number, place, waits, changed, needed=bool(finding.conflict))

    def _source(self, id: str) -> None:
        citing = select(FactRow.position, FactRow.suspicion).where(
            FactRow.run_id == self.ledger.run.id, FactRow.source == id
        )
        # Only a source that was unreadable has an item, and only then are its facts looked through.
        unread = citing.where(FactRow.status == Status.SOURCE_UNREADABLE, col(FactRow.ruling).is_(None))
        waiting = self.session.exec(unread.limit(1)).first()
        if waiting or self.ledger.find_item(id):
            changed = self.session.exec(citing.where(col(FactRow.change_id).is_not(None)).limit(1)).first()
            position, doubt = waiting or (0, 0)
            self._item(
                id, position, rank(doubt, position), bool(waiting), bool(changed), needed=bool(waiting)
            )

    def _name(self, id: str) -> None:
        run_id = self.ledger.run.id
        facts = select(FactRow.position, FactRow.suspicion).where(FactRow.run_id == run_id)
        worst = facts.where(asking(run_id, id, waiting=True)).order_by(col(FactRow.suspicion).desc())
        waiting = self.session.exec(worst.limit(1)).first()
        decided = facts.where(asking(run_id, id), col(FactRow.change_id).is_not(None))
        changed = self.session.exec(decided.limit(1)).first()
        position, doubt = waiting or (0, 0)
        self._item(id, position, rank(doubt, position), bool(waiting), bool(changed), needed=bool(waiting))

    def _item(
        self, id: str, position: int, place: int, waits: bool, changed: bool, needed: bool = True
    ) -> None:
        """`changed`: some decision stands on its facts. An item not `needed` stays only if it was decided."""
        item = self.ledger.find_item(id)
        if item:
            self.tally[item.state] -= 1
        elif needed:
            kind = ItemKind(id.partition(":")[0])
            item = ItemRow(
                run_id=self.ledger.run.id,
                id=id,
                kind=kind,
                position=position,
                state=State.CLEAR,
                was_open=False,
            )
        else:
            return
        if item.state is State.CLEAR:  # once in the queue it keeps its place, so that "next" skips nothing
            item.rank = place
        if (
            self.undoes and item.state is State.OPEN
        ):  # if it waits no more, only the undone decision raised it
            item.was_open = False
        item.was_open |= waits
        was_asked = item.was_open or (changed and self._was_decided(id))
        item.state = state_of(waits=waits, has_decision=changed, was_asked=was_asked)
        item.version = self.decision_id
        if needed or item.state is State.DECIDED:
            self.tally[item.state] += 1
            self.session.add(item)
        else:
            self.session.delete(item)

    def _was_decided(self, id: str) -> bool:
        query = select(DecisionRow.id).where(
            DecisionRow.run_id == self.ledger.run.id, DecisionRow.item == id, STANDS
        )
        return self.session.exec(query.limit(1)).first() is not None
