"""What the machine said before anyone reviewed, beside what the reviewers then found."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from trustladder.rules.finding import CheckedFact, Finding, GradedFact, ResolvedBy, Ruling
from trustladder.rules.grading import grade_finding
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.ledger import Ledger, StoredFact
from trustladder.store.many_rows import chunks


@dataclass(frozen=True, slots=True)
class ReviewedFact:
    first: GradedFact  # a decision changes a fact's scores, so only these can be set against it
    wrong: bool | None  # None where no reviewer has said


def reviewed_facts(store: Store, run_id: int) -> list[ReviewedFact]:
    """The facts of every finding that a decision has touched."""
    with store.read_run(run_id) as ledger:
        touched = {stored.finding for stored in ledger.decided_facts()}
        return [each for some in chunks(touched) for each in _of_findings(ledger, some)]


def as_first_verified(store: Store, run_id: int, fact_ids: Collection[str]) -> dict[str, CheckedFact]:
    with store.read_run(run_id) as ledger:
        return {stored.checked.fact.id: stored.checked for stored in ledger.named(fact_ids, first=True)}


def _of_findings(ledger: Ledger, numbers: Sequence[int]) -> Iterator[ReviewedFact]:
    groups = ledger.findings(numbers)
    positions = [stored.position for facts in groups.values() for stored in facts]
    first = {stored.position: stored for stored in ledger.at(positions, first=True)}
    for number, finding in grade(ledger, groups).items():
        checked = [first[stored.position].checked for stored in groups[number]]
        before = grade_finding(checked, ledger.snapshots, ledger.run.policy, ledger.run.as_of)
        for stored, original, graded in zip(groups[number], checked, before.facts, strict=True):
            yield ReviewedFact(graded, _was_wrong(original, stored, finding))


def _was_wrong(original: CheckedFact, now: StoredFact, finding: Finding) -> bool | None:
    if now.checked.ruling is Ruling.REJECT or now.checked.fact != original.fact:
        return True
    for side in finding.sides if finding.resolved_by is ResolvedBy.REVIEWER else ():
        if original.fact.id in side.facts:
            return not side.preferred
    return False if now.checked.ruling is Ruling.ACCEPT else None
