import os

import pytest

from judge.model_server import ModelServer
from store.databases import db, store  # noqa: F401
from trustladder.judge import llm


@pytest.fixture(params=["openai", "anthropic"])
def server(request, monkeypatch):
    """The llm judge's settings point at it, and at nothing that the machine has set."""
    for name in [name for name in os.environ if name.startswith("TRUSTLADDER_LLM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(llm, "_WAITS", (0, 0))
    with ModelServer(request.param) as running:
        for name, value in running.environment.items():
            monkeypatch.setenv(name, value)
        yield running
