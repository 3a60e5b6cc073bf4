"""What agents sent to a study, and whether it passed, so that a retry hides nothing."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlmodel import col, func, select

from trustladder.store.database import Store
from trustladder.store.ledger import Ledger
from trustladder.store.many_rows import insert_rows
from trustladder.store.tables import AttemptRow


class Attempt(NamedTuple):
    fact: str  # its id in the study
    agent: str
    about: str  # equal for a fact and its retry
    passed: bool
    own_text: bool  # its source was supplied by the agent
    own_policy: bool  # it came with a policy, which was not applied


class AgentRecord(NamedTuple):
    agent: str
    first_tries: int
    passed_at_first: int
    retries: int
    passed_on_retry: int
    own_text: int
    own_policy: int


def record_attempts(ledger: Ledger, attempts: Sequence[Attempt]) -> None:
    """Store each fact once, as a retry if the agent's last one about the same thing had failed."""
    study = ledger.run.study_id
    query = select(AttemptRow).where(AttemptRow.study_id == study).order_by(col(AttemptRow.id))
    earlier = ledger.session.exec(query).all()
    last, counted = {(row.agent, row.about): row.passed for row in earlier}, {row.fact for row in earlier}
    attempts = [each for each in attempts if each.fact not in counted]
    shared = {"study_id": study, "run_id": ledger.run.id, "at": datetime.now(UTC)}
    rows = [
        each._asdict() | shared | {"is_retry": not last.get((each.agent, each.about), True)}
        for each in attempts
    ]
    insert_rows(ledger.session, AttemptRow, rows)


def agent_records(store: Store, study_id: int, run_id: int) -> list[AgentRecord]:
    """Each agent's counts up to that run, the busiest agent first."""
    retry, passed = col(AttemptRow.is_retry), col(AttemptRow.passed)
    kinds = (
        ~retry,
        ~retry & passed,
        retry,
        retry & passed,
        col(AttemptRow.own_text),
        col(AttemptRow.own_policy),
    )
    columns: Any = [AttemptRow.agent, *(func.count().filter(kind) for kind in kinds)]
    query = select(*columns).where(AttemptRow.study_id == study_id, AttemptRow.run_id <= run_id)
    with store.reading() as session:
        rows = session.exec(query.group_by(AttemptRow.agent).order_by(func.count().desc(), AttemptRow.agent))
        return [AgentRecord(*row) for row in rows]
