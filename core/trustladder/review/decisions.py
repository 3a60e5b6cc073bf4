"""Deciding, previewing and undoing."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import col

from trustladder.errors import InputError, TrustLadderError
from trustladder.messages import Message, message
from trustladder.review.bringing import bring
from trustladder.review.choices import Accept, Choice, Fix, Reject
from trustladder.review.effects import effect_of, findings_after
from trustladder.rules.finding import Finding
from trustladder.rules.snapshot import Snapshot
from trustladder.store.database import Store
from trustladder.store.ledger import Ledger, members, reading, writing
from trustladder.store.recording import record, record_undo
from trustladder.store.tables import DecisionRow
from trustladder.store.values import Action, Decision


class Overtaken(TrustLadderError):
    """Someone else decided first, and nothing was written."""

    def __init__(self, decision: Decision) -> None:
        at = f"{decision.at:%Y-%m-%d %H:%M} UTC"
        super().__init__(message(f"review.overtaken.{decision.action}", by=decision.by, at=at))
        self.decision = decision


@dataclass(frozen=True, slots=True)
class Bulk:
    decided: tuple[Decision, ...]
    refused: Mapping[str, Message]  # by item


def decide(
    store: Store,
    run_id: int,
    item_id: str,
    choice: Choice,
    *,
    by: str,
    version: int,
    note: str = "",
    allow_private: bool = False,
) -> Decision:
    """`version` is that of the item as the reviewer saw it."""
    by = signed(by)
    with reading(store, run_id) as ledger:  # before a slow fetch, and again once it is our turn
        _require_version(ledger, item_id, version)
    brought = bring(store, run_id, item_id, choice, by, allow_private)
    with writing(store, run_id) as ledger:
        _require_version(ledger, item_id, version)
        # Someone may have fetched the same new URL meanwhile, and their verdict refers to their copy.
        if isinstance(choice, Fix):
            brought = {key: snapshot for key, snapshot in brought.items() if key not in ledger.snapshots}
        return _decide(ledger, item_id, choice, by, note, brought)


def decide_many(
    store: Store,
    run_id: int,
    versions: Mapping[str, int],
    choice: Accept | Reject,
    *,
    by: str,
    note: str = "",
) -> Bulk:
    """One decision for each item. An item that is refused does not stop the others."""
    by = signed(by)
    decided, refused = [], {}
    with writing(store, run_id) as ledger:
        # All are checked first, since deciding one item changes the version of those it overlaps.
        for item_id, version in versions.items():
            try:
                _require_version(ledger, item_id, version)
            except (Overtaken, InputError) as error:
                refused[item_id] = error.message
        for item_id in [item_id for item_id in versions if item_id not in refused]:
            try:
                decided.append(_decide(ledger, item_id, choice, by, note, {}))
            except InputError as error:
                refused[item_id] = error.message
    return Bulk(tuple(decided), refused)


def preview(
    store: Store, run_id: int, item_id: str, choice: Choice, *, allow_private: bool = False
) -> tuple[Finding, ...]:
    """The item's findings as they would be after this choice."""
    brought = bring(store, run_id, item_id, choice, "", allow_private)
    with reading(store, run_id) as ledger:
        item = ledger.item(item_id)
        facts = ledger.facts(members(item))
        effect = effect_of(ledger, item, facts, choice, brought)
        return findings_after(ledger, ledger.findings({held.finding for held in facts}), effect)


def undo(store: Store, run_id: int, decision_id: int, *, by: str, note: str = "") -> Decision:
    by = signed(by)
    with writing(store, run_id) as ledger:
        decision = ledger.decision(decision_id)
        if decision.action is Action.UNDO:
            raise InputError(message("review.refused.undo_of_undo"))
        if ledger.is_in_policy(decision.reply):
            raise InputError(message("review.refused.in_policy"))
        if later := ledger.in_the_way(decision):
            raise Overtaken(later)
        row = _row(ledger, decision.item, Action.UNDO, by, note)
        row.facts, row.undoes = decision.facts, decision.id
        return record_undo(ledger, row)


def list_decisions(store: Store, run_id: int, *, by: str | None = None) -> list[Decision]:
    """Oldest first."""
    with reading(store, run_id) as ledger:
        return ledger.decisions() if by is None else ledger.decisions(col(DecisionRow.reviewer) == by.strip())


def signed(name: str) -> str:
    if not name.strip():
        raise InputError(message("review.refused.no_name"))
    return name.strip()


def _require_version(ledger: Ledger, item_id: str, seen: int) -> None:
    version = ledger.item(item_id).version
    if version != seen:
        raise Overtaken(ledger.decision(version))


def _decide(
    ledger: Ledger, item_id: str, choice: Choice, by: str, note: str, brought: Mapping[str, Snapshot]
) -> Decision:
    item = ledger.item(item_id)
    effect = effect_of(ledger, item, ledger.facts(members(item)), choice, brought)
    if effect.needs_note and not note.strip():
        raise InputError(message(f"review.needs_note.{effect.action}"))
    row = _row(ledger, item_id, effect.action, by, note)
    row.edits, row.settled, row.reply = effect.edits, effect.settled, effect.reply
    return record(ledger, row, effect.changed, effect.snapshots)


def _row(ledger: Ledger, item_id: str, action: Action, by: str, note: str) -> DecisionRow:
    return DecisionRow(
        run_id=ledger.run.id,
        item=item_id,
        action=action,
        reviewer=by,
        at=datetime.now(UTC),
        note=note.strip(),
    )
