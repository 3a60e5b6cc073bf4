"""When a page is loaded in a browser, and which reading of it is then believed."""

from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

import anyio
import httpx

from trustladder.errors import InputError
from trustladder.rules.snapshot import Access, Medium, Route, Snapshot
from trustladder.sources.detours import held
from trustladder.sources.page import SourceProblem, Unreadable
from trustladder.sources.reading import failed, read_source
from trustladder.sources.render.settings import RenderSettings
from trustladder.sources.web import Web, http_url, shown

if TYPE_CHECKING:
    from playwright.async_api import Browser

_PAGES_AT_ONCE = 2


class Renderer:
    """One browser for all the sources of a run, started when it is first needed."""

    def __init__(self, web: Web, may_start: anyio.Event) -> None:
        """A page's time would run out in the queue for its host, so it waits for the other downloads."""
        self._may_start = may_start
        self._web, self._settings = web, RenderSettings.current()
        self._browser: Browser | SourceProblem | None = None
        self._running = AsyncExitStack()
        self._starting, self._pages = anyio.Lock(), anyio.Semaphore(_PAGES_AT_ONCE)

    async def aclose(self) -> None:
        await self._running.aclose()

    async def require_browser(self) -> None:
        try:
            await self._started()
        except SourceProblem as problem:
            raise InputError(problem.message) from None

    async def if_needed(self, direct: Snapshot, quotes: set[str]) -> Snapshot:
        """For a script shell, or a page that lacks a quote."""
        if not _is_a_web_page(direct):
            return direct
        lacking = quotes - await _held(quotes, direct)
        if direct.access is Access.READ and not lacking:
            return direct
        rendered, is_complete = await self._render(direct)
        found = await _held(lacking, rendered)
        if direct.access is Access.READ:
            return rendered if found else direct
        return rendered if found or is_complete or not quotes else _incomplete(rendered)

    async def again(self, direct: Snapshot, earlier: Snapshot, quotes: set[str]) -> Snapshot:
        """For a page that was rendered before. It stays one that is rendered, even while it is down."""
        if not _is_a_web_page(direct):
            return replace(direct, route=Route.RENDERED)
        rendered, is_complete = await self._render(direct)
        expected = await _held(quotes, earlier) if earlier.access is Access.READ else quotes
        return (
            rendered if is_complete or await _held(expected, rendered) == expected else _incomplete(rendered)
        )

    async def _render(self, direct: Snapshot) -> tuple[Snapshot, bool]:
        """The page, and whether all that it asked for came."""
        await self._may_start.wait()
        try:
            async with self._pages:
                snapshot, is_complete = await self._load(direct)
        except Exception as error:  # whatever a page does to the browser, the other sources go on
            problem = error if isinstance(error, SourceProblem) else Unreadable("sources.render.failed")
            snapshot, is_complete = failed(direct.url, problem, direct.final_url, medium=Medium.HTML), True
        return replace(snapshot, route=Route.RENDERED), is_complete

    async def _load(self, direct: Snapshot) -> tuple[Snapshot, bool]:
        browser = await self._started()
        from trustladder.sources.render.browser import load
        from trustladder.sources.render.relay import Relay

        address = httpx.URL(direct.final_url)
        if not address.fragment:  # a redirect keeps it, and a script may choose the page by it
            address = address.copy_with(fragment=direct.url.partition("#")[2] or None)
        relay = Relay(self._web, self._settings, address)
        markup = await load(browser, relay, str(address), self._settings, self._web.limits.max_page_mb)
        if relay.problem or not relay.status:
            raise relay.problem or Unreadable("timed_out")
        final_url = shown(http_url(relay.url, Unreadable("bad_redirect")))
        read = partial(
            read_source, direct.url, markup, final_url=final_url, status=relay.status, medium=Medium.HTML
        )
        snapshot = await self._web.read(read)
        if _is_a_shell(snapshot):
            raise Unreadable(f"sources.render.{'incomplete' if relay.is_incomplete else 'blank'}")
        return snapshot, not relay.is_incomplete or relay.status != httpx.codes.OK

    async def _started(self) -> "Browser":
        async with self._starting:
            if self._browser is None:
                try:
                    self._browser = await self._start()
                except SourceProblem as problem:
                    self._browser = problem
        if isinstance(self._browser, SourceProblem):
            raise self._browser
        return self._browser

    async def _start(self) -> "Browser":
        if find_spec("playwright") is None:
            raise Unreadable("sources.render.no_playwright")
        from trustladder.sources.render.browser import chromium  # an extra, and slow to import

        return await self._running.enter_async_context(chromium(self._settings))


def _is_a_shell(snapshot: Snapshot) -> bool:
    return snapshot.problem is not None and snapshot.problem.key == "sources.script_shell"


def _is_a_web_page(snapshot: Snapshot) -> bool:
    """Not a bot check or a sign-in: a site that keeps us out is not got round."""
    return _is_a_shell(snapshot) or (snapshot.access is Access.READ and snapshot.medium is Medium.HTML)


def _incomplete(rendered: Snapshot) -> Snapshot:
    """A quote that is missing from half a page proves nothing, nor does that half's "not found"."""
    problem = Unreadable("sources.render.incomplete")
    return replace(
        failed(rendered.url, problem, rendered.final_url, medium=Medium.HTML), route=Route.RENDERED
    )


async def _held(quotes: set[str], snapshot: Snapshot) -> set[str]:
    return await anyio.to_thread.run_sync(held, quotes, snapshot)
