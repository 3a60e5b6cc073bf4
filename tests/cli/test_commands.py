import json
import os
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from openpyxl import Workbook

from reports import study
from trustladder import services
from trustladder.pipeline import verify
from trustladder.store import Store

NO_POLICY = "verify facts.json --sources sources.json --offline --as-of 2026-06-30"
VERIFY = f"{NO_POLICY} --policy policy.json"
PROGRAM = [sys.executable, "-m", "trustladder"]


def stored_runs():
    with Store() as store:
        return services.list_runs(store)


def test_verify_prints_the_run_that_python_gives_and_stores_it(command):
    printed = json.loads(command(f"{VERIFY} --json --judge none").stdout)
    run = verify(study.FACTS, study.SOURCES, study.POLICY, offline=True, as_of=study.AS_OF)
    assert printed == {"run": 1, **run.to_dict()}
    assert json.loads(command("report --json").stdout) == printed


def test_the_summary_says_what_to_do_next(command):
    result = command(f"{VERIFY} --db 'my runs.db'")
    assert result.exit_code == 0
    assert "Quote is not in the source (QUOTE_KHONG_KHOP)" in result.stdout
    assert " flagged facts make " in result.stdout
    assert "trustladder dashboard --db " in result.stdout
    assert 'my runs.db"' in result.stdout
    assert "--policy" not in result.stdout
    assert "Verifying" in result.stderr
    assert "Verifying" not in result.stdout
    assert "--policy" in command(NO_POLICY).stdout


@pytest.mark.parametrize(
    ("fact_ids", "condition", "status"),
    [
        (["official"], "review", 0),
        (["official"], "rejected", 0),
        (["blog", "forum"], "review", 1),
        (["blog", "forum"], "rejected", 0),
        (["unquoted"], "rejected", 1),
        (["unquoted"], "rejected --fail-on review", 1),
    ],
)
def test_fail_on(command, fact_ids, condition, status):
    facts = json.dumps([fact for fact in study.FACTS if fact["id"] in fact_ids])
    result = command(f"{VERIFY.replace('facts.json', '-')} --fail-on {condition}", input=facts)
    assert result.exit_code == status
    assert len(stored_runs()) == 1


def test_earlier_decisions_show_in_the_next_run(command):
    command(VERIFY)
    with Store() as store:
        study.decide(store, 1, "invented", services.Reject())
    facts = {fact["id"]: fact for fact in json.loads(command(f"{VERIFY} --json").stdout)["facts"]}
    assert facts["invented"]["decision"] == "reject"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("verify nowhere.csv", "nowhere.csv"),
        ("verify broken.jsonl --offline", "broken.jsonl"),
        (f"{NO_POLICY} --policy broken.jsonl", "broken.jsonl"),
        (f"{VERIFY} --as-of 30/06/2026", "--as-of"),
        (f"{VERIFY} --lang fr", "--lang"),
        (f"{VERIFY} --judge oracle", "--judge"),
        (f"{VERIFY} --db facts.json", "facts.json"),
        ("dashboard --db facts.json", "facts.json"),
        ("read nowhere.html", "nowhere.html"),
        ("read ftp://files.example/a", "ftp://files.example/a"),
        ("report 7", "7"),
        ("report --out report.pdf", "report.pdf"),
        ("report --json --format md", "--json"),
    ],
)
def test_bad_input_is_a_message_and_stores_nothing(command, project, line, named):
    (project / "broken.jsonl").write_text(json.dumps(study.FACTS[0]) + "\n{oops}\n")
    result = command(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr
    assert stored_runs() == []


def test_report_takes_its_format_from_the_file_name(command, project):
    command(VERIFY)
    assert command("report").stdout.startswith("# facts.json\n\nGraded report")
    assert command("report 1 --out brief.HTML --lang vi").stdout == ""
    assert '<html lang="vi">' in (project / "brief.HTML").read_text(encoding="utf-8")
    assert command("report --format xlsx").stdout_bytes.startswith(b"PK")
    failed = command("report --out nowhere/brief.md --lang vi")
    assert failed.exit_code == 2
    assert "Không ghi được" in failed.stderr


def test_facts_cannot_drive_the_terminal(command, project):
    (project / "facts.json").write_text(json.dumps([{**study.FACTS[5], "entity": "[red]Y[/red]\x1b[2J\x9b"}]))
    for line in (VERIFY, f"{VERIFY} --json", "report"):
        output = command(line).stdout
        assert "[red]Y[/red]" in output.replace("\\", "")
        assert not {"\x1b", "\x9b"} & set(output)


def test_read_fetches_from_loopback_only_when_allowed(command, project):
    (project / "fees.html").write_text("<title>Fees</title><p>A withdrawal costs $2.</p>")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=project)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/fees.html"
        refused = json.loads(command(f"read {url} --json").stdout)
        lines = command(f"read {url} fees.html --json --allow-private").stdout.splitlines()
        server.shutdown()
    assert refused["problem"]
    assert not refused["text"]
    pages = [json.loads(line) for line in lines]
    assert [(page["source"], page["title"]) for page in pages] == [(url, "Fees"), ("fees.html", "Fees")]
    assert "A withdrawal costs $2." in pages[0]["text"]
    assert "Title: Fees" in command("read fees.html").stdout


def test_demo_keeps_one_copy_of_the_sample(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:  # so that it stops short of serving
        port = taken.getsockname()[1]
        results = [command(f"demo --no-browser --port {port} --lang {code}") for code in ("en", "vi")]
    assert all(result.exit_code == 2 and str(port) in result.stderr for result in results)
    [info] = stored_runs()
    assert info.offline
    assert f"{info.facts} facts" in results[0].stdout


def test_output_is_utf8_whatever_the_locale():
    narrow = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*PROGRAM, *VERIFY.split(), "--lang", "vi"], capture_output=True, env=narrow)
    assert "Trung bình" in done.stdout.decode()
    assert "--out report.html --lang vi" in done.stdout.decode()
    assert "Đang kiểm chứng" in done.stderr.decode()


def test_a_closed_pipe_is_quiet(project):
    (project / "page.txt").write_text("A long page. " * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "read", "page.txt", "page.txt"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_version_loads_nothing_heavy():
    done = subprocess.run([sys.executable, "-Ximporttime", *PROGRAM[1:], "--version"], capture_output=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.stdout.startswith(b"trustladder ")
    assert "typer" in loaded
    assert not loaded & {"httpx", "openpyxl", "pandas", "sqlalchemy", "streamlit", "trafilatura"}


def test_verify_says_what_it_left_out_of_a_workbook(command):
    for name, rows in (
        ("facts", [["value", "url", "quote"], ["$2", "https://y.example", "It costs $2."]]),
        ("sources", [["url", "text"], ["https://y.example", "It costs $2."]]),
    ):
        book = Workbook()
        for row in (["A study of wallets"], *rows):
            book.active.append(row)
        book.create_sheet(f"About {name}").append(["Written in June"])
        book.save(f"{name}.xlsx")
    told = command("verify facts.xlsx --sources sources.xlsx --offline --json").stderr
    assert all(f"About {name}" in told and told.count(f"{name}.xlsx") == 2 for name in ("facts", "sources"))
