"""What the machine said before anyone reviewed, beside what the reviewers then found."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from trustladder.rules.finding import CheckedFact, Finding, GradedFact, ResolvedBy, Ruling
from trustladder.rules.grading import grade_finding
from trustladder.store.bulk import chunks
from trustladder.store.database import Store
from trustladder.store.ledger import Held, Ledger, reading
from trustladder.store.regrading import grade
from trustladder.store.tables import FactRow, ItemRow
from trustladder.store.values import fact_item


@dataclass(frozen=True, slots=True)
class Hindsight:
    first: GradedFact  # a decision changes a fact's scores, so only these can be set against it
    wrong: bool | None  # None where no reviewer has said


def hindsight(store: Store, run_id: int) -> list[Hindsight]:
    """The facts of every finding that a decision has touched."""
    with reading(store, run_id) as ledger:
        touched = {held.finding for held in ledger.facts(col(FactRow.change_id).is_not(None))}
        return [each for some in chunks(touched) for each in _of_findings(ledger, some)]


def as_first_verified(store: Store, run_id: int, fact_ids: Collection[str]) -> dict[str, CheckedFact]:
    """Found through their items, which have an index."""
    facts = {}
    with reading(store, run_id) as ledger:
        for items in chunks([fact_item(id) for id in fact_ids]):
            positions = select(ItemRow.position).where(ItemRow.run_id == run_id, col(ItemRow.id).in_(items))
            for held in ledger.facts(col(FactRow.position).in_(positions), first=True):
                facts[held.checked.fact.id] = held.checked
    return facts


def _of_findings(ledger: Ledger, numbers: Sequence[int]) -> Iterator[Hindsight]:
    first = {held.position: held for held in ledger.facts(col(FactRow.finding).in_(numbers), first=True)}
    groups = ledger.findings(numbers)
    for number, finding in grade(ledger, groups).items():
        checked = [first[held.position].checked for held in groups[number]]
        before = grade_finding(checked, ledger.snapshots, ledger.run.policy, ledger.run.as_of)
        for held, original, graded in zip(groups[number], checked, before.facts, strict=True):
            yield Hindsight(graded, _was_wrong(original, held, finding))


def _was_wrong(original: CheckedFact, now: Held, finding: Finding) -> bool | None:
    if now.checked.ruling is Ruling.REJECT or now.checked.fact != original.fact:
        return True
    for side in finding.sides if finding.resolved_by is ResolvedBy.REVIEWER else ():
        if original.fact.id in side.facts:
            return not side.preferred
    return False if now.checked.ruling is Ruling.ACCEPT else None
