import pytest

from corroborate.search_server import SearchServer
from extract.reader import model, project  # noqa: F401
from sources.conftest import dns, server  # noqa: F401


@pytest.fixture
def search(request, project, dns, monkeypatch):  # noqa: F811
    with SearchServer(getattr(request, "param", "searxng")) as running:
        for name, value in running.environment.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture
def site(server, dns):  # noqa: F811
    """The URL of a path on the loopback server, under a host name that only the test resolves."""

    def url(host, path):
        dns[host] = "127.0.0.1"
        return f"http://{host}:{server.server_port}{path}"

    return url
