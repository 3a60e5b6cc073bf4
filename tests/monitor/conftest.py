import pytest
from typer.testing import CliRunner

from trustladder.cli import app
from trustladder.monitor.weights import weights_in_use


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs in an empty folder with a database of its own, and reads the weights anew as a process would."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRUSTLADDER_DB", str(tmp_path / "runs.db"))
    for name in ("TRUSTLADDER_LANG", "TRUSTLADDER_MONITOR"):
        monkeypatch.delenv(name, raising=False)

    def run(line, **more):
        weights_in_use.cache_clear()
        return CliRunner().invoke(app, line, catch_exceptions=False, **more)

    yield run
    weights_in_use.cache_clear()
