"""Finding a quote in its source."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from trustladder.text.alignment import occurrences
from trustladder.text.clean import clean
from trustladder.text.page import Page
from trustladder.text.span import Span
from trustladder.text.stitching import stitch
from trustladder.text.words import Words

Match = tuple[Span, ...]  # the passages of the source, in the quote's order; several when it is stitched

_PLACES_KEPT = 20
_STRUCK = re.compile(r"~~[^~\n]{1,200}~~")
_PAGE_NUMBER = re.compile(r"(?<=\n)[^\n\d]{0,8}\d{1,4}(?:\D{1,4}\d{1,4})?[ -]*(?=\n*\f)")
_FOOTNOTE = re.compile(r"\[\^(?=\d)")


def matches(quote: Words, page: Page) -> Iterator[Match]:
    """Each place where the quote stands whole or, failing that, one way to piece it together."""
    readings = []
    for reading in _readings(page) if quote else ():
        whole = islice(occurrences(quote, range(len(quote)), reading), _PLACES_KEPT)
        if first := next(whole, None):
            yield from ((reading.span(tokens),) for tokens in chain([first], whole))
            return
        readings.append(reading)
    for reading in readings:
        if pieces := stitch(quote, reading):
            yield tuple(map(reading.span, pieces))
            return


def find_quote(quote: str, text: str) -> Match:
    """The passages of a cleaned text that hold the quote; none when it is not there."""
    return next(matches(Words(clean(quote)), Page(text)), ())


def _readings(page: Page) -> Iterator[Page]:
    """The page, then the page as someone might copy it. Offsets stay the same in each."""
    yield page
    if page.has_asides:
        yield from _as_copied(page.text)


@lru_cache(maxsize=2)
def _as_copied(text: str) -> list[Page]:
    def blank(found: re.Match[str]) -> str:
        return " " * len(found.group())

    without_asides = _PAGE_NUMBER.sub(blank, _STRUCK.sub(blank, text))
    with_footnote_numbers = _FOOTNOTE.sub("[ ", text)
    return [Page(copy) for copy in (without_asides, with_footnote_numbers) if copy != text]
