"""Starting a Chromium that can reach nothing by itself, and reading one page in it."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path

import anyio
from playwright.async_api import Browser, Error, Page, Playwright, async_playwright

from trustladder.sources.limits import MEGABYTE
from trustladder.sources.page import Unreadable
from trustladder.sources.render.relay import Relay
from trustladder.sources.render.settings import RenderSettings
from trustladder.sources.web import USER_AGENT

# What Playwright does not hand to the relay (sockets, preconnects, WebRTC) finds no address, not even an IP.
_SEALED = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-gpu",
]
_INSTALLED = ("chromium", "chromium-browser", "google-chrome")
_AS_SHOWN = (files(__package__) / "as_shown.js").read_text(encoding="utf-8")
_STATE = r"[document.readyState == 'complete', /\d/.test(document.body?.innerText ?? '')]"
_POLL_SECONDS, _QUIET_POLLS, _QUIET_POLLS_IF_BLANK = 0.2, 5, 15
_READING_SECONDS = 10  # a script that never yields would keep the page from being read


@asynccontextmanager
async def chromium(settings: RenderSettings) -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        browser = await _launch(playwright, settings.browser)
        try:
            yield browser
        finally:
            with suppress(Error):
                await browser.close()


async def _launch(playwright: Playwright, path: str) -> Browser:
    if not path and not Path(playwright.chromium.executable_path).exists():
        path = next(filter(None, map(shutil.which, _INSTALLED)), "")
    for sandbox in (True, False):  # Chromium has none for root, or in many containers
        with suppress(Error):
            return await playwright.chromium.launch(
                executable_path=path or None, args=_SEALED, chromium_sandbox=sandbox
            )
    raise Unreadable("sources.render.no_browser")


async def load(browser: Browser, relay: Relay, url: str, settings: RenderSettings, page_mb: float) -> str:
    """The page's markup once its scripts have run. Each page gets a profile of its own."""
    context = await browser.new_context(
        user_agent=USER_AGENT, service_workers="block", accept_downloads=False
    )
    try:
        page = await context.new_page()
        await relay.attach(page)
        with anyio.move_on_after(settings.render_seconds) as waiting:
            with suppress(Error):  # a script may go elsewhere at once; the relay knows what was loaded
                await page.goto(url, wait_until="commit", timeout=0)
            await _settle(page, relay)
        relay.is_incomplete |= waiting.cancelled_caught
        with anyio.fail_after(_READING_SECONDS):
            return str(await page.evaluate(_AS_SHOWN, int(page_mb * MEGABYTE) + 1))
    finally:
        relay.close()
        with anyio.move_on_after(_READING_SECONDS, shield=True), suppress(Error):
            await context.close()


async def _settle(page: Page, relay: Relay) -> None:
    """Until the page asks for nothing more. One with no figure yet is given longer, for its timers.

    It counts the polls that the page answers, not seconds, so a busy machine waits for longer.
    """
    quiet, requests, has_figure = 0, 0, False
    while quiet < (_QUIET_POLLS if has_figure else _QUIET_POLLS_IF_BLANK):
        await anyio.sleep(_POLL_SECONDS)
        try:
            is_loaded, has_figure = await page.evaluate(_STATE)
        except Error:  # it is going to another address
            is_loaded = False
        is_quiet = is_loaded and not relay.is_asking and relay.requests == requests
        quiet, requests = quiet + 1 if is_quiet else 0, relay.requests
