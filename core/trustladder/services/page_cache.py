"""Pages and their figures, kept in memory so that an agent's next call need not read them again."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from cachetools import TLRUCache

from trustladder.figures.page import Figures
from trustladder.figures.page_reader import read_afresh, reading_with
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.sources.fetch import fetch_all
from trustladder.sources.limits import MEGABYTE

_BYTES_A_CHARACTER = 300  # of a page's figures, once all of them have been read


class _Kept(NamedTuple):
    value: Any
    size: int
    until: float


class PageCache:
    """Fetched pages in memory, which threads may share. The least recently used goes first."""

    def __init__(self, minutes: float, megabytes: float, *, allow_private: bool = False) -> None:
        self._seconds, self._allow_private, self._lock = 60 * minutes, allow_private, Lock()
        self._kept: TLRUCache[object, _Kept] = TLRUCache(
            megabytes * MEGABYTE, lambda _, kept, now: kept.until, getsizeof=lambda kept: kept.size
        )

    def pages(self, wanted: Mapping[str, str]) -> dict[str, Snapshot]:
        """The snapshots of `wanted` (URLs by source key). A page that could not be read is fetched again."""
        with self._lock:
            found = {key: kept.value for key in wanted if (kept := self._kept.get(key))}
        lacking = (url for key, url in wanted.items() if key not in found)
        for key, page in fetch_all(lacking, allow_private=self._allow_private).items():
            found[key] = page
            if page.access is Access.READ:
                size = len(page.original or b"") + 4 * len(page.text + page.hidden + (page.article or ""))
                self._keep(key, _Kept(page, size, monotonic() + self._seconds))
        return {key: found[key] for key in wanted}

    @contextmanager
    def reusing_figures(self) -> Iterator[None]:
        """A call has a page's figures to itself, since they are worked out as they are asked for."""
        in_use: dict[object, _Kept] = {}

        def figures_of(text: str, published: date | None) -> Figures:
            if (key := (text, published)) not in in_use:
                with self._lock:
                    kept = self._kept.pop(key, None)
                size = _BYTES_A_CHARACTER * len(text)
                kept = kept or _Kept(read_afresh(text, published), size, monotonic() + self._seconds)
                if size + sum(each.size for each in in_use.values()) > self._kept.maxsize:
                    return kept.value  # type: ignore[no-any-return]
                in_use[key] = kept
            return in_use[key].value  # type: ignore[no-any-return]

        with reading_with(figures_of):
            yield
        for key, kept in in_use.items():
            self._keep(key, kept)

    def _keep(self, key: object, kept: _Kept) -> None:
        with self._lock, suppress(ValueError):  # larger than the whole cache
            self._kept[key] = kept
