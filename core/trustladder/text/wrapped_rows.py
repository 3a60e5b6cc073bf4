"""A PDF table's row as it is copied line by line, with the lines of its wrapped cells among each other."""

from trustladder.text.page import Page
from trustladder.text.span import Span
from trustladder.text.words import Words, spelling

_SHORTEST_WRAPPED = 3  # words
_LONGEST_ROW = 150
_NAMING_CELLS = 2  # a row's number and name, which may start a line above its figures or below
_MOST_WAYS = 200


def wrapped_row(quote: Words, page: Page, offset: int) -> Span | None:
    """The row at `offset`, if the quote is all its words, with each cell's in order and its figures too."""
    table = page.layout.table_at(offset)
    row = table.row_at(offset) if table else None
    if row is None or not row.cells or len(quote) != len(page.within(row.span)) or len(quote) > _LONGEST_ROW:
        return None
    spans = sorted(set(row.cells))
    spans.insert(0, Span(row.span.start, max(row.span.start, spans[0].start)))  # its number
    cells = list(filter(None, ([spelling(page.tokens[at]) for at in page.within(span)] for span in spans)))
    ways = {(0,) * len(cells)}  # how many words of each cell are taken
    for word in map(spelling, quote.tokens):
        ways = {
            (*taken[:at], taken[at] + 1, *taken[at + 1 :])
            for taken in list(ways)[:_MOST_WAYS]
            for at, cell in enumerate(cells)
            if cell[taken[at] : taken[at] + 1] == [word] and _may_go_on(cells, taken, at)
        }
    return page.span(page.within(row.span)) if ways else None


def _may_go_on(cells: list[list[str]], taken: tuple[int, ...], at: int) -> bool:
    """No short cell is left half read, and only a long one starts before the row's number or name."""
    others = (each for each in range(len(cells)) if each != at)
    if any(0 < taken[each] < len(cells[each]) < _SHORTEST_WRAPPED for each in others):
        return False
    overtaken = (each for each in range(at) if not taken[each])
    may_have_wrapped = len(cells[at]) >= _SHORTEST_WRAPPED
    return all(may_have_wrapped and each < _NAMING_CELLS and _is_a_name(cells, each) for each in overtaken)


def _is_a_name(cells: list[list[str]], at: int) -> bool:
    return not at or (cells[at][0].isalpha() and len(cells[0]) == 1)
