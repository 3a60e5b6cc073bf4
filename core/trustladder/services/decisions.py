"""Deciding, previewing and undoing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from trustladder import pipeline
from trustladder.errors import InputError, TrustLadderError
from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Finding
from trustladder.rules.review.choices import Accept, Choice, Fix, Reject, Retry, Supply
from trustladder.rules.review.decisions import Action, Decision
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.services.choice_effects import effect_of, findings_after, unread_source
from trustladder.sources.reading import read_source
from trustladder.store.database import Store
from trustladder.store.ledger import Ledger
from trustladder.store.save_decision import record, record_undo
from trustladder.store.tables import DecisionRow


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
    """Store a choice, and return its decision. `version` is that of the item as the reviewer saw it."""
    by = signed(by)
    with store.read_run(run_id) as ledger:  # before a slow fetch, and again once it is our turn
        _require_version(ledger, item_id, version)
    brought = _source_for(store, run_id, item_id, choice, by, allow_private)
    with store.change_run(run_id) as ledger:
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
    with store.change_run(run_id) as ledger:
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
    brought = _source_for(store, run_id, item_id, choice, "", allow_private)
    with store.read_run(run_id) as ledger:
        item = ledger.item(item_id)
        facts = ledger.facts_of(item)
        effect = effect_of(ledger, item, facts, choice, brought)
        return findings_after(ledger, ledger.findings({stored.finding for stored in facts}), effect)


def undo(store: Store, run_id: int, decision_id: int, *, by: str, note: str = "") -> Decision:
    by = signed(by)
    with store.change_run(run_id) as ledger:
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
    """The run's decisions, oldest first."""
    with store.read_run(run_id) as ledger:
        return ledger.decisions() if by is None else ledger.decisions_by(by.strip())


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
    effect = effect_of(ledger, item, ledger.facts_of(item), choice, brought)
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


def _source_for(
    store: Store, run_id: int, item_id: str, choice: Choice, by: str, allow_private: bool
) -> dict[str, Snapshot]:
    """The page that a choice fetches or supplies. It is read before the database is locked."""
    if isinstance(choice, Fix) and choice.source_url and web_address(url := choice.source_url.strip()):
        with store.read_run(run_id) as ledger:
            if source_key(url) in ledger.snapshots:
                return {}
        return {source_key(url): _fetch(url, ledger.run.offline, allow_private)}
    if not isinstance(choice, Retry | Supply):
        return {}
    with store.read_run(run_id) as ledger:
        item = ledger.item(item_id)
        url = unread_source(item, ledger.facts_of(item))
        before = ledger.snapshots[source_key(url)]
    if isinstance(choice, Supply):
        copy = read_source(url, choice.body, published=choice.published)
        snapshot = replace(copy, final_url=before.final_url, supplied_by=by)
        usable = snapshot.access is Access.READ
    elif ledger.run.offline:
        raise InputError(message("review.refused.offline"))
    else:
        snapshot = _fetch(url, False, allow_private)
        usable = snapshot.access is not Access.UNREADABLE  # that the page is gone is an answer too
    if not usable:
        raise InputError(snapshot.problem or message("review.refused.unreadable"))
    return {source_key(url): snapshot}


def _fetch(url: str, offline: bool, allow_private: bool) -> Snapshot:
    """The page, fetched exactly as it would be for a facts file."""
    citing = GroundedFact(value=url, source_url=url, quote=url)
    return pipeline.verify([citing], offline=offline, allow_private=allow_private).snapshots[source_key(url)]
