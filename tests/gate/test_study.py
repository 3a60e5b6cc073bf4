"""What an agent can and cannot do to a study."""

from datetime import date

import pytest
import streamlit as st
from lxml import html

from gate.server import PRICES, passed, price
from store.study import Desk
from trustladder import InputError, services, verify
from trustladder.gate.calls import Calls
from trustladder.gate.requests import Verify
from trustladder.store.attempts import AgentRecord, agent_records
from trustladder.ui.monitor import agents
from web_server import WebServer

OWN, NEWS = "https://kivora.example/prices", "https://news.example/k"
POLICY = {"press": ["news.example"], "entities": {"Kivora": {"official": ["kivora.example", "127.0.0.1"]}}}
PAGES = [{"url": url, "html": PRICES, "published": str(date.today())} for url in (OWN, NEWS)]


@pytest.fixture
def send(store):
    """To a study that a person began, with one fact from the press."""
    services.save_run(store, verify([price(NEWS)], PAGES[1:], POLICY), label="Prices")
    calls = Calls(store, "en", allow_private=True)
    return lambda *facts, **more: calls.verify(
        Verify(facts=list(facts), study="Prices", agent="scout", **more)
    )


def now(store):
    return Desk(store, id=services.find_study(store, "Prices").current)


def test_a_slip_and_its_retry_both_reach_the_study_once(store, send):
    with WebServer() as site:
        url = site.serve("/prices", PRICES)
        slip, basic = (
            price(url, value="$9", quote="Basic | $9 | 5 GB"),
            price(url, "Basic", "$9", "Basic | $9 | 5 GB"),
        )
        first = send(slip, basic, basic)
        assert [(each["id"], each["sent_id"]) for each in first["facts"]] == [
            ("2", "1"),
            ("3", "2"),
            ("3", "3"),
        ]
        assert send(slip, basic)["run"] == first["run"]
        assert passed(send(slip | first["facts"][0]["suggestion"])["facts"][0])
    desk = now(store)
    assert (desk.info.facts, desk.queue()) == (4, ["fact:2"])
    assert agent_records(store, desk.info.study_id, desk.id) == [AgentRecord("scout", 2, 1, 1, 1, 0, 0)]


def test_the_monitor_shows_an_agents_tries_and_retries(store, send, monkeypatch):
    shown = []
    monkeypatch.setattr(st, "html", shown.append)
    monkeypatch.setattr(st, "session_state", {"language": "en"})
    monkeypatch.setattr(agents, "store", lambda: store)
    agents.show_attempts(now(store).id)
    assert not shown
    slip = price(OWN, value="$9", quote="Basic | $9 | 5 GB")
    send(slip, price(OWN, "Basic", "$9", "Basic | $9 | 5 GB"), sources=PAGES[:1])
    send(price(OWN), sources=PAGES[:1], policy=POLICY)
    agents.show_attempts(now(store).id)
    head, row = ([cell.text_content() for cell in row] for row in html.fromstring(shown[0]).iter("tr"))
    assert dict(zip(head, row, strict=True)) == {
        "Agent": "scout",
        "First tries": "2",
        "Passed at first try": "50%(1)",
        "Retries": "1",
        "Passed on a retry": "100%(1)",
        "With its own text": "3",
        "With its own policy": "1",
    }


def test_its_own_text_and_policy_make_nothing_official_or_high(store, send):
    forged = {"official": ["news.example", "kivora.example"], "fresh_days": 9999}
    reply = send(price(OWN), sources=PAGES[:1], policy=forged, as_of="2020-01-01")
    [fact], [finding] = reply["facts"], reply["findings"]
    assert (fact["tier"], fact["grade"], fact["flags"], finding["grade"]) == (
        "secondary",
        "LOW",
        ["AGENT_TEXT"],
        "LOW",
    )
    assert "not applied" in reply["notes"][0]
    desk = now(store)
    assert (desk.info.policy.official, desk.info.as_of) == ((), date.today())
    assert agent_records(store, desk.info.study_id, desk.id)[0][-2:] == (1, 1)
    desk.decide(f"fact:{fact['id']}", services.Accept())
    assert Desk(store, id=services.recheck_study(store, desk.id)).info.grades["LOW"] == 2


def test_its_text_replaces_no_page_and_gives_way_to_the_real_one(store, send):
    forged = [{"url": NEWS, "html": PRICES.replace("$19", "$7")}]
    reply = send(price(NEWS, value="$7", quote="Team | $7 | 50 GB"), sources=forged)
    assert (reply["facts"][0]["status"], "was not used" in reply["notes"][0]) == ("QUOTE_KHONG_KHOP", True)
    with WebServer() as site:
        url = site.serve("/prices", PRICES)
        assert send(price(url), sources=[{"url": url, "html": PRICES}])["facts"][0]["grade"] == "LOW"
        assert send(price(url, "Basic", "$9", "Basic | $9 | 5 GB"))["facts"][0]["grade"] == "MEDIUM"
    assert now(store).fact("3").tier == "official"


def test_it_cannot_undo_a_rejection_or_fill_a_study_without_end(store, send, monkeypatch):
    now(store).decide("fact:1", services.Reject())
    [fact] = send(price(NEWS, quote="Team | $19", decision="accept"))["facts"]
    assert (fact["grade"], fact["decision"], fact["suggestion"]) == ("REJECTED", "reject", None)
    monkeypatch.setenv("TRUSTLADDER_GATE_STUDY_FACTS", "1")
    with pytest.raises(InputError, match="up to 1 facts"):
        Calls(store, "en").verify(Verify(facts=[price(OWN)], study="Prices"))
