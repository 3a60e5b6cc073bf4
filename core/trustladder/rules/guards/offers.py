"""Does the source say that the offer behind a price has ended, or when it will?"""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import chain, islice

from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.labels import read_label
from trustladder.text.figures import agree, is_large_sum, is_price, is_tariff
from trustladder.text.language import in_every_language
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.place import Place

_HAS_A_PRICE = re.compile(r"[$€£]\d|\d ?(?:%|[đkK]\b|đồng|VND|USD|triệu)")
_POINT_IN_A_NUMBER = re.compile(r"\.(?=\d)")
_MOST_NOTICES = 50
_RIGHT_AFTER = 150  # characters from a price to a notice that can only mean it


def offer_end(fact: GroundedFact, place: Place) -> tuple[str | None, date | None]:
    """The words that say it is over, and its last day."""
    is_offered = is_price(place.figure) or (place.figure is not None and place.sentence.has_cue("offer"))
    if not is_offered or is_large_sum(place.figure):
        return None, None  # a deadline on the page does not age its revenue or its count of customers
    notices = [(notice, day) for notice, day in _notices(place.page) if _is_about(notice, fact, place)]
    ended = next((excerpt(notice.text) for notice, day in notices if day is None), None)
    return ended, _own_end(place) or max((day for _, day in notices if day), default=None)


def _own_end(place: Place) -> date | None:
    """The date right after a price: "$5 (until 2024)"."""
    sentence = place.sentence
    for cue in sentence.cues_of("until") if is_tariff(place.figure) else ():
        if cue.start >= place.tokens.stop and not sentence.has_cue("negation"):
            between = sentence.amounts_in(range(place.tokens.stop, cue.start))
            if not any(is_price(hit.meaning) for hit in between):
                return next((hit.meaning.end for hit in sentence.periods if hit.start == cue.stop), None)
    return None


@lru_cache(maxsize=1)
def _notices(page: Page) -> list[tuple[Passage, date | None]]:
    text = page.text.replace("İ", "I").lower()  # the one letter whose lower case is longer
    text = _POINT_IN_A_NUMBER.sub(",", text)  # which the patterns would take for the end of a sentence
    notices: list[tuple[Passage, date | None]] = []
    for found in _search("offer_ended", text):
        notice = page.passage(page.layout.sentence_at(found.end() - 1))
        if not notice.has_cue("condition", "threshold", "replacing"):  # "khi chương trình đã kết thúc"
            notices.append((notice, None))
    for found in _search("offer_ends", text):
        notice = page.passage(page.layout.sentence_at(found.end() - 1))
        notices += [(notice, day) for day in _day_at(notice, found.end()) if not notice.has_cue("replacing")]
    return notices


def _search(kind: str, text: str) -> Iterator[re.Match[str]]:
    """One pattern at a time, since one that opens with plain words is quick to seek."""
    for pattern in chain.from_iterable(in_every_language(kind)):
        yield from islice(re.finditer(pattern, text, re.MULTILINE), _MOST_NOTICES)


def _day_at(notice: Passage, offset: int) -> Iterator[date]:
    for hit in notice.periods:
        span = notice.in_page(hit.tokens)
        if span.start <= offset < span.end and hit.meaning.end:
            yield hit.meaning.end


def _is_about(notice: Passage, fact: GroundedFact, place: Place) -> bool:
    """A price list may mention some other promotion that has ended."""
    if notice.offset <= place.span.start < notice.offset + len(notice.text):
        return True
    layout = place.page.layout
    section = layout.section_at(notice.offset)
    # A section with no figures of its own, such as the terms, speaks of the page.
    if not section.holds(place.span) and (
        not notice.has_cue("this") or _HAS_A_PRICE.search(section.of(place.page.text))
    ):
        return False
    if notice.amounts and layout.paragraph_at(notice.offset) != layout.paragraph_at(place.span.start):
        return False  # it has a figure of its own
    prices = [hit.meaning for hit in notice.amounts if is_tariff(hit.meaning)]
    if (
        prices
        and place.figure
        and not notice.has_cue("this")
        and not any(agree(each, place.figure) for each in prices)
    ):
        return False
    is_generic = any(cue.start <= 1 for cue in notice.cues_of("offer"))  # not "our summer sale"
    if is_generic and 0 < notice.offset - place.span.end < _RIGHT_AFTER:
        return True
    names_an_offer = notice.cues_of("offer") and not notice.cues_of("this")
    around = [place.sentence, *place.headings, read_label(fact.field or "")]
    return not names_an_offer or any(passage.cues_of("offer") for passage in around)
