"""A date that a reviewer gives a source, and its way into later runs."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from trustladder.rules.review.decisions import Action, fact_item
from trustladder.rules.snapshot import DateOrigin, Snapshot
from trustladder.services.effects import effect_of_date
from trustladder.store.ledger import Ledger
from trustladder.store.recording import record
from trustladder.store.tables import DecisionRow


def as_read(snapshot: Snapshot) -> Snapshot:
    """A reviewer's date reaches a new run as a decision, which keeps its name and can be undone."""
    if snapshot.date_origin is DateOrigin.REVIEWER:
        return replace(snapshot, published=None, date_origin=None)
    return snapshot


def carry_dates(
    old: Ledger, new: Ledger, places: Mapping[int, int], copy: Callable[[DecisionRow, str], DecisionRow]
) -> None:
    """To a source that is still undated and word for word the same: an edited one may be a new edition."""
    for original, key in old.brought(Action.DATE):
        was, now = old.snapshots[key], new.snapshots.get(key)
        if (
            not places.keys() & set(old.touched_by(original.id))
            or not now
            or now.published
            or now.text != was.text
        ):
            continue
        if was.published and (effect := effect_of_date(new, key, was.published)).changed:
            first = next(iter(effect.changed.values()))
            row = copy(original, fact_item(first.fact.id))
            row.edits = effect.edits
            record(new, row, effect.changed, effect.snapshots)
