"""The wheel carries everything that the commands need, away from the checkout."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Starts the command from the installed wheel."""
    folder = tmp_path_factory.mktemp("elsewhere")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    site = folder / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--no-index", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)
    environment = os.environ | {"PYTHONPATH": str(site), "TRUSTLADDER_DB": str(folder / "db.sqlite")}

    def start(*words):
        return subprocess.Popen([sys.executable, *words], cwd=folder, env=environment, stdout=subprocess.PIPE)

    location = start("-c", "import trustladder; print(trustladder.__file__)").communicate()[0]
    assert location.decode().startswith(str(site))
    return lambda *words: start("-m", "trustladder", *words)


def test_verify_runs(installed, tmp_path):
    facts, sources = tmp_path / "facts.json", tmp_path / "sources.json"
    url, quote = "https://fees.example/", "The fee is $2."
    facts.write_text(json.dumps([{"value": "$2", "source_url": url, "quote": quote}]))
    sources.write_text(json.dumps({url: quote}))
    output, _ = installed("verify", facts, "--sources", sources, "--offline", "--json").communicate()
    assert json.loads(output)["facts"][0]["status"] == "OK"


def test_demo_stores_the_sample_and_serves_the_dashboard(installed):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with installed("demo", "--no-browser", "--port", str(port)) as demo:
        try:
            while not answers(f"http://127.0.0.1:{port}/_stcore/health"):
                assert demo.poll() is None
                time.sleep(0.2)
        finally:
            demo.terminate()
    run = json.loads(installed("report", "--json").communicate()[0])
    assert any(finding["recommendable"] and finding["entity"] == "Ví Y" for finding in run["findings"])


def answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False
