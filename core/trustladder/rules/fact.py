from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import field as with_default
from typing import Any


@dataclass(frozen=True, slots=True)
class GroundedFact:
    """What an agent claims, with the page it cites and the words it says it read there."""

    value: str
    source_url: str
    quote: str
    id: str = ""
    entity: str | None = None
    field: str | None = None
    period: str | None = None
    scope: str | None = None
    claim: str | None = None
    agent: str | None = None
    extra: Mapping[str, Any] = with_default(default_factory=dict, hash=False)  # unknown columns
