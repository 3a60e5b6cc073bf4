"""Carrying the texts and dates that reviewers gave to sources over to a new run."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from trustladder.rules.review.decisions import Action, fact_item
from trustladder.rules.review.same_evidence import evidence
from trustladder.rules.snapshot import Access, DateOrigin, Snapshot
from trustladder.services.choice_effects import effect_of_date, effect_of_text
from trustladder.store.ledger import Ledger
from trustladder.store.save_decision import record
from trustladder.store.tables import DecisionRow

Copy = Callable[[DecisionRow, str], DecisionRow]  # makes a decision's copy, for an item of the new run


def carry_texts(old: Ledger, new: Ledger, copy: Copy) -> None:
    """Pasted and uploaded texts follow within a study, for as long as their sources can't be read."""
    newest = {key: original for original, key in reversed(old.brought(Action.SUPPLY))}
    for key, original in newest.items():
        if new.snapshots[key].access is not Access.READ or new.snapshots[key].scanned_pages:
            effect = effect_of_text(new, Action.SUPPLY, {key: _undated(old.snapshots[key])})
            record(new, copy(original, original.item), effect.changed, effect.snapshots)


def _undated(snapshot: Snapshot) -> Snapshot:
    """A date that was given later follows as a decision of its own."""
    if snapshot.date_origin is DateOrigin.REVIEWER:
        return replace(snapshot, published=None, date_origin=None)
    return snapshot


def carry_dates(old: Ledger, new: Ledger, places: Mapping[int, int], copy: Copy) -> None:
    """To a source that is still undated and word for word the same: an edited one may be a new edition.

    Within a study it is enough that the page says the same around each of its facts.
    """
    for original, key in old.brought(Action.DATE):
        was, now = old.snapshots[key], new.snapshots.get(key)
        if not places.keys() & set(old.touched_by(original.id)) or not now or now.published:
            continue
        if now.text != was.text and not (new.run.regraded_from and _says_the_same(old, new, key)):
            continue
        if was.published and (effect := effect_of_date(new, key, was.published)).changed:
            first = next(iter(effect.changed.values()))
            row = copy(original, fact_item(first.fact.id))
            row.edits = effect.edits
            record(new, row, effect.changed, effect.snapshots)


def _says_the_same(old: Ledger, new: Ledger, key: str) -> bool:
    now = {held.position: held.checked for held in new.citing(key)}
    return all(
        held.position in now
        and evidence(held.checked, old.snapshots) == evidence(now[held.position], new.snapshots)
        for held in old.citing(key)
    )
