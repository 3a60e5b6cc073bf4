from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.errors import InputError
from trustladder.messages import DEFAULT_LANGUAGE, message, say

if TYPE_CHECKING:
    from trustladder.store import Store


def studies(
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")] = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """List the studies, the latest first, each with its runs."""
    from trustladder import services
    from trustladder.store import Store

    with Store(db) as store:
        listed = [(study, services.runs_of(store, study.id)) for study in services.list_studies(store)]
    for study, runs in listed:
        if as_json:
            terminal.result_json(
                {"study": study.name, "run": study.current, "runs": [run.id for run in runs]}
            )
            continue
        terminal.result(study.name)
        for run in runs:
            step = say(f"study.step.{run.step}", lang)
            terminal.result(f"  {run.id:>5}  {run.created_at.astimezone():%Y-%m-%d %H:%M}  {step}")
    if not listed:
        terminal.note(say("store.no_runs", lang))


def run_named(store: "Store", run: int | None, study: str) -> int | None:
    """The run that a command's RUN or --study names. None stands for the latest."""
    from trustladder import services

    if not study:
        return run
    if run is not None:
        raise InputError(message("study.run_or_study"))
    if found := services.find_study(store, study):
        return found.current
    raise InputError(message("study.unknown", name=study))


def run_to_extend(store: "Store", run: int | None, study: str, language: str) -> int:
    """The newest run of the study that is named. It says so if that is not the run that was given."""
    from trustladder import services

    info = services.run_info(store, run_named(store, run, study))
    if info.is_history:
        terminal.note(say("study.goes_on", language, run=info.id, current=info.current, name=info.study))
    return info.current
