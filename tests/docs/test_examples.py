"""Every example in the README and docs/ runs, page by page and in order.

Installing is left out: `.ci/run` runs the README's test command, tests/test_install.py runs the demo from a
wheel, and lines that need root or Windows are not run.
"""

import json
import os
import re
import secrets
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import anyio
import pytest
from markdown_it import MarkdownIt
from mcp import Client, StdioServerParameters

from docs.reader import Terminal, write_study
from extract.reader import finding, found
from judge.model_server import ModelServer
from trustladder.inputs.labels import read_labels
from trustladder.inputs.policy import read_policy
from web_server import WebServer

ROOT = Path(__file__).parents[2]
PAGES = {page.stem: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
INSTALLS = ("sudo ", "python3 -m venv ")
STUDY_SIZES = {"monitor": 51}  # fitting takes 50 labels

needs_bash = pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")


def tokens(name):
    return MarkdownIt().parse(PAGES[name].read_text(encoding="utf-8"))


def examples(name):
    return [(token.info, token.content) for token in tokens(name) if token.type == "fence"]


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, with the sample beside it and a language model on loopback."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TRUSTLADDER_")}
    kept.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
    ours = {
        "HOME": str(tmp_path),
        "no_proxy": "127.0.0.1",
        "TRUSTLADDER_DB": str(tmp_path / ".local/share/trustladder/trustladder.db"),
        "TRUSTLADDER_HOST_PAUSE_SECONDS": "0",
    }
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    extract = finding(found("Phí rút tiền về ngân hàng: 2.000đ/giao dịch", "2.000đ"))
    with (
        ModelServer("openai") as model,
        mock.patch.dict(os.environ, kept | ours | model.environment, clear=True),
    ):
        model.respond = lambda call: call.approve() if "claim" in call.data else extract(call)
        yield


@needs_bash
@pytest.mark.parametrize("name", [name for name in PAGES if examples(name)])
def test_the_examples_of_a_page_run(name, home, request):
    with WebServer() as server, Terminal() as terminal:
        write_study(server, STUDY_SIZES.get(name, 3))
        for kind, text in examples(name):
            if "--judge local" in text and not find_spec("transformers") and not os.environ.get("CI"):
                pytest.skip("needs the judge extra")
            if kind == "text":  # some of the lines that the command before it prints
                assert not [line for line in text.splitlines() if line.strip() not in terminal.printed]
            else:
                follow(kind, text, terminal, request)


def type_lines(text, terminal):
    for line in text.replace("\\\n", "").splitlines():
        if not line.startswith(INSTALLS):
            terminal.type(line)


async def tools_of(entry):
    """Those of the server that a host would start from this entry."""
    arguments = ["-m", Path(entry["command"]).name, *entry["args"]]
    started = StdioServerParameters(command=sys.executable, args=arguments, env=os.environ | entry["env"])
    async with Client(started) as client:
        return [tool.name for tool in (await client.list_tools()).tools]


def follow(kind, text, terminal, request):
    match kind:
        case "sh":
            type_lines(text, terminal)
        case "cron":
            assert not terminal.type(text.split(maxsplit=5)[5])  # it prints only after a change or an error
        case "ini":
            terminal.type(re.search("ExecStart=(.*)", text)[1])
        case "dotenv":
            text = re.sub(r"postgresql://.*", lambda _: request.getfixturevalue("postgresql")(), text)
            text = re.sub(r"OUTPUT_OF_.*", secrets.token_hex(32), text)
            os.environ.update(line.split("=", 1) for line in text.splitlines())
        case "python":
            exec(text, {})
        case "sql":
            with closing(sqlite3.connect(os.environ["TRUSTLADDER_DB"])) as database:
                assert database.execute(text).fetchall()
        case "toml":
            assert read_policy(text.encode(), "policy.toml").entities
        case "json":
            server = json.loads(text)["mcpServers"]["trustladder"]
            with ThreadPoolExecutor(1) as apart:  # Playwright may have a loop running in this thread
                assert "verify_facts" in apart.submit(anyio.run, tools_of, server).result()
        case "csv":
            assert read_labels(text.encode(), "labels.csv", set(map(str, range(99))))
        case _:
            assert kind == "bat", f"nothing checks an example of the kind {kind!r}"


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    inline = [child for token in tokens(name) for child in token.children or ()]
    for target in filter(None, (each.attrGet("href") or each.attrGet("src") for each in inline)):
        if not target.startswith("https://"):
            file, _, anchor = target.partition("#")
            page = (PAGES[name].parent / file).resolve() if file else PAGES[name]
            assert page.exists(), target
            assert not anchor or anchor in anchors(page), target


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
