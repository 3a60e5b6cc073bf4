import logging

import pytest

from corroborate.search_server import KEY
from trustladder.corroborate.search import Search, SearchFailed
from trustladder.errors import InputError

both = pytest.mark.parametrize("search", ["searxng", "tavily"], indirect=True)


def failure(client):
    with pytest.raises(SearchFailed) as raised:
        client.urls("Ví Y")
    return str(raised.value)


@both
def test_it_lists_web_addresses_only(search):
    search.urls = ["https://a.example/1", "javascript:alert(1)", None, "https://b.example/2"]
    assert Search.from_environment().urls("Ví Y", ["y.example"]) == [
        "https://a.example/1",
        "https://b.example/2",
    ]
    [query] = search.requests
    assert query.text == "Ví Y site:y.example" or query.fields["include_domains"] == ["y.example"]


def test_a_label_gives_searxng_no_orders(search):
    Search.from_environment().urls("!!g Ví Y :fr")
    assert search.requests[0].text == "g Ví Y fr"


@pytest.mark.parametrize(
    ("search", "status", "cause", "requests"),
    [
        ("searxng", 403, "search.formats", 1),
        ("searxng", 302, "no search service at this address", 1),
        ("searxng", 429, "usage limit", 3),
        ("tavily", 401, "TRUSTLADDER_SEARCH_KEY", 1),
        ("tavily", 403, "TRUSTLADDER_SEARCH_KEY", 1),
        ("tavily", 432, "usage limit", 1),
        ("tavily", 400, "declined", 3),
        ("tavily", 500, "kept failing", 9),
    ],
    indirect=["search"],
)
def test_a_refusal_is_explained_and_not_met_for_ever(search, status, cause, requests, caplog):
    caplog.set_level(logging.DEBUG)
    search.respond = lambda query: query.fail(status, {"Location": search.url("/elsewhere")})
    client = Search.from_environment()
    told = [failure(client) for _ in range(5)]
    assert all(cause in each for each in told)
    assert len(search.requests) == requests
    assert KEY not in f"{told} {caplog.text}"


@both
def test_a_passing_failure_is_retried(search):
    search.respond = lambda query: (
        query.fail(503) if len(search.requests) == 1 else query.list("https://a.example")
    )
    assert Search.from_environment().urls("Ví Y") == ["https://a.example"]


@pytest.mark.parametrize(
    "body", ["<html>Sign in</html>", "[]", "{}", '{"results": [3]}', '{"results": [{"url": 3}]}']
)
def test_a_reply_in_another_form_is_a_failure(search, body):
    search.respond = lambda query: query.answer(body)
    assert "not in the form" in failure(Search.from_environment())


def test_silent_engines_are_not_an_empty_result(search):
    search.respond = lambda query: query.list(unresponsive_engines=[["bing", "timeout"]])
    assert "did not answer" in failure(Search.from_environment())


def test_the_cap(search, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_SEARCH_MAX_CALLS", "1")
    client = Search.from_environment()
    assert client.urls("Ví Y") == []
    assert "TRUSTLADDER_SEARCH_MAX_CALLS" in failure(client)


def test_there_is_no_default_address(monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_SEARCH_KEY", KEY)
    assert Search.from_environment() is None


def test_a_bad_setting_is_named_but_not_shown(search, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_SEARCH_KEY", f"{KEY} and more")
    with pytest.raises(InputError, match="TRUSTLADDER_SEARCH_KEY") as raised:
        Search.from_environment()
    assert KEY not in str(raised.value)
