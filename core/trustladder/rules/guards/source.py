"""Does the cited page exist, and could it be read?"""

from trustladder.messages import message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Tier
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import web_address
from trustladder.rules.verdict import Flag, Guard, Score, Status

_READ = {
    tier: Score(Guard.SOURCE, doubt, message(f"reasons.source.{tier}"))
    for tier, doubt in ((Tier.OFFICIAL, 0.01), (Tier.PRESS, 0.02), (Tier.SECONDARY, 0.06))
}


def source_fault(fact: GroundedFact, snapshot: Snapshot | None) -> tuple[Status, Score] | None:
    if not fact.source_url.strip():
        reason = message("reasons.source.no_url")
    elif web_address(fact.source_url) is None:
        reason = message("reasons.source.malformed", url=fact.source_url[:120])
    elif snapshot is None:
        reason = message("reasons.source.not_supplied")
    elif snapshot.access is Access.READ:
        return None
    else:
        reason = snapshot.problem or message(f"reasons.source.{snapshot.access}")
        if snapshot.access is Access.UNREADABLE:
            return Status.SOURCE_UNREADABLE, Score(Guard.SOURCE, 0.4, reason)
    return Status.URL_KHONG_TON_TAI, Score(Guard.SOURCE, 0.95, reason)


def source_read(tier: Tier) -> Score:
    return _READ[tier]


def misattributed(found_at: str) -> Score:
    return Score(Guard.SOURCE, 0.6, message("reasons.source.misattributed", url=found_at), Flag.MISATTRIBUTED)
