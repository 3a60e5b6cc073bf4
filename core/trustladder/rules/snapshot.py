"""A source as it was read, so that a verdict can be shown later without the network.

`text` keeps the page's structure in a small part of Markdown, which lets HTML, PDFs and supplied text
share one set of rules:

    # Heading                 one to six marks, on one line
    - item    1. item         list items, one a line; a nested one is indented
    | cell | | cell |         a table row on one line; a caption is the line above the table
    | --- | --- | --- |       ends a table's header rows
    | ⇠ |     | ⇡ |           a cell covered by the one to its left, or above it
    ~~$59~~                   struck through
    [^2]                      a footnote marker
    [^yearly]  [^For_teams]   before a figure on that side of a switch, or under that tab
    a blank line              between paragraphs
    a form feed               between the pages of a PDF
"""

import hashlib
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any, cast

from trustladder.messages import Message
from trustladder.text.clean import clean


class Access(StrEnum):
    READ = "read"
    MISSING = "missing"  # the page does not exist
    UNREADABLE = "unreadable"  # it may exist, but could not be read


class Medium(StrEnum):
    HTML = "html"
    PDF = "pdf"
    TEXT = "text"
    DOCX = "docx"
    XLSX = "xlsx"
    PPTX = "pptx"


class Route(StrEnum):
    """How a source was got. A re-check goes the same way."""

    DIRECT = "direct"
    RENDERED = "rendered"  # in a browser
    ARCHIVED = "archived"  # from the Wayback Machine
    AGENT = "agent"  # supplied to a study by the agent whose facts cite it


class DateOrigin(StrEnum):
    SUPPLIED = "supplied"
    MARKUP = "markup"
    DATE_LINE = "date_line"
    EFFECTIVE = "effective"  # the day a price list takes effect
    URL = "url"
    COVER = "cover"  # of a filing or statement, or the day it was signed
    CAPTURE = "capture"  # of an archived copy
    REVIEWER = "reviewer"


class _CleanText:
    """Every offset refers to the cleaned text, which is also what is stored and shown.

    It is cleaned when it is read, so that a run holds no second copy of all its caller's sources.
    """

    _clean = staticmethod(lru_cache(maxsize=16)(clean))

    def __set__(self, snapshot: "Snapshot", text: str) -> None:
        vars(snapshot)["text"] = text

    def __get__(self, snapshot: "Snapshot | None", _: type) -> str:
        return self._clean(vars(snapshot)["text"]) if snapshot else ""  # the class gives the default


@dataclass(frozen=True)
class Snapshot:
    url: str  # as cited or supplied
    final_url: str  # after redirects; this one decides the tier
    text: str = cast(str, _CleanText())
    access: Access = Access.READ
    problem: Message | None = None  # why it is missing or unreadable
    medium: Medium = Medium.TEXT
    title: str | None = None
    published: date | None = None
    date_origin: DateOrigin | None = None
    article: str | None = None  # the main text without menus, for spotting reprints
    http_status: int | None = None
    fetched_at: datetime | None = None  # None when it was supplied
    supplied_by: str | None = None  # the reviewer who pasted or uploaded it
    etag: str | None = None  # with last_modified, lets a re-check ask whether it has changed
    last_modified: str | None = None
    route: Route = Route.DIRECT
    scanned_pages: tuple[int, ...] = ()  # those of a PDF that OCR read, from 1
    hidden: str = ""  # what a reader cannot see, kept only to say that a quote came from there
    original: bytes | None = field(default=None, repr=False, compare=False)  # a PDF, for the desk to show

    def __getstate__(self) -> dict[str, Any]:
        # Pickle would leave a copy in UTF-8 on the text, for as long as the text lives.
        return vars(self) | {"text": vars(self)["text"].encode(errors="surrogatepass")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, text=state["text"].decode(errors="surrogatepass"))

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()
