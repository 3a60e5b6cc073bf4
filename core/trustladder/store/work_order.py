"""What someone asked to have verified."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot


@dataclass(frozen=True)
class Order:
    label: str
    facts: Sequence[GroundedFact]
    sources: Mapping[str, Snapshot]  # supplied, by source key
    policy: Policy
    as_of: date
    offline: bool = False
    allow_private: bool = False
    study: str = ""  # the name of the study to add to, or to start
