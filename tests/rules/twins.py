"""A trap beside its honest twin: one page, and two facts that differ only where the trap is."""

from datetime import date

import pytest

from trustladder import verify

URL = "https://own.example/a/b"
POLICY = {
    "entities": {
        "Ví Y": {"official": ["own.example"]},
        "Norvik": {"official": ["own.example"]},
        "Ví Sen": {},
        "Castell": {},
    },
    "fields": {"phí rút": {}, "phí chuyển": {}, "doanh thu": {}, "revenue": {}, "net profit": {}},
}


def twins(page, honest, trap, **about):
    """Each fact is a value, or a dict of what it changes. The quote is the whole page unless given."""
    shared = {"quote": page, "entity": "Norvik" if page.isascii() or "Norvik" in page else "Ví Y"} | about
    facts = [shared | (fact if isinstance(fact, dict) else {"value": fact}) for fact in (honest, trap)]
    return pytest.param(page, *facts, id=page[:60])


def checked(page, fact, *others):
    """The verdict on a fact. The others only make their fields and scopes known to the run."""
    source = {"url": URL, "html" if page.startswith("<") else "text": page, "published": "2026-05-12"}
    facts = [fact | {"source_url": URL}, *(other | {"quote": "", "source_url": ""} for other in others)]
    run = verify(facts, [source], POLICY, offline=True, as_of=date(2026, 6, 30))
    return run.to_dict()["facts"][0]


def assert_told_apart(page, honest, trap, verdict):
    """The trap gets this status or flag, and its twin is trusted."""
    trusted, caught = checked(page, honest, trap), checked(page, trap, honest)
    assert (trusted["grade"], trusted["needs_review"]) == ("MEDIUM", False), trusted["reason"]
    assert verdict in (caught["status"], *caught["flags"]), caught["reason"]
