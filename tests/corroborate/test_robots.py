import pytest

from trustladder.rules.snapshot import Access
from trustladder.sources.fetch import fetch_all

PAGE = "<p>Ví Y thu phí rút 2.000đ mỗi giao dịch.</p>"


def fetch(*urls, obey_robots=True, allow_private=True):
    return list(fetch_all(urls, allow_private=allow_private, obey_robots=obey_robots).values())


@pytest.mark.parametrize(
    ("rules", "status", "is_read"),
    [
        ("User-agent: *\nDisallow: /news/", 200, False),
        ("\ufeffUser-agent: trustladder\nDisallow: /\n\nUser-agent: *\nAllow: /", 200, False),
        ("User-agent: *\nDisallow: /\nAllow: /news/*s$", 200, True),
        ("User-agent: OtherBot\nDisallow: /", 200, True),
        ("User-agent: *\nCrawl-delay: 86400", 200, False),
        ("<html>Not rules at all</html>", 200, True),
        ("", 404, True),
        ("", 429, False),
        ("", 503, False),
    ],
)
def test_the_rules_decide_whether_a_page_is_requested(server, rules, status, is_read):
    server.serve("/robots.txt", rules, status=status)
    [page] = fetch(server.serve("/news/fees", PAGE))
    assert page.access is (Access.READ if is_read else Access.UNREADABLE)
    assert server.hits("/news/fees") == is_read
    assert is_read or "robots.txt" in str(page.problem)


def test_the_rules_are_asked_for_once_and_hold_after_a_redirect(server):
    server.serve("/robots.txt", status=301, headers={"Location": "/rules"})
    server.serve("/rules", "User-agent: *\nDisallow: /closed")
    moved = server.serve("/moved", status=302, headers={"Location": server.serve("/closed", PAGE)})
    assert [page.access for page in fetch(server.serve("/open", PAGE), moved)] == [
        Access.READ,
        Access.UNREADABLE,
    ]
    assert (server.hits("/robots.txt"), server.hits("/closed")) == (1, 0)


@pytest.mark.parametrize(
    "fail",
    [lambda request: request.answer(status=503), lambda request: request.connection.shutdown(2)],
    ids=["503", "broken"],
)
def test_one_failure_of_the_rules_does_not_close_the_site(server, fail):
    server.handle("/robots.txt", lambda each: fail(each) if len(server.requests) == 1 else each.answer(""))
    pages = fetch(server.serve("/a", PAGE), server.serve("/b", PAGE))
    assert ([page.access for page in pages], server.hits("/robots.txt")) == ([Access.READ] * 2, 2)


def test_a_cited_page_is_fetched_without_asking(server):
    assert fetch(server.serve("/fees", PAGE), obey_robots=False)[0].access is Access.READ
    assert server.hits("/robots.txt") == 0


def test_not_even_the_rules_are_asked_of_a_private_address(server):
    [page] = fetch(server.serve("/fees", PAGE), allow_private=False)
    assert "private address" in str(page.problem)
    assert not server.requests
