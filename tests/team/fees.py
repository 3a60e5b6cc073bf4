"""Fee pages on a loopback server, and facts that cite them."""

import json
import time
from pathlib import Path

from sqlalchemy import text
from typer.testing import CliRunner

from trustladder.cli import app


def page(number):
    return f"<h1>Wallet {number}</h1><p>Wallet {number} charges a withdrawal fee of ${number + 1}.</p>"


def fact(number, url):
    """Every third one is wrong."""
    return {
        "entity": f"Wallet {number}",
        "field": "withdrawal fee",
        "value": "$999" if number % 3 == 2 else f"${number + 1}",
        "quote": f"Wallet {number} charges a withdrawal fee of ${number + 1}.",
        "source_url": url,
    }


def write_facts(urls):
    Path("facts.json").write_text(json.dumps([fact(number, url) for number, url in enumerate(urls)]))


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def verified(db, *more):
    result = command("verify", "facts.json", "--allow-private", "--json", "--db", db, *more)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def count(store, rows):
    with store.reading() as session:
        return session.scalar(text(f"SELECT count(*) FROM {rows}"))


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
