import io
import json
import os

import pytest
from docx import Document
from typer.testing import CliRunner

from audit import study
from trustladder.cli import app
from trustladder.inputs.cited.markdown import as_html
from web_server import WebServer


def as_docx():
    document, rows = Document(), None
    for line in filter(
        None,
        study.MARKDOWN.replace(
            "[Báo](https://bao.example/vi_(2026))", "https://bao.example/vi_(2026)"
        ).splitlines(),
    ):
        if line.startswith("#"):
            document.add_heading(line.lstrip("# "), line.count("#"))
        elif not line.startswith("|"):
            document.add_paragraph(line.removeprefix("- "), "List Bullet" if line[0] == "-" else None)
        elif "---" not in line:
            rows = rows or document.add_table(0, 3)
            for cell, text in zip(rows.add_row().cells, line.strip("|").split("|"), strict=True):
                cell.text = text
    document.save(saved := io.BytesIO())
    return saved.getvalue()


FILES = {
    "report.md": study.MARKDOWN.encode,
    "windows.md": lambda: study.MARKDOWN.replace("\n", "\r\n").encode("utf-16"),
    "report.html": lambda: as_html(study.MARKDOWN).encode(),
    "report.docx": as_docx,
}


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRUSTLADDER_DB", str(tmp_path / "runs.db"))
    (tmp_path / "sources.json").write_text(json.dumps(study.SOURCE_ROWS))
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content())
    return lambda line: CliRunner().invoke(app, line, catch_exceptions=False)


@pytest.mark.parametrize("name", FILES)
def test_from_file_to_graded_report(command, name):
    audit = json.loads(command(f"audit {name} --sources sources.json --offline --json").stdout)
    assert [(each["text"], each["verdict"]) for each in audit["sentences"]] == study.VERDICTS
    assert audit["references"] == [*study.SOURCES, "https://chet.example/bai"]
    assert audit["sentences"][1]["quote"] == "Ví Z có 4,2 triệu người dùng."
    assert audit["sentences"][4]["quote"] is None
    facts = {fact["id"]: fact for fact in json.loads(command("report --json").stdout)["facts"]}
    assert [facts[id]["status"] for id in ("1", "2", "3.2", "4")] == [
        "OK",
        "VALUE_NOT_IN_QUOTE",
        "OK",
        "NO_QUOTE",
    ]
    assert "19.000đ" in command("report").stdout


def test_summary_export_and_exit_status(command, tmp_path):
    done = command("audit report.md --sources sources.json --offline --out a.html --fail-on review --lang vi")
    assert done.exit_code == 1
    assert "3  Có căn cứ" in done.stdout
    assert "Thị trường đang thay đổi nhanh." in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert command("audit report.html --offline --out report.html").exit_code == 2


def test_a_report_with_nothing_to_check(command, tmp_path):
    (tmp_path / "plain.md").write_text("Just an opinion.")
    assert json.loads(command("audit plain.md --offline --json").stdout)["sentences"] == []
    assert command("report").exit_code == 0


def test_sources_are_fetched_once_and_private_ones_only_when_allowed(command, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TRUSTLADDER_HOST_PAUSE_SECONDS", "0")

    def verdicts(flags):
        return [
            each["verdict"]
            for each in json.loads(command(f"audit live.md --json {flags}").stdout)["sentences"]
        ]

    with WebServer() as server:
        page = server.serve("/acme", "<h1>Acme</h1><p>Acme has 40 shops. Acme employs 900 people.</p>")
        walled, gone = server.serve("/walled", status=403), server.url("/gone")
        (tmp_path / "live.md").write_text(
            f"Acme has 40 shops ({gone}; {page}#:~:text=Acme%20has). Acme employs 950 people ({page}). "
            f"Acme owes $5 ({walled})."
        )
        assert verdicts("") == ["UNVERIFIABLE"] * 3
        assert not server.requests
        assert verdicts("--allow-private") == ["SUPPORTED", "UNSUPPORTED", "UNVERIFIABLE"]
        assert server.hits("/acme") == 1
