"""The sample project: a study of five invented e-wallets that shows every verdict, with no network."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from trustladder.inputs.facts import read_facts
from trustladder.inputs.files import read_file
from trustladder.inputs.policy import to_policy
from trustladder.pipeline import verify
from trustladder.rules.policy import Policy
from trustladder.run import Run

AS_OF = date(2026, 6, 30)

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "_app" / "data"
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "data"


def policy() -> Policy:
    return to_policy(FOLDER / "policy.toml")


def verify_sample(progress: Callable[[str, int, int], None] | None = None) -> Run:
    return verify(
        read_facts(read_file(FOLDER / "facts.csv"), "facts.csv"),
        sources=FOLDER / "sources.csv",
        policy=policy(),
        offline=True,
        as_of=AS_OF,
        progress=progress,
    )
