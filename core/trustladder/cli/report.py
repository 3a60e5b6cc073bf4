import sys
from pathlib import Path
from typing import Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.cli.studies import run_named
from trustladder.errors import InputError
from trustladder.messages import DEFAULT_LANGUAGE, message, say
from trustladder.reports import Format, export
from trustladder.whole_file import write_whole


def report(
    run: options.RunId = None,
    study: options.ExistingStudy = "",
    format: Annotated[
        Format | None,
        typer.Option(
            case_sensitive=False,
            metavar="|".join(Format),
            help="By default, the one that --out ends in, or else md.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here instead of to standard output.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="The run as JSON, as it stands after review.")
    ] = False,
    since: Annotated[
        int | None, typer.Option(metavar="RUN", help="Also say what changed since this run.")
    ] = None,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Write the graded report of a run."""
    from trustladder.reports.model import Report
    from trustladder.reports.run_changes import run_json
    from trustladder.store import Store

    if as_json and format:
        raise InputError(message("cli.report.json_or_format"))
    chosen = None if as_json else format or _implied_by(out)
    if chosen in (Format.XLSX, Format.DOCX) and out is None and sys.stdout.isatty():
        raise InputError(message("cli.report.needs_out", format=str(chosen)))
    with Store(db) as store:
        graded = Report.load(store, run_named(store, run, study), since=since)
        if chosen:
            written = export(graded, chosen, lang)
        else:
            written = f"{terminal.json_line(run_json(graded, lang))}\n".encode()
    if out is None:
        terminal.result_bytes(written)
        return
    write_whole(out, written)
    terminal.note(say("cli.report.written", lang, run=graded.info.id, file=out))


def _implied_by(out: Path | None) -> Format:
    """Markdown in a file named report.pdf would only puzzle whoever opens it."""
    ending = out.suffix.lower().removeprefix(".") if out else ""
    try:
        return Format({"": "md", "txt": "md", "markdown": "md", "htm": "html"}.get(ending, ending))
    except ValueError:
        raise InputError(
            message("cli.report.unknown_ending", file=str(out), formats=", ".join(Format))
        ) from None
