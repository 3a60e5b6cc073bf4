"""Procrastinate's queue, which lives in the store's database and shares its transactions."""

from typing import Any

from procrastinate import App, SyncPsycopgConnector
from procrastinate.schema import SchemaManager
from pydantic import Field
from sqlalchemy import inspect, text
from sqlmodel import Session

from trustladder.settings import Numbers
from trustladder.store.database import Store

_DEFERRING = App(connector=SyncPsycopgConnector())  # never opened: it borrows the session's connection


class QueueSettings(Numbers):
    worker_timeout_seconds: float = Field(default=60, ge=1)  # a worker silent for so long is taken for dead
    big_batch: int = Field(default=200, ge=0)  # an upload of so many facts goes to the workers


def install(store: Store) -> None:
    with store.writing() as session:
        session.connection().execute(text("SELECT pg_advisory_xact_lock(hashtext('trustladder queue'))"))
        if not _is_installed(session):
            session.connection().exec_driver_sql(SchemaManager.get_schema().replace("%", "%%"))


def defer(session: Session, task: str, lock: str, **arguments: Any) -> None:
    """Queue a job. Those with the same `lock` run one at a time, across all workers."""
    connection = session.connection().connection.driver_connection
    _DEFERRING.configure_task(task, lock=lock, connection=connection).defer(**arguments)


def has_workers(store: Store) -> bool:
    alive = "SELECT 1 FROM procrastinate_workers WHERE last_heartbeat > now() - make_interval(secs => :secs)"
    timeout = {"secs": QueueSettings.current().worker_timeout_seconds}
    with store.reading() as session:
        return _is_installed(session) and bool(session.scalar(text(alive), timeout))


def _is_installed(session: Session) -> bool:
    return inspect(session.connection()).has_table("procrastinate_jobs")
