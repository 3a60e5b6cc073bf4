"""Verify facts against a page in which the quote is marked [[like this]]."""

import re
from datetime import date

from trustladder import verify

PRESS = "https://marketdesk.example/story"
OWN_SITE = {
    "Ví Mây": "https://vimay.example/thong-tin",
    "Brindle": "https://brindle.example/info",
}
POLICY = {
    "press": ["marketdesk.example"],
    "entities": {
        "Ví Mây": {"aliases": ["MayPay"], "official": ["vimay.example"]},
        "Ví Cau": {"aliases": ["CauPay"]},
        "Ngân hàng Trúc Lâm": {"aliases": ["TLBank"]},
        "Brindle": {"official": ["brindle.example"]},
        "Brindle Freight": {},
        "Oxlark": {"aliases": ["OXL"]},
        "Hollowmere": {},
    },
    "fields": {
        "phí rút": {"aliases": ["withdrawal fee"]},
        "doanh thu": {"aliases": ["revenue", "net sales"]},
    },
}


def verified(page, value, subjects, url=None):
    """One checked fact for each subject. A page that starts with a tag is HTML."""
    quote = re.search(r"\[\[(.*)]]", page, re.DOTALL)[1]
    quote = re.sub(r"<.*?>", "", re.sub(r"<t[dh]\b.*?>", " | ", quote))
    url = url or OWN_SITE[subjects[0]["entity"]]
    kind = "html" if page.startswith("<") else "text"
    source = {"url": url, kind: page.replace("[[", "").replace("]]", ""), "published": "2026-08-10"}
    facts = [{"value": value, "quote": quote, "source_url": url, **subject} for subject in subjects]
    run = verify(facts, sources=[source], policy=POLICY, offline=True, as_of=date(2026, 9, 1))
    return run.to_dict()["facts"]


def assert_trusted(fact):
    doubts = {"WRONG_SUBJECT", "CLIPPED"} & set(fact["flags"])
    assert (fact["status"], doubts, fact["needs_review"]) == ("OK", set(), False), fact["reason"]


def assert_flagged(fact, flag):
    assert flag in fact["flags"], f"{fact['status']} {fact['flags']}: {fact['reason']}"
    assert (fact["grade"], fact["needs_review"]) == ("LOW", True)
