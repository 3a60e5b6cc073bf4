import os

import pytest
import stamina

from judge.model_server import ModelServer
from store.databases import db, store  # noqa: F401


@pytest.fixture(params=["openai", "anthropic"])
def server(request, monkeypatch):
    """The llm judge's settings point at it, and at nothing that the machine has set."""
    for name in [name for name in os.environ if name.startswith("TRUSTLADDER_LLM_")]:
        monkeypatch.delenv(name)
    with ModelServer(request.param) as running, stamina.set_testing(True, attempts=3):
        for name, value in running.environment.items():
            monkeypatch.setenv(name, value)
        yield running
