from typing import Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.cli.studies import run_to_extend
from trustladder.messages import DEFAULT_LANGUAGE, say


def corroborate(
    run: options.RunId = None,
    study: options.ExistingStudy = "",
    search: Annotated[
        bool | None,
        typer.Option(
            "--search/--no-search",
            help="Also ask the search service. By default it is asked, unless the run was made offline.",
        ),
    ] = None,
    stored: Annotated[
        bool, typer.Option("--stored", help="Read only the study's stored pages, with no model or search.")
    ] = False,
    pages: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most pages to fetch for a finding.")
    ] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print the resulting run as JSON.")] = False,
    allow_private: options.AllowPrivate = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Look for independent sources for the findings below High, and add what they say as a new run."""
    from trustladder import services
    from trustladder.cli.summary import next_steps
    from trustladder.corroborate.search import Search
    from trustladder.errors import InputError
    from trustladder.extract.ask_model import model_if_set
    from trustladder.messages import message
    from trustladder.reports.blocks import one_line
    from trustladder.services import corroborate as corroboration
    from trustladder.store import Store

    if stored and search:
        raise InputError(message("corroborate.stored_or_search"))
    search = False if stored else search
    model, service = (
        None if stored else model_if_set(),
        None if search is False else Search.from_environment(),
    )
    if search and not service:
        raise InputError(message("corroborate.search.unset"))
    with Store(db) as store:
        earlier = services.run_info(store, run_to_extend(store, run, study, lang))
        if not (model or stored):
            terminal.note(say("corroborate.no_model", lang))
        if search is None and (not service or earlier.offline):
            terminal.note(say("corroborate.offline" if service else "corroborate.search.unset", lang))
            service = None
        with terminal.telling_usage(model, lang), terminal.progress(lang) as advance:
            found = corroboration.corroborate(
                store, earlier.id, model, service, pages=pages, allow_private=allow_private, progress=advance
            )
        unread = [gap.say(lang) for gap in found.gaps]
        for line in unread:
            terminal.note(line)
        if as_json:
            graded = services.load_run(store, found.run_id).to_dict(lang)
            added = [each.fact.fact.id for each in found.added]
            terminal.result_json({"run": found.run_id, **graded, "added": added, "unread": unread})
            return
        terminal.result(found.say(lang))
        for each in found.added:
            fact = each.fact.fact
            grades = (say(f"labels.grade.{one.grade}", lang) for one in (each.before, each.after))
            stance = say("corroborate.agrees" if each.agrees else "corroborate.differs", lang)
            terminal.result(f"\n  {one_line(str(each.subject))}: {' → '.join(dict.fromkeys(grades))}")
            terminal.result(f"    {stance}: {one_line(fact.value)} · {fact.source_url}")
        if found.added:
            terminal.result(
                f"\n{next_steps(services.run_info(store, found.run_id), db and store.name, lang)}"
            )
