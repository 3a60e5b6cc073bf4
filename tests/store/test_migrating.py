"""Databases of other versions."""

import gzip
import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, func, select, text

from store.study import Desk
from store.written_by_ad66374.said import HERE, said
from trustladder import services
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


def unpacked(name, folder):
    """The path of a database that commit ad66374 wrote."""
    file = folder / f"{name}.db"
    file.write_bytes(gzip.decompress((HERE / f"{name}.db.gz").read_bytes()))
    return file


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """It is only read."""
    return unpacked("runs", tmp_path_factory.mktemp("released"))


def as_released(name="runs"):
    return json.loads(gzip.decompress((HERE / f"{name}.json.gz").read_bytes()))


def write_as(revision, source, db):
    """What that schema can hold of the source."""
    with connected(source) as reading, connected(db) as writing:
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


def test_the_released_file_opens_with_every_verdict_grade_and_decision(released, tmp_path):
    with Store(shutil.copy(released, tmp_path)) as store:
        assert said(store, services) == as_released()
        for info in services.list_runs(store):
            assert export(Report.load(store, info.id), Format.MD, "vi")
            assert not services.binding_counts(store, info.id)


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_an_earlier_database_opens_whole_and_the_work_goes_on(released, db, revision):
    write_as(revision, released, db)
    with Store(db) as store:
        assert said(store, services) == as_released()
        Desk(store, id=services.newest_of(store, 1)).decide("fact:misquoted", services.Reject())
        assert Desk(store).info.carried == 3
        for info in services.list_runs(store):
            assert (
                services.run_info(store, services.regrade_study(store, info.id, info.policy)).facts
                == info.facts
            )


def test_forked_runs_open_whole_and_each_branch_goes_on_as_a_study(db, tmp_path):
    write_as("0002", unpacked("forks", tmp_path), db)
    with Store(db) as store:
        assert said(store, services) == as_released("forks")
        studies = services.list_studies(store)
        lines = {each.name: [run.id for run in services.runs_of(store, each.id)] for each in studies}
        assert lines == {"fees": [5, 2, 1], "fees (2)": [3], "fees (3)": [4], "fees (4)": [6]}
        assert [services.run_info(store, id).step for id in (1, 2, 4)] == ["start", "regrade", "recheck"]

        branch = Desk(store, id=services.regrade_study(store, 3, lambda policy: policy))
        assert (branch.info.study, branch.fact("altered").fact.value) == ("fees (2)", "1.000đ")
        assert [each.text for each in services.list_recommendations(store, branch.id)] == ["Match the fee."]
        main = Desk(store, id=services.recheck_study(store, 1))
        assert (main.info.regraded_from, main.fact("y-bao").ruling) == (5, "reject")
        assert main.fact("users").verdict.status == "OK"  # by the text that was pasted into run 1


def test_a_migration_that_fails_leaves_the_database_as_it_was(released, db, monkeypatch):
    write_as(REVISIONS[0], released, db)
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
