"""A search service: SearXNG or Tavily. It only names pages; what they say is read from the pages."""

from collections.abc import Sequence
from typing import Any, Literal, Self

import httpx
import stamina
from pydantic import Field, ValidationError
from pydantic_settings import SettingsConfigDict

from trustladder.errors import InputError, TrustLadderError
from trustladder.judge.server import ServerSettings
from trustladder.messages import Message, message
from trustladder.rules.urls import web_address

_RESULTS = 20  # the most that Tavily gives
_ATTEMPTS = 3
_LONGEST_WAIT = 60
_OUTAGES_IN_A_ROW = 3  # then the service is taken to be down


class SearchSettings(ServerSettings):
    """TRUSTLADDER_SEARCH_<NAME>."""

    model_config = SettingsConfigDict(env_prefix="TRUSTLADDER_SEARCH_")

    api: Literal["searxng", "tavily"] | None = None  # by default, told from the address
    max_calls: int = Field(200, ge=0)
    timeout: float = Field(30, gt=0)


class SearchFailed(TrustLadderError):
    """Not the same as finding nothing."""


class Search:
    """Make one for each run, since the cap on queries is its own."""

    def __init__(self, settings: SearchSettings) -> None:
        self._settings, url = settings, httpx.URL(settings.url)
        self._is_tavily = settings.api == "tavily" if settings.api else url.host.endswith(".tavily.com")
        self._url = url.copy_with(path=url.path.rstrip("/").removesuffix("/search") + "/search")
        self._calls = self._outages = 0
        self._stopped: Message | None = None

    @classmethod
    def from_environment(cls) -> Self | None:
        """None when no service is set."""
        try:
            return cls(SearchSettings())  # type: ignore[call-arg]
        except ValidationError as error:
            fault = error.errors(include_input=False)[0]
            if fault["type"] == "missing":
                return None
            name = f"TRUSTLADDER_SEARCH_{fault['loc'][0]}".upper()
            raise InputError(message("corroborate.search.invalid", name=name)) from None

    def urls(self, query: str, sites: Sequence[str] = ()) -> list[str]:
        """The best first. With `sites`, only from those domains. Raises SearchFailed."""
        if self._stopped:
            raise SearchFailed(self._stopped)
        if self._calls >= self._settings.max_calls:
            raise SearchFailed(message("corroborate.search.capped", calls=self._settings.max_calls))
        self._calls += 1
        try:
            for attempt in stamina.retry_context(on=_wait_after, attempts=_ATTEMPTS, timeout=None):
                with attempt:
                    response = self._send(query, sites).raise_for_status()
        except httpx.HTTPError as error:
            raise SearchFailed(self._failure(error)) from None
        self._outages = 0
        try:
            reply = response.json()
            found = [web_address(result["url"]) for result in reply["results"] if result.get("url")]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise SearchFailed(message("corroborate.search.malformed")) from None
        if not found and reply.get("unresponsive_engines"):
            raise SearchFailed(message("corroborate.search.no_engines"))
        return [url for url in found if url and self._settings.without_key(url) == url]

    def _send(self, query: str, sites: Sequence[str]) -> httpx.Response:
        """Redirects are not followed: the key would go with them."""
        key = self._settings.key.get_secret_value()
        options: dict[str, Any] = {
            "headers": {"Authorization": f"Bearer {key}"} if key else {},
            "timeout": self._settings.timeout,
            "trust_env": not self._settings.is_here,
        }
        if self._is_tavily:
            body = {"query": query, "max_results": _RESULTS, "include_domains": list(sites)}
            return httpx.post(self._url, json=body, **options)
        # SearXNG obeys words that start with !, : or <, and a label is only text.
        words = [word.lstrip("!:<") for word in query.split()]
        text = " ".join([*words, " OR ".join(f"site:{site}" for site in sites)]).strip()
        return httpx.get(self._url.copy_merge_params({"q": text, "format": "json"}), **options)

    def _failure(self, error: httpx.HTTPError) -> Message:
        """Never in the server's words, which may repeat the key. A lasting fault stops the rest."""
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else 0
        if not status or status >= 500:
            name = "failing" if status else "unreachable"
        elif status == 403 and not self._is_tavily:
            name = "no_json"
        elif status in (401, 403):
            name = "bad_key"
        elif status in (429, 432, 433):
            name = "limit"
        else:
            name = "not_found" if status < 400 or status in (404, 405) else "declined"
        failure = message(f"corroborate.search.{name}", status=status)
        self._outages += 1
        if name not in ("failing", "unreachable", "declined") or self._outages >= _OUTAGES_IN_A_ROW:
            self._stopped = failure
        return failure


def _wait_after(error: BaseException) -> bool | float:
    if not isinstance(error, httpx.HTTPStatusError):
        return isinstance(error, httpx.TransportError)
    if error.response.status_code not in (429, 500, 502, 503, 504):
        return False
    seconds = error.response.headers.get("retry-after", "")
    return not seconds.isdecimal() or (int(seconds) <= _LONGEST_WAIT and float(seconds))
