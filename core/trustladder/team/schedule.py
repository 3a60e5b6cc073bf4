"""Re-checks on a schedule."""

from collections.abc import Sequence
from datetime import UTC, datetime

from procrastinate import App, RetryStrategy

from trustladder import review, webhook
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.store import Store


def add_rechecks(
    app: App, store: Store, runs: Sequence[int], cron: str, *, allow_private: bool, language: str
) -> None:
    """Every worker can do a re-check; those that were given `runs` also put them in the queue when due."""
    webhook.address()  # a bad one is refused now

    @app.task(name="recheck", lock="recheck", retry=RetryStrategy(max_attempts=4, wait=60))
    def job(timestamp: int, run: int) -> None:
        due = datetime.fromtimestamp(timestamp, UTC)
        recheck(store, run, due, allow_private=allow_private, language=language)

    for run in set(runs):
        review.run_info(store, run)  # and so is a run that does not exist
        app.periodic(cron=cron, periodic_id=str(run), task_kwargs={"run": run})(job)
    try:
        for periodic in app.periodic_registry.periodic_tasks.values():
            periodic.croniter.get_next()
    except ValueError:
        raise InputError(message("team.worker.bad_cron", cron=cron)) from None


def recheck(store: Store, run: int, due: datetime, *, allow_private: bool, language: str) -> None:
    """Done again for the same time, it makes no second run, and only posts the changes."""
    newest = review.run_info(store, review.newest_of(store, run))
    is_done = newest.rechecked and newest.created_at >= due
    made = newest.id if is_done else review.recheck(store, newest.id, allow_private=allow_private)
    webhook.announce(store, made, language)
