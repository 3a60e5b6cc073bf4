from typing import Annotated

import typer

from trustladder.cli import options
from trustladder.messages import DEFAULT_LANGUAGE


def worker(
    jobs: Annotated[int, typer.Option(min=1, max=32, metavar="N", help="How many jobs to do at once.")] = 8,
    recheck: Annotated[
        list[int] | None,
        typer.Option(metavar="RUN", min=0, max=2**31 - 1, help="Re-check it on a schedule. May be repeated."),
    ] = None,
    cron: Annotated[str, typer.Option(metavar="WHEN", help="That schedule, in UTC.")] = "0 7 * * 1",
    allow_private: options.AllowPrivate = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Do the batches that are handed to the workers, until stopped. Needs PostgreSQL."""
    from trustladder import team
    from trustladder.store import Store

    with Store(db) as store:
        team.require(store)
        from trustladder.team.worker import work

        work(store, jobs=jobs, rechecks=recheck or (), cron=cron, allow_private=allow_private, language=lang)
