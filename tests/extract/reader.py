"""Stand-ins for what a model finds, and fixtures that keep every request on loopback."""

import json
import os

import pytest
import stamina
from typer.testing import CliRunner

from judge.model_server import ModelServer
from trustladder.cli import app


def found(quote, value, question=1, period="", scope=""):
    return {"quote": quote, "question": question, "period": period, "scope": scope, "value": value}


def reply(*facts):
    return json.dumps({"facts": facts})


def finding(*facts):
    """A model that gives each of these facts when its quote is in the text that it was sent."""
    return lambda call: call.say(reply(*(each for each in facts if each["quote"] in call.data["text"])))


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A folder and a database of the test's own, and none of the machine's settings."""
    for name in [name for name in os.environ if name.startswith("TRUSTLADDER_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRUSTLADDER_DB", str(tmp_path / "runs.db"))
    with stamina.set_testing(True, attempts=3):
        yield tmp_path


@pytest.fixture
def model(request, project, monkeypatch):
    with ModelServer(getattr(request, "param", "openai")) as running:
        for name, value in running.environment.items():
            monkeypatch.setenv(name, value)
        running.respond = finding()
        yield running


def command(line):
    return CliRunner().invoke(app, line, catch_exceptions=False)


def printed(line):
    result = command(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
