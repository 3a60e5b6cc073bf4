"""Fetch many sources at once, politely, so that no one of them can stop or hold up the run."""

import logging
import ssl
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import as_completed
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from importlib.metadata import version

import anyio
import httpx
import stamina
from anyio.from_thread import start_blocking_portal

from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.sources.body import ACCEPT_ENCODING, read_body
from trustladder.sources.conditional import if_changed, with_validators
from trustladder.sources.limits import Limits, current_limits
from trustladder.sources.page import Missing, SourceProblem, Unreadable
from trustladder.sources.reading import failed, read_source
from trustladder.sources.refresh import refresh_target
from trustladder.sources.robots import AGENT, Robots
from trustladder.sources.transport import GuardedTransport

# With no handler, Python would print a bare "stamina.retry_scheduled" into the progress bar.
logging.getLogger("stamina").addHandler(logging.NullHandler())

_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {AGENT}/{version('trustladder')})",
    "Accept": "text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.5",
    "Accept-Encoding": ACCEPT_ENCODING,
}
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)


def fetch_all(
    urls: Iterable[str],
    *,
    allow_private: bool = False,
    obey_robots: bool = False,
    earlier: Mapping[str, Snapshot] | None = None,
    progress: Callable[[int, int], None] | None = None,
    arrived: Callable[[str, Snapshot], None] | None = None,
) -> dict[str, Snapshot]:
    """A snapshot for each distinct source, by its key. The callbacks are called in the caller's thread.

    `obey_robots` is for pages that we go to by ourselves, and not because someone asked for them.
    A page with an `earlier` snapshot is only downloaded if its server says that it has changed.
    """
    wanted: dict[str, str] = {}
    for url in urls:
        wanted.setdefault(source_key(url), url)
    if not wanted:
        return {}
    limits, transport = current_limits(), GuardedTransport(allow_private=allow_private)
    client = httpx.AsyncClient(
        transport=transport, headers=_HEADERS, timeout=httpx.Timeout(None, connect=limits.connect_seconds)
    )
    # The event loop has a thread of its own, so this also works where one is running, as in a notebook.
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        robots = Robots(client, limits) if obey_robots else None
        fetcher = portal.call(_Fetcher, client, limits, robots, earlier or {})
        tasks = {key: portal.start_task_soon(fetcher.snapshot, url) for key, url in wanted.items()}
        keys = {task: key for key, task in tasks.items()}
        for done, task in enumerate(as_completed(keys), start=1):
            if arrived:
                arrived(keys[task], task.result())
            if progress:
                progress(done, len(tasks))
    return {key: task.result() for key, task in tasks.items()}


@dataclass
class _Host:
    turns: anyio.Semaphore
    not_before: float = 0
    failures: int = 0  # in a row


class _Busy(Exception):
    def __init__(self, status: int, wait: float | None) -> None:
        self.status, self.wait = status, wait


class _Fetcher:
    def __init__(
        self,
        client: httpx.AsyncClient,
        limits: Limits,
        robots: Robots | None,
        earlier: Mapping[str, Snapshot],
    ) -> None:
        self._client, self._limits, self._robots, self._earlier = client, limits, robots, earlier
        self._hosts: dict[bytes, _Host] = defaultdict(lambda: _Host(anyio.Semaphore(limits.host_concurrency)))
        self._downloads = anyio.Semaphore(limits.fetch_concurrency)
        # More threads would only take turns, and starve the downloads.
        self._reader = anyio.CapacityLimiter(1)

    async def snapshot(self, url: str) -> Snapshot:
        final_url = url
        try:
            address = _http_url(web_address(url) or "", Missing("malformed"))
            final_url = _shown(address)
            for _ in range(self._limits.max_redirects + 1):
                answer = await self._ask_with_retries(url, address)
                if isinstance(answer, Snapshot):
                    return replace(answer, fetched_at=datetime.now(UTC))
                address = _http_url(answer, Unreadable("bad_redirect"))
                final_url = _shown(address)
            raise Unreadable("too_many_redirects", limit=self._limits.max_redirects)
        except _Busy as busy:
            snapshot = read_source(url, b"", final_url=final_url, status=busy.status)
        except Exception as error:  # whatever a server does, the other sources go on
            snapshot = failed(url, _problem(error), final_url)
        return replace(snapshot, fetched_at=datetime.now(UTC))

    async def _ask_with_retries(self, url: str, address: httpx.URL) -> Snapshot | str:
        """The page, or the address that it redirects to."""
        retries = stamina.retry_context(
            on=self._wait_after,
            attempts=self._limits.fetch_attempts,
            timeout=None,
            wait_initial=0.5,
            wait_jitter=0.5,
        )
        async for attempt in retries:
            with attempt:
                answer = await self._ask_in_turn(url, address)
        return answer

    def _wait_after(self, error: BaseException) -> bool | float:
        if isinstance(error, _Busy):
            return error.wait is None or (error.wait <= self._limits.max_retry_seconds and error.wait)
        is_passing = isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError | httpx.ConnectTimeout)
        return is_passing and not _is_about_tls(error)

    async def _ask_in_turn(self, url: str, address: httpx.URL) -> Snapshot | str:
        host = self._hosts[address.netloc]
        pause = await self._robots.admit(address) if self._robots else 0
        async with host.turns:
            if host.failures >= self._limits.max_host_failures:
                raise Unreadable("host_is_down", host=address.host)
            while host.not_before > anyio.current_time():
                await anyio.sleep_until(host.not_before)
            host.not_before = anyio.current_time() + max(pause, self._limits.host_pause_seconds)
            try:
                answer = await self._ask(url, address)
            except (TimeoutError, httpx.ConnectTimeout):
                host.failures += 1
                raise
            except _Busy as busy:
                if busy.wait and busy.wait <= self._limits.max_retry_seconds:
                    host.not_before = max(host.not_before, anyio.current_time() + busy.wait)
                host.failures += bool(busy.wait)
                raise
            host.failures = 0
            return answer

    async def _ask(self, url: str, address: httpx.URL) -> Snapshot | str:
        earlier = self._earlier.get(source_key(url))
        conditions = if_changed(earlier, _shown(address))
        # A download keeps its place until it has been read, which bounds the bodies held in memory.
        async with self._downloads:
            with anyio.fail_after(self._limits.response_seconds):
                async with self._client.stream("GET", address, headers=conditions) as response:
                    if earlier and conditions and response.status_code == httpx.codes.NOT_MODIFIED:
                        return earlier
                    if response.next_request is not None:
                        return str(response.next_request.url)
                    if response.status_code in _WORTH_RETRYING:
                        raise _Busy(response.status_code, _retry_after(response))
                    body = await read_body(response, self._limits) if response.is_success else b""
            if target := refresh_target(response, body):
                return target
            read = partial(
                read_source,
                url,
                body,
                final_url=_shown(address),
                status=response.status_code,
                content_type=response.headers.get("content-type"),
            )
            return with_validators(await anyio.to_thread.run_sync(read, limiter=self._reader), response)


def _http_url(address: str, otherwise: SourceProblem) -> httpx.URL:
    try:
        url = httpx.URL(address)
        url.raw_host.decode("ascii").encode("idna")
    except (httpx.InvalidURL, UnicodeError):
        raise otherwise from None
    if url.scheme not in ("http", "https") or not url.raw_host:
        raise otherwise
    return url


def _shown(address: httpx.URL) -> str:
    return str(address.copy_with(userinfo=b""))


def _retry_after(response: httpx.Response) -> float | None:
    """Seconds to wait, where the server names some. Zero is left to the usual back-off."""
    value = response.headers.get("retry-after", "").strip()
    try:
        seconds = (
            float(value)
            if value.isdecimal()
            else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        )
    except (ValueError, TypeError, OverflowError):
        return None
    return seconds if seconds > 0 else None


def _problem(error: Exception) -> SourceProblem:
    """Never in the error's own words, which may hold the password of a URL or a proxy."""
    if isinstance(error, SourceProblem):
        return error
    if isinstance(error, TimeoutError | httpx.TimeoutException):
        return Unreadable("timed_out")
    if isinstance(error, httpx.ProxyError):
        return Unreadable("proxy")
    if isinstance(error, httpx.ConnectError):
        return Unreadable("certificate" if _is_about_tls(error) else "no_connection")
    if isinstance(error, httpx.TransportError):
        return Unreadable("cut_short")
    return Unreadable("damaged", cause=type(error).__name__)


def _is_about_tls(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
