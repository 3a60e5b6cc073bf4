"""Waiting for SQLite's locks in Python, where Ctrl-C is heard and the wait can be told."""

import logging
import sqlite3
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar

from trustladder.messages import message

T = TypeVar("T")
BUSY_SECONDS = 600  # a writer outwaits a migration or a copy of the largest database
TURN_SECONDS = 0.25  # that SQLite waits by itself, deaf to signals
_QUIET_SECONDS = 2
_log = logging.getLogger(__name__)


class WaitingConnection(sqlite3.Connection):
    def cursor(self, factory: Any = None) -> Any:
        return super().cursor(factory or _PatientCursor)

    def commit(self) -> None:
        _patiently(super().commit)


class _PatientCursor(sqlite3.Cursor):
    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        return _patiently(partial(super().execute, sql, parameters))


def _patiently(attempt: Callable[[], T]) -> T:
    start, is_told = time.monotonic(), False
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - start
            is_locked = getattr(error, "sqlite_errorname", "") in ("SQLITE_BUSY", "SQLITE_BUSY_RECOVERY")
            if not is_locked or waited > BUSY_SECONDS:
                raise
        if waited >= _QUIET_SECONDS and not is_told:
            _log.warning(message("store.waiting", minutes=BUSY_SECONDS // 60))
            is_told = True
        time.sleep(0.01)  # SQLite does not always wait before it says "busy"
