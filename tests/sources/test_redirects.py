"""From a server's answer to a graded fact."""

import pytest

from trustladder import verify
from trustladder.sources.fetch import fetch_all

QUOTE = "Ví Y thu phí rút 2.000đ cho mỗi giao dịch về ngân hàng."
PAGE = f"<h1>Biểu phí</h1><p>{QUOTE}</p>"


def graded(url, official="127.0.0.1"):
    fact = {"value": "2.000đ", "source_url": url, "quote": QUOTE}
    return verify([fact], policy={"official": [official]}, allow_private=True).to_dict()["facts"][0]


@pytest.mark.parametrize("refresh", ["0; url=/fees", "3;URL='fees'", "0, /fees"])
def test_a_refresh_header_is_followed(server, refresh):
    server.serve("/fees", PAGE)
    assert graded(server.serve("/old", "One moment", headers={"Refresh": refresh}))["grade"] == "MEDIUM"


@pytest.mark.parametrize("refresh", ["0", "2; url=/fees", "900; url=/logout"])
def test_a_page_that_reloads_or_moves_on_much_later_is_read(server, refresh):
    assert graded(server.serve("/fees", PAGE, headers={"Refresh": refresh}))["grade"] == "MEDIUM"
    assert len(server.requests) == 1


def test_a_part_that_nobody_asked_for_is_unreadable(server):
    fact = graded(server.serve("/fees", PAGE, status=206))
    assert (fact["status"], "206" in fact["reason"]) == ("SOURCE_UNREADABLE", True)


@pytest.mark.parametrize(
    ("path", "status"),
    [("/ir", "OK"), ("/hr/", "OK"), ("/vi", "URL_KHONG_TON_TAI"), ("/en-US/", "URL_KHONG_TON_TAI")],
)
def test_two_letters_are_the_home_page_only_when_they_name_an_edition(server, path, status):
    moved = server.serve("/investors/fees", status=301, headers={"Location": server.serve(path, PAGE)})
    assert graded(moved)["status"] == status


@pytest.mark.parametrize("cited", ["víy.example", "xn--vy-nja.example"])
@pytest.mark.parametrize(
    ("listed", "tier"),
    [("víy.example", "official"), ("xn--vy-nja.example", "official"), ("viy.example", "secondary")],
)
def test_a_unicode_domain_keeps_its_tier(server, dns, cited, listed, tier):
    dns["xn--vy-nja.example"] = "127.0.0.1"
    fact = graded(server.serve("/fees", PAGE).replace("127.0.0.1", cited), listed)
    assert (fact["status"], fact["tier"]) == ("OK", tier)


def test_an_office_file_may_be_as_large_as_a_pdf(server, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_PAGE_MB", "0.001")
    monkeypatch.setenv("TRUSTLADDER_MAX_PDF_MB", "0.01")
    url = server.serve("/fees.xlsx", b"PK\x03\x04" + bytes(20_000))
    assert "TRUSTLADDER_MAX_PDF_MB" in graded(url)["reason"]


@pytest.mark.parametrize(
    ("markup", "is_followed"),
    [
        ('<META content="0; URL = /new?a=1&amp;b=2" HTTP-EQUIV=Refresh>', True),
        ('<!-- <meta http-equiv="refresh" content="0;url=/new?a=1&amp;b=2"> -->', False),
        ('<noscript><meta http-equiv="refresh" content="0;url=/new?a=1&amp;b=2"></noscript>', False),
    ],
)
def test_a_meta_refresh_is_followed_where_a_browser_would(server, markup, is_followed):
    url = server.serve("/old", f'<?xml version="1.0" encoding="utf-8"?>{markup}<p>The fee is $5.</p>')
    [snapshot] = fetch_all([url], allow_private=True).values()
    assert snapshot.final_url == (server.url("/new?a=1&b=2") if is_followed else url)
