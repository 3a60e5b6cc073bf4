"""Is there a quote, and how firmly does it stand in its source?"""

from functools import lru_cache

from trustladder.messages import Message, message
from trustladder.rules.verdict import Flag, Guard, Score
from trustladder.text.clean import clean
from trustladder.text.language import listed_in
from trustladder.text.matching import Match, matches
from trustladder.text.nearest import Difference, Nearest
from trustladder.text.page import SHORTEST_CLAUSE, Page
from trustladder.text.words import Words, name_key

NO_QUOTE = Score(Guard.QUOTE, 0.95, message("reasons.quote.none"))
LONGEST_QUOTE = 50_000  # characters: more than a spreadsheet's cell holds

_PLACEHOLDERS = frozenset(map(name_key, listed_in("placeholders")))
_FOUND = Score(Guard.QUOTE, 0.01, message("reasons.quote.found"))
_SHORT = Score(Guard.QUOTE, 0.1, message("reasons.quote.short"))
_LONGEST_EXCERPT = 80


def is_placeholder(quote: Words) -> bool:
    return not quote or (len(quote) < 8 and " ".join(quote.bases) in _PLACEHOLDERS)


def quote_found(quote: Words, match: Match) -> Score:
    if len(match) > 1:
        return Score(Guard.QUOTE, 0.12, message("reasons.quote.stitched", count=len(match)), Flag.STITCHED)
    return _SHORT if len(quote) < SHORTEST_CLAUSE else _FOUND


def quote_too_long(limit: int) -> Score:
    return Score(Guard.QUOTE, 0.8, message("reasons.quote.too_long", limit=limit))


def quote_missing(quote: Words, page: Page, nearest: Nearest | None, hidden: str) -> Score:
    if hidden and any(matches(quote, _as_a_page(hidden))):
        return Score(Guard.QUOTE, 0.7, message("reasons.quote.hidden"))
    if nearest is None:
        return Score(Guard.QUOTE, 0.95, message("reasons.quote.nothing_like_it"))
    if not nearest.differences:
        return Score(
            Guard.QUOTE, 0.85, message("reasons.quote.cut", source=excerpt(nearest.passage.of(page.text)))
        )

    def changes_a_figure(difference: Difference) -> bool:
        sides = (difference.in_quote.of(quote.text), difference.in_source.of(page.text))
        return all(any(map(str.isdecimal, side)) for side in sides)

    telling = max(nearest.differences, key=changes_a_figure)
    reason = _explain(excerpt(telling.in_quote.of(quote.text)), excerpt(telling.in_source.of(page.text)))
    return Score(Guard.QUOTE, 0.97 if changes_a_figure(telling) else 0.8, reason)


def excerpt(text: str) -> str:
    """Short enough to stand inside a reason."""
    words = " ".join(text[: 4 * _LONGEST_EXCERPT].replace("~~", "").split())
    return words if len(words) <= _LONGEST_EXCERPT else words[:_LONGEST_EXCERPT].rpartition(" ")[0] + "…"


def _explain(in_quote: str, in_source: str) -> Message:
    if not in_quote:
        return message("reasons.quote.dropped", source=in_source)
    if not in_source:
        return message("reasons.quote.added", quote=in_quote)
    return message("reasons.quote.changed", source=in_source, quote=in_quote)


@lru_cache(maxsize=1)  # a source's facts come together
def _as_a_page(text: str) -> Page:
    return Page(clean(text))
