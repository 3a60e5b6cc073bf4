import json

import pytest
from typer.testing import CliRunner

from reports import study
from trustladder.cli import app


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A folder with a study's files, and a database of its own."""
    for name, content in (("facts", study.FACTS), ("sources", study.SOURCES), ("policy", study.POLICY)):
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRUSTLADDER_DB", str(tmp_path / "runs.db"))
    monkeypatch.delenv("TRUSTLADDER_LANG", raising=False)
    return tmp_path


@pytest.fixture
def command():
    return lambda line, **more: CliRunner().invoke(app, line, catch_exceptions=False, **more)
