import pytest
import stamina

from sources.conftest import dns, server  # noqa: F401
from trustladder.store import Store


@pytest.fixture
def db(request, tmp_path):
    """SQLite, unless a test has a query that PostgreSQL must also answer."""
    if getattr(request, "param", None) == "postgresql":
        return request.getfixturevalue("postgresql")()
    return str(tmp_path / "runs.db")


@pytest.fixture
def store(db, monkeypatch, dns):  # noqa: F811
    monkeypatch.setenv("TRUSTLADDER_DB", db)
    monkeypatch.setenv("TRUSTLADDER_FETCH_ATTEMPTS", "1")
    for name in ("TRUSTLADDER_WEBHOOK", "TRUSTLADDER_LANG"):
        monkeypatch.delenv(name, raising=False)
    with Store() as store, stamina.set_testing(True, attempts=3, cap=True):
        yield store
