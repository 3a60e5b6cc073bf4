"""A manager's advice, tied to the HIGH findings that it rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import Session, col, select

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.review.decisions import signed
from trustladder.rules.finding import Finding, Grade
from trustladder.store.database import Store
from trustladder.store.ledger import Ledger, members, reading, writing
from trustladder.store.regrading import grade
from trustladder.store.tables import FactRow, RecommendationRow
from trustladder.store.values import fact_item


@dataclass(frozen=True, slots=True)
class Basis:
    finding: Finding  # as it is now
    value: str  # when it was recommended
    holds: bool  # that value is still HIGH


@dataclass(frozen=True, slots=True)
class Recommendation:
    id: int
    text: str
    by: str
    at: datetime
    basis: tuple[Basis, ...]

    @property
    def downgraded(self) -> bool:
        return not all(basis.holds for basis in self.basis)


def recommend(store: Store, run_id: int, text: str, findings: Sequence[str], *, by: str) -> int:
    """Each of `findings` is the id of any fact in it."""
    by = signed(by)
    if not text.strip() or not findings:
        raise InputError(message("review.refused.empty_recommendation"))
    with writing(store, run_id) as ledger:
        basis = {}
        for id in findings:
            [held] = ledger.facts(members(ledger.item(fact_item(id))))
            finding, high = _finding(ledger, held.finding)
            if not finding.recommendable or finding.value is None:
                raise InputError(message("review.refused.not_high", id=id))
            basis[held.finding] = (finding.value, high)
        row = RecommendationRow(
            run_id=run_id, text=text.strip(), author=by, at=datetime.now(UTC), basis=list(basis.values())
        )
        ledger.session.add(row)
    return row.id


def withdraw(store: Store, run_id: int, recommendation_id: int, *, by: str) -> None:
    by = signed(by)
    with writing(store, run_id) as ledger:
        for row in _standing(ledger.session, run_id):
            if row.id == recommendation_id:
                row.withdrawn_by, row.withdrawn_at = by, datetime.now(UTC)
                return
        raise InputError(message("review.refused.no_recommendation"))


def list_recommendations(store: Store, run_id: int) -> list[Recommendation]:
    """Oldest first, without those that were withdrawn."""
    with reading(store, run_id) as ledger:
        return [
            Recommendation(
                row.id, row.text, row.author, row.at, tuple(_basis(ledger, *each) for each in row.basis)
            )
            for row in _standing(ledger.session, run_id)
        ]


def copy_recommendations(session: Session, source: int, regraded: int) -> None:
    """A regrade keeps the facts in their positions, even where it groups them into other findings."""
    for row in _standing(session, source):
        session.add(
            RecommendationRow(run_id=regraded, text=row.text, author=row.author, at=row.at, basis=row.basis)
        )


def _standing(session: Session, run_id: int) -> Sequence[RecommendationRow]:
    table = RecommendationRow
    query = select(table).where(table.run_id == run_id, col(table.withdrawn_at).is_(None))
    return session.exec(query.order_by(col(table.id))).all()


def _finding(ledger: Ledger, number: int) -> tuple[Finding, dict[int, str]]:
    """With the values of its HIGH facts, by position."""
    facts = ledger.findings([number])
    finding = grade(ledger, facts)[number]
    high = {graded.fact.id for graded in finding.facts if graded.grade is Grade.HIGH}
    return finding, {
        held.position: held.checked.fact.value for held in facts[number] if held.checked.fact.id in high
    }


def _basis(ledger: Ledger, value: str, rested_on: Mapping[int, str]) -> Basis:
    """A finding that is HIGH again with another value does not bear the old advice."""
    numbers = dict.fromkeys(held.finding for held in ledger.facts(col(FactRow.position).in_(rested_on)))
    now = [_finding(ledger, number) for number in numbers]
    for finding, high in now:
        if not set(high.values()).isdisjoint(rested_on.values()):
            return Basis(finding, value, holds=True)
    return Basis(now[0][0], value, holds=False)
