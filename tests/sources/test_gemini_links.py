"""Gemini cites through redirects of its own. Here their host is a name for the test's server."""

import pytest

from trustladder import verify

HOST = "vertexaisearch.cloud.google.com"
QUOTE = "Ví Y thu phí rút 2.000đ cho mỗi giao dịch về ngân hàng."


@pytest.fixture
def checked(server, dns):
    dns[HOST] = dns["y.example"] = "127.0.0.1"

    def check(leads_to=None):
        if leads_to:
            target = server.url(leads_to).replace("127.0.0.1", "y.example")
            server.serve("/grounding-api-redirect/AB", status=302, headers={"Location": target})
        url = server.url("/grounding-api-redirect/AB").replace("127.0.0.1", HOST)
        fact = {"value": "2.000đ", "source_url": url, "quote": QUOTE}
        return verify([fact], policy={"official": ["y.example"]}, allow_private=True).to_dict()["facts"][0]

    return check


@pytest.mark.parametrize("path", ["/phi", "/"])
def test_it_is_graded_by_the_page_that_it_leads_to(server, checked, path):
    server.serve(path, f"<h1>Biểu phí</h1><p>{QUOTE}</p>")
    fact = checked(path)
    assert (fact["status"], fact["tier"]) == ("OK", "official")


def test_a_page_that_is_gone_behind_it_is_gone(checked):
    assert checked("/gone")["status"] == "URL_KHONG_TON_TAI"


def test_one_that_has_expired_is_no_invented_url(checked):
    fact = checked()
    assert (fact["status"], "expire" in fact["reason"]) == ("SOURCE_UNREADABLE", True)
