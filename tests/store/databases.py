"""Fixtures that run a test on SQLite and on a PostgreSQL server of its own."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest

from trustladder.store import Store

_numbers = count()


def _programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (installed and installed[-1])
    return Path(initdb).resolve().parent if initdb else None


@pytest.fixture(scope="session")
def postgresql():
    """Makes an empty database and returns its URL. The server has only a socket in a private folder."""
    try:
        import psycopg
    except ImportError:
        psycopg = None
    programs = _programs()
    if not (programs and psycopg and os.name == "posix"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PostgreSQL and psycopg")
    user = "nobody" if os.getuid() == 0 else None  # the server refuses to run as root

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def create():
            name = f"test{next(_numbers)}"
            with psycopg.connect(host=folder, user="test", dbname="postgres", autocommit=True) as server:
                server.execute(f"CREATE DATABASE {name}")
            return f"postgresql://test@/{name}?host={folder}"

        run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "start", "-o", f"-k {folder} -c listen_addresses= -c fsync=off")
        yield create
        run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "test.db")
    return request.getfixturevalue("postgresql")()


@pytest.fixture
def store(db):
    with Store(db) as opened:
        yield opened
