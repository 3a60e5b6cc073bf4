"""A search service: SearXNG or Tavily. It only names pages; what they say is read from the pages."""

from collections.abc import Sequence
from typing import Literal, Self

import httpx
import stamina
from pydantic import Field, ValidationError
from pydantic_settings import SettingsConfigDict

from trustladder.clients import WORTH_RETRYING, Busy, fault_of, if_passing, service_client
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
        self._http = service_client(url, settings.timeout)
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
        passing = if_passing(_LONGEST_WAIT, httpx.TimeoutException)
        try:
            for attempt in stamina.retry_context(on=passing, attempts=_ATTEMPTS, timeout=None):
                with attempt:
                    if (response := self._send(query, sites)).status_code in WORTH_RETRYING:
                        raise Busy(response)
        except Busy:
            pass
        except httpx.HTTPError as error:
            raise self._failure(fault_of(error).replace("timed_out", "unreachable")) from None
        if not response.is_success:
            raise self._failure(self._refusal(response.status_code), response.status_code)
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
        key = self._settings.key.get_secret_value()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        if self._is_tavily:
            body = {"query": query, "max_results": _RESULTS, "include_domains": list(sites)}
            return self._http.post(self._url, json=body, headers=headers)
        # SearXNG obeys words that start with !, : or <, and a label is only text.
        words = [word.lstrip("!:<") for word in query.split()]
        text = " ".join([*words, " OR ".join(f"site:{site}" for site in sites)]).strip()
        headers["Accept-Language"] = "en"  # its limiter wants the header; without it, it assumes English too
        return self._http.get(self._url.copy_merge_params({"q": text, "format": "json"}), headers=headers)

    def _refusal(self, status: int) -> str:
        if status >= 500:
            return "failing"
        if status in (403, 429) and not self._is_tavily:
            return "no_json" if status == 403 else "limiter"
        if status in (401, 403):
            return "bad_key"
        if status in (429, 432, 433):
            return "limit"
        return "not_found" if status < 400 or status in (404, 405) else "declined"

    def _failure(self, name: str, status: int = 0) -> SearchFailed:
        """Never in the server's words, which may repeat the key. A lasting fault stops the rest."""
        failure = message(f"corroborate.search.{name}", status=status)
        self._outages += 1
        if name not in ("failing", "unreachable", "proxy", "declined") or self._outages >= _OUTAGES_IN_A_ROW:
            self._stopped = failure
        return SearchFailed(failure)
