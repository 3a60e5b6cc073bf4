"""Check the facts of research agents against their sources, and grade them."""

from trustladder.auditing.interface import audit
from trustladder.errors import InputError, TrustLadderError
from trustladder.pipeline import cross_check, verify, verify_fact
from trustladder.rules.fact import GroundedFact
from trustladder.rules.verdict import Status
from trustladder.run import Run

__all__ = [
    "GroundedFact",
    "InputError",
    "Run",
    "Status",
    "TrustLadderError",
    "audit",
    "cross_check",
    "verify",
    "verify_fact",
]
