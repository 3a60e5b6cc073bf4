"""What reviewers decided about a new run's facts in earlier runs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Select
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from trustladder.rules.fact import GroundedFact
from trustladder.rules.review.decisions import Action
from trustladder.rules.review.settlements import identities
from trustladder.store.ledger import UNDONE, Ledger
from trustladder.store.many_rows import chunks
from trustladder.store.tables import ChangeRow, DecisionRow, FactRow, RunRow


class StandingDecisions(NamedTuple):
    """The decisions that made a fact what it is."""

    fix: DecisionRow | None
    ruling: DecisionRow | None


def last_reviewed(ledger: Ledger) -> dict[int, dict[int, int]]:
    """Where each fact was last decided or undone: by run, its position there and its position here."""
    run = ledger.run
    query = _reviewed(FactRow.run_id, FactRow.position)
    if run.rechecked:  # a decision that lapsed while its page was down comes back with the page
        query = query.where(col(FactRow.run_id).in_(_forebears(run)))
    elif run.regraded_from:
        query = query.where(FactRow.run_id == run.regraded_from)
    last = {identity: (run_id, position) for identity, run_id, position in ledger.session.exec(query)}
    found: dict[int, dict[int, int]] = defaultdict(dict)
    reviewed = aliased(FactRow)
    identities = select(reviewed.identity).where(col(reviewed.last_decision) > 0)
    here = select(FactRow.identity, FactRow.position).where(
        FactRow.run_id == run.id, col(FactRow.identity).in_(identities)
    )
    for identity, position in ledger.session.exec(here) if last else ():
        if identity in last:
            run_id, there = last[identity]
            found[run_id][there] = position
    return found


def urls_after_review(session: Session, facts: Iterable[GroundedFact]) -> list[str]:
    """What those of the facts that were reviewed before ended up citing. A fix may have changed it."""
    last = dict(session.exec(_reviewed(FactRow.change_id)).all())
    changes = {change for identity in identities(facts) if (change := last.get(identity))} if last else set()
    query = select(col(ChangeRow.checked)).order_by(col(ChangeRow.id))
    return [
        checked.fact.source_url
        for some in chunks(changes)
        for checked in session.exec(query.where(col(ChangeRow.id).in_(some)))
    ]


def standing_decisions(ledger: Ledger) -> dict[int, StandingDecisions]:
    """The fix and the ruling that stand on each decided fact, by its position."""
    found: dict[int, StandingDecisions] = defaultdict(lambda: StandingDecisions(None, None))
    for position, decision in _changes(ledger):
        if decision.action is Action.FIX:
            found[position] = StandingDecisions(decision, None)
        elif decision.action in (Action.ACCEPT, Action.REJECT):
            found[position] = StandingDecisions(found[position].fix, decision)
    return found


def _reviewed(*columns: Any) -> Any:
    """Every run's decided facts, each with its identity first. The last word on one comes last."""
    return (
        select(FactRow.identity, *columns)
        .join(DecisionRow, col(DecisionRow.id) == FactRow.last_decision)
        .where(col(FactRow.last_decision) > 0)
        .order_by(col(DecisionRow.at), col(DecisionRow.id))  # a copy keeps the time of its original
    )


def _forebears(run: RunRow) -> Select[Any]:
    parents: Select[Any] = select(col(RunRow.regraded_from).label("id"))
    line = parents.where(col(RunRow.id) == run.id).cte(recursive=True)
    return select(line.union_all(parents.join(line, col(RunRow.id) == line.c.id)).c.id)


def _changes(ledger: Ledger) -> Iterator[tuple[int, DecisionRow]]:
    query = select(ChangeRow.position, DecisionRow).join(DecisionRow).where(ChangeRow.run_id == ledger.run.id)
    return iter(ledger.session.exec(query.where(~UNDONE).order_by(col(ChangeRow.id))))
