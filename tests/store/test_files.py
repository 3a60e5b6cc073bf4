"""The PDFs that are kept with their snapshots."""

from dataclasses import replace

from sqlalchemy import text

from store.study import AS_OF, Desk, verified
from trustladder import services
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Route
from trustladder.store import Store, fetched_pages
from trustladder.store.columns import Json
from trustladder.store.copying import back_up
from trustladder.store.pdf_files import file_of

FILE = b"%PDF-1.4 \xff\x00\xfe" * 1000
RUN = verified()
KEY = next(iter(RUN.snapshots))
SCAN = replace(RUN.snapshots[KEY], original=FILE, route=Route.ARCHIVED, scanned_pages=(1, 3))


def test_a_file_is_kept_once_follows_its_run_and_is_loaded_only_when_asked_for(store, tmp_path):
    run = replace(RUN, snapshots={**RUN.snapshots, KEY: SCAN})
    Desk(store, run)
    regraded = services.regrade_study(store, Desk(store, run).id, Policy())
    back_up(store, tmp_path / "copy.db")
    with Store(tmp_path / "copy.db") as copy:
        for each in (store, copy):
            snapshot = services.load_run(each, regraded).snapshots[KEY]
            assert snapshot == SCAN
            assert len(snapshot.original) < 100
            with each.reading() as session:
                assert file_of(session, snapshot) == FILE
                assert session.scalar(text("SELECT count(*) FROM files")) == 1


def test_a_file_outlasts_the_wait_for_its_run(store):
    with store.writing() as session:
        fetched_pages.keep(session, "work", {KEY: SCAN}, None)
        assert file_of(session, fetched_pages.kept(session, "work")[KEY]) == FILE
    column = Json(services.Order)
    for label in ("whole", "half a \ud83d"):
        written = column.process_bind_param(services.Order(label, (), {KEY: SCAN}, Policy(), AS_OF), None)
        assert column.process_result_value(written, None).sources[KEY].original == FILE
