"""Full disks, read-only folders, damaged rows, locks and passwords."""

import gc
import gzip
import json
import logging
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from trustladder import cli, services, verify
from trustladder.cli import terminal
from trustladder.reports import Format, export
from trustladder.store import Store, StoreError, sqlite_locks
from web_server import WebServer

resource = pytest.importorskip("resource")
VERIFY = "verify facts.json --sources sources.json --offline --as-of 2026-06-30"


def in_database(*statements):
    with closing(sqlite3.connect("runs.db")) as database, database:
        for statement in statements:
            database.execute(statement)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("ending", ["html", "xlsx"])
def test_a_full_disk_leaves_the_previous_file(command, project, monkeypatch, ending):
    def export_and_fill_the_disk(*arguments):
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, before[1]))
        return export(*arguments)

    command(VERIFY)
    (out := project / f"report.{ending}").write_text("the previous one")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    monkeypatch.setattr("trustladder.cli.report.export", export_and_fill_the_disk)
    try:
        result = command(f"report --out {out.name}")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    status = result.exit_code
    del result
    gc.collect()  # of openpyxl's half-written sheets, which complain
    assert (status, out.read_text()) == (2, "the previous one")
    assert list(project.glob("report*")) == [out]


def test_a_report_goes_through_a_link_and_keeps_who_may_read_it(command, project):
    command(VERIFY)
    (real := project / "real.md").touch(0o600)
    (project / "link.md").symlink_to(real)
    command("report --out link.md")
    assert real.read_text().startswith("#")
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("is_old", [False, True])
def test_a_backup_in_a_read_only_folder_is_read_and_restored_untouched(command, project, monkeypatch, is_old):
    (shelf := project / "shelf #1").mkdir()
    if is_old:
        old = Path(__file__).parents[1] / "store/written_by_ad66374/runs.db.gz"
        (shelf / "b.db").write_bytes(gzip.decompress(old.read_bytes()))
    else:
        command(VERIFY)
        command("backup 'shelf #1/b.db'")
    before = shelf.stat().st_mtime_ns, (shelf / "b.db").read_bytes()
    monkeypatch.setattr(os, "access", lambda path, *_, **__: Path(path) != shelf)  # root may write anywhere
    assert command("report --db 'shelf #1/b.db'").exit_code == 0
    assert command("copy 'shelf #1/b.db' --db restored.db").exit_code == 0
    assert "cannot be written" in command(f"{VERIFY} --db 'shelf #1/b.db'").stderr
    assert (shelf.stat().st_mtime_ns, (shelf / "b.db").read_bytes()) == before


@pytest.mark.parametrize("damage", ["verdict = '!' || substr(verdict, 2)", "fact = fact || '}'"])
def test_a_damaged_row_is_named(command, project, damage):
    command(VERIFY)
    in_database(f"UPDATE facts SET {damage} WHERE position = 0")
    report, backup = command("report"), command("backup b.db")
    assert (report.exit_code, backup.exit_code) == (2, 2)
    assert "runs.db is damaged" in report.stderr
    assert "damaged rows (1 in all): facts 1/" in backup.stderr
    assert (project / "b.db").exists()


def test_a_damaged_row_is_named_to_the_monitor(command):
    command(VERIFY)
    in_database("UPDATE facts SET doubts = doubts || '}'")
    with Store("runs.db") as store, pytest.raises(StoreError, match="is damaged"):
        services.matches(store, 1)


def test_a_crash_is_not_taken_for_a_finding(monkeypatch, capsys):
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
    monkeypatch.setattr(cli, "app", lambda **_: 1 / 0)
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_wait_for_the_lock_is_told_and_can_be_stopped_and_ends(command, monkeypatch):
    command(VERIFY)
    with closing(sqlite3.connect("runs.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        line = [sys.executable, "-m", "trustladder", *VERIFY.split(), "--lang", "vi"]
        with subprocess.Popen(
            line,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as program:
            assert any("đang khóa" in note for note in program.stderr)
            program.send_signal(signal.SIGINT)
            assert program.wait(30) == 130
        monkeypatch.setattr(sqlite_locks, "BUSY_SECONDS", 0)
        assert "stayed locked" in command(VERIFY).stderr


def test_a_password_goes_to_its_site_and_nowhere_else(command, project, caplog, monkeypatch):
    quote = "Ví Y thu phí rút 2.000đ mỗi lần."
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(logging.getLogger("httpx"), "filters", [])
    terminal.star_logged_passwords()
    with WebServer() as server:
        url = server.serve("/p", f"<p>{quote}</p>").replace("//", "//bob:S3CRET@")
        cited = [url, server.url("/gone"), url.replace("/p", ":x/p")]
        facts = [{"value": "2.000đ", "quote": quote, "source_url": each, "note": url} for each in cited]
        (project / "facts.json").write_text(json.dumps(facts))
        said = [command("verify facts.json --allow-private --json").output]
        said.append(json.dumps(verify(facts, allow_private=True).to_dict()))
        assert {each.headers["Authorization"] for each in server.requests} == {None, "Basic Ym9iOlMzQ1JFVA=="}
        assert "MISATTRIBUTED" in said[1]
        server.requests.clear()
        said.append(command("recheck --allow-private").output)
        assert {each.headers["Authorization"] for each in server.requests} == {None}  # and not the stars
    said += [command(f"report --format {each}").output for each in (Format.MD, Format.HTML, Format.CSV)]
    assert "S3CRET" not in "".join(said) + caplog.text
    assert not any(b"S3CRET" in file.read_bytes() for file in project.glob("runs.db*"))
