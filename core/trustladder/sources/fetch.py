"""Fetch many sources at once, so that no one of them can stop or hold up the run."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from concurrent.futures import Future
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from queue import Empty, SimpleQueue

import anyio
import httpx
import stamina
from anyio.from_thread import start_blocking_portal

from trustladder.clients import Busy, if_passing
from trustladder.rules.snapshot import Access, Route, Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.sources.archive import Archive
from trustladder.sources.conditional import if_changed, with_validators
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.sources.limits import current_limits
from trustladder.sources.page import Missing, Unreadable
from trustladder.sources.reading import failed, read_source
from trustladder.sources.refresh import refresh_target
from trustladder.sources.render.renderer import Renderer
from trustladder.sources.web import Web, http_url, problem_of, shown

_SECONDS_A_REPORT = 1


def fetch_all(
    urls: Iterable[str],
    *,
    allow_private: bool = False,
    obey_robots: bool = False,
    earlier: Mapping[str, Snapshot] | None = None,
    detours: Detours = NO_DETOURS,
    progress: Callable[[int, int], None] | None = None,
    arrived: Callable[[str, Snapshot], None] | None = None,
) -> dict[str, Snapshot]:
    """A snapshot for each distinct source, by its key. The callbacks are called in the caller's thread.

    `obey_robots` is for pages that we go to by ourselves, and not because someone asked for them.
    A page with an `earlier` snapshot goes the same route, and is only downloaded if it may have changed.
    """
    wanted: dict[str, str] = {}
    for url in urls:
        wanted.setdefault(source_key(url), url)
    if not wanted:
        return {}
    opening = _opened(set(wanted.values()), allow_private, obey_robots, earlier or {}, detours)
    # The event loop has a thread of its own, so this also works where one is running, as in a notebook.
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as fetcher:
        tasks = {key: portal.start_task_soon(fetcher.snapshot, url) for key, url in wanted.items()}
        keys, ended, done = {task: key for key, task in tasks.items()}, SimpleQueue[Future[Snapshot]](), 0
        for task in keys:
            task.add_done_callback(ended.put)
        while done < len(tasks):
            with suppress(Empty):
                task = ended.get(timeout=_SECONDS_A_REPORT)
                done += 1
                if arrived:
                    arrived(keys[task], task.result())
            if progress:  # also while a slow page is awaited, since that is where work is cancelled
                progress(done, len(tasks))
    return {key: task.result() for key, task in tasks.items()}


@asynccontextmanager
async def _opened(
    urls: set[str], allow_private: bool, obey_robots: bool, earlier: Mapping[str, Snapshot], detours: Detours
) -> AsyncIterator["_Fetcher"]:
    web = Web(current_limits(), allow_private=allow_private, obey_robots=obey_robots)
    downloaded = anyio.Event()
    async with web.client, aclosing(Renderer(web, downloaded)) as renderer:
        archive = Archive(web) if detours.archive else None
        if detours.render:
            await renderer.require_browser()
        yield _Fetcher(web, renderer, archive, earlier, detours, urls, downloaded)


@dataclass(frozen=True)
class _Fetcher:
    web: Web
    renderer: Renderer
    archive: Archive | None
    earlier: Mapping[str, Snapshot]
    detours: Detours
    to_download: set[str]
    downloaded: anyio.Event

    async def snapshot(self, url: str) -> Snapshot:
        earlier = self.earlier.get(source_key(url))
        snapshot = await self._direct(url, earlier)
        self.to_download.remove(url)
        if not self.to_download:
            self.downloaded.set()
        if earlier and earlier.route is Route.RENDERED:
            snapshot = await self.renderer.again(snapshot, earlier, self.detours.quotes_of(url))
        elif earlier and earlier.route is Route.ARCHIVED and snapshot.access is not Access.READ:
            snapshot = earlier  # a capture never changes, so the archive need not hear of it again
        elif self.detours.render:
            snapshot = await self.renderer.if_needed(snapshot, self.detours.quotes_of(url))
        if self.archive and snapshot.access is Access.MISSING:
            snapshot = await self.archive.copy_of(snapshot, self.detours.quotes_of(url))
        return replace(snapshot, fetched_at=datetime.now(UTC))

    async def _direct(self, url: str, earlier: Snapshot | None) -> Snapshot:
        final_url, limit = url, self.web.limits.max_redirects
        try:
            address = http_url(web_address(url) or "", Missing("malformed"))
            final_url = shown(address)
            for _ in range(limit + 1):
                answer = await self._ask_with_retries(url, address, earlier)
                if isinstance(answer, Snapshot):
                    return answer
                address = http_url(answer, Unreadable("bad_redirect"))
                final_url = shown(address)
            raise Unreadable("too_many_redirects", limit=limit)
        except Busy as busy:
            return read_source(url, b"", final_url=final_url, status=busy.status)
        except Exception as error:  # whatever a server does, the other sources go on
            return failed(url, problem_of(error), final_url)

    async def _ask_with_retries(
        self, url: str, address: httpx.URL, earlier: Snapshot | None
    ) -> Snapshot | str:
        """The page, or the address that it redirects to."""
        retries = stamina.retry_context(
            on=if_passing(self.web.limits.max_retry_seconds),
            attempts=self.web.limits.fetch_attempts,
            timeout=None,
            wait_initial=0.5,
            wait_jitter=0.5,
        )
        async for attempt in retries:
            with attempt:
                answer = await self._ask(url, address, earlier)
        return answer

    async def _ask(self, url: str, address: httpx.URL, earlier: Snapshot | None) -> Snapshot | str:
        conditions = if_changed(earlier, shown(address))
        request = self.web.client.build_request("GET", address, headers=conditions)
        async with self.web.ask(request) as (response, body):
            if earlier and conditions and response.status_code == httpx.codes.NOT_MODIFIED:
                return earlier
            if response.next_request is not None:
                return str(response.next_request.url)
            if target := refresh_target(response, body):
                return target
            read = partial(
                read_source,
                url,
                body,
                final_url=shown(address),
                status=response.status_code,
                content_type=response.headers.get("content-type"),
            )
            return with_validators(await self.web.read(read), response)
