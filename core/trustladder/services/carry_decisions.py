"""Carrying reviewers' texts, dates, answers and rulings to a new run, where the evidence is unchanged."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from trustladder.errors import InputError
from trustladder.pipeline import Earlier
from trustladder.rules.finding import CheckedFact, Grade, Ruling
from trustladder.rules.name_questions import Reply
from trustladder.rules.review.decisions import Action, ItemKind, conflict_item, fact_item
from trustladder.rules.review.queue import is_doubted
from trustladder.rules.review.same_evidence import accepted_again, evidence
from trustladder.rules.review.settlements import Settled, wording
from trustladder.rules.snapshot import Access, DateOrigin, Snapshot
from trustladder.rules.urls import source_key
from trustladder.services.choice_effects import (
    EDITABLE,
    check_again,
    edits_between,
    effect_of_date,
    effect_of_reply,
    effect_of_text,
)
from trustladder.store.earlier_decisions import StandingDecisions, last_reviewed, standing_decisions
from trustladder.store.grades import grade, stored_grades
from trustladder.store.ledger import Ledger, StoredFact
from trustladder.store.save_decision import record
from trustladder.store.tables import DecisionRow


class _Pair(NamedTuple):
    """One fact in two runs."""

    first: CheckedFact  # in the earlier run, before review
    old: StoredFact  # there, after review
    new: StoredFact


def carry_over(ledger: Ledger) -> None:
    if ledger.run.regraded_from:
        _carry_texts(Ledger(ledger.session, ledger.run.regraded_from), ledger)
    earlier = [(Ledger(ledger.session, id), places) for id, places in last_reviewed(ledger).items()]
    for old, places in earlier:  # first, since the other decisions are carried to the verdicts that they give
        _carry_dates(old, ledger, places)
        _carry_answers(old, ledger, places)
    carriers = [_Carrier(old, ledger, places) for old, places in earlier]
    for carrier in carriers:
        carrier.carry_rulings()
    for old, places in earlier:  # again, for a source that only a fix cites
        _carry_dates(old, ledger, places)
    for carrier in carriers:  # a conflict's sides are only known once every ruling is in
        carrier.carry_settlements()


class _Carrier:
    def __init__(self, old: Ledger, new: Ledger, places: Mapping[int, int]) -> None:
        self.old, self.new = old, new
        self.same_snapshots = bool(new.run.regraded_from) and not new.run.rechecked
        first, last = (
            {stored.position: stored for stored in old.at(places, first=first)} for first in (True, False)
        )
        here = {stored.position: stored for stored in new.at(places.values())}
        self.pairs = [
            _Pair(first[there].checked, last[there], here[places[there]]) for there in sorted(places)
        ]
        self.unchanged: list[_Pair] = []

    def carry_rulings(self) -> None:
        standing = standing_decisions(self.old)
        originals: dict[int, DecisionRow] = {}
        changes: dict[tuple[int, str], dict[int, CheckedFact]] = defaultdict(dict)
        for pair in self.pairs:
            for decision, checked in self._steps(pair, standing[pair.old.position]):
                originals[decision.id] = decision
                changes[decision.id, _item_here(decision.item, pair.new)][pair.new.position] = checked
        first = {pair.new.position: pair.new.checked.fact for pair in self.pairs}
        for (id, item), changed in sorted(changes.items(), key=lambda entry: entry[0]):
            copy = _copy(self.new, originals[id], item)
            if copy.action is Action.FIX:
                [(position, checked)] = changed.items()
                copy.edits = edits_between(first[position], checked.fact)
            record(self.new, copy, changed)

    def carry_settlements(self) -> None:
        settlements = self.old.settlements()
        unchanged: dict[tuple[str, int], set[str]] = defaultdict(set)
        for pair in self.unchanged:
            if (item := conflict_item(pair.old.finding)) in settlements:
                unchanged[item, pair.new.finding].add(wording(pair.old.checked.fact))
        for (item, number), wordings in unchanged.items():
            if settled := settlements[item].settled:
                self._settle(settlements[item], number, settled.only(wordings))

    def _steps(self, pair: _Pair, standing: StandingDecisions) -> Iterator[tuple[DecisionRow, CheckedFact]]:
        was, now = pair.old.checked, pair.new.checked
        if standing.fix:
            if not (self.new.run.rechecked or self._same(pair.first, now)):
                return
            now = self._fixed(pair.old, now)
        if not self._same(was, now):
            # Without its fix, a figure that a reviewer found wrong would be trusted again, unflagged.
            # Nobody watches a re-check, so there the same goes for a rejection.
            if self.new.run.rechecked or (standing.fix and not is_doubted(pair.new.checked.verdict)):
                yield from _lasting(standing, was, now)
            return
        self.unchanged.append(pair)
        if standing.fix:
            yield standing.fix, now
        if not standing.ruling:
            return
        if was.ruling is Ruling.REJECT:
            yield standing.ruling, replace(now, ruling=was.ruling)
        elif standing.ruling.action is Action.ACCEPT and (accepted := self._accepted(was, now)):
            yield standing.ruling, accepted

    @cached_property
    def _grades(self) -> list[Grade]:
        return stored_grades(self.old)

    def _fixed(self, old: StoredFact, now: CheckedFact) -> CheckedFact:
        was = old.checked
        fixed = replace(now.fact, **{name: getattr(was.fact, name) for name in EDITABLE})
        run = self.new.run
        # A new run that asks no judge does not inherit the flag of one.
        before = [was] if run.judge or run.regraded_from else []
        earlier = Earlier(before)
        if run.regraded_from:
            earlier = Earlier(before, self.old.snapshots, [self._grades[old.position]], self.old.run.as_of)
        return check_again(self.new, [fixed], {}, earlier)[0]

    def _same(self, was: CheckedFact, now: CheckedFact) -> bool:
        if self.same_snapshots:
            return True
        return evidence(was, self.old.snapshots) == evidence(now, self.new.snapshots)

    def _accepted(self, was: CheckedFact, now: CheckedFact) -> CheckedFact | None:
        # Nobody can tell that a page which can't be read has stayed the same.
        snapshot = self.new.snapshots.get(source_key(now.fact.source_url))
        comparable = self.same_snapshots or (snapshot and snapshot.access is Access.READ)
        return accepted_again(was, now) if comparable else None

    def _settle(self, original: DecisionRow, number: int, settled: Settled) -> None:
        facts = self.new.findings([number])
        finding = grade(self.new, facts)[number]
        if settled.applied_to(finding):
            stored = {each.checked.fact.id: each for each in facts[number]}
            copy = _copy(self.new, original, conflict_item(number))
            copy.settled = settled
            sided = [stored[id] for side in finding.sides for id in side.facts]
            record(self.new, copy, {each.position: each.checked for each in sided})


def _copy(new: Ledger, original: DecisionRow, item: str) -> DecisionRow:
    new.run.carried += 1
    return DecisionRow(
        run_id=new.run.id,
        item=item,
        action=original.action,
        reviewer=original.reviewer,
        at=original.at,
        note=original.note,
        carried_from=original.carried_from or original.run_id,
        reply=original.reply,
    )


def _lasting(
    standing: StandingDecisions, was: CheckedFact, now: CheckedFact
) -> Iterator[tuple[DecisionRow, CheckedFact]]:
    """What outlasts an edit to the page. A rejection for want of its text does not."""
    if standing.fix:
        yield standing.fix, now
    ruling = standing.ruling
    if ruling and was.ruling is Ruling.REJECT and not ruling.item.startswith(ItemKind.SOURCE):
        yield ruling, replace(now, ruling=was.ruling)


def _item_here(item: str, stored: StoredFact) -> str:
    """The item's id in the new run. Only a source's is the same in every run."""
    if item.startswith(ItemKind.FACT):
        return fact_item(stored.checked.fact.id)
    return conflict_item(stored.finding) if item.startswith(ItemKind.CONFLICT) else item


def _carry_texts(old: Ledger, new: Ledger) -> None:
    """Pasted and uploaded texts follow within a study, for as long as their sources can't be read."""
    newest = {key: original for original, key in reversed(old.brought(Action.SUPPLY))}
    for key, original in newest.items():
        if new.snapshots[key].access is not Access.READ or new.snapshots[key].scanned_pages:
            effect = effect_of_text(new, Action.SUPPLY, {key: _undated(old.snapshots[key])})
            record(new, _copy(new, original, original.item), effect.changed, effect.snapshots)


def _undated(snapshot: Snapshot) -> Snapshot:
    """The snapshot without a reviewer's date, which is carried as a decision of its own."""
    if snapshot.date_origin is DateOrigin.REVIEWER:
        return replace(snapshot, published=None, date_origin=None)
    return snapshot


def _carry_dates(old: Ledger, new: Ledger, places: Mapping[int, int]) -> None:
    """Copy the dates that reviewers gave, to sources that are still undated and word for word the same.

    An edited page may be a new edition. Within a study it is enough that it says the same around each fact.
    """
    for original, key in old.brought(Action.DATE):
        was, now = old.snapshots[key], new.snapshots.get(key)
        if not places.keys() & set(old.touched_by(original.id)) or not now or now.published:
            continue
        if now.text != was.text and not (new.run.regraded_from and _says_the_same(old, new, key)):
            continue
        if was.published and (effect := effect_of_date(new, key, was.published)).changed:
            first = next(iter(effect.changed.values()))
            row = _copy(new, original, fact_item(first.fact.id))
            row.edits = effect.edits
            record(new, row, effect.changed, effect.snapshots)


def _says_the_same(old: Ledger, new: Ledger, key: str) -> bool:
    now = {stored.position: stored.checked for stored in new.citing(key)}
    return all(
        stored.position in now
        and evidence(stored.checked, old.snapshots) == evidence(now[stored.position], new.snapshots)
        for stored in old.citing(key)
    )


def _carry_answers(old: Ledger, new: Ledger, places: Mapping[int, int]) -> None:
    """Copy the answers about unknown names.

    `places` has the new position of each old fact. An answer follows only the facts that it was given on.

    Where the new run's policy already says it, the copy changes nothing, and only shows who said so.
    """
    for original in old.answers():
        here = [places[there] for there in old.touched_by(original.id) if there in places]
        reply = original.reply
        if not (reply and here) or any(each.item == original.item for each in new.answers()):
            continue
        if reply.question.answer_in(new.policy) is reply.same:
            record(
                new,
                _copy(new, original, original.item),
                {stored.position: stored.checked for stored in new.at(here)},
            )
        elif not (new.run.regraded_from or _was_withdrawn(old, reply)) and (
            changed := _reply_again(new, reply)
        ):
            record(new, _copy(new, original, original.item), changed)


def _reply_again(new: Ledger, reply: Reply) -> Mapping[int, CheckedFact]:
    try:
        return effect_of_reply(new, reply).changed
    except InputError:  # this run's policy says otherwise
        return {}


def _was_withdrawn(old: Ledger, reply: Reply) -> bool:
    """Whether someone took the answer out of the policy, and regraded."""
    current = Ledger(old.session, old.current)
    return current.run is not old.run and reply.question.answer_in(current.policy) is not reply.same
