from enum import StrEnum
from typing import Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.cli.studies import run_to_extend
from trustladder.messages import DEFAULT_LANGUAGE, say

_MOST_LINES = 50


class FailOnChange(StrEnum):
    CHANGE = "change"
    RECOMMENDATION = "recommendation"


def recheck(
    run: options.RunId = None,
    study: options.ExistingStudy = "",
    follow: Annotated[
        bool,
        typer.Option("--follow", help="Don't mention it when the study has gone on since RUN."),
    ] = False,
    fail_on: Annotated[
        FailOnChange | None,
        typer.Option(
            case_sensitive=False,
            metavar="|".join(FailOnChange),
            help="Exit with 1 if any finding changed, or only if a recommendation's evidence weakened.",
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the new run and its changes as JSON.")
    ] = False,
    allow_private: options.AllowPrivate = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Fetch a study's sources again, grade it as of today as a new run, and say what changed."""
    from trustladder import services, webhook
    from trustladder.cli.summary import next_steps
    from trustladder.reports.model import Report
    from trustladder.reports.run_changes import as_lines, run_json
    from trustladder.reports.wording import ReportWording
    from trustladder.store import Store

    webhook.address()  # a bad one is refused before anything is fetched
    with Store(db) as store:
        earlier = (
            services.newest_of(store, run) if follow and not study else run_to_extend(store, run, study, lang)
        )
        with terminal.progress(lang) as advance:
            run_id = services.recheck_study(store, earlier, allow_private=allow_private, progress=advance)
        report = Report.load(store, run_id)
        if report.info.offline:
            terminal.note(say("recheck.offline", lang))
        elif supplied := sum(not each.fetched_at for each in report.run.snapshots.values()):
            terminal.note(say("recheck.supplied", lang, count=supplied))
        if as_json:
            terminal.result_json(run_json(report, lang))
        else:
            terminal.result(say("recheck.made", lang, run=run_id, day=report.info.as_of))
            terminal.result("\n".join(as_lines(ReportWording(report, lang), _MOST_LINES)))
            terminal.result(f"\n{next_steps(report.info, db and store.name, lang)}")
        webhook.announce(store, run_id, lang)
    changes = report.changes
    if (
        fail_on
        and changes
        and (changes.findings if fail_on is FailOnChange.CHANGE else changes.recommendations)
    ):
        raise typer.Exit(1)
