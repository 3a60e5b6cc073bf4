"""A real Chromium against servers on loopback. Names are looked up by a fake resolver."""

import json
import os
import select
import shutil
import socket
import sys

import pytest
from typer.testing import CliRunner

from trustladder import verify
from trustladder.cli import app
from trustladder.errors import InputError
from trustladder.rules.snapshot import Route
from trustladder.rules.urls import source_key

QUOTE = "Ví Y thu phí rút 2.000đ cho mỗi giao dịch về ngân hàng."
HTML = {"Content-Type": "text/html; charset=utf-8"}
SHOW = "fetch('/api').then(r => r.text()).then(text => root.innerHTML = text)"


def shell(script=SHOW, body=""):
    return f"<!doctype html><meta charset=utf-8>{body}<div id=root></div><script>{script}</script>"


def fact(url, quote=QUOTE, value="2.000đ"):
    return {"value": value, "source_url": url, "quote": quote}


def run(*facts, render=True):
    policy = {"official": ["127.0.0.1", "shop.example"]}
    try:
        return verify(facts, policy=policy, allow_private=True, render=render)
    except InputError as error:
        if os.environ.get("CI") or error.message.key != "sources.render.no_browser":
            raise
        pytest.skip(str(error.message))


def statuses(result):
    return [each["status"] for each in result.to_dict()["facts"]]


@pytest.fixture(autouse=True)
def site(server, dns, monkeypatch):
    if quicker := shutil.which("chromium-headless-shell"):
        monkeypatch.setenv("TRUSTLADDER_BROWSER", quicker)
    dns["shop.example"] = "127.0.0.1"
    server.serve("/api", f"<p>{QUOTE}</p>")


def test_only_the_pages_that_need_it_are_rendered(server):
    def echo(request):
        request.answer(request.rfile.read(int(request.headers["Content-Length"])))

    server.RequestHandlerClass = type("Posts", (server.RequestHandlerClass,), {"do_POST": echo})
    server.serve("/app.js", status=302, headers={"Location": "/v2.js"})
    server.serve(
        "/v2.js", SHOW.replace("'/api'", f"'/ask', {{method: 'POST', body: '{QUOTE}'}}"), headers=HTML
    )
    server.serve("/moved", status=301, headers={"Location": server.serve("/new", shell())})
    intro = "<h1>Biểu phí</h1><p>Tổng đài 1900 mở cửa cả tuần.</p>"
    pages = {
        "/shell": "<div id=root></div><script src=/app.js></script><img src=/logo.png>",
        "/partly": shell(body=intro),
        "/away": shell("location = '/moved'"),
        "/plain": f"<p>{QUOTE}</p>",
        "/never": shell("", intro),
        "/wall": shell(body="<h1>Just a moment...</h1><p>Verify you are human.</p>"),
    }
    facts = [fact(server.serve(path, body, headers=HTML)) for path, body in pages.items()]
    assert statuses(run(*facts[:2], render=False)) == ["SOURCE_UNREADABLE", "QUOTE_KHONG_KHOP"]
    server.requests.clear()
    result = run(*facts)
    assert {request.path for request in server.requests[: len(pages)]} == set(pages)  # downloads go first
    assert statuses(result) == ["OK"] * 4 + ["QUOTE_KHONG_KHOP", "SOURCE_UNREADABLE"]
    assert result.facts[0].grade == "MEDIUM"
    assert [each.route for each in result.snapshots.values()] == [Route.RENDERED] * 3 + [Route.DIRECT] * 3
    assert result.snapshots[source_key(server.url("/away"))].final_url == server.url("/new")
    assert [server.hits(path) for path in ("/plain", "/wall", "/logo.png")] == [1, 1, 0]


def test_what_a_style_sheet_hides_or_strikes_is_no_price(server):
    css = ".a { display: none } .b { text-decoration: line-through }"
    server.serve("/site.css", css, headers={"Content-Type": "text/css"})
    server.serve("/api", f"<p class=a>{QUOTE}</p><p>Gói Nhóm: <span class=b>90.000đ</span> 70.000đ</p>")
    url = server.serve("/fees", shell(body="<link rel=stylesheet href=/site.css>"))
    result = run(fact(url))
    assert statuses(result) == ["QUOTE_KHONG_KHOP"]
    assert "~~90.000đ~~" in result.snapshots[source_key(url)].text


def test_the_browser_reaches_nothing_by_itself(server, monkeypatch):
    """Our own sockets stand for the private network, which a page may not reach even with allow_private."""
    monkeypatch.delenv("TRUSTLADDER_BROWSER", raising=False)  # the browser that a user would get
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        inside, stun = (f"127.0.0.1:{each.getsockname()[1]}" for each in (tcp, udp))
        server.serve("/bounce", status=302, headers={"Location": f"http://{inside}/"})
        script = f"""
            for (const ask of [
              () => fetch('http://{inside}/'),
              () => fetch('/bounce'),
              () => new WebSocket('ws://{inside}/'),
              () => navigator.sendBeacon('http://{inside}/'),
              () => open('http://{inside}/'),
              () => new Worker(URL.createObjectURL(new Blob(["fetch('http://{inside}/')"]))),
              () => {{
                const urls = ['stun:{stun}', 'turn:{inside}?transport=tcp'];
                const iceServers = [{{urls, username: 'a', credential: 'b'}}];
                const peer = new RTCPeerConnection({{iceServers}});
                peer.createDataChannel('');
                peer.setLocalDescription();
              }},
            ]) try {{ ask() }} catch {{}}
            {SHOW}"""
        tags = f"<link rel=preconnect href=http://{inside}><iframe src=http://{inside}/></iframe>"
        urls = [
            server.serve("/fees", shell(script, tags)),
            server.serve("/go", shell("location = '/bounce'")),
        ]
        result = run(*(fact(url.replace("127.0.0.1", "shop.example")) for url in urls))
        assert select.select([tcp, udp], [], [], 0)[0] == []
    assert statuses(result) == ["OK", "SOURCE_UNREADABLE"]
    assert result.facts[1].reason.key == "sources.private_address"


def test_a_page_past_a_limit_is_unreadable_and_the_run_goes_on(server, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_RENDER_SECONDS", "5")
    monkeypatch.setenv("TRUSTLADDER_MAX_RENDER_REQUESTS", "5")
    monkeypatch.setenv("TRUSTLADDER_MAX_RENDER_MB", "0.1")
    monkeypatch.setattr("trustladder.sources.render.browser._READING_SECONDS", 3)
    server.serve("/big", f"<p>{QUOTE}</p>" + " " * 200_000)
    scripts = [
        "while (true);",
        f"root.innerText = 'Đang tải 1 bảng giá'; for (let n = 0; n < 20; n++) fetch('/ping'); {SHOW}",
        SHOW.replace("/api", "/big"),
        SHOW,
    ]
    result = run(*(fact(server.serve(f"/{number}", shell(each))) for number, each in enumerate(scripts)))
    assert statuses(result) == ["SOURCE_UNREADABLE"] * 3 + ["OK"]
    assert server.hits("/ping") <= 4


def test_a_recheck_renders_what_was_rendered(server, tmp_path, monkeypatch):
    def command(*words, facts=None):
        line = [*words, "--json", "--allow-private", "--db", str(tmp_path / "runs.db")]
        result = CliRunner().invoke(app, line, input=facts)
        if not os.environ.get("CI") and "No browser" in f"{result.stderr}{result.exception}":
            pytest.skip("No Chromium")
        [checked] = json.loads(result.stdout)["facts"]
        return checked["status"], "SOURCE_CHANGED" in checked["flags"]

    page = shell(body="<p>Tổng đài 1900 mở cửa cả tuần.</p>")
    url = server.serve("/fees", page, headers={"ETag": '"1"'})
    assert command("verify", "-", "--render", facts=json.dumps([fact(url)])) == ("OK", False)
    server.serve("/api", status=503)
    assert command("recheck") == ("SOURCE_UNREADABLE", False)
    with monkeypatch.context() as without:
        without.setenv("TRUSTLADDER_BROWSER", str(tmp_path / "none"))
        assert command("recheck") == ("SOURCE_UNREADABLE", False)
    server.serve("/api", QUOTE.replace("2.000", "3.000"))
    assert command("recheck") == ("OK", True)
    assert not any("If-None-Match" in request.headers for request in server.requests)


def test_without_a_browser_nothing_is_fetched(server, monkeypatch, tmp_path):
    monkeypatch.setenv("TRUSTLADDER_BROWSER", str(tmp_path / "none"))
    with pytest.raises(InputError, match="playwright install chromium"):
        verify([fact(server.url("/fees"))], allow_private=True, render=True)
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(InputError, match=r"\.\[render\]"):
        verify([fact(server.url("/fees"))], allow_private=True, render=True)
    assert server.requests == []
