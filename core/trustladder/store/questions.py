"""Which facts raise which unknown names, so that SQL can list a question's facts."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from sqlmodel import col, select

from trustladder.rules.finding import GradedFact
from trustladder.rules.name_questions import NameQuestion, questions_of
from trustladder.rules.policy import Policy
from trustladder.rules.review.decisions import name_item
from trustladder.rules.verdict import Flag
from trustladder.store.ledger import Ledger, StoredFact
from trustladder.store.many_rows import chunks
from trustladder.store.tables import FactRow, QuestionRow


def question_rows(graded: GradedFact, position: int, policy: Policy) -> Iterator[dict[str, Any]]:
    """A fact that another confirms, or that is wrong anyway, shares the question but does not wait for it."""
    waits = Flag.UNCONFIRMED in graded.flags
    for question in questions_of(graded, policy):
        yield {"item": name_item(question), "position": position, "question": question, "waits": waits}


def update_questions(ledger: Ledger, facts: Mapping[int, GradedFact], decided: Container[int]) -> list[str]:
    """By position. Returns the items of which a fact was `decided`, or began or ceased to wait."""
    query = select(QuestionRow).where(QuestionRow.run_id == ledger.run.id)
    rows = {
        (row.item, row.position): row
        for some in chunks(facts)
        for row in ledger.session.exec(query.where(col(QuestionRow.position).in_(some)))
    }
    waited, waiting = {key for key, row in rows.items() if row.waits}, set()
    for position, graded in facts.items():
        for new in question_rows(graded, position, ledger.policy):
            rows.setdefault((new["item"], position), QuestionRow(run_id=ledger.run.id, **new))
            if new["waits"]:
                waiting.add((new["item"], position))
    for key, row in rows.items():
        row.waits = key in waiting
    ledger.session.add_all(rows.values())
    turned = waited ^ waiting
    return sorted({item for item, position in rows if position in decided or (item, position) in turned})


def question_of(ledger: Ledger, item_id: str) -> NameQuestion:
    """An item's question, as its first fact spells it."""
    query = select(col(QuestionRow.question)).where(
        QuestionRow.run_id == ledger.run.id, QuestionRow.item == item_id
    )
    return ledger.session.exec(query.order_by(col(QuestionRow.position)).limit(1)).one()


def answered_by(ledger: Ledger, policy: Policy) -> list[StoredFact]:
    """The facts with an open question that `policy` answers. Through aliases, a reply may answer several."""
    query = select(col(QuestionRow.question), QuestionRow.position).where(QuestionRow.run_id == ledger.run.id)
    positions = {
        position
        for question, position in ledger.session.exec(query)
        if question.answer_in(policy) != question.answer_in(ledger.policy)
    }
    found = (stored for some in chunks(positions) for stored in ledger.facts(col(FactRow.position).in_(some)))
    return [
        stored
        for stored in found
        if questions_of(stored.checked, policy) != questions_of(stored.checked, ledger.policy)
    ]
