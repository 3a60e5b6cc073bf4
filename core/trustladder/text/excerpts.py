"""A long text a part at a time, or only where it speaks of something."""

import re
from collections import Counter
from itertools import pairwise
from math import log

from trustladder.text.layout import Layout
from trustladder.text.span import Span
from trustladder.text.words import Words, name_key

_PIECE = re.compile(r"[^\n\f]{1,700}(?![^\s])|[^\n\f]{1,700}")  # a line, or as much as ends between words
_GAP = "\n…\n"


def parts_of(text: str, size: int) -> list[str]:
    """At least one. Each ends with a line or a word where it can, and together they are the text."""
    parts, start = [], 0
    while len(text) - start > size:
        ends = (text.rfind(mark, start + size // 2, start + size) for mark in "\n ")
        end = next((each + 1 for each in ends if each >= 0), start + size)
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]


def passages_about(text: str, query: str, size: int) -> str:
    """The lines with most of the query's rarer words, in order, each under its heading and headers."""
    wanted = set(name_key(query).split())
    pieces = {Span(*found.span()): wanted.intersection(_words(found[0])) for found in _PIECE.finditer(text)}
    often = Counter(word for words in pieces.values() for word in words)
    scores = {
        span: sum(log(1 + len(pieces) / often[word]) for word in words)
        for span, words in pieces.items()
        if words
    }
    layout, shown, room = Layout(text), set[Span](), size
    for span in sorted(scores, key=lambda span: -scores[span]):
        new = {span, *_above(layout, span)} - shown
        if (room := room - sum(each.end - each.start + len(_GAP) for each in new)) < 0:
            break
        shown |= new
    ordered = sorted(shown)
    gaps = (
        "\n" if not text[one.end : other.start].strip("#|-: \n") else _GAP for one, other in pairwise(ordered)
    )
    return "".join(gap + span.of(text) for gap, span in zip(("", *gaps), ordered, strict=False))


def _words(line: str) -> list[str]:
    return Words(line).bases


def _above(layout: Layout, span: Span) -> list[Span]:
    table = layout.table_at(span.start)
    row = table and table.row_at(span.start)
    headers = [each.span for each in table.headers_above(row)] if table and row else []
    above = [*layout.headings_above(span.start)[:1], table.caption if table else None, *headers]
    return [
        layout.line_at(each.start)
        for each in above
        if each and each.end <= span.start and each.end - each.start < 700
    ]
