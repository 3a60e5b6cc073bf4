"""Databases of other versions."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, func, select, text

from store.study import CONFLICT, HONEST, LOCKED_TEXT, POLICY, Desk, verified
from trustladder import review
from trustladder.inputs.policy import to_policy
from trustladder.reports import Format, export
from trustladder.reports.model import Report
from trustladder.store import Store, StoreError, migrations
from trustladder.store.database import REVISIONS, VERSION_TABLE, _url_of


@contextmanager
def connected(db):
    """Without a Store, which would migrate it."""
    engine = create_engine(_url_of(str(db)))
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def tables_of(connection):
    found = MetaData()
    found.reflect(connection)
    return found


def contents(db):
    with connected(db) as connection:
        tables = tables_of(connection).sorted_tables
        return {
            table.name: sorted(map(repr, connection.execute(table.select()).mappings())) for table in tables
        }


def said(store):
    return [
        (info, review.list_decisions(store, info.id), export(Report.load(store, info.id), Format.MD, "en"))
        for info in review.list_runs(store)
    ]


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("reviewed") / "today.db") as store:
        desk = Desk(store)
        desk.decide("fact:altered", HONEST)
        desk.decide(CONFLICT, review.Settle("z-site"))
        desk.decide(desk.source, review.Supply(LOCKED_TEXT))
        desk.undo(desk.decide("fact:y-bao", review.Reject()))
        review.recommend(store, desk.id, "Match the fee.", ["y-site"], by="Minh")
        review.regrade(store, desk.id, to_policy(POLICY | {"strict": True}))
        Desk(store, verified([]))
        yield store


def write_as(revision, source, db):
    """What that schema can hold of the source."""
    with connected(source.name) as reading, connected(db) as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, revision)
        for table in tables_of(writing).sorted_tables:
            rows = reading.execute(table.select().order_by(*table.primary_key)).mappings().all()
            if rows and table.name != VERSION_TABLE:
                writing.execute(table.insert(), rows)
                if "://" in db and (id := table.autoincrement_column) is not None:
                    sequence = func.pg_get_serial_sequence(table.name, id.name)
                    writing.execute(select(func.setval(sequence, func.max(id))))


@pytest.mark.parametrize("revision", REVISIONS[:-1])
def test_an_earlier_database_opens_whole_and_the_work_goes_on(reviewed, db, revision):
    write_as(revision, reviewed, db)
    with Store(db) as store:
        assert said(store) == said(reviewed)
        Desk(store, id=1).decide("fact:misquoted", review.Reject())
        assert Desk(store).info.carried == 3


def test_a_migration_that_fails_leaves_the_database_as_it_was(reviewed, db, monkeypatch):
    write_as(REVISIONS[0], reviewed, db)
    before = contents(db)
    monkeypatch.setattr(migrations, "finding_rows", None)
    with pytest.raises(TypeError):
        Store(db)
    assert contents(db) == before


def test_a_newer_database_is_refused_untouched(db, store):
    Desk(store)
    with store.writing() as session:
        session.execute(text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))
    before = contents(db)
    with pytest.raises(StoreError, match="newer"):
        Store(db)
    assert contents(db) == before
