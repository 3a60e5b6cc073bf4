import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from trustladder import settings
from trustladder.store import Store, StoreError, migrations
from trustladder.store.database import REVISIONS, VERSION_TABLE
from trustladder.store.tables import BaseRow


def test_the_migrations_make_exactly_the_tables(store):
    with store.reading() as session:
        context = MigrationContext.configure(session.connection(), opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, BaseRow.metadata) == []
    scripts = ScriptDirectory(Path(migrations.__file__).parent).walk_revisions()
    assert tuple(script.revision for script in scripts) == REVISIONS[::-1]


def test_sqlite_needs_no_set_up(tmp_path):
    with Store(tmp_path / "dữ liệu 100% ?#" / "new.db") as store, store.reading() as session:
        assert session.scalar(text("PRAGMA journal_mode")) == "wal"
        assert session.scalar(text("PRAGMA foreign_keys")) == 1
    assert (tmp_path / "dữ liệu 100% ?#" / "new.db").exists()


def test_the_option_wins_over_the_variable_which_wins_over_the_data_folder(monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_DB", "")
    assert Path(settings.database()).parts[-2:] == ("trustladder", "trustladder.db")
    monkeypatch.setenv("TRUSTLADDER_DB", "team.db")
    assert (settings.database(), settings.database("mine.db")) == ("team.db", "mine.db")


def test_a_sqlite_url_is_its_path(tmp_path):
    with Store(f"sqlite:///{tmp_path}/a.db") as store:
        assert Path(store.name) == tmp_path / "a.db"


def _sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def _newer(path):
    Store(path).close()
    _sql(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda path: path.write_text("value,source_url,quote\n" * 50), "not_ours"),
        (lambda path: path.write_text("x"), "not_ours"),
        (lambda path: _sql(path, "CREATE TABLE runs (id)"), "not_ours"),
        (_newer, "newer"),
    ],
)
def test_a_file_that_we_cannot_use_is_refused_untouched(tmp_path, make, problem):
    make(path := tmp_path / "other.db")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=r"other\.db") as refusal:
        Store(path)
    assert refusal.value.message.key == f"store.{problem}"
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize("name", ["file/inside.db", "."])
def test_an_unwritable_path_is_a_clear_error(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="cannot be written"):
        Store(tmp_path / name)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://lan:s3cret@/none?host={nowhere}",
        "postgresql://lan@/none?host={nowhere}&password=s3cret",
        "postgresql://lan:a@s3cret@/none?host={nowhere}",
        "postgresql://lan:s3cret/none?host={nowhere}",
        "other://lan:s3cret@/none",
        "://lan:s3cret",
    ],
)
def test_a_password_never_reaches_a_message(tmp_path, url):
    with pytest.raises(StoreError) as refusal:
        Store(url.format(nowhere=tmp_path))
    assert "s3cret" not in str(refusal.value)
    assert refusal.value.__cause__ is None


def test_several_processes_can_be_the_first_to_open_it(db):
    script = "import sys; from trustladder.store import Store; Store(sys.argv[1])"
    processes = [subprocess.Popen([sys.executable, "-c", script, db]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
