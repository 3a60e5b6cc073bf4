"""What waits for a reviewer, as part of which item, and in which order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.finding import CheckedFact, Conflict, Finding, GradedFact
from trustladder.rules.name_questions import has_only_questions, questions_of
from trustladder.rules.policy import Policy
from trustladder.rules.review.decisions import (
    ItemKind,
    State,
    conflict_item,
    fact_item,
    name_item,
    source_item,
)
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status, Verdict


def source_of(checked: CheckedFact | GradedFact) -> str | None:
    if checked.verdict.status is Status.NO_QUOTE:
        return None
    return source_item(source_key(checked.fact.source_url))


def is_doubted(verdict: Verdict) -> bool:
    """Accepting it goes against the machine."""
    return verdict.status is not Status.OK or not REVIEW_FLAGS.isdisjoint(verdict.flags)


def waits_alone(graded: GradedFact, policy: Policy) -> bool:
    """It needs review, and not only as part of a conflict, an unreadable source or an unknown name."""
    if graded.ruling or not graded.needs_review or is_unread(graded) or has_only_questions(graded, policy):
        return False
    return graded.verdict.status is not Status.OK or not REVIEW_FLAGS.isdisjoint(graded.flags)


def is_unread(checked: CheckedFact | GradedFact) -> bool:
    return checked.verdict.status is Status.SOURCE_UNREADABLE and checked.ruling is None


def rank(suspicion: int, position: int) -> int:
    """Most suspicious first, then in the order given."""
    return (100 - suspicion) << 32 | position


def state_of(*, waits: bool, has_decision: bool, was_asked: bool) -> State:
    """An item is not "decided" by a decision that only reached its facts from elsewhere, unless it waited."""
    if waits:
        return State.OPEN
    return State.DECIDED if has_decision and was_asked else State.CLEAR


class NewItem(NamedTuple):
    id: str
    kind: ItemKind
    facts: Sequence[GradedFact]
    waits: bool


def items_of(facts: Sequence[GradedFact], findings: Sequence[Finding], policy: Policy) -> Iterator[NewItem]:
    """The items of a run that nobody has reviewed yet."""
    positions = {graded.fact.id: position for position, graded in enumerate(facts)}
    unread: dict[str, list[GradedFact]] = {}
    unknown: dict[str, list[GradedFact]] = {}
    for graded in facts:
        yield NewItem(fact_item(graded.fact.id), ItemKind.FACT, (graded,), waits_alone(graded, policy))
        for question in questions_of(graded, policy) if Flag.UNCONFIRMED in graded.flags else ():
            unknown.setdefault(name_item(question), []).append(graded)
        if is_unread(graded):
            unread.setdefault(source_key(graded.fact.source_url), []).append(graded)
    for key, citing in unread.items():
        yield NewItem(source_item(key), ItemKind.SOURCE, citing, True)
    for id, sharing in unknown.items():
        yield NewItem(id, ItemKind.NAME, sharing, True)
    for finding in findings:
        if finding.conflict:
            id = conflict_item(positions[finding.facts[0].fact.id])
            yield NewItem(id, ItemKind.CONFLICT, finding.facts, finding.conflict is Conflict.DISPUTED)
