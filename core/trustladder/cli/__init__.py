"""The `trustladder` command: one module a command.

A command imports what it needs when it runs, so that `--help` and the other commands start quickly.
"""

import sys
import traceback
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from trustladder.cli import (
    audit,
    backup,
    corroborate,
    dashboard,
    demo,
    drill,
    extract,
    fit,
    gate,
    judge,
    prompt,
    read,
    recheck,
    report,
    score,
    studies,
    terminal,
    verify,
    worker,
)
from trustladder.errors import TrustLadderError
from trustladder.messages import DEFAULT_LANGUAGE

COMMANDS: tuple[Callable[..., None], ...] = (
    verify.verify,
    audit.audit,
    extract.extract,
    corroborate.corroborate,
    judge.judge,
    recheck.recheck,
    read.read,
    report.report,
    studies.studies,
    prompt.prompt,
    score.score,
    fit.fit,
    drill.drill,
    dashboard.dashboard,
    demo.demo,
    gate.serve,
    gate.mcp,
    worker.worker,
    backup.copy,
    backup.backup,
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def main() -> None:
    terminal.use_utf8()
    terminal.star_logged_passwords()
    sys.unraisablehook = _unless_unwritten
    try:
        app(prog_name="trustladder")
    except Exception:  # Python would exit with 1, which a script takes for "--fail-on met"
        terminal.note(traceback.format_exc())
        raise SystemExit(2) from None


def _unless_unwritten(failure: "sys.UnraisableHookArgs") -> None:
    """On a full disk, which has been reported, each of openpyxl's sheets fails again as it is dropped."""
    if failure.exc_type.__name__ != "SerialisationError":
        sys.__unraisablehook__(failure)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        terminal.result(f"trustladder {version('trustladder')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Check the facts of research agents against their sources, grade them, and review the doubtful ones.

    Exit status: 0 done, 1 --fail-on met, 2 bad input or usage.
    """


def _explaining_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        language = options.get("lang") or DEFAULT_LANGUAGE
        try:
            with terminal.telling_waits(language):
                command(**options)
        except TrustLadderError as error:
            terminal.note(error.message.say(language))
            raise typer.Exit(2) from None

    return run


for _command in COMMANDS:
    app.command()(_explaining_errors(_command))
