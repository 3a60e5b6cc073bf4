"""One item, with everything needed to decide it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from trustladder.monitor.suspicion import suspicion
from trustladder.rules.finding import CheckedFact, Finding, Grade, GradedFact
from trustladder.rules.ladder import best
from trustladder.rules.name_questions import NameQuestion, questions_of
from trustladder.rules.review.choices import Accept, Reject, Settle
from trustladder.rules.review.decisions import Action, Decision, ItemKind, State, conflict_item, name_item
from trustladder.rules.review.queue import source_of
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Status
from trustladder.services.choice_effects import effect_of, findings_after
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.ledger import Ledger, StoredFact
from trustladder.store.questions import question_of
from trustladder.store.queue import shown_facts
from trustladder.store.tables import ItemRow


@dataclass(frozen=True, slots=True)
class Option:
    """A choice, and how things would stand after it."""

    choice: Accept | Reject | Settle
    needs_note: bool
    grade: Grade  # the best of the item's facts
    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class QueueItem:
    run_id: int
    id: str
    kind: ItemKind
    state: State
    suspicion: int
    version: int  # to pass back with the decision
    facts: tuple[GradedFact, ...]  # of a source or a name, only the first ones
    fact_count: int
    findings: tuple[Finding, ...]
    snapshots: Mapping[str, Snapshot]
    originals: Mapping[str, CheckedFact]  # by id, where a fix or a new text of the source replaced them
    former_text: str | None  # of a fact's source, when it last held the quote
    related: tuple[str, ...]  # the conflict, source and unknown names that a fact is part of
    options: tuple[Option, ...]
    history: tuple[Decision, ...]  # oldest first
    undoable: int | None  # the decision that Undo would take back
    question: NameQuestion | None = None  # of an unknown name


def open_item(store: Store, run_id: int, item_id: str) -> QueueItem:
    with store.read_run(run_id) as ledger:
        item = ledger.item(item_id)
        stored, count = shown_facts(ledger, item)
        groups = ledger.findings({each.finding for each in stored})
        findings = tuple(grade(ledger, groups).values())
        facts = _among(findings, stored)
        history = ledger.history(item)
        seen = facts[0].verdict.last_seen if item.kind is ItemKind.FACT else None
        return QueueItem(
            run_id=run_id,
            id=item.id,
            kind=item.kind,
            state=item.state,
            suspicion=max(suspicion(graded.scores) for graded in facts),
            version=item.version,
            facts=facts,
            fact_count=count,
            findings=findings,
            snapshots=ledger.lasting_snapshots(store.reading),
            originals=_originals(ledger, stored) if history else {},
            former_text=ledger.text(seen.text_hash) if seen else None,
            related=_related(ledger, stored[0]) if item.kind is ItemKind.FACT else (),
            options=tuple(
                _option(ledger, item, stored, groups, choice) for choice in _choices(item, facts, findings)
            ),
            history=tuple(history),
            undoable=_undoable(ledger, history),
            question=question_of(ledger, item.id) if item.kind is ItemKind.NAME else None,
        )


def same_item(store: Store, run_id: int, item_id: str, fact_id: str) -> str | None:
    """The id in this run of an item of another run of its study. A conflict is found by one of its facts."""
    with store.read_run(run_id) as ledger:
        if item_id.startswith(ItemKind.CONFLICT):
            item_id = next((conflict_item(stored.finding) for stored in ledger.named([fact_id])), "")
        return item_id if ledger.find_item(item_id) else None


def _among(findings: Sequence[Finding], stored: Sequence[StoredFact]) -> tuple[GradedFact, ...]:
    by_id = {graded.fact.id: graded for finding in findings for graded in finding.facts}
    return tuple(by_id[each.checked.fact.id] for each in stored)


def _originals(ledger: Ledger, now: Sequence[StoredFact]) -> dict[str, CheckedFact]:
    first = ledger.at([stored.position for stored in now], first=True)
    pairs = ((one.checked, other.checked) for one, other in zip(now, first, strict=True))
    return {old.fact.id: old for new, old in pairs if (new.fact, new.verdict) != (old.fact, old.verdict)}


def _related(ledger: Ledger, stored: StoredFact) -> tuple[str, ...]:
    names = map(name_item, questions_of(stored.checked, ledger.policy))
    source = source_of(stored.checked)
    waiting = source and (item := ledger.find_item(source)) and item.state is State.OPEN
    if waiting and stored.checked.verdict.status is not Status.SOURCE_UNREADABLE:
        source = None  # OCR confirmed this fact, and the scan's item lists only the others
    ids = (conflict_item(stored.finding), source, *names)
    return tuple(id for id in ids if id and ledger.find_item(id))


def _choices(
    item: ItemRow, facts: Sequence[GradedFact], findings: Sequence[Finding]
) -> Iterator[Accept | Reject | Settle]:
    if item.kind is ItemKind.CONFLICT:
        if findings[0].conflict:
            for side in findings[0].sides:
                yield from (Settle(side.facts[0]), Reject(side.facts))
            yield Settle(None)
    elif item.kind is ItemKind.FACT or any(each.verdict.status is Status.SOURCE_UNREADABLE for each in facts):
        yield from (Accept(), Reject())


def _option(
    ledger: Ledger,
    item: ItemRow,
    stored: Sequence[StoredFact],
    groups: Mapping[int, list[StoredFact]],
    choice: Accept | Reject | Settle,
) -> Option:
    effect = effect_of(ledger, item, stored, choice, {})
    findings = findings_after(ledger, groups, effect)
    grades = (each.grade for each in _among(findings, stored))
    return Option(choice, effect.needs_note, best(*grades), findings)


def _undoable(ledger: Ledger, history: Sequence[Decision]) -> int | None:
    standing = [
        decision for decision in history if decision.action is not Action.UNDO and not decision.undone
    ]
    if not standing or ledger.is_in_policy(standing[-1].reply) or ledger.in_the_way(standing[-1]):
        return None
    return standing[-1].id
