"""Looking for quotes in the sources that they were not cited to, in time linear in both."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product

from trustladder.rules.snapshot import Access, Snapshot
from trustladder.text.matching import matches
from trustladder.text.page import Page
from trustladder.text.words import Words

_SAMPLE_SIZES = (20, 10, 4, 1)
_WORTH_AN_INDEX = 25  # fewer needles than this are quicker to look for one by one
_MOST_TRIES = 4  # a misquote of a much reprinted sentence nearly stands in every reprint
_MARGIN = 40  # characters, enough to see that a quote cuts into a word or a number
_CLAUSE_EDGE = re.compile(r"[.,;:!?…|\n]")


def find_elsewhere(
    lost: Mapping[int, tuple[str, str]], snapshots: Mapping[str, Snapshot], skeletons: Mapping[str, str]
) -> dict[int, str]:
    """For quotes by number, each with the key of the source that lacks it: the URL of one that has it."""
    clauses = {number: _clauses(Words(quote)) for number, (quote, _) in lost.items()}
    candidates = _index({number: found[0] for number, found in clauses.items()})
    found_at: dict[int, str] = {}
    waiting = set(lost)
    tries: Counter[int] = Counter()
    for key in sorted(snapshots):
        snapshot = snapshots[key]
        if snapshot.access is not Access.READ:
            continue
        skeleton = skeletons.get(key) or Words(snapshot.text).skeleton
        whole = None
        for number in waiting.intersection(candidates(skeleton)):
            text, cited = lost[number]
            if key == cited or not all(clause in skeleton for clause in clauses[number]):
                continue
            quote = Words(text)
            page = _around(quote, snapshot.text, skeleton) or (whole := whole or Page(snapshot.text))
            if any(matches(quote, page)):
                found_at[number] = snapshot.url
            tries[number] += 1
            if number in found_at or tries[number] == _MOST_TRIES:
                waiting.remove(number)
    return found_at


def _around(quote: Words, text: str, skeleton: str) -> Page | None:
    """The one stretch of a text that looks like the quote, if easy to find. It spares tokenising all."""
    at = max(text.find(quote.text[:_MARGIN]), text.find(quote.text[-_MARGIN:]))
    if at < 0 or skeleton.count(quote.skeleton) != 1:
        return None
    reach = len(quote.text) + _MARGIN
    stretch = Page(text[max(0, at - reach) : at + reach])
    return stretch if quote.skeleton in stretch.skeleton else None


def _clauses(quote: Words) -> list[str]:
    """Their skeletons, longest first. A source that has the quote has each, even if it is stitched."""
    edges = quote.after_marks(_CLAUSE_EDGE)
    joints = [quote.joints[index] for index in (0, *edges, len(quote))]
    return sorted((quote.skeleton[a:b] for a, b in pairwise(joints)), key=len, reverse=True)


def _index(needles: Mapping[int, str]) -> Callable[[str], Iterator[int]]:
    """A quick way to tell which needles a text may contain.

    Cut into blocks of n letters, a text that contains 2n - 1 letters of a needle has one of their n blocks.
    """
    sized = defaultdict(list)
    for number, needle in needles.items():
        sized[next(size for size in _SAMPLE_SIZES if 2 * size - 1 <= len(needle))].append(number)
    few = [number for numbers in sized.values() if len(numbers) < _WORTH_AN_INDEX for number in numbers]
    blocks: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for size, numbers in sized.items():
        for number, start in product(numbers, range(size)) if len(numbers) >= _WORTH_AN_INDEX else ():
            blocks[size][needles[number][start : start + size]].append(number)

    def candidates(text: str) -> Iterator[int]:
        yield from few
        for size, numbers in blocks.items():
            for block in numbers.keys() & re.findall(f".{{{size}}}", text):
                yield from numbers[block]

    return candidates
