"""The one way out to the web: guarded, within the limits, and polite to each host."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version

import anyio
import httpx

from trustladder.clients import WORTH_RETRYING, Busy, fault_of
from trustladder.rules.snapshot import Snapshot
from trustladder.sources.body import ACCEPT_ENCODING, read_body
from trustladder.sources.limits import Limits
from trustladder.sources.page import SourceProblem, Unreadable
from trustladder.sources.robots import AGENT, Robots
from trustladder.sources.transport import GuardedTransport

USER_AGENT = f"Mozilla/5.0 (compatible; {AGENT}/{version('trustladder')})"
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.5",
    "Accept-Encoding": ACCEPT_ENCODING,
}


@dataclass
class _Host:
    turns: anyio.Semaphore
    not_before: float = 0
    failures: int = 0  # in a row


class Web:
    def __init__(self, limits: Limits, *, allow_private: bool, obey_robots: bool) -> None:
        self.limits = limits
        self.client = httpx.AsyncClient(
            transport=GuardedTransport(allow_private=allow_private),
            headers=_HEADERS,
            timeout=httpx.Timeout(None, connect=limits.connect_seconds),
        )
        self._robots = Robots(self.client, limits) if obey_robots else None
        self._hosts: dict[bytes, _Host] = defaultdict(lambda: _Host(anyio.Semaphore(limits.host_concurrency)))
        self._downloads = anyio.Semaphore(limits.fetch_concurrency)
        # More threads would only take turns, and starve the downloads.
        self._reader = anyio.CapacityLimiter(1)

    @asynccontextmanager
    async def ask(self, request: httpx.Request) -> AsyncIterator[tuple[httpx.Response, bytes]]:
        """One answer and its body. No redirect is followed.

        A download keeps its place until the block ends, which bounds the bodies held in memory.
        """
        async with self._turn(request), self._downloads:
            with anyio.fail_after(self.limits.response_seconds):
                response = await self.client.send(request, stream=True)
                try:
                    if response.status_code in WORTH_RETRYING:
                        raise Busy(response)
                    body = await read_body(response, self.limits) if response.is_success else b""
                finally:
                    await response.aclose()
            yield response, body

    async def follow(
        self, request: httpx.Request, may_go: Callable[[httpx.URL], bool] = lambda _: True
    ) -> tuple[httpx.Response, bytes]:
        """The answer at the end of the redirects, or the first redirect to where it may not go."""
        for _ in range(self.limits.max_redirects + 1):
            async with self.ask(request) as (response, body):
                if response.next_request is None or not may_go(response.next_request.url):
                    return response, body
            request = response.next_request
            http_url(str(request.url), Unreadable("bad_redirect"))
        raise Unreadable("too_many_redirects", limit=self.limits.max_redirects)

    async def read(self, reading: Callable[[], Snapshot]) -> Snapshot:
        return await anyio.to_thread.run_sync(reading, limiter=self._reader)

    @asynccontextmanager
    async def _turn(self, request: httpx.Request) -> AsyncIterator[None]:
        host = self._hosts[request.url.netloc]
        pause = await self._robots.admit(request.url, request.extensions) if self._robots else 0
        async with host.turns:
            if host.failures >= self.limits.max_host_failures:
                raise Unreadable("host_is_down", host=request.url.host)
            while host.not_before > anyio.current_time():
                await anyio.sleep_until(host.not_before)
            host.not_before = anyio.current_time() + max(pause, self.limits.host_pause_seconds)
            try:
                yield
            except (TimeoutError, httpx.ConnectTimeout):
                host.failures += 1
                raise
            except Busy as busy:
                if busy.wait and busy.wait <= self.limits.max_retry_seconds:
                    host.not_before = max(host.not_before, anyio.current_time() + busy.wait)
                host.failures += bool(busy.wait)
                raise
            host.failures = 0


def http_url(address: str, otherwise: SourceProblem) -> httpx.URL:
    try:
        url = httpx.URL(address)
        url.raw_host.decode("ascii").encode("idna")
    except (httpx.InvalidURL, UnicodeError):
        raise otherwise from None
    if url.scheme not in ("http", "https") or not url.raw_host:
        raise otherwise
    return url


def shown(address: httpx.URL) -> str:
    return str(address.copy_with(userinfo=b""))


def problem_of(error: Exception) -> SourceProblem:
    """Never in the error's own words, which may hold the password of a URL or a proxy."""
    if isinstance(error, SourceProblem):
        return error
    if (fault := fault_of(error)) != "unreachable":
        return Unreadable(fault)
    if isinstance(error, httpx.TransportError):
        return Unreadable("no_connection" if isinstance(error, httpx.ConnectError) else "cut_short")
    return Unreadable("damaged", cause=type(error).__name__)
