import pytest

from sources.conftest import dns, server  # noqa: F401
from trustladder.store import Store


@pytest.fixture
def store(tmp_path, monkeypatch, dns):  # noqa: F811
    monkeypatch.setenv("TRUSTLADDER_DB", str(tmp_path / "runs.db"))
    monkeypatch.setenv("TRUSTLADDER_FETCH_ATTEMPTS", "1")
    for name in ("TRUSTLADDER_WEBHOOK", "TRUSTLADDER_LANG"):
        monkeypatch.delenv(name, raising=False)
    with Store() as store:
        yield store
