"""Saved pages of real sites, served over HTTP and verified from end to end."""

import gzip
import json
from pathlib import Path

import pytest

import trustladder

DATA = Path(__file__).parents[3] / "shared" / "data"


@pytest.mark.skipif(not DATA.exists(), reason="the saved pages are not here")
def test_labelled_snippets_verify_and_altered_ones_do_not(server):
    cases = []
    for page in map(json.loads, (DATA / "pages.jsonl").read_text(encoding="utf-8").splitlines()[::4]):
        url = server.serve(f"/{page['id']}", gzip.decompress((DATA / page["file"]).read_bytes()))
        for quote in (snippet.strip() for snippet in page["present"] if " " in snippet.strip()):
            cases += [("honest", url, quote), ("altered", url, quote.replace(" ", " never ", 1))]
    _, url, quote = cases[0]
    cases += [
        ("gone", server.url("/gone"), quote),
        ("refused", server.serve("/refused", status=403), quote),
        ("moved", server.serve("/moved", status=301, headers={"Location": url}), quote),
    ]
    facts = [{"value": quote, "source_url": url, "quote": quote} for _, url, quote in cases]

    verified = trustladder.verify(facts, allow_private=True).to_dict()["facts"]

    statuses = {}
    for (kind, _, _), fact in zip(cases, verified, strict=True):
        statuses.setdefault(kind, []).append(fact["status"])
    honest = statuses.pop("honest")
    # A few labelled snippets are cut inside a word, which is rightly no match.
    assert honest.count("OK") >= 0.95 * len(honest) > 50
    assert {kind: set(found) for kind, found in statuses.items()} == {
        "altered": {"QUOTE_KHONG_KHOP"},
        "gone": {"URL_KHONG_TON_TAI"},
        "refused": {"SOURCE_UNREADABLE"},
        "moved": {"OK"},
    }
