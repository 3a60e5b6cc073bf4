import html
import io
import json
import logging
import zipfile

import pytest
from typer.testing import CliRunner

import web_server
from recheck.site import FEE, fact, page, study
from trustladder import services
from trustladder.cli import app
from trustladder.reports import Format, export
from trustladder.reports.model import Report

SECRET = "/hook/s3cret-token"


def command(line):
    return CliRunner().invoke(app, line, catch_exceptions=False)


@pytest.fixture
def raised(store, server):
    """A run with a recommendation, whose competitor has since raised its fee."""
    run_id = study(store, server.serve("/fees", page()))
    services.recommend(store, run_id, "Undercut <them>.", ["site"], by="Lan")
    server.serve("/fees", page("3.000đ"))
    return run_id


@pytest.fixture
def posts(server, monkeypatch):
    bodies = []

    def receive(request):
        bodies.append(json.loads(request.rfile.read(int(request.headers["Content-Length"]))))
        request.do_GET()

    monkeypatch.setattr(web_server.Request, "do_POST", receive, raising=False)
    monkeypatch.setenv("TRUSTLADDER_WEBHOOK", server.serve(SECRET))
    return bodies


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize(
    ("language", "said"),
    [("en", ("The grade fell.", "has weakened")), ("vi", ("Bị hạ hạng.", "đủ cơ sở"))],
)
def test_every_export_says_what_changed(store, raised, format, language, said):
    data = export(Report.load(store, services.recheck_study(store, allow_private=True)), format, language)
    if format in (Format.XLSX, Format.DOCX):
        with zipfile.ZipFile(io.BytesIO(data)) as file:
            data = b"".join(file.read(name) for name in file.namelist() if name.endswith(".xml"))
    for words in said:
        assert words.rstrip(".") in html.unescape(data.decode())


def test_any_two_runs_can_be_compared(store, server, raised):
    url = server.serve("/fees", page("3.000đ", "Phí nạp là 1.000đ."))
    study(
        store,
        url,
        value="3.000đ",
        more=[fact("new", url, "Phí nạp là 1.000đ.", "1.000đ") | {"field": "phí nạp"}],
    )
    assert "changes" not in json.loads(command("report --json").stdout)
    changes = json.loads(command(f"report --json --since {raised}").stdout)["changes"]
    assert [(each["how"], each["now"]["value"]) for each in changes["findings"]] == [
        (["figure", "fell"], "3.000đ"),
        (["new"], "1.000đ"),
    ]
    assert [(each["text"], each["by"]) for each in changes["recommendations"]] == [
        ("Undercut <them>.", "Lan")
    ]
    backwards = command(f"report {raised} --since 2").stdout
    assert "The grade rose" in backwards
    assert "No longer among the findings" in backwards
    assert command("report --since 99").exit_code == 2


def test_the_same_figure_in_other_words_is_no_change(store, server):
    url = server.serve("/fees", page())
    first = study(store, url, value="2k", quote=FEE.format("2.000đ"))
    second = study(store, url)
    assert len({services.load_run(store, each).findings[0].value for each in (first, second)}) == 2
    assert not Report.load(store, second, since=first).changes.findings


def test_a_schedule_hears_of_a_change_once(raised, posts, caplog):
    caplog.set_level(logging.DEBUG)
    line = f"recheck {raised} --follow --allow-private --fail-on recommendation"
    first, second = command(line), command(line)
    assert (first.exit_code, second.exit_code) == (1, 0)
    assert "phí rút: 2.000đ (High → Low). 127.0.0.1 changed its figure: 2.000đ → 3.000đ" in first.stdout
    assert "No finding changed since run 2" in second.stdout
    assert "1 supplied source was not fetched" in first.stderr
    [post] = posts
    assert "Undercut &lt;them&gt;." in post["text"]
    assert "attachments" not in post
    assert (post["run"], post["changes"]["findings"][0]["how"]) == (2, ["source_changed", "fell"])
    assert "s3cret" not in caplog.text + first.output


def test_the_exit_status_is_one_only_when_asked(server, raised):
    assert command(f"recheck {raised} --allow-private").exit_code == 0
    server.serve("/fees", page("4.000đ"))
    result = command(f"recheck {raised} --allow-private --fail-on change --json")
    assert (result.exit_code, json.loads(result.stdout)["changes"]["since"]) == (1, 2)


def test_a_failing_webhook_is_an_error_that_keeps_the_run_and_the_secret(store, server, raised, posts):
    server.serve(SECRET, status=500)
    result = command("recheck --allow-private")
    assert (result.exit_code, services.run_info(store).id) == (2, 2)
    assert "HTTP 500" in result.stderr
    assert "s3cret" not in result.output


def test_teams_gets_a_card_of_plain_text_and_a_busy_webhook_another_try(server, raised, posts, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_WEBHOOK_FORMAT", "teams")
    server.handle(SECRET, lambda request: request.answer(status=429 if len(posts) == 1 else 202))
    assert command("recheck --allow-private").exit_code == 0
    [attachment] = posts[1]["attachments"]
    assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
    assert any("Undercut <them>." in block["inlines"][0]["text"] for block in attachment["content"]["body"])


def test_a_malformed_webhook_is_refused_before_any_work(store, raised, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_WEBHOOK", "hooks.example/s3cret")
    result = command("recheck --allow-private")
    assert (result.exit_code, services.run_info(store).id) == (2, raised)
    assert "s3cret" not in result.output


def test_the_report_shows_what_a_changed_source_says_now(store, raised):
    report = Report.load(store, services.recheck_study(store, allow_private=True))
    assert "thu phí rút 3.000đ" in export(report, Format.HTML, "en").decode()
    assert not (report.about("Ví Z").changes.findings or report.about("Ví Z").changes.recommendations)
