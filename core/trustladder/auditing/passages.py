"""The quotes that might bear out a claim, the likeliest first."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from trustladder.monitor.claims import score_claim
from trustladder.monitor.coverage import indexed
from trustladder.text.layout import Layout
from trustladder.text.matching import find_quote
from trustladder.text.span import Span

_MOST_JOINED = 3
_LONGEST_FRAGMENT = 700  # characters


def quotes_for(claim: str, url: str, text: str, in_tables: bool = True) -> list[str]:
    """Where the link points, then each passage that covers the claim, then several of them together."""
    covering = list(
        dict.fromkeys(span for each in score_claim(claim, text).sentences for span in each.passages)
    )
    covering = [span for span in covering if in_tables or not indexed(text).layout.table_at(span.start)]
    joined = (sorted(covering[:size]) for size in range(2, min(len(covering), _MOST_JOINED) + 1))
    choices = [*([span] for span in (*_pointed_at(url, text), *covering[:_MOST_JOINED])), *joined]
    return list(dict.fromkeys(" … ".join(span.of(text) for span in spans) for spans in choices))


def _pointed_at(url: str, text: str) -> Iterator[Span]:
    """The sentences of each "#:~:text=[before-,]start[,end][,-after]"."""
    for directive in re.findall(r"(?:^|&)text=([^&]+)", url.partition(":~:")[2])[:_MOST_JOINED]:
        terms = [unquote(term) for term in directive.split(",") if "-" not in (term[:1], term[-1:])]
        if start := terms and find_quote(terms[0], text):
            first, last = start[0]
            end = find_quote(terms[-1], text[last : last + _LONGEST_FRAGMENT]) if terms[1:] else ()
            layout = Layout(text)
            yield Span(
                layout.sentence_at(first).start, layout.sentence_at(last + (end[0].end if end else 0) - 1).end
            )
