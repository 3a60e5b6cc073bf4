import os
import subprocess
import sys

import pytest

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
def start():
    """Starts `trustladder` as a process, which does not outlive the test."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "trustladder", *arguments]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        print(*process.communicate())  # shown if the test failed
