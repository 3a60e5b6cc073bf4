from pathlib import Path
from typing import Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.errors import InputError
from trustladder.messages import DEFAULT_LANGUAGE, message, say


def extract(
    pages: Annotated[
        list[str],
        typer.Argument(metavar="URL_OR_FILE...", help="http(s) URLs, or HTML, PDF, Office or text files."),
    ],
    entity: Annotated[list[str], typer.Option(metavar="NAME", help="The competitor. May be repeated.")],
    field: Annotated[list[str], typer.Option(metavar="NAME", help="What is measured. May be repeated.")],
    period: Annotated[str, typer.Option(metavar="TEXT", help="Only figures about this time.")] = "",
    scope: Annotated[str, typer.Option(metavar="TEXT", help="Only this plan, region or customer type.")] = "",
    url: Annotated[
        list[str] | None,
        typer.Option(
            "--url",
            metavar="URL",
            help="Where a file came from: once for each file, in order. Without it, a file is secondary.",
        ),
    ] = None,
    study: options.Study = "",
    policy: options.PolicyFile = None,
    as_of: options.AsOf = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run as JSON.")] = False,
    allow_private: options.AllowPrivate = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Have a language model find facts in sources, then verify, grade and store them."""
    from trustladder import services
    from trustladder.cli.summary import next_steps, summary
    from trustladder.extract import extraction
    from trustladder.extract.ask_model import open_model
    from trustladder.extract.extraction import read_files
    from trustladder.inputs.files import read_file
    from trustladder.inputs.policy import to_policy
    from trustladder.services.extract import extract_order
    from trustladder.store import Store

    model, rules = open_model(), to_policy(policy)
    subjects = extraction.subjects_of(entity, field, period, scope)
    names = [name for name in dict.fromkeys(pages) if "://" not in name]
    if url and len(url) != len(names):
        raise InputError(message("extract.urls_and_files", urls=len(url), files=len(names)))
    origins = zip(names, url or [""] * len(names), strict=True)
    files = read_files((Path(name).name, read_file(name), origin) for name, origin in origins)
    urls, day = [page for page in pages if page not in names], options.day_of(as_of)
    order = services.Order("", (), files, rules, day, allow_private=allow_private, study=study)
    with Store(db) as store:
        with terminal.telling_usage(model, lang), terminal.progress(lang) as advance:
            run_id, found = extract_order(store, order, urls, subjects, model, lang, advance)
        unread = [gap.say(lang) for gap in found.gaps]
        for line in found.notes(lang):
            terminal.note(line)
        if run_id is None:
            if unread:
                raise InputError(message("extract.nothing_read"))
            if as_json:
                terminal.result_json({"run": None, "facts": [], "findings": [], "unread": []})
            else:
                terminal.result(say("extract.nothing", lang))
            return
        info = services.run_info(store, run_id)
        run = services.load_run(store, info.id)
        if as_json:
            terminal.result_json({"run": info.id, **run.to_dict(lang), "unread": unread})
        else:
            terminal.result(f"{summary(run, info, lang)}\n\n{next_steps(info, db and store.name, lang)}")
