"""A quote set against OCR's reading of a scan. Agreement confirms it; disagreement proves nothing."""

import re
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from trustladder.messages import message
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Flag, Guard, Score
from trustladder.text.nearest import Nearest
from trustladder.text.page import Page
from trustladder.text.span import Span
from trustladder.text.words import Words

_DOUBT, _DOUBT_UNREAD, _DOUBT_OTHER_VALUE = 0.08, 0.4, 0.7
_SAME_PASSAGE = 0.6  # likeness
# Row numbers, codes and note references such as "VII.03", and the letters that OCR takes them for.
_MARK = re.compile(r"[\d.,]{1,5}|[IVXHLTSỊil]{1,4}|[A-Za-z]|[-−–+$€£]")


def is_scanned(snapshot: Snapshot, page: Page, *spans: Span) -> bool:
    return bool(snapshot.scanned_pages) and any(
        (page.layout.page_at(offset) or 1) in snapshot.scanned_pages for span in spans for offset in span
    )


def read_by_ocr(source: Score) -> Score:
    doubt = max(source.doubt, _DOUBT)
    return replace(source, doubt=doubt, reason=message("reasons.scan.agrees"), flag=Flag.OCR)


def differs_only_by_slips(quote: Words, page: Page, near: Nearest) -> bool:
    """OCR mistakes diacritics anywhere, and in a table's row the odd letter, code or neighbouring figure."""
    is_row = page.layout.table_at(near.passage.start) and "\n" not in near.passage.of(page.text)
    for difference in near.differences:
        read = difference.in_source.of(page.text)
        ours, theirs = Words(difference.in_quote.of(quote.text)), Words(read)
        if ours.bases != theirs.bases and not (is_row and _is_a_slip(ours, theirs)):
            return False
    return bool(near.differences) and near.likeness >= _SAME_PASSAGE  # with none, the quote cuts a word


def _is_a_slip(*sides: Words) -> bool:
    ours, theirs = (
        "".join(
            base for token, base in zip(side.tokens, side.bases, strict=True) if not _MARK.fullmatch(token)
        )
        for side in sides
    )
    return Levenshtein.distance(ours, theirs) <= min(len(ours), len(theirs)) // 4


def agrees_on(value_at: tuple[Span, ...], near: Nearest) -> bool:
    """Whether the quote and OCR write the value alike, with nothing added or lost at its edges."""
    return not any(
        difference.in_source.start <= value.end and value.start <= difference.in_source.end
        for difference in near.differences
        for value in value_at
    )


def may_be_misread(snapshot: Snapshot, page: Page, near: Nearest | None) -> bool:
    """Whether a quote that was not found may stand on a scanned page, rather than altered on a typed one."""
    is_typed = near and near.likeness >= _SAME_PASSAGE and not is_scanned(snapshot, page, near.passage)
    return bool(snapshot.scanned_pages) and not is_typed


def unconfirmed(snapshot: Snapshot, page: Page, passage: Span | None) -> Score:
    texts = page.text.split("\f")
    unread = [number for number in snapshot.scanned_pages if not "".join(texts[number - 1 : number]).strip()]
    if passage and is_scanned(snapshot, page, passage):
        reason = message("reasons.scan.differs", **_as_read(page, passage))
    elif unread:
        reason = message("reasons.scan.unread", count=len(unread), page=unread[0])
    else:
        reason = message("reasons.scan.not_found")
    return Score(Guard.SOURCE, _DOUBT_UNREAD, reason)


def lacks_value(value: str, page: Page, passage: Span) -> Score:
    reason = message("reasons.scan.no_value", value=excerpt(value), **_as_read(page, passage))
    return Score(Guard.SOURCE, _DOUBT_OTHER_VALUE, reason)


def _as_read(page: Page, passage: Span) -> dict[str, str | int]:
    words = excerpt(passage.of(page.text).replace("|", " "))
    return {"source": words, "page": page.layout.page_at(passage.start) or 1}
