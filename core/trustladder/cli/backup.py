from pathlib import Path
from typing import Annotated

import typer

from trustladder import settings
from trustladder.cli import options, terminal
from trustladder.errors import InputError
from trustladder.messages import DEFAULT_LANGUAGE, message, say


def copy(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A SQLite database, or a backup.")],
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Copy a database file into an empty database, to move to PostgreSQL or to restore a backup."""
    from trustladder.store import Store
    from trustladder.store.copying import check_rows, copy_database

    with Store(_existing(file)) as source, Store(db) as target:
        runs = copy_database(source, target)
        check_rows(source, copied_to=target.name)
    terminal.result(say("team.copy.done", lang, count=runs, name=target.name))


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file. It opens with --db.")],
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Write the database as of one moment to a file, while people go on working."""
    from trustladder.store import Store
    from trustladder.store.copying import back_up, check_rows

    with Store(_existing(settings.database(db))) as source:
        runs = back_up(source, Path(file).expanduser())
        check_rows(source, copied_to=file)
    terminal.result(say("team.copy.done", lang, count=runs, name=file))


def _existing(db: str) -> str:
    """Opening a mistyped path would make an empty database, and the copy would seem to have worked."""
    if "://" not in db and not Path(db).expanduser().is_file():
        raise InputError(message("team.copy.no_file", file=db))
    return db
