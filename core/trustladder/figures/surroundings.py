"""The labels of a figure outside its sentence or table: its card, the sentences before it, its headings."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from trustladder.figures.labelled import Label
from trustladder.figures.prose import compared_with
from trustladder.figures.wording import Wording
from trustladder.text.page import Page
from trustladder.text.span import Span

_CARD = 0.78  # the lines around a figure that stands on a line of its own
_LIST = 0.7  # what all the items of a list stand under
_HEADING = 0.6
_SENTENCE_BEFORE = 0.55
_SECTION = 0.5
_SENTENCE_AFTER = 0.3
_OPENING = 0.3  # a title, a cover or a lead says what all the rest is about
_OTHER_ITEM = 0.29  # of its list, whose words are about another figure
_SENTENCES_BACK = 8
_CARD_LINES = 6
_RUN_IN = re.compile(r" *- (\S+(?: \S+){0,2}): ")
_LONGEST_LINE = 90  # characters, on a card


def surroundings(page: Page, block: Span, is_table: bool, read: Callable[[Span], Wording]) -> list[Label]:
    """`block` is the figure's sentence or table."""

    def label(span: Span, closeness: float) -> Label:
        return Label(read(span), closeness, periods=dict.fromkeys(compared_with(read(span)), 0.0))

    found: dict[Span, float] = {}
    is_on_a_card = not is_table and _is_a_card_line(page, block)
    is_an_item = _is_listed(page.layout.line_at(block.start).of(page.text))
    near = [
        *(_card(page, block, read, is_an_item) if is_on_a_card else ()),
        *_headings(page, block, (_LIST if is_an_item else _CARD + 0.1) if is_on_a_card else _HEADING),
        *_run_in_heading(page, block),
        *_sentences(page, block, is_on_a_card),
        *(_over_the_cards(page, block) if is_on_a_card else ()),
    ]
    for span, closeness in near:
        found[span] = max(closeness, found.get(span, 0))
    labels = [label(span, closeness) for span, closeness in found.items() if not span.overlaps(block)]
    if is_table and not any(
        term.is_specific for each in labels if each.closeness >= _OPENING for term in each.wording.terms
    ):
        # Nothing above says what it holds, so its caption is under it.
        below = islice(_stepping(page, page.within(block).stop, 1), 2)
        labels += [label(each, _OPENING) for each in below if page.text[each.start] not in "#|"]
    return labels


def _headings(page: Page, block: Span, nearest: float) -> Iterator[tuple[Span, float]]:
    marked = page.layout.marked_heading_at(block.start)
    for depth, heading in enumerate(page.layout.headings_above(block.start)):
        # A line of a card may read like a title, but its name is still the heading over them all.
        is_short = heading.of(page.text).count(" ") < 3
        is_the_title = page.layout.line_at(heading.start).of(page.text).startswith("# ")
        names_its_card = nearest > _CARD and heading == marked and is_short and not is_the_title
        yield heading, max(_OPENING, _HEADING - depth / 25) if depth and not names_its_card else nearest


def _run_in_heading(page: Page, block: Span) -> Iterator[tuple[Span, float]]:
    """The "Acme:" that opens a list's item holds for all its sentences."""
    if found := _RUN_IN.match(page.text, page.layout.line_at(block.start).start, block.start):
        yield Span(*found.span(1)), _LIST


def _over_the_cards(page: Page, block: Span) -> Iterator[tuple[Span, float]]:
    """The short lines between a section's heading and its first card hold for all its cards."""
    first = page.layout.first_of_its_rank(block.start)
    lines = (
        (line for line in islice(page.layout.lines_above(first), 3 * _CARD_LINES) if line.end > line.start)
        if first
        else ()
    )
    short = takewhile(
        lambda line: line.end - line.start <= _LONGEST_LINE and page.text[line.start] not in "#|", lines
    )
    return ((line, _SECTION) for line in short)


def _sentences(page: Page, block: Span, is_on_a_card: bool) -> Iterator[tuple[Span, float]]:
    """Those before it as far as its heading, the one after it, and the page's first two."""
    tokens = page.within(block)
    before = takewhile(lambda each: page.text[each.start] != "#", _stepping(page, tokens.start - 1, -1))
    line = page.layout.line_at(block.start)
    for steps, sentence in enumerate(islice(before, _SENTENCES_BACK)):
        theirs = page.layout.line_at(sentence.start)
        if theirs != line and _rank(theirs.of(page.text)) == _rank(line.of(page.text)) is not None:
            yield sentence, _OTHER_ITEM
        elif not page.layout.table_at(sentence.start):
            yield sentence, _OPENING if is_on_a_card else max(_OPENING + 0.01, _SENTENCE_BEFORE - steps / 25)
    for sentence in islice(_stepping(page, tokens.stop, 1), 1):
        if page.text[sentence.start] not in "#|":
            yield sentence, _SENTENCE_AFTER - 0.01
    opening = islice(_stepping(page, 0, 1), 2)
    yield from (
        (each, _OPENING) for each in opening if each.end <= block.start and "|" not in each.of(page.text)
    )


def _stepping(page: Page, index: int, step: int) -> Iterator[Span]:
    """Sentences from the one that has token `index`, forwards or backwards."""
    while 0 <= index < len(page):
        sentence = page.layout.sentence_at(page.start(index))
        yield sentence
        tokens = page.within(sentence)
        index = max(index + 1, tokens.stop) if step > 0 else min(index, tokens.start) - 1


def _is_a_card_line(page: Page, sentence: Span) -> bool:
    line = page.layout.line_at(sentence.start)
    text = line.of(page.text).strip()
    return len(text) <= _LONGEST_LINE and not text.endswith((".", "!", "?")) and sentence.end <= line.end


def _is_listed(line: str) -> bool:
    return line.lstrip().startswith("- ")


def _rank(line: str) -> int | None:
    """How far a list's item is indented, if it has a figure of its own."""
    return line.index("- ") if _is_listed(line) and any(map(str.isdecimal, line)) else None


def _card(
    page: Page, block: Span, read: Callable[[Span], Wording], is_an_item: bool
) -> Iterator[tuple[Span, float]]:
    """Short lines above and below, as far as a heading, another figure or a list's next item."""
    layout = page.layout
    for lines in (layout.lines_above(block.start), layout.lines_below(block.start)):
        filled = (line for line in islice(lines, 3 * _CARD_LINES) if line.of(page.text).strip())
        for steps, line in enumerate(islice(filled, _CARD_LINES)):
            text = line.of(page.text)
            if len(text) > _LONGEST_LINE or text.lstrip()[0] in "#|" or (is_an_item and _is_listed(text)):
                break
            if amounts := read(line).amounts:
                # "billed annually, or $14 billed monthly" still opens with this figure's terms.
                wording = read(line)
                ends = (at for at in range(1, amounts[0].start + 1) if _parts(wording, at))
                if (end := max(ends, default=0)) and line.start > block.start:
                    yield wording.passage.in_page(range(end)), _CARD
                break
            yield line, _CARD - steps / 20


def _parts(wording: Wording, index: int) -> bool:
    return "," in wording.passage.gap(index) or wording.marked(index, "joiner")
