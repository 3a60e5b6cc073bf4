"""A run that is saved in several transactions."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import text

from store.study import FACTS, Desk, verified
from trustladder import services
from trustladder.errors import InputError
from trustladder.store import Store, StoreError, save_run
from trustladder.store.copying import back_up

# Saves the study again and again, killed before its first commit, its second and so on, until one is whole.
KILLED_AT_EACH_COMMIT = """
import itertools, os, signal, sys
from sqlalchemy import Engine, event
from store.study import verified
from trustladder import services
from trustladder.store import Store, save_run

run, save_run.ROWS_A_PART = verified(), 10
for fatal in itertools.count():
    if not os.fork():
        store, commits = Store(sys.argv[1]), itertools.count()
        die = lambda _: next(commits) == fatal and os.kill(os.getpid(), signal.SIGKILL)
        event.listen(Engine, "commit", die)
        services.save_run(store, run, label="fees", offline=True)
        os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
        sys.exit(status)
"""


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(save_run, "ROWS_A_PART", 10)


@pytest.fixture
def midway(monkeypatch):
    """Has something done once two parts of the next run are written."""

    def midway(interruption):
        parts = save_run._parts

        def interrupted(*given):
            monkeypatch.setattr(save_run, "_parts", parts)
            for number, part in enumerate(parts(*given)):
                if number == 3:
                    interruption()
                yield part

        monkeypatch.setattr(save_run, "_parts", interrupted)

    return midway


def runs_in(store):
    """Those that have a row in any table."""
    others = (f"SELECT run_id FROM {table}" for table in ("sources", "facts", "findings", "items"))
    with store.reading() as session:
        return set(session.scalars(text(" UNION ".join(["SELECT id FROM runs", *others]))))


def listed(store):
    return {info.id for info in services.list_runs(store)}


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGKILL")
def test_a_killed_save_is_never_a_run_and_is_cleared_away(db, store, tmp_path, monkeypatch):
    first = Desk(store)
    first.decide("fact:altered", services.Reject())
    subprocess.run(
        [sys.executable, "-c", KILLED_AT_EACH_COMMIT, db], cwd=Path(__file__).parents[1], check=True
    )
    last = Desk(store, id=services.run_info(store).id)
    assert listed(store) == {first.id, last.id}
    assert last.run.to_dict() == first.run.to_dict()

    left = runs_in(store) - listed(store)
    assert len(left) >= 3
    for id in left:
        with pytest.raises(InputError):
            services.load_run(store, id)
        with pytest.raises(InputError):
            services.decide(store, id, "fact:altered", services.Reject(), by="Lan", version=0)
    back_up(store, tmp_path / "backup.db")
    with Store(tmp_path / "backup.db") as backup:
        assert runs_in(backup) == listed(store)

    Desk(store)
    assert runs_in(store) - listed(store) == left  # they may still be alive
    monkeypatch.setattr(save_run, "ABANDONED_AFTER", timedelta(0))
    Desk(store).check_derived()
    assert runs_in(store) == listed(store)


def test_twenty_reviewers_do_not_wait_for_a_save_and_it_has_their_decisions(store, midway):
    run = verified([{**FACTS[2], "id": str(n)} for n in range(20)])
    first = Desk(store, run)

    def reject(n):
        assert services.run_info(store).id == first.id
        services.decide(store, first.id, f"fact:{n}", services.Reject(), by=f"R{n}", version=0)

    with ThreadPoolExecutor(20) as pool:
        midway(lambda: list(pool.map(reject, range(20), timeout=90)))
        second = Desk(store, run)
    for desk in (first, second):
        assert (len(services.list_decisions(store, desk.id)), desk.info.open) == (20, 0)
        desk.check_derived()


def test_a_save_that_fails_takes_its_parts_back(store, midway):
    midway(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Desk(store)
    assert runs_in(store) == set()


def test_a_save_that_was_given_up_does_not_write_into_the_next_run(store, midway, monkeypatch):
    monkeypatch.setattr(save_run, "ABANDONED_AFTER", timedelta(0))
    midway(lambda: Desk(store, verified(FACTS[:2])))
    with pytest.raises(StoreError, match="given up"):
        Desk(store)
    [id] = runs_in(store)
    assert Desk(store, id=id).run.facts == verified(FACTS[:2]).facts
