import json
from datetime import date

import httpx
import pytest
from typer.testing import CliRunner

from sources.wayback import Wayback
from trustladder import verify
from trustladder.cli import app
from trustladder.errors import InputError
from trustladder.sources.transport import GuardedTransport

QUOTE = "Ví Y thu phí rút 2.000đ cho mỗi giao dịch về ngân hàng."
PAGE = f"<h1>Biểu phí Ví Y</h1><p>{QUOTE}</p>"
DEARER = PAGE.replace("2.000", "3.000")
POLICY = {"official": ["127.0.0.1"], "press": ["news.example"]}
CDX = "/cdx/search/cdx"


@pytest.fixture(autouse=True)
def wayback(dns, monkeypatch):
    with Wayback() as archive:
        monkeypatch.setenv("TRUSTLADDER_ARCHIVE_URL", archive.url(""))
        monkeypatch.setenv("TRUSTLADDER_ARCHIVE_PAUSE_SECONDS", "0")
        yield archive


def fact(url, quote=QUOTE, value="2.000đ"):
    return {"entity": "Ví Y", "field": "phí rút", "value": value, "source_url": url, "quote": quote}


def run(*facts, sources=None, archive=True):
    return verify(
        facts, sources, POLICY, as_of=date(2026, 6, 30), allow_private=True, archive=archive
    ).to_dict()


def graded(url):
    return run(fact(url))["facts"][0]


def test_a_copy_that_holds_the_quote_is_low_and_lifts_nothing(server, wayback):
    url = server.url("/fees")
    wayback.capture(url, "20260301", PAGE)
    news = {"url": "https://news.example/y", "text": "Ví Y thu phí rút 2.000đ.", "published": "2026-06-01"}
    result = run(fact(url), fact(news["url"], news["text"]), sources=[news])
    copy = result["facts"][0]
    assert (copy["status"], copy["flags"], copy["needs_review"]) == ("OK", ["ARCHIVED"], False)
    assert (copy["published"], copy["tier"]) == ("2026-03-01", "official")
    assert "archived copy of 2026-03-01" in copy["reason"]
    assert [each["grade"] for each in result["facts"]] == ["LOW", "LOW"]
    assert "still online" in result["findings"][0]["to_raise"][0]


def test_the_archive_hears_only_of_dead_pages_and_only_when_asked(server, wayback):
    run(fact(server.url("/fees")), archive=False)
    run(fact(server.serve("/live", DEARER)), fact(server.serve("/closed", status=403)), fact("no url"))
    verify([fact(server.url("/fees"))], offline=True, archive=True)
    assert wayback.requests == []


def test_it_hears_no_password_or_tracking(server, wayback):
    wayback.capture(server.url("/fees?a=1"), "20260301", PAGE)
    cited = server.url("/fees?utm_source=chat&a=1#top").replace("//", "//ann:hunter2@")
    assert graded(cited)["status"] == "OK"
    assert not any("hunter2" in each.path or "Authorization" in each.headers for each in wayback.requests)


def test_older_copies_are_tried_up_to_a_limit(server, wayback, monkeypatch):
    url = server.url("/fees")
    for day, body in (("20260101", PAGE), ("20260201", PAGE), ("20260301", DEARER), ("20260401", DEARER)):
        wayback.capture(url, day, body)
    wayback.capture(url, "20260501", "<h1>Page not found</h1>")
    assert graded(url)["published"] == "2026-02-01"
    monkeypatch.setenv("TRUSTLADDER_ARCHIVE_COPIES", "2")
    assert graded(url)["status"] == "URL_KHONG_TON_TAI"


def test_a_copy_speaks_only_for_the_quotes_and_values_that_it_holds(server, wayback):
    url = server.url("/fees")
    wayback.capture(url, "20260301", PAGE)
    facts = run(fact(url, QUOTE.replace("2.000", "5.000"), "5.000đ"), fact(url, value="5.000đ"))["facts"]
    assert [each["status"] for each in facts] == ["URL_KHONG_TON_TAI", "VALUE_NOT_IN_QUOTE"]
    assert "does not hold the quote" in facts[0]["reason"]


def test_the_date_is_that_of_the_capture_that_answers(server, wayback):
    url = server.url("/fees")
    earlier = wayback.capture(url, "20200101", PAGE)
    wayback.serve(wayback.capture(url, "20260301", PAGE), status=302, headers={"Location": earlier})
    assert (graded(url)["published"], graded(url)["flags"]) == ("2020-01-01", ["ARCHIVED", "STALE"])


@pytest.mark.parametrize("case", ["no memento", "home page", "live site"])
def test_what_is_no_copy_of_the_page(server, wayback, case):
    url = server.url("/fees")
    path = wayback.capture(url, "20260301", PAGE, is_memento=False)
    places = {"home page": wayback.capture(server.url("/"), "20260301", PAGE), "live site": server.url("/x")}
    if case in places:
        wayback.serve(path, status=302, headers={"Location": places[case]})
    result = graded(url)
    assert (result["status"], server.hits("/x")) == ("URL_KHONG_TON_TAI", 0)
    assert "could not be read" in result["reason"]


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [
        (200, "[]", "has no copy"),
        (403, "", "does not show"),
        (503, "", "no answer"),
        (200, "<h1>Down for maintenance</h1>", "no answer"),
        (200, "{}", "no answer"),
    ],
)
def test_no_copy_is_told_from_no_answer(server, wayback, status, body, said):
    wayback.serve(CDX, body, status=status)
    result = graded(server.url("/fees"))
    assert (result["status"], result["flags"], said in result["reason"]) == ("URL_KHONG_TON_TAI", [], True)


def test_an_archive_that_says_too_many_is_left_alone(server, wayback):
    wayback.serve(CDX, status=429)
    run(*(fact(server.url(f"/{number}")) for number in range(3)))
    assert len(wayback.requests) == 1


def test_the_public_archive_is_not_told_of_a_private_address(dns, monkeypatch):
    """No connection is made: a mock stands in for all of them."""
    sent = []
    mock = httpx.MockTransport(lambda request: sent.append(request.headers["host"]) or httpx.Response(404))
    monkeypatch.setattr(GuardedTransport, "_route", lambda *_: mock)
    monkeypatch.setattr("trustladder.sources.archive._WAYBACK", "https://archive.example")
    monkeypatch.setenv("TRUSTLADDER_ARCHIVE_URL", "https://archive.example")
    dns["wiki.example"] = "10.0.0.5"
    assert "was not asked" in graded("https://wiki.example/fees")["reason"]
    assert sent == ["wiki.example"]


def test_a_wrong_address_is_refused_before_anything_is_fetched(server, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_ARCHIVE_URL", "archive")
    with pytest.raises(InputError, match="TRUSTLADDER_ARCHIVE_URL"):
        graded(server.url("/fees"))
    assert server.requests == []


def test_the_commands_and_a_recheck(server, wayback, tmp_path):
    def command(*words, facts=None):
        line = [*words, "--json", "--allow-private", "--db", str(tmp_path / "runs.db")]
        return json.loads(CliRunner().invoke(app, line, input=facts, catch_exceptions=False).stdout)

    url = server.url("/fees")
    wayback.capture(url, date.today().strftime("%Y%m%d"), PAGE)
    assert QUOTE in command("read", url, "--archive")["text"]
    audited = command("audit", "-", "--archive", facts=f"{QUOTE[:-1]} [nguồn]({url}).")
    assert audited["sentences"][0]["verdict"] == "SUPPORTED"
    first = command("verify", "-", "--archive", facts=json.dumps([fact(url)]))
    asked = len(wayback.requests)
    assert first["facts"][0]["flags"] == command("recheck")["facts"][0]["flags"] == ["ARCHIVED"]
    server.serve("/fees", PAGE)
    assert command("recheck")["facts"][0]["flags"] == ["UNDATED"]
    assert len(wayback.requests) == asked
