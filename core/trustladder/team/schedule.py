"""Re-checks on a schedule."""

from collections.abc import Sequence
from datetime import UTC, datetime

from procrastinate import App, RetryStrategy

from trustladder import services, webhook
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.store import Store
from trustladder.team import batches


def add_rechecks(
    app: App, store: Store, runs: Sequence[int], cron: str, *, allow_private: bool, language: str
) -> None:
    """Every worker can do a re-check; those that were given `runs` also put them in the queue when due."""
    webhook.address()  # a bad one is refused now

    retry = RetryStrategy(max_attempts=4, wait=60)

    @app.task(name="recheck", retry=retry)
    def job(timestamp: int, run: int) -> None:
        recheck(store, run, datetime.fromtimestamp(timestamp, UTC), allow_private=allow_private)

    @app.task(name="announce", retry=retry)
    def announce(run: int) -> None:
        webhook.announce(store, run, language)

    for run in set(runs):
        services.run_info(store, run)  # and so is a run that does not exist
        app.periodic(cron=cron, periodic_id=str(run), task_kwargs={"run": run})(job)
    try:
        for periodic in app.periodic_registry.periodic_tasks.values():
            periodic.croniter.get_next()
    except ValueError:
        raise InputError(message("team.worker.bad_cron", cron=cron)) from None


def recheck(store: Store, run: int, due: datetime, *, allow_private: bool) -> int | None:
    """The id of the re-check's batch; None if one has been made since it was due."""
    newest = services.run_info(store, services.newest_of(store, run))
    if newest.step is services.Step.RECHECK and newest.created_at >= due:
        return None
    return batches.submit_recheck(store, newest.id, allow_private=allow_private)
