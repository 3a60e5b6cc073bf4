from typing import Annotated

import typer

from trustladder.cli import options, terminal
from trustladder.cli.studies import run_named
from trustladder.messages import DEFAULT_LANGUAGE


def prompt(
    run: options.RunId = None,
    study: options.ExistingStudy = "",
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the JSON Schema of the reply instead.")
    ] = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Print instructions for a research agent, with a study's competitors, fields and scopes."""
    from trustladder.services.agent_prompt import names_of_study
    from trustladder.store import Store

    with Store(db) as store:
        names = names_of_study(store, run_named(store, run, study))
    if schema:
        terminal.result_json(names.schema(lang))
    else:
        terminal.result(names.prompt(lang))
