"""`verify` is killed outright, and then run again."""

import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import text

from extract.reader import finding, found
from team.fees import command, count, fact, page, verified, wait_until, write_facts
from trustladder import pipeline, services
from trustladder.services import fetch, verify

# Dies when the whole run has been written, and only the commit is left.
DIE_WHILE_SAVING = """
import os, signal
from trustladder.cli import main
from trustladder.store import fetched_pages
forget = fetched_pages.forget
fetched_pages.forget = lambda *given: (forget(*given), os.kill(os.getpid(), signal.SIGKILL))
main()
"""


def assert_only_the_first_run(store, db, first):
    assert [info.id for info in services.list_runs(store)] == [first["run"]]
    assert {"run": first["run"], **services.load_run(store).to_dict()} == first
    assert count(store, "facts") == len(first["facts"])
    if "://" not in db:
        with store.reading() as session:
            assert session.scalar(text("PRAGMA integrity_check")) == "ok"


def test_killed_while_fetching_it_fetches_only_the_rest(db, store, server, start):
    paths = ["/0", "/1", "/2", "/3"]
    write_facts([server.serve(path, page(number)) for number, path in enumerate(paths)])
    first = verified(db)
    released = threading.Event()
    server.serve("/0", status=404)
    server.handle("/3", lambda request: released.wait(90))

    process = start("verify", "facts.json", "--allow-private", "--db", db)
    wait_until(lambda: count(store, "arrivals") >= 2 and server.hits("/3") == server.hits("/0") == 2)
    process.kill()
    process.wait()
    released.set()
    assert_only_the_first_run(store, db, first)

    server.serve("/0", page(0))
    server.serve("/3", page(3))
    server.requests.clear()
    assert verified(db)["facts"] == first["facts"]
    assert [server.hits(path) for path in paths] == [1, 0, 0, 1]

    verified(db)
    assert [server.hits(path) for path in paths] == [2, 1, 1, 2]
    assert count(store, "arrivals") == 0


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGKILL")
def test_killed_while_saving_it_leaves_no_run_and_fetches_nothing_again(db, store, server):
    write_facts([server.serve(f"/{number}", page(number)) for number in range(3)])
    first = verified(db)
    arguments = ["verify", "facts.json", "--allow-private", "--db", db]
    assert subprocess.run([sys.executable, "-c", DIE_WHILE_SAVING, *arguments]).returncode == -9
    assert_only_the_first_run(store, db, first)

    server.requests.clear()
    assert verified(db)["facts"] == first["facts"]
    assert server.requests == []


@pytest.fixture
def interrupt(monkeypatch):
    def interrupt(db):
        with monkeypatch.context() as patch, pytest.raises(TypeError):
            patch.setattr(verify, "save_run", None)
            verified(db)

    return interrupt


@pytest.mark.parametrize("words", ["audit report.md", "extract URL --entity Wallet --field fee"])
def test_audit_and_extract_go_on_where_they_stopped(server, model, monkeypatch, words):
    url = server.serve("/0", page(0))
    quote = fact(0, url)["quote"]
    Path("report.md").write_text(f"{quote} [Fees]({url})")
    model.respond = finding(found(quote, "$1"))
    arguments = [*words.replace("URL", url).split(), "--allow-private"]
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(pipeline, "check", None)
        command(*arguments)
    for hits in (1, 2):  # and a run that was saved leaves nothing for the next
        assert (command(*arguments).exit_code, server.hits("/0")) == (0, hits)


def test_old_pages_are_not_used(server, interrupt, monkeypatch):
    write_facts([server.serve("/0", page(0))])
    monkeypatch.setattr(fetch, "KEPT_FOR", timedelta(0))
    interrupt("runs.db")
    verified("runs.db")
    assert server.hits("/0") == 2


def test_a_private_page_is_not_handed_to_a_run_that_may_not_fetch_it(server, interrupt):
    write_facts([server.serve("/0", page(0))])
    interrupt("runs.db")
    assert "private" in command("verify", "facts.json", "--json", "--db", "runs.db").stdout
