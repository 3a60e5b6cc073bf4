"""A figure with no citation of its own may stand under one: its paragraph's, its table's or its section's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby

from trustladder.inputs.cited.lines import LineKind
from trustladder.inputs.cited.references import References
from trustladder.inputs.cited.report import Block, CitedSentence, Part
from trustladder.inputs.cited.sentences import states_a_figure

_PROSE = (LineKind.PARAGRAPH, LineKind.ITEM, LineKind.ROW)
MOST_BORROWED = 10  # a longer list is a bibliography, and says nothing of any one figure

Loan = tuple[range, tuple[Part, ...]]  # the blocks that a citation covers


def numbered(blocks: list[Block], references: References, used: set[str]) -> tuple[Block, ...]:
    """With a number on each sentence that has a figure or a citation, and the nearest citation lent to it."""
    figures = {each.text for block in blocks if block.kind in _PROSE for each in _with_figures(block)}
    lent: dict[int, tuple[Part, ...]] = {}
    in_words: set[int] = set()  # blocks under a citation that covers no figure, and so is meant for the words
    for covered, parts in (*_by_sections(blocks, references, used), *_by_neighbours(blocks)):
        if 0 < sum(len(part.urls) + len(part.lost) for part in parts) <= MOST_BORROWED:
            lent |= dict.fromkeys(covered, parts)
            if not any(each.text in figures for place in covered for each in blocks[place].sentences):
                in_words.update(covered)
    numbers = count(1)

    def sentences(place: int, block: Block) -> Iterator[CitedSentence]:
        cited = [each for each in block.sentences if each.is_cited]
        closing = _citations(cited[0]) if len(cited) == 1 and cited[0] is block.sentences[-1] else ()
        for each in block.sentences:
            wanted = each.text in figures or (place in in_words and not cited and _is_a_statement(each))
            if block.kind in _PROSE and (wanted or (each.is_cited and _is_a_statement(each))):
                borrowed = () if each.is_cited else closing or lent.get(place, ())
                each = replace(each, number=next(numbers), borrowed=borrowed)
            yield each

    return tuple(replace(block, sentences=tuple(sentences(n, block))) for n, block in enumerate(blocks))


def _with_figures(block: Block) -> Iterator[CitedSentence]:
    for each in block.sentences:
        texts = [part.text for part in each.parts] if block.kind is LineKind.ROW else [each.text]
        if any(map(states_a_figure, texts)):
            yield each


def _is_a_statement(sentence: CitedSentence) -> bool:
    words = len(sentence.text.split())
    return words > 1 if sentence.is_cited else words > 5 and not sentence.text.endswith(":")


def _citations(sentence: CitedSentence) -> tuple[Part, ...]:
    return tuple(Part("", part.urls, part.lost) for part in sentence.parts if part.is_cited)


def _by_sections(blocks: list[Block], references: References, used: set[str]) -> Iterator[Loan]:
    """A list that no marker calls on covers its section, unless it is the one list at the report's end."""
    lists = [each for each in references.lists if each.urls]
    if len(lists) == 1 and all(block.kind is not LineKind.HEADING for block in blocks[lists[0].start + 1 :]):
        return
    floor = 0
    for each in lists:
        title = each.title
        if used.isdisjoint(each.labels):
            rank = title.level if title and title.kind is LineKind.HEADING else 7
            above = (
                place for place in range(each.start - 1, floor, -1) if blocks[place].kind is LineKind.HEADING
            )
            start = next((place for place in above if blocks[place].level < rank), floor)
            yield range(start, each.start), (Part("", tuple(dict.fromkeys(each.urls))),)
        floor = each.start


def _by_neighbours(blocks: list[Block]) -> Iterator[Loan]:
    """A heading, lead-in or header row cites for what follows, and a "Source:" line for what is above."""
    above = range(0)
    for kind, group in groupby(range(len(blocks)), key=lambda place: _group(blocks, place)):
        places = list(group)
        covered, first = range(places[0], places[-1] + 1), blocks[places[0]]
        if first.kind is LineKind.REFERENCE:
            yield (
                above,
                tuple(part for place in places for each in blocks[place].sentences for part in each.parts),
            )
        elif above and (lead := blocks[above[-1]]).sentences:
            last = lead.sentences[-1]
            leads = last.text.endswith(":") or (first.kind is LineKind.HEADER and _is_a_caption(lead))
            if lead.kind is LineKind.HEADING or (leads and isinstance(kind, LineKind)):
                yield covered, _citations(last)
        if first.kind is LineKind.HEADER:
            yield covered, _citations(first.sentences[0])
        above = covered


def _is_a_caption(block: Block) -> bool:
    text = block.sentences[-1].text
    return block.kind is LineKind.PARAGRAPH and bool(re.search(r"(?i)[^.]$|\b(?:table|bảng)\b", text))


def _group(blocks: list[Block], place: int) -> LineKind | int:
    """Equal for the neighbouring lines of one list or table."""
    kind = blocks[place].kind
    return (
        LineKind.ROW
        if kind is LineKind.HEADER
        else place
        if kind in (LineKind.PARAGRAPH, LineKind.HEADING)
        else kind
    )
