"""A scan, of whose facts OCR confirms only some."""

from dataclasses import replace

from store.study import AS_OF, POLICY, Desk
from trustladder import services
from trustladder.pipeline import verify
from trustladder.sources.reading import read_source

URL = "https://y.example/bieu-phi.pdf"
FEE = "Phí rút của Ví Y là 2.000đ."


def test_only_the_facts_that_a_scans_item_lists_lead_to_it(store):
    scan = replace(read_source(URL, FEE.encode()), scanned_pages=(1,))
    rows = [("2.000đ", FEE), ("20 triệu đồng", "Hạn mức của Ví Y là 20 triệu đồng.")]
    facts = [{"value": value, "quote": quote, "source_url": URL} for value, quote in rows]
    desk = Desk(store, verify(facts, [scan], POLICY, True, AS_OF))
    confirmed, unread = (services.open_item(store, desk.id, f"fact:{number}") for number in (1, 2))
    assert confirmed.related == ()
    assert list(unread.related) == desk.queue() != []
