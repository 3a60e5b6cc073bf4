"""Copies of a dead page, from the Wayback Machine or a server that speaks its protocol."""

import json
import re
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import partial

import anyio
import httpx
from pydantic import NonNegativeFloat, PositiveInt

from trustladder.clients import Busy
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.snapshot import Access, DateOrigin, Route, Snapshot
from trustladder.rules.urls import source_key, web_address, without_tracking
from trustladder.settings import Numbers
from trustladder.sources.detours import held
from trustladder.sources.page import SourceProblem, Unreadable
from trustladder.sources.reading import read_source
from trustladder.sources.transport import is_internal
from trustladder.sources.web import Web, http_url, shown

_WAYBACK = "https://web.archive.org"
_NEWEST = 50  # captures listed, of which many are alike
_CAPTURE = re.compile(r"/web/\d{1,14}id_/(https?://.+)")
_MOST_FAILURES = 3  # in a row, before the archive is left alone


class ArchiveSettings(Numbers):
    archive_url: str = _WAYBACK
    archive_copies: PositiveInt = 3
    archive_pause_seconds: NonNegativeFloat = 2.5  # the Archive asks for at most 24 look-ups a minute


class Archive:
    def __init__(self, web: Web) -> None:
        self._web, self._settings = web, ArchiveSettings.current()
        self._base = self._settings.archive_url.rstrip("/")
        try:
            self._host = http_url(self._base, Unreadable("malformed")).netloc
        except SourceProblem:
            raise InputError(message("sources.archive.bad_address")) from None
        self._asking = anyio.Lock()
        self._not_before, self._failures = 0.0, 0

    async def copy_of(self, gone: Snapshot, quotes: set[str]) -> Snapshot:
        """The newest copy that holds the most quotes, or else `gone` with the reason why there is none."""

        def without(why: str) -> Snapshot:
            return replace(gone, problem=message(f"sources.archive.{why}"))

        try:
            page = http_url(without_tracking(web_address(gone.url) or ""), Unreadable("malformed"))
        except SourceProblem:
            return gone
        if self._base == _WAYBACK and await is_internal(page):
            return without("internal")
        async with self._asking:
            if self._failures >= _MOST_FAILURES:
                return without("no_answer")
            try:
                found = await self._best(gone.url, shown(page.copy_with(fragment=None)), quotes)
            except Exception as error:  # whatever the archive does, the page is just as gone
                is_told_to_stop = isinstance(error, Busy) and error.status == httpx.codes.TOO_MANY_REQUESTS
                self._failures += _MOST_FAILURES if is_told_to_stop else 1
                return without("no_answer")
            self._failures = 0
        return without(found) if isinstance(found, str) else found

    async def _best(self, url: str, page: str, quotes: set[str]) -> Snapshot | str:
        captures = await self._captures(page)
        if not captures:
            return "refused" if captures is None else "no_copy"
        best, most = None, -1
        for capture in captures:
            copy = await self._read(url, capture)
            if copy and (count := len(await anyio.to_thread.run_sync(held, quotes, copy))) > most:
                best, most = copy, count
            if most == len(quotes):
                break
        return best or "unreadable"

    async def _captures(self, page: str) -> list[str] | None:
        """The addresses of the newest captures that differ. None where the archive will not say."""
        query = {"url": page, "output": "json", "filter": "statuscode:200", "limit": f"-{_NEWEST}"}
        await anyio.sleep_until(self._not_before)
        self._not_before = anyio.current_time() + self._settings.archive_pause_seconds
        response, body = await self._get(str(httpx.URL(f"{self._base}/cdx/search/cdx", params=query)))
        if response.status_code == httpx.codes.FORBIDDEN:
            return None
        response.raise_for_status()
        table = json.loads(body)
        if not isinstance(table, list):
            raise TypeError("not a list of captures")
        rows = [dict(zip(table[0], row, strict=True)) for row in table[1:] if row]
        captures: dict[str, str] = {}
        for row in sorted(rows, key=lambda row: row["timestamp"], reverse=True):
            # A URL that ends in * also lists its neighbours.
            if source_key(row["original"]).lower() == source_key(page).lower():
                captures.setdefault(
                    row["digest"], f"{self._base}/web/{row['timestamp']}id_/{row['original']}"
                )
        return list(captures.values())[: self._settings.archive_copies]

    async def _read(self, url: str, capture: str) -> Snapshot | None:
        response, body = await self._get(capture)
        # It may redirect to another day or another page. Without the header, it is the archive's own notice.
        captured, original = response.headers.get("memento-datetime"), _CAPTURE.search(str(response.url))
        if not (captured and original):
            return None
        read = partial(
            read_source,
            url,
            body,
            final_url=original[1],
            status=response.status_code,
            content_type=response.headers.get("content-type"),
        )
        copy = await self._web.read(read)
        if copy.access is not Access.READ:
            return None
        day = parsedate_to_datetime(captured).date()
        return replace(copy, route=Route.ARCHIVED, published=day, date_origin=DateOrigin.CAPTURE)

    async def _get(self, address: str) -> tuple[httpx.Response, bytes]:
        request = self._web.client.build_request("GET", address)
        return await self._web.follow(request, may_go=lambda url: url.netloc == self._host)
