"""The passage most like a quote that is not in its source. Shown to a reviewer, never a match."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rapidfuzz.distance import Indel, Levenshtein

from trustladder.text.alignment import lookalikes, same_token
from trustladder.text.page import Page
from trustladder.text.span import Span
from trustladder.text.words import Words

_LEAST_LIKENESS = 0.35
_RUNS_TRIED = 8
_PLACES_OF_A_RUN = 12
_WINDOWS_TRIED = 3
_WORDS_TO_AN_EDGE = 2


@dataclass(frozen=True, slots=True)
class Difference:
    """Words that differ. A span is empty where that side has no words."""

    in_quote: Span  # in clean(quote)
    in_source: Span


@dataclass(frozen=True, slots=True)
class Nearest:
    passage: Span
    differences: tuple[Difference, ...]
    likeness: float  # 0 to 1


def nearest(quote: Words, page: Page) -> Nearest | None:
    """None when nothing in the page is much like the quote."""
    windows = [_trimmed(quote, page, window) for window in _windows(quote, page)]
    if not windows:
        return None
    likeness, window = max(
        ((Indel.normalized_similarity(quote.bases, page.bases[w.start : w.stop]), w) for w in windows),
        key=lambda scored: scored[0],
    )
    if likeness < _LEAST_LIKENESS:
        return None
    return Nearest(
        page.span(_whole_figures(page, window)), tuple(_differences(quote, page, window)), round(likeness, 3)
    )


def _windows(quote: Words, page: Page) -> list[range]:
    """Stretches of the page where the quote's rarest runs of words line up."""
    votes: Counter[int] = Counter()
    for length in (3, 1):
        last = len(quote) - length
        starts = range(0, last + 1, 1 + abs(last) // _RUNS_TRIED)
        for start in starts:
            places = list(islice(lookalikes(quote, range(start, start + length), page), _PLACES_OF_A_RUN))
            for found in places:
                votes[found.start - start] += _PLACES_OF_A_RUN // len(places)
        if votes:
            break
    leading = votes.most_common(_WINDOWS_TRIED)
    best = [start for start, count in leading if 3 * count >= leading[0][1]]
    # The best also without a margin, which could take in a heading that ends in the quote's first words.
    margins = [(start, 4 + len(quote) // 3) for start in best] + [(start, 0) for start in best[:1]]
    return [
        range(max(0, start - margin), min(len(page), start + len(quote) + margin))
        for start, margin in margins
    ]


def _trimmed(quote: Words, page: Page, window: range) -> range:
    """From the first word in common to the last, with room for the quote's words beyond them."""
    blocks = Indel.opcodes(quote.bases, page.bases[window.start : window.stop]).as_matching_blocks()[:-1]
    blocks = [block for block in blocks if block.size > 1] or blocks
    if not blocks:
        return window
    first, last = window.start + blocks[0].b, window.start + blocks[-1].b + blocks[-1].size
    opening = page.within(page.layout.sentence_at(page.start(first))).start
    closing = page.within(page.layout.sentence_at(page.start(last - 1))).stop
    beyond = len(quote) - blocks[-1].a - blocks[-1].size
    start, stop = min(first, max(opening, first - blocks[0].a)), max(last, min(closing, last + beyond))
    # A passage that differs at its edge takes in the last few words to the end of the sentence.
    start = opening if start < first and start - opening <= _WORDS_TO_AN_EDGE else start
    return range(start, closing if stop > last and closing - stop <= _WORDS_TO_AN_EDGE else stop)


def _differences(quote: Words, page: Page, window: range) -> Iterator[Difference]:
    pairs: list[tuple[range, range]] = []
    for edit in Levenshtein.opcodes(quote.bases, page.bases[window.start : window.stop]):
        ours = range(edit.src_start, edit.src_end)
        theirs = range(window.start + edit.dest_start, window.start + edit.dest_end)
        if edit.tag != "equal":
            pairs.append((ours, theirs))
            continue
        for our, their in zip(ours, theirs, strict=True):  # the same letters, but maybe not the same marks
            if not same_token(quote.tokens[our], page, their):
                pairs.append((range(our, our + 1), range(their, their + 1)))
    for ours, theirs in _merged(pairs):
        yield Difference(quote.span(_whole_figures(quote, ours)), page.span(_whole_figures(page, theirs)))


def _merged(pairs: list[tuple[range, range]]) -> list[tuple[range, range]]:
    merged = pairs[:1]
    for ours, theirs in pairs[1:]:
        if merged[-1][0].stop == ours.start and merged[-1][1].stop == theirs.start:
            merged[-1] = (range(merged[-1][0].start, ours.stop), range(merged[-1][1].start, theirs.stop))
        else:
            merged.append((ours, theirs))
    return merged


def _whole_figures(words: Words, tokens: range) -> range:
    """Widened over tokens that touch, so that a reader sees "2.000đ" and not "2.000"."""
    start, stop = tokens.start, tokens.stop
    while tokens and start > max(0, tokens.start - 3) and not words.gap(start):
        start -= 1
    while tokens and stop < min(len(words), tokens.stop + 3) and not words.gap(stop):
        stop += 1
    return range(start, stop)
