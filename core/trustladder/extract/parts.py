"""A long text in overlapping parts that a small model can hold."""

from collections.abc import Iterator

from trustladder.text.layout import Layout
from trustladder.text.span import Span

LONGEST = 5000  # characters: with the instructions and a reply, about the 4,000 tokens of a local model
OVERLAP = 600
_BREAKS = ("\n", ". ", " ")  # the best first
_LONGEST_CONTEXT = 800


def parts_of(text: str) -> Iterator[Span]:
    """Spans that cover the text. Any stretch of up to OVERLAP characters is whole in one of them."""
    start = 0
    while len(text) - start > LONGEST:
        end = _break_before(text, start + LONGEST)
        yield Span(start, end)
        start = _break_before(text, end - OVERLAP)
    yield Span(start, len(text))


def context_of(part: Span, layout: Layout) -> list[str]:
    """What a part needs from above its start: the headings, and the caption and header of its table."""
    table = layout.table_at(part.start)
    spans = layout.headings_above(table.span.start if table else part.start)[::-1]
    if table:
        spans += filter(None, [table.caption, *(row.span for row in table.rows[:3] if row.header)])
    return [
        span.of(layout.text)[:_LONGEST_CONTEXT] for span in dict.fromkeys(spans) if span.start < part.start
    ]


def _break_before(text: str, limit: int) -> int:
    found = ((text.rfind(mark, limit - OVERLAP, limit), mark) for mark in _BREAKS)
    return next((at + len(mark) for at, mark in found if at >= 0), limit)
