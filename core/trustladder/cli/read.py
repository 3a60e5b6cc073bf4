from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.errors import InputError
from trustladder.messages import DEFAULT_LANGUAGE, message, say

if TYPE_CHECKING:
    from trustladder.rules.snapshot import Snapshot
    from trustladder.sources.detours import Detours


def read(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE_OR_URL...",
            help="HTML, PDF, Office or text files, http(s) URLs, or - for standard input.",
        ),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line each: source, title, published, text, problem.")
    ] = False,
    render: options.Render = False,
    archive: options.Archive = False,
    allow_private: options.AllowPrivate = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,  # every command takes it, though this one stores nothing
) -> None:
    """Show what the verifier sees in a source."""
    from trustladder.inputs.files import read_file
    from trustladder.sources import reading
    from trustladder.sources.detours import Detours

    # Every file is opened before anything is fetched or printed, so a mistyped name costs no wait.
    files = {name: read_file(name) for name in dict.fromkeys(sources) if "://" not in name}
    fetched = _fetch(
        [url for url in sources if url not in files], allow_private, Detours(render, archive), lang
    )
    for source in sources:
        # Only the file's own name: the folders above it say nothing about its date.
        snapshot = (
            reading.read_source(Path(source).name, files[source]) if source in files else fetched[source]
        )
        if as_json:
            terminal.result_json(reading.as_json(source, snapshot, lang))
        else:
            terminal.result(_page(source, snapshot, lang))


def _fetch(urls: list[str], allow_private: bool, detours: "Detours", language: str) -> dict[str, "Snapshot"]:
    if not urls:
        return {}
    from trustladder.rules.urls import source_key, web_address
    from trustladder.sources.fetch import fetch_all

    for url in urls:
        if web_address(url) is None:
            raise InputError(message("cli.read.not_a_url", url=url))
    with terminal.progress(language) as advance:
        snapshots = fetch_all(
            urls, allow_private=allow_private, detours=detours, progress=partial(advance, "fetch")
        )
    return {url: snapshots[source_key(url)] for url in urls}


def _page(source: str, snapshot: "Snapshot", language: str) -> str:
    lines = [say("cli.read.source", language, source=source)]
    if snapshot.final_url != snapshot.url:
        lines.append(say("cli.read.redirected", language, url=snapshot.final_url))
    if snapshot.problem:
        lines.append(snapshot.problem.say(language))
    if snapshot.title:
        lines.append(say("cli.read.title", language, title=snapshot.title))
    if snapshot.published and snapshot.date_origin:
        origin = say(f"labels.date_origin.{snapshot.date_origin}", language)
        lines.append(say("cli.read.published", language, day=snapshot.published, origin=origin))
    elif snapshot.text:
        lines.append(say("labels.flag.UNDATED", language))
    return "\n".join([*lines, "", snapshot.text, ""])
