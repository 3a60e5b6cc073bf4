import os
import socket

import pytest

from web_server import WebServer


@pytest.fixture
def server(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TRUSTLADDER_HOST_PAUSE_SECONDS", "0")
    with WebServer() as server:
        yield server


@pytest.fixture
def dns(monkeypatch, server):
    """Host name to address or error number. No look-up leaves the machine."""
    answers = {"127.0.0.1": "127.0.0.1"}

    def look_up(host, port, *_, **__):
        answer = answers.get(host.decode() if isinstance(host, bytes) else host, socket.EAI_NONAME)
        if isinstance(answer, int):
            raise socket.gaierror(answer, "failed")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (answer, port or 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return answers
