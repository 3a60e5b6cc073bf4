"""A real dashboard in a real browser. Starting a server is slow, so tests share one and each adds a run."""

import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from web_server import answers

PATIENCE = 60  # seconds: only a failing test waits this long
# The shell is the same engine without Chromium's windows, at two thirds of the CPU. Playwright's own is one.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--js-flags=--no-turbofan --no-maglev",  # a page is closed before optimising its scripts has paid off
]
# With no GPU, each frame of a fade or a spinner is drawn by the CPU. "Reduced motion" saves none of it.
STILL = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { animation-duration: 0s !important; transition-duration: 0s !important }");
    document.adoptedStyleSheets.push(sheet);
}"""
COLLECT_SELDOM = "import gc; gc.set_threshold(20_000)"  # as in tests/conftest.py
LAUNCH = """
import sys
from trustladder.ui.launch import launch
launch(sys.argv[1], port=int(sys.argv[2]), open_browser=False, allow_private=True)
"""

expect.set_options(timeout=PATIENCE * 1000)


class Dashboard:
    def __init__(self, folder):
        self.db = str(folder / "trustladder.db")
        self.log = folder / "server.log"

    def start(self, program=LAUNCH):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        with self.log.open("a") as log:
            command = [sys.executable, "-c", f"{COLLECT_SELDOM}\n{program}", self.db, str(port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.log.parent)
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            if answers(f"{self.url}/_stcore/health"):
                return self
            time.sleep(0.1)
        self.stop()
        pytest.fail(f"The dashboard did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()


def new_person(browser, locale="en-US", theme="light"):
    context = browser.new_context(viewport={"width": 1366, "height": 768}, locale=locale, color_scheme=theme)
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(STILL)
    return context


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"No Chromium; run `playwright install chromium`. {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def dashboard(browser, tmp_path_factory):
    server = Dashboard(tmp_path_factory.mktemp("dashboard")).start()
    yield server
    server.stop()


@pytest.fixture
def cold_dashboard(browser, tmp_path):
    """A server of the test's own, with an empty database, that nobody has visited."""
    server = Dashboard(tmp_path).start()
    yield server
    server.stop()


@pytest.fixture
def visit(browser):
    """Opens a page as a new person. The test fails on a traceback, or a request that leaves the dashboard."""
    contexts, strays = [], []

    def open_page(server, path="", *, locale="en-US", theme="light", **query):
        context = new_person(browser, locale, theme)
        ours = (server.url, "data:", "blob:")
        context.on("request", lambda request: request.url.startswith(ours) or strays.append(request.url))
        contexts.append(context)
        page = context.new_page()
        page.goto(f"{server.url}/{path}?{urlencode(query)}")
        return page

    yield open_page
    pages = [page for context in contexts for page in context.pages]
    tracebacks = [text for page in pages for text in page.get_by_test_id("stException").all_inner_texts()]
    for context in contexts:
        context.close()
    assert not tracebacks
    assert not strays
