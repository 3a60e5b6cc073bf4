import gzip
import socket
import time
from ipaddress import ip_address

import httpx
import pytest

from trustladder.errors import InputError
from trustladder.sources.fetch import fetch_all
from trustladder.sources.transport import GuardedTransport, is_public

PAGE = "<h1>Phí</h1><p>Phí rút: 2.000đ</p>"


def fetch(*urls, allow_private=True, **options):
    return list(fetch_all(urls, allow_private=allow_private, **options).values())


def problems(snapshots):
    return [snapshot.problem and snapshot.problem.key.removeprefix("sources.") for snapshot in snapshots]


@pytest.fixture
def internet(monkeypatch, dns):
    """Stands in for every connection; lists the requests, and redirects each to a private host."""
    sent = []

    def answer(request):
        sent.append(request)
        return httpx.Response(302, headers={"Location": "http://inside.example/admin"})

    dns.update({"shop.example": "93.184.216.34", "inside.example": "10.0.0.5"})
    monkeypatch.setattr(GuardedTransport, "_route", lambda *_: httpx.MockTransport(answer))
    return sent


def test_each_source_is_fetched_once_and_bad_ones_stop_nothing(server, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_PAGE_MB", "1")
    packed = {"Content-Encoding": "gzip"}
    url, steps = server.serve("/fees", gzip.compress(PAGE.encode()), headers=packed), []
    snapshots = fetch(
        url,
        f"{url}?utm_source=x#top",
        server.serve("/bomb", gzip.compress(b" " * 20_000_000), headers=packed),
        server.serve("/half", gzip.compress(PAGE.encode())[:-12], headers=packed),
        server.serve("/loop", status=302, headers={"Location": "/loop"}),
        server.serve("/ftp", status=302, headers={"Location": "ftp://files.example/a"}),
        "not a url",
        progress=lambda *step: steps.append(step),
    )
    assert problems(snapshots) == [
        None,
        "page_too_large",
        "cut_short",
        "too_many_redirects",
        "bad_redirect",
        "malformed",
    ]
    assert (snapshots[0].text, server.hits("/fees"), steps[-1]) == ("# Phí\n\nPhí rút: 2.000đ", 1, (6, 6))


def test_retry_after_is_honoured_unless_it_is_too_long(server):
    asked = []

    def busy_once(request):
        asked.append(time.monotonic())
        request.answer(PAGE, status=429 if len(asked) == 1 else 200, headers={"Retry-After": 2})

    later = server.serve("/later", status=503, headers={"Retry-After": 3600})
    assert problems(fetch(server.handle("/busy", busy_once), later)) == [None, "server_error"]
    assert asked[1] - asked[0] >= 1.9
    assert server.hits("/later") == 1


def test_a_dripping_server_is_cut_off_and_then_left_alone(server, monkeypatch):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        for _ in range(200):
            request.wfile.write(b"a")
            time.sleep(0.05)

    monkeypatch.setenv("TRUSTLADDER_RESPONSE_SECONDS", "0.3")
    monkeypatch.setenv("TRUSTLADDER_MAX_HOST_FAILURES", "1")
    urls = [server.handle(f"/{number}", drip) for number in range(3)]
    assert problems(fetch(*urls)) == ["timed_out", "timed_out", "host_is_down"]


def test_private_addresses_need_permission(server, dns):
    dns["shop.example"] = "127.0.0.1"
    url = server.serve("/fees", PAGE)
    named = url.replace("127.0.0.1", "ann:hunter2@shop.example")
    refused = fetch(url, named, allow_private=False)
    assert (problems(refused), server.requests) == (["private_address"] * 2, [])
    assert "hunter2" not in str(refused[1].problem) + refused[1].final_url
    assert problems(fetch(named)) == [None]
    assert server.requests[0].headers["Host"] == f"shop.example:{server.server_port}"


def test_every_hop_is_checked_and_pinned(internet):
    assert problems(fetch("https://shop.example/fees", allow_private=False)) == ["private_address"]
    assert [(sent.url.host, sent.extensions["sni_hostname"]) for sent in internet] == [
        ("93.184.216.34", "shop.example")
    ]


@pytest.mark.parametrize(
    "address", ["169.254.0.9", "100.64.0.1", "::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "224.0.0.9"]
)
def test_addresses_that_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize(
    ("cited", "known", "access"),
    [
        (socket.EAI_NONAME, "192.0.2.1", "missing"),
        (socket.EAI_NONAME, socket.EAI_NONAME, "unreadable"),
        (socket.EAI_NONAME, socket.EAI_AGAIN, "unreadable"),
        (socket.EAI_AGAIN, "192.0.2.1", "unreadable"),
    ],
)
def test_no_such_host_is_believed_only_when_dns_works(internet, dns, count, cited, known, access):
    hosts = [f"site{number}.example" for number in range(count)]
    dns.update({"example.com": known, **dict.fromkeys(hosts, cited)})
    assert [each.access for each in fetch(*(f"https://{host}/a" for host in hosts))] == [access] * count
    assert internet == []


def test_the_users_proxy_is_used(server, dns, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url(""))
    server.serve("http://shop.example/fees", PAGE)
    assert problems(fetch("http://shop.example/fees", "http://intranet/a", allow_private=False)) == [
        None,
        "private_address",
    ]


def test_a_wrong_limit_is_named(server, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_REDIRECTS", "many")
    with pytest.raises(InputError, match="TRUSTLADDER_MAX_REDIRECTS"):
        fetch(server.url("/fees"))
