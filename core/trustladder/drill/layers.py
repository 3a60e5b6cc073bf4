"""Which of the four layers stops a fact."""

from collections.abc import Collection
from enum import StrEnum

from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.verdict import Flag, Status


class Layer(StrEnum):
    GROUNDING = "grounding"
    VERIFICATION = "verification"
    CROSS_CHECK = "cross_check"
    JUDGE = "judge"


_HELD_BY_CODE = REVIEW_FLAGS - {Flag.JUDGE_UNSUPPORTED} | {Flag.STALE}


def stopped_by(status: str, flags: Collection[str], needs_review: bool) -> Layer | None:
    """The first layer that rejects a fact, holds it down or sends it to review."""
    if status == Status.NO_QUOTE:
        return Layer.GROUNDING
    if status != Status.OK or not _HELD_BY_CODE.isdisjoint(flags):
        return Layer.VERIFICATION
    if Flag.CONFLICT in flags and needs_review:
        return Layer.CROSS_CHECK
    return Layer.JUDGE if Flag.JUDGE_UNSUPPORTED in flags else None
