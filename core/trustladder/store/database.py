"""Opening the database, and its two kinds of transaction."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from copy import copy
from json import JSONDecodeError
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlmodel import Session

from trustladder import settings
from trustladder.errors import TrustLadderError
from trustladder.messages import message
from trustladder.store.columns import DamagedValue
from trustladder.store.ledger import Ledger, lock_current
from trustladder.store.sqlite_locks import TURN_SECONDS, WaitingConnection
from trustladder.store.tables import VERSION_TABLE

# Oldest first. Listed here so that opening an up-to-date database does not import Alembic.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007")

_PROBLEMS = {
    "SQLITE_NOTADB": "not_ours",
    "SQLITE_CORRUPT": "damaged",
    "SQLITE_FULL": "full",
    "SQLITE_BUSY": "busy",
    "SQLITE_CANTOPEN": "unwritable",
    "SQLITE_READONLY": "unwritable",
    "SQLITE_IOERR_WRITE": "full",
    "53100": "full",  # PostgreSQL's disk_full
}
_migrating = threading.Lock()  # Alembic keeps its context in a global


class StoreError(TrustLadderError):
    """The database cannot be used. Whatever was being written has been rolled back."""


class Store:
    """One database, created or migrated on opening. Threads may share it."""

    def __init__(self, db: str | Path | None = None) -> None:
        self._url = _url_of(settings.database(db))
        self.is_file = self._url.drivername == "sqlite"
        public = self._url.set(query={}).render_as_string(hide_password=True)
        self.name = str(self._url.database) if self.is_file else public
        self._moment: Session | None = None
        self._is_sealed = self.is_file and _is_sealed(Path(self.name))
        self._scratch: TemporaryDirectory[str] | None = None
        self._engine = self._sqlite(Path(self.name)) if self.is_file else self._postgresql()
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Session]:
        """A read-only transaction that sees one moment, and never waits for a writer."""
        if self._moment:
            return nullcontext(self._moment)
        if self.is_file:
            return self._transaction(begin="BEGIN")
        return self._transaction(isolation_level="REPEATABLE READ")

    @contextmanager
    def at_one_moment(self) -> Iterator[Self]:
        """A store for one thread, whose readings all share one view."""
        held = copy(self)
        with self.reading() as held._moment:
            yield held
        held._moment = None

    def writing(self) -> AbstractContextManager[Session]:
        """A transaction that writes.

        It takes SQLite's lock at the start, since only then does SQLite wait.
        """
        return self._transaction(begin="BEGIN IMMEDIATE")

    @contextmanager
    def read_run(self, run_id: int | None) -> Iterator[Ledger]:
        """A run to read; by default the latest."""
        with self.reading() as session:
            yield Ledger(session, run_id)

    @contextmanager
    def change_run(self, run_id: int) -> Iterator[Ledger]:
        """A run to change, locked. Only the newest run of a study can be changed."""
        with self.writing() as session:
            yield lock_current(session, run_id)

    def error(self, problem: str, cause: object = "") -> StoreError:
        words = self.without_password(str(cause)).strip().partition("\n")[0]
        return StoreError(message(f"store.{problem}", name=self.name, cause=words))

    def without_password(self, words: str) -> str:
        for secret in (self._url.password, *self._url.normalized_query.get("password", ())):
            if secret:
                words = words.replace(secret, "***").replace(quote(secret), "***")
        return words

    def libpq_arguments(self) -> dict[str, Any]:
        """The connection arguments, password included, for a library that makes its own connections."""
        return self._url.translate_connect_args(username="user", database="dbname") | dict(self._url.query)

    def close(self) -> None:
        self._engine.dispose()
        if self._scratch:
            self._scratch.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _transaction(self, **options: Any) -> Iterator[Session]:
        try:
            with Session(self._engine, expire_on_commit=False) as session, session.begin():
                session.connection(execution_options=options)
                yield session
        except (DamagedValue, JSONDecodeError):
            raise self.error("damaged") from None
        except DBAPIError as error:
            if str(error.orig).startswith("Could not decode to UTF-8"):
                raise self.error("damaged") from None
            code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None)
            raise self.error(_PROBLEMS.get(code or "", "failed"), error.orig) from None

    def _sqlite(self, file: Path) -> Engine:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            if (
                file.is_file() and file.stat().st_size == 1
            ):  # SQLite would take it for empty, and overwrite it
                raise self.error("not_ours")
        except OSError as error:
            raise self.error("unwritable", error.strerror) from None
        # With no isolation level the driver leaves BEGIN to us, so reads and migrations are atomic too.
        arguments = {"timeout": TURN_SECONDS, "factory": WaitingConnection, "isolation_level": None}
        sealed = URL.create("sqlite", database=file.as_uri(), query={"uri": "true", "immutable": "1"})
        engine = create_engine(
            sealed if self._is_sealed else self._url, connect_args=arguments, max_overflow=-1
        )

        @event.listens_for(engine, "connect")
        def check_foreign_keys(connection: sqlite3.Connection, _: object) -> None:
            connection.execute("PRAGMA foreign_keys = ON")

        @event.listens_for(engine, "begin")
        def begin(connection: Connection) -> None:
            connection.exec_driver_sql(connection.get_execution_options()["begin"])

        return engine

    def _postgresql(self) -> Engine:
        try:
            return create_engine(self._url, pool_pre_ping=True, max_overflow=-1)
        except ImportError:
            raise self.error("no_driver") from None

    def _migrate(self) -> None:
        with self.reading() as session:
            current = self._is_current(session)
        if not current and self._is_sealed:
            self._read_a_migrated_copy()
        elif not current:
            from trustladder.store.migrations import upgrade

            with _migrating, self.writing() as session:
                if not self.is_file:
                    session.connection().execute(
                        text("SELECT pg_advisory_xact_lock(hashtext('trustladder'))")
                    )
                if not self._is_current(session):  # another process may have been first
                    upgrade(session)
        if self.is_file:
            # Only now, because this writes to the file. A read-only or busy one works without it.
            with closing(self._engine.raw_connection()) as connection, suppress(sqlite3.OperationalError):
                connection.cursor(sqlite3.Cursor).execute("PRAGMA journal_mode = WAL")

    def _read_a_migrated_copy(self) -> None:
        self._engine.dispose()
        try:
            self._scratch = TemporaryDirectory(prefix="trustladder-")
            file = shutil.copyfile(self.name, Path(self._scratch.name, Path(self.name).name))
        except OSError as error:
            raise self.error("failed", error.strerror) from None
        Store(file).close()
        self._engine = self._sqlite(file)

    def _is_current(self, session: Session) -> bool:
        tables = inspect(session.connection()).get_table_names()
        if not tables:
            return False
        if VERSION_TABLE not in tables:
            raise self.error("not_ours")
        revision = session.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
        if revision not in REVISIONS:
            raise self.error("newer")
        return bool(revision == REVISIONS[-1])


def _is_sealed(file: Path) -> bool:
    """Whether the file can only be opened as immutable.

    In a read-only folder and in use by nobody. Unless told, SQLite tries to keep a log beside it.
    """
    with suppress(OSError):
        file = file.resolve()
        is_in_use = any(Path(f"{file}-{log}").exists() for log in ("wal", "journal"))
        return file.is_file() and not is_in_use and not os.access(file.parent, os.W_OK)
    return False


def _url_of(db: str) -> URL:
    if "://" in db:
        # Nothing of a URL that we can't take apart is repeated: any part of it may be the password.
        unusable = StoreError(message("store.bad_url"))
        try:
            url = make_url(db.strip())
        except (ArgumentError, ValueError):
            raise unusable from None
        if url.get_backend_name() in ("postgres", "postgresql") and "@" not in f"{url.host}{url.database}":
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise unusable
        db = str(url.database)
    return URL.create("sqlite", database=str(Path(db).expanduser().absolute()))
