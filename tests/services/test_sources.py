from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from store.study import AS_OF, FACTS, LOCKED, LOCKED_TEXT, Desk
from trustladder import services
from trustladder.errors import InputError
from trustladder.inputs.facts import to_facts
from trustladder.inputs.sources import to_snapshots
from trustladder.pipeline import verify
from trustladder.rules.policy import Policy
from trustladder.rules.urls import source_key
from trustladder.services import Accept, Fix, Overtaken, Reject, Retry, State, Supply


@pytest.fixture
def site():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(server.status)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(LOCKED_TEXT.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.url = 200, f"http://127.0.0.1:{server.server_port}/bao-cao"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("body", [LOCKED_TEXT, f"<html><body><p>{LOCKED_TEXT}</p></body></html>".encode()])
def test_a_supplied_copy_verifies_its_facts_again(store, body):
    desk = Desk(store)
    before = desk.open(desk.source)
    desk.decide(desk.source, Accept())
    supplied = desk.decide(desk.source, Supply(body), by="Minh")
    assert (desk.fact("users").grade, desk.fact("staff").grade) == ("MEDIUM", "REJECTED")
    assert "fact:staff" in desk.queue()
    assert desk.run.snapshots[source_key(LOCKED)].supplied_by == "Minh"
    assert before.snapshots[source_key(LOCKED)].access == "unreadable"
    desk.undo(supplied)
    assert desk.run.snapshots[source_key(LOCKED)].access == "unreadable"
    assert desk.open("fact:staff").state is State.CLEAR


def test_only_a_fact_rejected_on_its_own_stays_rejected_when_the_text_comes(store):
    desk = Desk(store)
    desk.decide("fact:staff", Reject())
    assert desk.decide(desk.source, Reject()).facts == ("users",)
    desk.decide(desk.source, Supply(LOCKED_TEXT))
    assert (desk.fact("users").ruling, desk.fact("staff").ruling) == (None, "reject")


def test_a_copy_that_cannot_be_read_is_refused(store):
    desk = Desk(store)
    for body in (" ", b"\x89PNG\r\n"):
        with pytest.raises(InputError):
            desk.decide(desk.source, Supply(body))
    assert desk.source in desk.queue()


def test_a_copy_cannot_be_taken_from_under_a_later_fix(store):
    desk = Desk(store)
    supplied = desk.decide(desk.source, Supply(LOCKED_TEXT))
    desk.decide("fact:altered", Fix(source_url=LOCKED))
    with pytest.raises(Overtaken, match="Lan fixed"):
        desk.undo(supplied)


def test_retrying_a_source(store, site):
    site.status = 403
    run = verify([{**FACTS[7], "source_url": site.url}], as_of=AS_OF, allow_private=True)
    desk = Desk(store, run, offline=False)
    with pytest.raises(InputError, match="403"):
        desk.decide(desk.source, Retry(), allow_private=True)
    site.status = 200
    with pytest.raises(InputError, match="private"):
        desk.decide(desk.source, Retry())
    desk.decide(desk.source, Retry(), allow_private=True)
    assert (desk.fact("users").verdict.status, desk.queue()) == ("OK", [])


@pytest.mark.parametrize(("offline", "status"), [(False, "OK"), (True, "URL_KHONG_TON_TAI")])
def test_a_fix_fetches_its_new_url_unless_the_run_is_offline(store, site, offline, status):
    desk, fix = Desk(store, offline=offline), Fix(source_url=site.url)
    [finding] = services.preview(store, desk.id, "fact:users", fix, allow_private=True)
    assert finding.facts[0].verdict.status == status
    assert source_key(site.url) not in desk.run.snapshots
    desk.decide("fact:users", fix, allow_private=True)
    assert desk.open("fact:users").findings == (finding,)
    assert desk.open(desk.source).fact_count == 1


def test_a_later_run_fetches_the_url_that_only_a_fix_cites(store, site):
    def later(facts=FACTS[7:8], **options):
        sources = to_snapshots([{"url": LOCKED, "text": "Forbidden", "status": 403}])
        order = services.Order("fees", to_facts(facts), sources, Policy(), AS_OF, **options)
        return Desk(store, id=services.verify_order(store, order)[0])

    later().decide("fact:users", Fix(source_url=site.url), allow_private=True)
    assert later(allow_private=True).fact("users").verdict.status == "OK"
    for desk in (later(), later(offline=True, allow_private=True)):
        assert desk.fact("users").grade == "REJECTED"
    assert source_key(site.url) not in later(FACTS[8:], allow_private=True).run.snapshots

    desk = later(allow_private=True)
    desk.undo(desk.open("fact:users").history[0])
    assert source_key(site.url) not in later(allow_private=True).run.snapshots
