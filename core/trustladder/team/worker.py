"""One worker process: Procrastinate's, with our jobs and a watch for dead workers."""

import asyncio
import logging
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
from procrastinate import App, JobContext, PsycopgConnector, RetryStrategy
from procrastinate.exceptions import ConnectorException

from trustladder.errors import TrustLadderError
from trustladder.messages import message, say
from trustladder.monitor.weights import weights_in_use
from trustladder.sources.limits import current_limits
from trustladder.store import Store, StoreError, job_queue
from trustladder.team import jobs as our_jobs
from trustladder.team.schedule import add_rechecks

ATTEMPTS = 5  # so that a batch that kills its worker does not kill them all for ever
_WATCH_SECONDS = 2
_log = logging.getLogger("trustladder.worker")


def work(
    store: Store, *, jobs: int, rechecks: Sequence[int], cron: str, allow_private: bool, language: str
) -> None:
    timeout = job_queue.QueueSettings.current().worker_timeout_seconds
    current_limits()  # bad settings stop this worker now, and not a batch later
    weights_in_use()
    connector = PsycopgConnector(kwargs=store.libpq_arguments(), min_size=2, max_size=4)
    app = App(connector=connector)
    _add_job(app, store, "fetch", partial(our_jobs.fetch, allow_private=allow_private))
    _add_job(app, store, "grade", our_jobs.grade)
    _add_job(app, store, "regrade", our_jobs.regrade)
    add_rechecks(app, store, rechecks, cron, allow_private=allow_private, language=language)
    job_queue.install(store)
    _log_to_stderr(store)

    async def serve() -> None:
        # The default pool has fewer threads than jobs on a small machine, and also looks up host names.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(jobs + 2))
        async with app.open_async():
            _log.info(say("team.worker.ready", language, name=store.name))
            watch = asyncio.create_task(_take_over(app, connector, timeout, language))
            await app.run_worker_async(
                concurrency=jobs,
                delete_jobs="successful",
                fetch_job_polling_interval=1,  # nothing announces that a host's lock is free
                update_heartbeat_interval=timeout / 6,
                stalled_worker_timeout=timeout,
            )
            watch.cancel()

    try:
        # psycopg cannot use the event loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())
    except (ConnectorException, psycopg.Error) as error:
        raise store.error("failed", error.__cause__ or error) from None


def _add_job(app: App, store: Store, name: str, do: Callable[..., None]) -> None:
    @app.task(name=name, pass_context=True, retry=RetryStrategy(wait=1, linear_wait=10))
    def job(context: JobContext, /, batch: int, **more: int | None) -> None:
        if context.job.attempts >= ATTEMPTS:
            our_jobs.give_up(store, batch, message("team.batch.gave_up", batch=batch, count=ATTEMPTS))
            return
        try:
            do(store, batch, **more)
        except StoreError:
            raise  # it may pass
        except TrustLadderError as error:
            _log.error(error.message)
            our_jobs.give_up(store, batch, error.message)


async def _take_over(app: App, connector: PsycopgConnector, timeout: float, language: str) -> None:
    """Put dead workers' jobs back in the queue. Not a job itself, which busy workers would not reach."""
    while True:
        try:
            async with connector.pool.connection() as connection:
                await connection.execute("SELECT pg_advisory_xact_lock(hashtext('trustladder take over'))")
                for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=timeout):
                    await app.job_manager.retry_job(job)
                    _log.warning(say("team.worker.took_over", language, job=job.call_string))
        except (ConnectorException, psycopg.Error) as error:
            _log.warning(error.__cause__ or error)
        await asyncio.sleep(_WATCH_SECONDS)


def _log_to_stderr(store: Store) -> None:
    class Discreet(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return store.without_password(super().format(record))

    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(message)s"))
    for name in (_log.name, "procrastinate", "psycopg"):  # not httpx, which logs URLs
        logging.getLogger(name).addHandler(handler)
    for name in (_log.name, "procrastinate.worker"):
        logging.getLogger(name).setLevel(logging.INFO)
