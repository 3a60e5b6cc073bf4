"""A date for a source that has none, from what the dating rules would not trust by themselves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime

from trustladder.rules.snapshot import Medium, Snapshot
from trustladder.text.page import Page
from trustladder.text.span import Span

_EDGE = 1500  # characters at the start and the end of a source, where its own date would stand
_CONTEXT = 50


@dataclass(frozen=True)
class SourceDate:
    url: str
    fact: str  # the id of one that cites it
    day: date | None = None  # None where a person must find it
    words: str | None = None  # around that day in the source; None where its server gave it


def likely_date(snapshot: Snapshot, fact_id: str, as_of: date) -> SourceDate:
    """The latest past day at the source's edges, or else the day on which a document's file last changed."""
    if written := max(_days_in(snapshot.text, as_of), default=None):
        return SourceDate(snapshot.url, fact_id, *written)
    if snapshot.last_modified and snapshot.medium is not Medium.HTML:  # a web page's is the day it was served
        with suppress(ValueError):
            return SourceDate(
                snapshot.url, fact_id, min(parsedate_to_datetime(snapshot.last_modified).date(), as_of)
            )
    return SourceDate(snapshot.url, fact_id)


def _days_in(text: str, as_of: date) -> Iterator[tuple[date, str]]:
    for edge in dict.fromkeys((text[:_EDGE], text[-_EDGE:])):
        for sentence in Page(edge).statements(Span(0, len(edge))):
            for hit in sentence.periods:
                if hit.meaning.day and hit.meaning.year and (day := hit.meaning.end) and day <= as_of:
                    start, end = sentence.span(hit.tokens)
                    yield day, " ".join(sentence.text[max(start - _CONTEXT, 0) : end + _CONTEXT].split())
