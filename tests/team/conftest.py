import os
import subprocess
import sys

import pytest

from judge.model_server import ModelServer
from store.databases import db, store  # noqa: F401
from web_server import WebServer


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("TRUSTLADDER_LANG", raising=False)
    monkeypatch.setenv("TRUSTLADDER_HOST_PAUSE_SECONDS", "0")
    monkeypatch.setenv("TRUSTLADDER_DB", str(tmp_path / "default.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def server():
    with WebServer() as server:
        yield server


@pytest.fixture
def start(tmp_path):
    """Starts `trustladder` as a process, which does not outlive the test. Its messages go to its `log`."""
    started = []

    def start(*arguments):
        log = tmp_path / f"process{len(started)}.log"  # a full pipe would hold the process up
        with log.open("w") as stderr:
            command = [sys.executable, "-m", "trustladder", *arguments]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True)
        process.log = log
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        print(process.communicate()[0], process.log.read_text())  # shown if the test failed


@pytest.fixture
def model(monkeypatch):
    with ModelServer("openai") as model:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        yield model
