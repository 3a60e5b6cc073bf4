"""A manager's advice, tied to the HIGH findings that it rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from trustladder.errors import InputError
from trustladder.messages import Message, message
from trustladder.rules.finding import Finding, Grade
from trustladder.rules.review.advice_doubts import doubts_about
from trustladder.rules.review.decisions import fact_item
from trustladder.services.decisions import signed
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.ledger import Ledger
from trustladder.store.recommendations import standing_recommendations
from trustladder.store.tables import RecommendationRow


@dataclass(frozen=True, slots=True)
class CitedFinding:
    finding: Finding  # as it is now
    value: str  # when it was recommended
    holds: bool  # that value is still HIGH
    doubts: tuple[Message, ...]  # its facts that await review, and its official sources that have changed


@dataclass(frozen=True, slots=True)
class Recommendation:
    id: int
    text: str
    by: str
    at: datetime
    basis: tuple[CitedFinding, ...]

    @property
    def downgraded(self) -> bool:
        return not all(basis.holds for basis in self.basis)

    @property
    def is_marked(self) -> bool:
        """Whether nobody should act on it yet."""
        return self.downgraded or any(basis.doubts for basis in self.basis)

    @property
    def identity(self) -> tuple[str, str, datetime]:
        """What a recommendation shares with its copies in later runs."""
        return self.text, self.by, self.at


def recommend(store: Store, run_id: int, text: str, findings: Sequence[str], *, by: str) -> int:
    """Store a recommendation, and return its id. Each of `findings` is the id of any fact in it."""
    by = signed(by)
    if not text.strip() or not findings:
        raise InputError(message("review.refused.empty_recommendation"))
    with store.change_run(run_id) as ledger:
        basis = {}
        for id in findings:
            [stored] = ledger.facts_of(ledger.item(fact_item(id)))
            finding, high = _finding(ledger, stored.finding)
            if not finding.recommendable or finding.value is None:
                raise InputError(message("review.refused.not_high", id=id))
            basis[stored.finding] = (finding.value, high)
        row = RecommendationRow(
            run_id=run_id, text=text.strip(), author=by, at=datetime.now(UTC), basis=list(basis.values())
        )
        ledger.session.add(row)
    return row.id


def withdraw(store: Store, run_id: int, recommendation_id: int, *, by: str) -> None:
    by = signed(by)
    with store.change_run(run_id) as ledger:
        for row in standing_recommendations(ledger.session, run_id):
            if row.id == recommendation_id:
                row.withdrawn_by, row.withdrawn_at = by, datetime.now(UTC)
                return
        raise InputError(message("review.refused.no_recommendation"))


def list_recommendations(store: Store, run_id: int) -> list[Recommendation]:
    """The run's recommendations that were not withdrawn, oldest first."""
    with store.read_run(run_id) as ledger:
        return [
            Recommendation(
                row.id, row.text, row.author, row.at, tuple(_basis(ledger, *each) for each in row.basis)
            )
            for row in standing_recommendations(ledger.session, run_id)
        ]


def _finding(ledger: Ledger, number: int) -> tuple[Finding, dict[int, str]]:
    """With the values of its HIGH facts, by position."""
    facts = ledger.findings([number])
    finding = grade(ledger, facts)[number]
    high = {graded.fact.id for graded in finding.facts if graded.grade is Grade.HIGH}
    return finding, {
        stored.position: stored.checked.fact.value
        for stored in facts[number]
        if stored.checked.fact.id in high
    }


def _basis(ledger: Ledger, value: str, rested_on: Mapping[int, str]) -> CitedFinding:
    """A finding that is HIGH again with another value does not bear the old advice."""
    facts = ledger.at(rested_on)
    now = [_finding(ledger, number) for number in dict.fromkeys(stored.finding for stored in facts)]
    values = {stored.checked.fact.id: rested_on[stored.position] for stored in facts}
    doubts = tuple(doubt for finding, _ in now for doubt in doubts_about(finding, values))
    for finding, high in now:
        if not set(high.values()).isdisjoint(rested_on.values()):
            return CitedFinding(finding, value, holds=True, doubts=doubts)
    return CitedFinding(now[0][0], value, holds=False, doubts=doubts)
