"""Proxies, certificates and Retry-After, which all clients share. Every server here is on loopback."""

import os
import select
import socket
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from socketserver import StreamRequestHandler

import httpx
import pytest
import stamina

from corroborate.search_server import SearchServer
from judge.model_server import ModelServer
from sources.conftest import dns, server  # noqa: F401
from trustladder.clients import proxy_for, retry_after
from trustladder.corroborate.search import Search, SearchFailed, SearchSettings
from trustladder.errors import InputError
from trustladder.judge import open_judge
from trustladder.judge.interface import JudgeQuestion
from trustladder.sources.fetch import fetch_all
from web_server import WebServer

HOST = "shop.example"
FEE = JudgeQuestion("Phí rút là 2.000đ", ("Ví Y thu phí rút 2.000đ.",))


class Tunnel(StreamRequestHandler):
    """A proxy that speaks CONNECT and SOCKS 5, and finds every host on loopback."""

    def handle(self):
        if self.rfile.peek(1)[0] == 5:
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            host, port = self.rfile.read(self.rfile.read(5)[4]), int.from_bytes(self.rfile.read(2))
            self.wfile.write(b"\5\0\0\1" + bytes(6))
        else:
            host, port = list(iter(self.rfile.readline, b"\r\n"))[0].split()[1].split(b":")  # noqa: RUF015
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.server.requests.append(host.decode())
        with socket.create_connection(("127.0.0.1", int(port))) as far:
            other = {far: self.connection, self.connection: far}
            while data := (end := select.select(other, [], [])[0][0]).recv(65536):
                other[end].sendall(data)


@pytest.fixture(autouse=True)
def plain_machine(monkeypatch, dns):  # noqa: F811
    for name in [name for name in os.environ if name.startswith(("SSL_CERT_", "TRUSTLADDER_LLM_"))]:
        monkeypatch.delenv(name)
    with stamina.set_testing(True, attempts=2):
        yield


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    """A company's own certificate for HOST, with its key beside it."""
    file = tmp_path_factory.mktemp("tls") / "ca.pem"
    command = f"openssl req -x509 -newkey ed25519 -nodes -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
    subprocess.run([*command.split(), "-out", file, "-keyout", file.with_suffix(".key")], check=True)
    return file


@pytest.fixture
def outcomes(authority, monkeypatch):
    """Gives what fetching, judging and searching come to, each at a TLS server of its own."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(authority, authority.with_suffix(".key"))
    servers = site, model, search = WebServer(), ModelServer("openai"), SearchServer("searxng")
    for each in servers:
        each.socket = tls.wrap_socket(each.socket, server_side=True)
    site_url, model_url, search_url = (f"https://{HOST}:{each.server_port}" for each in servers)
    site.serve("/fees", "<p>Phí rút: 2.000đ</p>")
    for name, value in {**model.environment, "TRUSTLADDER_LLM_URL": model_url}.items():
        monkeypatch.setenv(name, value)

    def of_each(allow_private=False):
        [page] = fetch_all([f"{site_url}/fees"], allow_private=allow_private).values()
        [answer] = open_judge("llm").ask([FEE])
        try:
            searched = Search(SearchSettings(url=search_url)).urls("Ví Y")
        except SearchFailed as failure:
            searched = failure.message
        return [
            said.key.split(".")[-1] if hasattr(said, "key") else "ok"
            for said in (page.problem, answer.reason, searched)
        ]

    with site, model, search:
        yield of_each


@pytest.fixture
def proxy(authority, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    with WebServer() as running:
        running.RequestHandlerClass = Tunnel
        yield running


def test_the_systems_certificates_are_trusted_and_no_others(outcomes, authority, dns, monkeypatch):  # noqa: F811
    dns[HOST] = "127.0.0.1"
    assert outcomes(allow_private=True) == ["certificate"] * 3
    monkeypatch.setattr(
        ssl.SSLContext, "set_default_verify_paths", lambda tls: tls.load_verify_locations(authority)
    )
    assert outcomes(allow_private=True) == ["ok"] * 3


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_every_client_goes_through_the_proxy(outcomes, proxy, monkeypatch, scheme):
    monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{proxy.server_port}")
    monkeypatch.setenv("no_proxy", "[::1],fd00::/8")
    assert (outcomes(), proxy.requests) == (["ok"] * 3, [HOST] * 3)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
@pytest.mark.parametrize("exempt", ["", "*.example,127.0.0.0/8"])
def test_no_proxy_opens_the_way_to_a_private_address(proxy, server, dns, monkeypatch, scheme, exempt):  # noqa: F811
    monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{proxy.server_port}")
    monkeypatch.setenv("no_proxy", exempt)
    dns[HOST] = "127.0.0.1"
    pages = fetch_all(f"http://{host}:{server.server_port}/" for host in (HOST, "127.0.0.1", "intranet"))
    assert {page.problem.key for page in pages.values()} == {"sources.private_address"}
    assert proxy.requests + server.requests == []


def test_a_proxy_that_speaks_another_protocol_is_named(outcomes, proxy, monkeypatch):
    monkeypatch.setattr(
        Tunnel, "handle", lambda self: self.rfile.read(3) and self.wfile.write(b"HTTP/1.1 400 No")
    )
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy.server_port}")
    assert outcomes() == ["proxy"] * 3


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SSL_CERT_FILE", "gone.pem"),
        ("SSL_CERT_FILE", __file__),
        ("SSL_CERT_DIR", "gone"),
        ("ALL_PROXY", "socks4://me:hunter2@a"),
    ],
    ids=["no file", "no certificate", "no folder", "proxy"],
)
def test_a_setting_that_cannot_be_used_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name) as raised:
        Search(SearchSettings(url=f"https://{HOST}"))
    assert "hunter2" not in str(raised.value)
    Search(SearchSettings(url="http://localhost:8888"))  # which needs neither


@pytest.mark.parametrize(
    ("entry", "covered", "other"),
    [
        ("*.corp", "llm.a.corp", "acorp"),
        (".corp", "llm.corp", "corp.example"),
        ("A.example", "www.a.example", "banana.example"),
        ("10.0.0.0/8", "10.2.3.4", "11.2.3.4"),
        ("10.2.*", "10.2.3.4", "10.20.3.4"),
        ("fd00::/8", "[fd00::7]:8080", "[2001:db8::7]"),
        ("fd00::7", "[fd00:0::7]", "[fd00::8]"),
        ("[fd00::7]:443", "[fd00::7]", "[fd00::7]:8443"),
        ("https://a.example", "a.example", "b.example"),
    ],
)
def test_no_proxy(monkeypatch, entry, covered, other):
    monkeypatch.setenv("https_proxy", "proxy.example:3128")
    monkeypatch.setenv("no_proxy", f"localhost, {entry}")
    assert [bool(proxy_for(httpx.URL(f"https://{host}/"))) for host in (covered, other)] == [False, True]


def test_retry_after_is_seconds_or_a_date():
    soon = datetime.now(UTC) + timedelta(seconds=90)
    said = ["7", "1.5", format_datetime(soon, usegmt=True), soon.ctime(), "0", "-3", "nan", "soon"]
    read = [retry_after(httpx.Response(429, headers={"Retry-After": each})) for each in said]
    assert read == [7, 1.5, *[pytest.approx(90, abs=5)] * 2, *[None] * 4]
