"""What is derived from a graded fact and kept beside it, so that SQL can filter, order and count."""

from typing import Any

from trustladder.monitor.suspicion import suspicion
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.finding import CheckedFact, Grade, GradedFact
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.questions import has_only_questions
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import host_of, source_key
from trustladder.rules.verdict import Status, Verdict
from trustladder.store.values import source_item
from trustladder.text.clean import clean
from trustladder.text.words import base


def standing(graded: GradedFact, snapshot: Snapshot | None) -> dict[str, Any]:
    """The derived columns of a FactRow."""
    fact = graded.fact
    doubts: dict[str, float] = {}
    for score in graded.scores:
        doubts[score.guard] = max(score.doubt, doubts.get(score.guard, 0))
    subject = (fact.id, fact.entity, fact.field, fact.period, fact.scope, fact.agent)
    words = (*subject, fact.value, fact.claim, fact.quote, fact.source_url)
    return {
        "status": graded.verdict.status,
        "flags": " ".join(graded.flags),
        "grade": graded.grade,
        "needs_review": graded.needs_review,
        "ruling": graded.ruling,
        "tier": graded.tier,
        "suspicion": suspicion(graded.scores),
        "doubts": doubts,
        "host": host_of(snapshot.final_url if snapshot else fact.source_url),
        "source": source_of(graded),
        "search": " ".join(search_words(" ".join(filter(None, words)))),
    }


def tallied(grade: Grade, tier: Tier | None) -> list[str]:
    """The counts of its run that a fact adds to."""
    return [grade, tier] if tier and grade is not Grade.REJECTED else [grade]


def source_of(checked: CheckedFact | GradedFact) -> str | None:
    if checked.verdict.status is Status.NO_QUOTE:
        return None
    return source_item(source_key(checked.fact.source_url))


def search_words(text: str) -> list[str]:
    """Without case, diacritics or a number's separators, which databases fold each in its own way."""
    return [base(word) for word in clean(text).split() if word.strip(".,")]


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
