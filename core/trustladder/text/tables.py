"""Rows and cells of a table in text, whether set with bars, tabs or runs of spaces."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from propcache.api import cached_property

from trustladder.text.headers import dates_a_column, header_rows, names_an_amount, spread
from trustladder.text.language import keys_of
from trustladder.text.span import Span
from trustladder.text.words import name_key

_BAR = re.compile(r"(?<!\\)\|")
_SPACED = re.compile(r"\t| {2,}")
_SPACED_ROW = re.compile(r"\S(?:\t|  ++(?=[-($€£]{0,2} ?\(?\d))")
_RULE = re.compile(r"[\s|:+]*-{2}[\s|:+-]*")
_OPENING_SIGN = re.compile(r"(?:[A-Z]{0,2}\$|[€£¥]) ?\(?|\(")
_CLOSING_SIGN = re.compile(r"\)|\)? ?%\)?|[đ₫]")
_COVERED_BY_LEFT, _COVERED_BY_ABOVE = "⇠", "⇡"
_NUMBERING = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}|[A-Ha-hđ])[.)]?")
_CODE = re.compile(rf"{_NUMBERING.pattern}|[A-ZĐ]{{0,5}}[.-]?\d[\w.-]{{0,8}}")
_ROWS_NEAR = 30
_MOST_HEADERS = 10
_MOST_IN_A_GROUP = 200


@dataclass(frozen=True, slots=True)
class Row:
    span: Span
    header: bool
    cells: tuple[Span, ...]  # a covered cell repeats the span of the one that covers it
    number: str = ""  # "2.1", where a first column numbers the rows

    @property
    def is_title(self) -> bool:
        """Whether its first cell stands alone, and so heads the rows below."""
        filled = {cell for cell in self.cells if cell.start < cell.end}
        return bool(filled) and filled == {self.cells[0]}


@dataclass(frozen=True)
class Table:
    span: Span
    caption: Span | None
    rows: tuple[Row, ...]

    def headers_above(self, row: Row) -> list[Row]:
        """The nearest run of header rows, nearest first: a table may start again under other years."""
        number = bisect_left(self._headers, self.number_of(row))
        run = self._headers[max(0, number - _MOST_HEADERS) : number][::-1]
        return [self.rows[each] for gap, each in enumerate(run) if each == run[0] - gap]

    def titles_above(self, row: Row) -> list[Row]:
        """The group row over a row, and the group rows right above that one."""
        number = bisect_left(self._titles, self.number_of(row))
        run = self._titles[max(0, number - _MOST_HEADERS) : number][::-1]
        since = self.rows[run[0] + 1 : self.number_of(row) + 1][:_MOST_IN_A_GROUP] if run else ()
        if run and (rank := _rank(self.rows[run[0]])) and rank in map(_rank, since):
            return []  # item 3 is not under item 2
        return [self.rows[each] for gap, each in enumerate(run) if each == run[0] - gap]

    def times_named(self, row: Row, text: str) -> int:
        """How many rows near this one have its name."""
        name = row.cells[0].of(text)
        return sum(each.cells[0].of(text) == name for each in self.rows_near(row) if each.cells)

    def rows_near(self, row: Row) -> tuple[Row, ...]:
        number = self.number_of(row)
        return self.rows[max(0, number - _ROWS_NEAR) : number + _ROWS_NEAR]

    def number_of(self, row: Row) -> int:
        return bisect_left(self.rows, row.span.start, key=lambda each: each.span.start)

    def row_at(self, offset: int) -> Row | None:
        number = bisect_right(self.rows, offset, key=lambda row: row.span.start)
        return self.rows[number - 1] if number else None

    @cached_property
    def _headers(self) -> list[int]:
        return [number for number, row in enumerate(self.rows) if row.header]

    @cached_property
    def _titles(self) -> list[int]:
        return [number for number, row in enumerate(self.rows) if row.is_title and not row.header]


def _rank(row: Row) -> str:
    """Equal for "2.1" and "3.4", and for "II" and "IV"."""
    return re.sub(r"\d+", "1", re.sub("[a-hđ]", "a", re.sub("[A-H]", "A", re.sub("[IVX]+", "I", row.number))))


def _is_coded(text: str, grid: list[list[Span]]) -> bool:
    """Only a header tells a fee's code, such as "TK02", from the name of a product."""
    return any(name_key(cells[0].of(text)) in keys_of("code_headers") for cells in grid[:3] if cells)


def _is_numbered(text: str, grid: list[list[Span]], mark: re.Pattern[str]) -> bool:
    """Whether its first column only numbers the rows that its second names."""
    pairs = [
        (cells[0].of(text), cells[1].of(text)) for cells in grid if len(cells) > 2 and cells[0] != cells[1]
    ]
    numbered = [name for number, name in pairs if mark.fullmatch(number)]
    named = sum(name[:1].isalpha() for name in numbered)
    return named > 1 and 2 * named > max(len(numbered), sum(bool(number) for number, _ in pairs))


def _named_by_their_second(text: str, grid: list[list[Span]], mark: re.Pattern[str]) -> list[str]:
    """Gives each row's number, and puts its name in the number's place."""
    numbers: list[str] = []
    above: list[Span] = []
    for cells in grid:
        is_its_own = cells and (not numbers or cells[:1] != above[:1])
        numbers.append(cells[0].of(text) if is_its_own and mark.fullmatch(cells[0].of(text)) else "")
        above = list(cells)
    for previous, cells in zip([grid[0], *grid], grid, strict=False):
        if len(cells) > 2 and cells[1].of(text):
            cells[0] = cells[1]
        elif len(cells) > 2 and previous and any(each.of(text)[:1].isalpha() for each in cells[2:]):
            cells[0] = cells[1] = previous[0]  # a second line of the row above
    return numbers


def is_row(line: str) -> bool:
    """Whether a line could be a table's row."""
    return "|" in line or (("\t" in line or "  " in line) and bool(_SPACED_ROW.search(line)))


def _heads_a_group(grid: list[list[Span]], number: int) -> bool:
    """Whether a last header spans the table as later rows do, and so heads only the rows down to them."""

    def spans(cells: list[Span]) -> bool:
        return len(cells) > 1 and len(set(cells)) == 1

    return number > 0 and spans(grid[number]) and any(map(spans, grid[number + 1 :]))


def read_table(text: str, lines: list[Span], caption: Span | None) -> Table:
    rules = [number for number, line in enumerate(lines) if _RULE.fullmatch(line.of(text))]
    spans = [line for line in lines if not _RULE.fullmatch(line.of(text))]
    grid: list[list[Span]] = []
    for line in spans:
        grid.append(_cells(text, line, grid[-1] if grid else []))
    mark = _CODE if _is_coded(text, grid) else _NUMBERING
    numbers = _named_by_their_second(text, grid, mark) if _is_numbered(text, grid, mark) else [""] * len(grid)
    ruled = next((number - seen for seen, number in enumerate(rules) if number > seen), None)
    headers = header_rows([[cell.of(text) for cell in cells] for cells in grid], ruled)
    if headers and _heads_a_group(grid, max(headers)):
        headers = type(headers)(number for number in headers if number != max(headers))
    width = max((len(cells) for number, cells in enumerate(grid) if number not in headers), default=0)
    for number in headers:
        if "|" not in spans[number].of(text):  # spaces leave no trace of an empty corner
            grid[number][:0] = [Span(spans[number].start, spans[number].start)] * (width - len(grid[number]))
    spread(text, grid, headers)
    rows = (
        Row(
            line,
            number in headers,
            tuple(cells if number in headers else _with_signs(text, cells)),
            numbers[number],
        )
        for number, (line, cells) in enumerate(zip(spans, grid, strict=True))
    )
    return Table(Span(lines[0].start, lines[-1].end), caption, tuple(rows))


def _cells(text: str, line: Span, above: list[Span]) -> list[Span]:
    content = line.of(text)
    borders = list((_BAR if "|" in content else _SPACED).finditer(content))
    starts = [0, *(border.end() for border in borders)]
    ends = [*(border.start() for border in borders), len(content)]
    cells = [_trimmed(text, Span(line.start + a, line.start + b)) for a, b in zip(starts, ends, strict=True)]
    if "|" in content:  # outer bars are the table's frame
        cells = cells[cells[0].start == cells[0].end : len(cells) - (cells[-1].start == cells[-1].end)]
    else:  # nor is a sign that spaces set apart a column
        cells = list(dict.fromkeys(_with_signs(text, cells)))
    second = cells[1].of(text) if len(cells) > 2 else ""
    is_a_name = any(map(str.isalpha, second)) and not (names_an_amount(second) or dates_a_column(second))
    if above and is_a_name and not cells[0].of(text):
        cells[0] = above[0]  # a name is written once for its run of rows
    for column, cell in enumerate(cells):
        if cell.of(text) == _COVERED_BY_LEFT and column:
            cells[column] = cells[column - 1]
        elif cell.of(text) == _COVERED_BY_ABOVE and column < len(above):
            cells[column] = above[column]
    return cells


def _with_signs(text: str, cells: list[Span]) -> list[Span]:
    """Filings put "$", "%" and ")" in cells of their own. Each is one cell with its number."""
    joined = list(cells)
    for column in range(1, len(cells)):
        left, right = joined[column - 1], joined[column]
        opens = _OPENING_SIGN.fullmatch(left.of(text)) and names_an_amount(right.of(text))
        closes = _CLOSING_SIGN.fullmatch(right.of(text)) and left.of(text).rstrip(") |")[-1:].isdigit()
        if (opens or closes) and left.end <= right.start:
            whole = Span(left.start, right.end)
            joined = [whole if cell in (left, right) else cell for cell in joined]
    return joined


def _trimmed(text: str, span: Span) -> Span:
    content = span.of(text)
    start = span.start + len(content) - len(content.lstrip())
    return Span(start, start + len(content.strip()))
