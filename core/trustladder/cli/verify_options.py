"""What `verify` and `audit` share: their options, the order that these make, and the exit status."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal

if TYPE_CHECKING:
    from collections.abc import Sequence

    from trustladder.rules.fact import GroundedFact
    from trustladder.run import Run
    from trustladder.services import Order


class FailOn(StrEnum):
    REVIEW = "review"
    REJECTED = "rejected"


Sources = Annotated[
    str | None, typer.Option(metavar="FILE", help="Sources to use as they are, without fetching them.")
]
Offline = Annotated[bool, typer.Option("--offline", help="Fetch nothing.")]
Failing = Annotated[
    list[FailOn] | None,
    typer.Option(
        metavar="review|rejected",
        help="Exit with 1 if a fact needs review, or is rejected. Give it twice for either.",
    ),
]


def name_of(file: str) -> str:
    return "stdin" if file == "-" else file


def order_of(
    name: str,
    facts: "Sequence[GroundedFact]",
    sources: str | None,
    policy: str | None,
    as_of: datetime | None,
    offline: bool,
    allow_private: bool,
    study: str,
    lang: str,
) -> "Order":
    """Reads the files that the options name, and says what was left out of them."""
    from trustladder.inputs.files import read_file
    from trustladder.inputs.formats import read_table
    from trustladder.inputs.policy import to_policy
    from trustladder.inputs.sources import table_sources
    from trustladder.services import Order

    rules, supplied = to_policy(policy), {}
    if sources:
        listed = read_table(read_file(sources), sources, "sources")
        supplied = table_sources(listed, sources, Path(sources).parent)
        for left_out in listed.notes:
            terminal.note(left_out.say(lang))
    return Order(
        Path(name).name, facts, supplied, rules, options.day_of(as_of), offline, allow_private, study
    )


def exit_if(fail_on: list[FailOn] | None, run: "Run") -> None:
    from trustladder.rules.finding import Grade

    met = {
        FailOn.REVIEW: any(graded.needs_review for graded in run.facts),
        FailOn.REJECTED: any(graded.grade is Grade.REJECTED for graded in run.facts),
    }
    if any(met[condition] for condition in fail_on or ()):
        raise typer.Exit(1)
