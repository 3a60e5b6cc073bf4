"""A verified fact as a witness for its value: who stands behind its source, and how fresh it is."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from trustladder.messages import message
from trustladder.rules.agent_text import tier_of
from trustladder.rules.finding import CheckedFact, Ruling
from trustladder.rules.labels import last_day_of
from trustladder.rules.policy import Policy, Tier
from trustladder.rules.snapshot import Medium, Snapshot
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Flag, Guard, Score

REVIEW_FLAGS = frozenset(
    (
        Flag.MISATTRIBUTED,
        Flag.WRONG_SUBJECT,
        Flag.UNCONFIRMED,
        Flag.CLIPPED,
        Flag.JUDGE_UNSUPPORTED,
        Flag.SOURCE_CHANGED,
    )
)
_HOLDING_DOWN = REVIEW_FLAGS | {Flag.STALE, Flag.ARCHIVED, Flag.AGENT_TEXT}
_NOT_COMPARED = frozenset((Flag.WRONG_SUBJECT, Flag.CLIPPED))


class Freshness(Enum):
    FRESH = auto()
    STALE = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    checked: CheckedFact
    snapshot: Snapshot
    tier: Tier
    freshness: Freshness
    freshness_score: Score
    flags: tuple[Flag, ...]  # those that still stand after review

    @property
    def site(self) -> str:
        return host_of(self.snapshot.final_url)

    @property
    def is_official(self) -> bool:
        return self.tier is Tier.OFFICIAL

    @property
    def is_fresh(self) -> bool:
        return self.freshness is Freshness.FRESH

    @property
    def is_stale(self) -> bool:
        return self.freshness is Freshness.STALE

    @property
    def is_compared(self) -> bool:
        return _NOT_COMPARED.isdisjoint(self.flags)

    @property
    def is_held_down(self) -> bool:
        return not _HOLDING_DOWN.isdisjoint(self.flags)


def evidence_from(checked: CheckedFact, snapshot: Snapshot, policy: Policy, as_of: date) -> Evidence:
    tier = tier_of(snapshot, checked.fact.entity, policy)
    freshness, score = _freshness(checked, snapshot, tier, policy, as_of)
    flags = [
        flag
        for flag in checked.verdict.flags
        if checked.ruling is not Ruling.ACCEPT or flag not in REVIEW_FLAGS
    ]
    flags += [Flag.STALE] * (freshness is Freshness.STALE) + [Flag.UNDATED] * (snapshot.published is None)
    return Evidence(checked, snapshot, tier, freshness, score, tuple(flags))


def _freshness(
    checked: CheckedFact, snapshot: Snapshot, tier: Tier, policy: Policy, as_of: date
) -> tuple[Freshness, Score]:
    def finds(
        freshness: Freshness, doubt: float, reason: str, **details: str | int
    ) -> tuple[Freshness, Score]:
        return freshness, Score(Guard.FRESHNESS, doubt, message(f"reasons.freshness.{reason}", **details))

    verdict, published = checked.verdict, snapshot.published
    if published and published > (verdict.period_end or last_day_of(checked.fact.period) or date.max):
        return finds(Freshness.FRESH, 0.0, "history", date=published.isoformat())
    if verdict.ended:
        return finds(Freshness.STALE, 0.45, "ended", source=verdict.ended)
    if verdict.valid_until and verdict.valid_until < as_of:
        return finds(Freshness.STALE, 0.45, "expired", date=verdict.valid_until.isoformat())
    if published is None:
        if tier is Tier.OFFICIAL and is_web_page(snapshot):
            return finds(Freshness.FRESH, 0.02, "live")
        return finds(Freshness.UNKNOWN, 0.08, "undated")
    days, limit = (as_of - published).days, policy.fresh_days_for(checked.fact.field)
    if days > limit:
        return finds(Freshness.STALE, 0.3, "stale", date=published.isoformat(), days=days, limit=limit)
    return finds(Freshness.FRESH, 0.0, "fresh", date=published.isoformat())


def is_web_page(snapshot: Snapshot) -> bool:
    """A document is not live. One that was supplied as text is known by its address."""
    address = snapshot.final_url.partition("?")[0].lower()
    return snapshot.medium in (Medium.HTML, Medium.TEXT) and not address.endswith(
        (".pdf", ".docx", ".xlsx", ".pptx")
    )
