"""The sentence, paragraph, table and headings around a place in a text. Only that place is read."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise, takewhile

from propcache.api import cached_property

from trustladder.text.language import FUNCTION_WORDS, listed_in
from trustladder.text.span import Span
from trustladder.text.tables import Table, is_row, read_table
from trustladder.text.words import spelling

_REACH = 1200  # no sentence is longer than this on either side of a place
_BREAK = re.compile(r"""[.!?…\n\f](?:(?<=[\n\f])\s*|["”’')\]*]{0,3}(?:\[\^?\w{1,9}\]){0,5}\s+)""")
_BLOCK_MARK = re.compile(r"#{1,6} |[-*+•–] |\d{1,2}[.)] |\|")
_HEADING = re.compile(r"(?:^|(?<=\f))(#{1,6}) +([^\n\f]+)", re.MULTILINE)
_NUMBERED_OR_INITIALS = re.compile(r"(?:\n\d\d?|^(?:[a-z]\.)+[a-z])$")  # "1." opening a line; "U.S."
_NOT_A_TITLE = re.compile(r"[.!;,]\W*$|[$€£%]|\d[.,]\d|\d ?(?:đ|k|tr)\b|: \S|^[-*+•] ")
_ABBREVIATIONS = frozenset(listed_in("abbreviations"))
_MOST_CARDS = 30
_LONGEST_ROW = 5000
_LONGEST_TITLE = 90
_WRAPPED_LINE = 60  # a line this long with no full stop was probably wrapped


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text
        self._tables: dict[int, Table | None] = {}  # by the start of each of their lines

    def sentence_at(self, offset: int) -> Span:
        """A heading, a list item and a table row each count as a sentence."""
        start, end = max(0, offset - _REACH), min(len(self.text), offset + _REACH)
        for near in (max(start, offset - 250), start):
            before = list(_BREAK.finditer(self.text, near, offset))
            if found := next(filter(self._ends_sentence, reversed(before)), None):
                start = found.end()
                break
        after = next(filter(self._ends_sentence, _BREAK.finditer(self.text, offset, end)), None)
        return Span(start, after.start() + len(after.group().rstrip()) if after else end)

    def paragraph_at(self, offset: int) -> Span:
        start, end = self.line_at(offset)
        while start and offset - start < _REACH and self._is_wrap(start - 1, start):
            start = self.line_at(start - 1).start
        while end < len(self.text) and end - offset < _REACH and self._is_wrap(end, end + 1):
            end = self.line_at(end + 1).end
        return Span(start, end)

    def line_at(self, offset: int) -> Span:
        number = bisect_right(self._line_starts, offset)
        return Span(self._line_starts[number - 1], self._line_starts[number] - 1)

    def page_at(self, offset: int) -> int | None:
        return self.text.count("\f", 0, offset) + 1 if "\f" in self.text else None

    def table_at(self, offset: int) -> Table | None:
        line = self.line_at(offset)
        if line.start not in self._tables:
            self._read_table(line)
        return self._tables[line.start]

    def headings_above(self, offset: int) -> list[Span]:
        """Nearest first: a line that reads like a title, then the marked headings that enclose the place."""
        marked = self._marked_headings[
            : bisect_right(self._marked_headings, offset, key=lambda found: found.end())
        ]
        floor = marked[-1].end() if marked else 0
        headings, level = self._titles_above(offset, floor), 7
        for found in reversed(marked):
            if len(found[1]) < level:
                headings.append(Span(*found.span(2)))
                level = len(found[1])
            if level == 1:
                break
        first = self.line_at(0)
        if not marked and first.end < offset and first not in headings and self._is_title(first):
            headings.append(first)
        return headings

    def is_running_text(self, line: Span) -> bool:
        """Whether a line holds sentences, and is no heading, byline, caption, row or line of a card."""
        text = line.of(self.text).strip()
        is_a_sentence = len(text) > _LONGEST_TITLE or text.rstrip('"”’)').endswith((".", "!", "?"))
        return is_a_sentence and text[0] != "#" and not is_row(text)

    def running_lines(self) -> Iterator[Span]:
        lines = (Span(start, stop - 1) for start, stop in pairwise(self._line_starts))
        return filter(self.is_running_text, lines)

    def section_at(self, offset: int) -> Span:
        """From the marked heading over a place to the next one of its rank; without one, the whole text."""
        headings = self._marked_headings
        number = self._headings_before(offset)
        if not number or len(headings[number - 1][1]) == 1:
            return Span(0, len(self.text))
        rank = len(headings[number - 1][1])
        ends = (found.start() for found in headings[number:] if len(found[1]) <= rank)
        return Span(headings[number - 1].start(), next(ends, len(self.text)))

    def first_of_its_rank(self, offset: int) -> int | None:
        """Where the run of like headings that a place stands under starts: the first card of a row."""
        number = self._headings_before(offset)
        above = self._marked_headings[max(0, number - _MOST_CARDS) : number][::-1]
        run = list(takewhile(lambda found: len(found[1]) >= len(above[0][1]), above))
        return run[-1].start() if run else None

    def headings_beside(self, offset: int) -> list[Span]:
        """Those of the rank of the one over a place, under the same higher heading: a row's cards."""
        headings = self._marked_headings
        number = self._headings_before(offset)
        rank = len(headings[number - 1][1]) if number else 0
        sides = (
            headings[max(0, number - _MOST_CARDS) : number][::-1],
            headings[number : number + _MOST_CARDS],
        )
        near = (found for side in sides for found in takewhile(lambda each: len(each[1]) >= rank, side))
        return [Span(*found.span(2)) for found in near if len(found[1]) == rank]

    def marked_heading_at(self, offset: int) -> Span | None:
        number = self._headings_before(offset)
        return Span(*self._marked_headings[number - 1].span(2)) if number else None

    def section_of(self, offset: int, rank: int) -> Span | None:
        """The heading of this rank that a place stands under. One that recurs, as "Pros" does, opens none."""
        number = self._headings_before(offset)
        above = (self._marked_headings[each] for each in range(number - 1, -1, -1))
        found = next((each for each in above if len(each[1]) <= rank and self._times[each[0]] == 1), None)
        return Span(*found.span(2)) if found and len(found[1]) == rank else None

    def _headings_before(self, offset: int) -> int:
        return bisect_right(self._marked_headings, offset, key=lambda found: found.start())

    @cached_property
    def _times(self) -> Counter[str]:
        return Counter(found[0] for found in self._marked_headings)

    def rank_of(self, name: str) -> int | None:
        """That of the highest heading with this name in it."""
        return min((len(found[1]) for found in self._marked_headings if name in found[2]), default=None)

    def lines_above(self, offset: int) -> Iterator[Span]:
        """Nearest first, blank ones too."""
        line = self.line_at(offset)
        while line.start:
            line = self.line_at(line.start - 1)
            yield line

    def lines_below(self, offset: int) -> Iterator[Span]:
        line = self.line_at(offset)
        while line.end < len(self.text):
            line = self.line_at(line.end + 1)
            yield line

    @cached_property
    def _line_starts(self) -> list[int]:
        lines = self.text.replace("\f", "\n").split("\n")
        return list(accumulate((len(line) + 1 for line in lines), initial=0))

    @cached_property
    def _marked_headings(self) -> list[re.Match[str]]:
        return list(_HEADING.finditer(self.text)) if "# " in self.text else []

    def _titles_above(self, offset: int, floor: int) -> list[Span]:
        """The list items that a nested one hangs from, then the nearest line that reads like a title."""
        titles, depth = [], self._indent(self.line_at(offset))
        for line in islice(self.lines_above(offset), 60):
            if line.end <= floor:
                break
            if self._indent(line) < depth and _BLOCK_MARK.match(self.text, line.start + self._indent(line)):
                titles.append(line)
                depth = self._indent(line)
            elif self._is_title(line) and not self._is_wrap(line.end, line.end + 1):
                return [*titles, line]
        return titles

    def _indent(self, line: Span) -> int:
        opening = self.text[line.start : min(line.end, line.start + 20)]
        return len(opening) - len(opening.lstrip())

    def _is_title(self, line: Span) -> bool:
        if not 0 < line.end - line.start <= _LONGEST_TITLE:
            return False
        content = line.of(self.text).strip()
        return (
            bool(content)
            and not content[0].islower()
            and not _NOT_A_TITLE.search(content)
            and not is_row(content)
        )

    def _ends_sentence(self, found: re.Match[str]) -> bool:
        mark = found.group()
        if mark[0] in "\n\f":
            return not self._is_wrap(found.start(), found.end())
        runs_on = self.text[found.end() : found.end() + 1].islower()
        if "\n" in mark or mark[0] != "." or runs_on:
            return "\n" in mark or not runs_on
        before = self.text[max(0, found.start() - 8) : found.start()].lower()
        word = before.rpartition(" ")[2].lstrip("(")
        return word not in _ABBREVIATIONS and not _NUMBERED_OR_INITIALS.search(word)

    def _is_wrap(self, start: int, end: int) -> bool:
        """Whether the line break from `start` to `end` falls inside a sentence."""
        gap = self.text[start:end]
        if gap.count("\n") > 1 and "\f" not in gap:
            return False
        above, below = self.line_at(start), self.line_at(min(end, len(self.text)))
        before = self.text[max(above.start, above.end - 200) : above.end].strip()
        after = self.text[below.start : min(below.end, below.start + 200)].strip()
        if not before or not after or _BLOCK_MARK.match(after) or before[0] in "#|" or before[-1] in ".!?:":
            return False
        if is_row(before) and is_row(after):
            return False
        if after[0].islower() or before[-1] in ",-" or spelling(before.split()[-1]) in FUNCTION_WORDS:
            return True
        return _WRAPPED_LINE <= len(before) <= 130 and ": " not in before + after and above.start > 0

    def _read_table(self, line: Span) -> None:
        def in_table(other: Span) -> bool:
            return other.end - other.start < _LONGEST_ROW and is_row(other.of(self.text))

        self._tables[line.start] = None
        if not in_table(line):
            return
        above = list(takewhile(in_table, self.lines_above(line.start)))
        lines = [*reversed(above), line, *takewhile(in_table, self.lines_below(line.start))]
        if len(lines) > 1 or line.of(self.text).startswith("|"):
            caption = next(self.lines_above(lines[0].start), None)
            table = read_table(
                self.text, lines, caption if caption and caption.of(self.text).strip() else None
            )
            self._tables.update(dict.fromkeys((each.start for each in lines), table))
