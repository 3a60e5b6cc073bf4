from pathlib import Path

import pytest
from sqlalchemy import text

from team.fees import command, count, page, verified, write_facts
from trustladder import services
from trustladder.store import Store, copying


@pytest.fixture
def reviewed(server):
    """A file with two runs, and a decision that was undone, made again and carried over."""
    write_facts([server.serve(f"/{number}", page(number)) for number in range(3)])
    verified("mine.db")
    with Store("mine.db") as store:
        services.undo(store, 1, reject(store, 1).id, by="Lan")
        reject(store, 1)
    verified("mine.db")
    return "mine.db"


def reject(store, run_id):
    item = services.list_items(store, run_id, services.Filter(states=(services.State.CLEAR,)))[0]
    return services.decide(store, run_id, item.id, services.Reject(), by="Lan", version=item.version)


def contents(db):
    with Store(db) as store:
        runs = [(info, services.load_run(store, info.id)) for info in services.list_runs(store)]
        return [
            (info, run.to_dict(), dict(run.snapshots), services.list_decisions(store, info.id))
            for info, run in runs
        ]


def test_a_copy_and_its_backup_are_whole_and_the_work_goes_on(reviewed, db):
    assert "Copied 2 runs" in command("copy", reviewed, "--db", db).stdout
    assert command("backup", "backup.db", "--db", db).exit_code == 0
    assert contents(reviewed) == contents(db) == contents("backup.db")
    assert verified(db)["run"] == 3
    with Store(db) as store:
        assert reject(store, 3).id == count(store, "decisions")


def test_a_target_that_has_runs_is_left_alone(reviewed, db):
    verified(db)
    before = contents(db)
    result = command("copy", reviewed, "--db", db)
    assert (result.exit_code, "already holds data" in result.stderr) == (2, True)
    assert contents(db) == before


def test_a_copy_that_reads_back_wrong_is_undone(reviewed):
    with Store("other.db") as store, store.writing() as session:
        session.execute(
            text("CREATE TRIGGER spoil AFTER INSERT ON facts BEGIN UPDATE facts SET host = ''; END")
        )
    result = command("copy", reviewed, "--db", "other.db")
    assert (result.exit_code, "table facts" in result.stderr) == (2, True)
    assert contents("other.db") == []


def test_a_backup_is_of_one_moment(reviewed, db, monkeypatch):
    command("copy", reviewed, "--db", db)
    before, digest = contents(db), copying._digest

    def interrupted(rows):
        monkeypatch.setattr(copying, "_digest", digest)
        with Store(db) as store:
            reject(store, 2)
        return digest(rows)

    monkeypatch.setattr(copying, "_digest", interrupted)
    command("backup", "backup.db", "--db", db)
    assert contents("backup.db") == before != contents(db)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("copy typo.db --db new.db", "no database at"),
        ("copy facts.json --db new.db", "not a Trust Ladder database"),
        ("copy mine.db --db mine.db", "already holds data"),
        ("backup new.db --db typo.db", "no database at"),
        ("backup facts.json --db mine.db", "already exists"),
        ("backup nowhere/new.db --db mine.db", "Could not write"),
    ],
)
def test_a_slip_changes_nothing(reviewed, words, said):
    before = {file: file.read_bytes() for file in Path().iterdir()}
    result = command(*words.split())
    assert (result.exit_code, said in result.stderr) == (2, True)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
