"""What a site lets robots read (RFC 9309), for pages that nobody cited."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import anyio
import httpx
import stamina
from protego import Protego

from trustladder.clients import WORTH_RETRYING, Busy, if_passing
from trustladder.sources.body import read_body
from trustladder.sources.limits import Limits
from trustladder.sources.page import Unreadable
from trustladder.sources.transport import ONLY_PRIVATE_HOST

AGENT = "TrustLadder"
_REDIRECTS = 5


class Robots:
    """Each site's rules are read once, through the same guarded client as its pages."""

    def __init__(self, client: httpx.AsyncClient, limits: Limits) -> None:
        self._client, self._limits = client, limits
        self._rules: dict[httpx.URL, Protego | Exception] = {}
        self._asking: dict[httpx.URL, anyio.Lock] = defaultdict(anyio.Lock)

    async def admit(self, address: httpx.URL, extensions: Mapping[str, Any]) -> float:
        """The seconds that the site wants between requests. Raises if the page may not be read."""
        file = address.copy_with(raw_path=b"/robots.txt", fragment=None)
        async with self._asking[file]:
            if file not in self._rules:
                try:
                    self._rules[file] = Protego.parse(await self._read_with_retries(file, extensions))
                except Exception as error:  # rules that can't be had forbid everything
                    if ONLY_PRIVATE_HOST in extensions and _is_a_refused_address(error):
                        raise  # it was refused to one page's scripts, and may not be to a cited page
                    self._rules[file] = error
        rules = self._rules[file]
        if isinstance(rules, Exception):
            raise rules
        pause = rules.crawl_delay(AGENT) or 0
        if not rules.can_fetch(str(address), AGENT) or pause > self._limits.max_retry_seconds:
            raise Unreadable("robots", host=address.host)
        return pause

    async def _read_with_retries(self, file: httpx.URL, extensions: Mapping[str, Any]) -> str:
        """A whole site hangs on this file, so unlike a page it is also asked for again after a time-out."""
        retries = stamina.retry_context(
            on=if_passing(self._limits.max_retry_seconds, TimeoutError),
            attempts=self._limits.fetch_attempts,
            timeout=None,
            wait_initial=1,
        )
        try:
            async for attempt in retries:
                with attempt, anyio.fail_after(self._limits.response_seconds):
                    rules = await self._read(file, extensions)
        except Busy as busy:
            raise Unreadable("robots_unread", status=busy.status) from None
        return rules

    async def _read(self, file: httpx.URL, extensions: Mapping[str, Any]) -> str:
        for _ in range(_REDIRECTS + 1):
            async with self._client.stream("GET", file, extensions=dict(extensions)) as response:
                if response.is_success:
                    return (await read_body(response, self._limits)).decode("utf-8-sig", errors="replace")
                if response.status_code in WORTH_RETRYING:
                    raise Busy(response)
                if response.is_client_error:
                    return ""  # the site has no rules
                if response.next_request is None:
                    break
                file = response.next_request.url
        raise Unreadable("robots_unread", status=response.status_code)


def _is_a_refused_address(error: Exception) -> bool:
    return isinstance(error, Unreadable) and error.message.key == "sources.private_address"
