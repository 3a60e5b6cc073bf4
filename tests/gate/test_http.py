import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Event

import pytest

from gate.server import PRICES, environment, passed, price, serving
from team.fees import wait_until
from trustladder import verify
from web_server import WebServer

TOKEN = "a-long-secret-for-this-test"


@pytest.fixture(scope="module")
def site():
    with WebServer() as server:
        yield server


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gate")
    (folder / "open").mkdir()
    (folder / "open" / "prices.html").write_text(PRICES)
    (folder / "secret.txt").write_text("Not for agents.")
    flags = ("--allow-private", "--allow-files", str(folder / "open"))
    with serving(folder / "runs.db", *flags, GATE_CALLS=2, GATE_REQUEST_MB=0.2, GATE_FACTS=20) as client:
        yield client


def test_it_answers_as_the_python_interface_does_and_fetches_a_page_once(gate, site):
    facts = [price(url := site.serve("/same", PRICES))]
    policy = {"entities": {"Kivora": {"official": ["127.0.0.1"]}}}
    expected = verify(facts, [{"url": url, "html": PRICES}], policy, as_of=date(2026, 6, 1)).to_dict()
    for _ in range(2):
        assert (
            gate.post("/v1/verify", json={"facts": facts, "policy": policy, "as_of": "2026-06-01"}).json()
            == expected
        )
    audited = gate.post(
        "/v1/audit", json={"report": f"Kivora has 40 stores in Vietnam ([source]({url}))."}
    ).json()
    assert ([each["verdict"] for each in audited["sentences"]], audited["references"]) == (
        ["SUPPORTED"],
        [url],
    )
    assert gate.post("/v1/read", json={"url": url}).json()["text"].startswith("# Kivora pricing")
    assert site.hits("/same") == 1
    assert set(gate.get("/openapi.json").json()["paths"]) == {"/v1/verify", "/v1/audit", "/v1/read"}
    assert "swagger" in gate.get("/docs").text


def test_no_reply_holds_the_password_of_a_url(gate, site):
    url = site.serve("/locked", PRICES).replace("//", "//bob:S3CRET@")
    replies = [
        gate.post("/v1/read", json={"url": url}),
        gate.post("/v1/read", json={"url": url.replace("/locked", ":x/locked")}),
        gate.post("/v1/audit", json={"report": f"Kivora has 40 stores in Vietnam ([source]({url}))."}),
        gate.post("/v1/verify", json={"facts": [price(url)]}),
    ]
    assert [reply.status_code for reply in replies] == [200, 400, 200, 200]
    assert all("bob:******@" in reply.text and "S3CRET" not in reply.text for reply in replies)


def test_each_kind_of_slip_comes_back_with_what_would_pass(gate, site):
    url, other = site.serve("/slips", PRICES), site.serve("/other", "<p>Kivora opened in 2019.</p>")
    slips = [
        price(url, value="$9", quote="Basic | $9 | 5 GB"),
        price(url, value="$29"),
        price(url, value="$21", quote="Team | $21 | 50 GB"),
        price(url, quote="The Team plan is priced at $19."),
        price(url, quote=""),
        price(other),
    ]
    absent = price(url, scope="Enterprise", value="$99", quote="Enterprise | $99")
    *failed, hopeless = gate.post("/v1/verify", json={"facts": [*slips, absent]}).json()["facts"]
    assert not any(map(passed, failed)) and all(each["reason"] for each in failed)
    assert hopeless["suggestion"] is None
    mended = [slip | each["suggestion"] for slip, each in zip(slips, failed, strict=True)]
    again = gate.post("/v1/verify", json={"facts": mended}).json()["facts"]
    assert [(passed(each), "19" in each["value"], each["source_url"]) for each in again] == [
        (True, True, url)
    ] * 6


def test_a_long_source_is_paged_or_searched(gate, site):
    filler = "".join(f"<p>Paragraph {n} is about nothing much, at some length.</p>" for n in range(500))
    url = site.serve("/long", filler + PRICES + filler)
    whole, first = (gate.post("/v1/read", json={"url": url, **more}).json() for more in ({}, {"page": 1}))
    parts = [
        gate.post("/v1/read", json={"url": url, "page": n + 1}).json()["text"] for n in range(first["pages"])
    ]
    assert ("".join(parts), max(map(len, parts)) <= 8000, len(parts) > 5) == (whole["text"], True, True)
    found = gate.post("/v1/read", json={"url": url, "query": "team"}).json()["text"]
    assert (
        all(words in found for words in ("Kivora pricing", "Price per month", "$19"))
        and "Paragraph" not in found
    )
    assert "no such page" in gate.post("/v1/read", json={"url": url, "page": 99}).json()["error"]


def test_only_the_operators_folder_is_open(gate):
    assert "40 stores" in gate.post("/v1/read", json={"file": "prices.html"}).json()["text"]
    sources = [{"url": "https://kivora.example/", "file": "prices.html"}]
    asked = {"facts": [price("https://kivora.example/")], "sources": sources, "offline": True}
    assert passed(gate.post("/v1/verify", json=asked).json()["facts"][0])
    assert "no file" in gate.post("/v1/read", json={"file": "../secret.txt"}).json()["error"]


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"json": {"facts": [price("", id="7")] * 2}}, 400, "7"),
        ({"json": {"facts": [price("")] * 21}}, 400, "at most 20"),
        ({"json": {"facts": [], "policy": "/etc/policy.toml"}}, 422, "policy"),
        ({"json": {"facts": [], "studdy": "x"}}, 422, "studdy"),
        ({"json": {"facts": [price("", quote="x" * 300_000)]}}, 413, "0.2 MB"),
        ({"content": "[" * 50_000, "headers": {"Content-Type": "application/json"}}, 400, "parsing"),
        ({"content": iter([b"{}"]), "headers": {"Content-Type": "application/json"}}, 411, "Content-Length"),
        ({"content": '{"facts": []}', "headers": {"Content-Type": "text/plain"}}, 415, "application/json"),
        ({"json": {"facts": []}, "headers": {"Host": "rebound.example"}}, 421, "localhost"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(gate, request_, status, cause):
    answer = gate.post("/v1/verify", **request_)
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True)


def test_a_call_too_many_is_refused_at_once(gate, site):
    released = Event()
    urls = [
        site.handle(f"/slow{n}", lambda request: released.wait(60) and request.answer(PRICES)) for n in (0, 1)
    ]
    with ThreadPoolExecutor() as pool:
        slow = [pool.submit(gate.post, "/v1/read", json={"url": url}) for url in urls]
        wait_until(lambda: site.hits("/slow0") and site.hits("/slow1"))
        refused = gate.post("/v1/verify", json={"facts": []})
        released.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert [each.result().status_code for each in slow] == [200, 200]


def test_by_default_no_file_or_private_address_is_read_and_a_token_is_asked_for(tmp_path, site):
    url = site.serve("/private", PRICES)
    (file := tmp_path / "prices.txt").write_text("Team | $19 | 50 GB")
    with serving(tmp_path / "runs.db", TOKEN=TOKEN) as gate:
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            assert gate.post("/v1/read", json={"url": url}, headers=headers).status_code == 401
        gate.headers["Authorization"] = f"Bearer {TOKEN}"
        assert gate.post("/v1/read", json={"url": url}).json()["problem"]
        for column in ("file", "File", "path"):
            asked = {"facts": [price(url)], "sources": [{"url": url, column: str(file)}]}
            assert gate.post("/v1/verify", json=asked).status_code == 400
    assert not site.hits("/private")


def test_it_does_not_listen_beyond_loopback_without_a_token(tmp_path):
    command = [sys.executable, "-m", "trustladder", "serve", "--host", "0.0.0.0"]
    done = subprocess.run(
        command, env=environment(tmp_path / "runs.db"), capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, "TRUSTLADDER_TOKEN" in done.stderr) == (2, True)
