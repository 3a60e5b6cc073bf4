import pytest
from sqlalchemy import text

from store.study import FACTS, PAGES, Desk, Y, verified
from trustladder import services
from trustladder.store import Store, StoreError, save_run


@pytest.mark.parametrize("rows_a_part", [10, 2000])
def test_a_full_disk_leaves_no_part_of_the_run(tmp_path, monkeypatch, rows_a_part):
    monkeypatch.setattr(save_run, "ROWS_A_PART", rows_a_part)
    with Store(tmp_path / "small.db") as store:
        first = Desk(store)
        with store.writing() as session:
            pages = session.scalar(text("PRAGMA page_count"))
            session.scalar(text(f"PRAGMA max_page_count = {pages + 5}"))
        with pytest.raises(StoreError, match="no room left"):
            Desk(store, verified([{**fact, "id": ""} for fact in FACTS * 30]))
        assert [run.id for run in services.list_runs(store)] == [first.id]
        assert first.run.facts == verified().facts


def test_runs_share_their_texts(store):
    def texts():
        with store.reading() as session:
            return session.scalar(text("SELECT count(*) FROM texts"))

    first = Desk(store)
    before = texts()
    Desk(store, verified(pages=PAGES | {Y: PAGES[Y] + " Mới."}))
    assert texts() == before + 1
    assert first.run.snapshots["y.example/phi"].text == PAGES[Y]
