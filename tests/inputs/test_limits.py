import json
from pathlib import Path

import pytest

from trustladder import verify, verify_fact
from trustladder.inputs.cells import max_nesting
from trustladder.inputs.facts import read_facts
from trustladder.sources.limits import Limits

URL = "https://y.example/fees"
FEE = "The fee is $2 for each transfer."
LONG = f"{FEE} It is taken from the balance on the same day."


def test_every_limit_is_in_the_docs_with_its_default():
    docs = "".join(file.read_text("utf-8") for file in (Path(__file__).parents[2] / "docs").glob("*.md"))
    for name, field in Limits.model_fields.items():
        assert f"| `TRUSTLADDER_{name.upper()}` | {field.default} |" in docs


def test_a_quote_past_the_limit_goes_to_review_and_the_run_goes_on(monkeypatch):
    facts = [{"value": "$2", "source_url": URL, "quote": quote} for quote in (LONG, FEE)]
    assert verify_fact(facts[0], {URL: LONG}) == "OK"
    monkeypatch.setenv("TRUSTLADDER_MAX_QUOTE_CHARS", str(len(FEE)))
    long, short = verify(facts, {URL: LONG}, offline=True).to_dict()["facts"]
    assert (long["status"], long["needs_review"], short["status"]) == ("QUOTE_KHONG_KHOP", True, "OK")
    assert "TRUSTLADDER_MAX_QUOTE_CHARS" in long["reason"]


@pytest.fixture
def nesting(monkeypatch):
    def set_to(levels):
        monkeypatch.setenv("TRUSTLADDER_MAX_NESTING", str(levels))
        max_nesting.cache_clear()

    yield set_to
    max_nesting.cache_clear()


def test_nesting_can_be_raised(nesting, refused):
    notes = json.loads("[" * 40 + "1" + "]" * 40)
    data = json.dumps([{"value": "$2", "source_url": URL, "quote": FEE, "notes": notes}]).encode()
    assert "TRUSTLADDER_MAX_NESTING" in refused(read_facts, data, "f.json")
    nesting(50)
    assert read_facts(data, "f.json")[0].extra == {"notes": notes}
