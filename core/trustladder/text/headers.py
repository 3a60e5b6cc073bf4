"""Which rows of a table are its headers, and which columns each of their cells stands over."""

import re
from collections.abc import Sequence

from trustladder.languages import CODES, read
from trustladder.text.span import Span

_AMOUNT = re.compile(
    r"(?<![\w/])(?!(?:19|20)\d\d\b|\d\d?/|[1-4]/|000|\d\d?,$|\d\d?[ .-]+\w+[ .,-]+(?:19|20)\d\d\b"
    r"|\d\d?[ -](?i:weeks? end|months? end))\d"
)
_YEAR = re.compile(r"(?<![\d.,$€£])(?:19|20)\d\d(?![\d%]|[.,]\d)|\bFY ?\d\d\b")
_LENGTH = re.compile("|".join(read("labels")[code]["period_header"] for code in CODES), re.IGNORECASE)
_TERM = re.compile("|".join(read("labels")[code]["term_header"] for code in CODES), re.IGNORECASE)
_UNIT = re.compile(r"\(?(?:[A-Z]{0,3} ?[$€£¥]|%|[A-Z]{3}(?=\W{0,2}000))[ '’]*(?:000s?|[a-zA-Z]{1,8})?\)?")
_LONGEST_DATE = 40


def names_an_amount(cell: str) -> bool:
    return bool(_AMOUNT.match(cell.lstrip("-−+($€£¥*~| ")))


def dates_a_column(cell: str) -> bool:
    return bool(_YEAR.search(cell[:_LONGEST_DATE]) or _LENGTH.search(cell[:_LONGEST_DATE]))


def header_rows(grid: list[list[str]], ruled: int | None) -> set[int]:
    """`ruled` is how many rows the markup calls headers. Rows of years or units are headers without it."""
    if len(grid) > 2 and not any(grid[0]) and ruled in (None, 1):  # a blank row, and the real header under it
        return {0, *(number + 1 for number in header_rows(grid[1:], None))}
    headers = set(range(ruled or 0))
    for number, (first, *rest) in enumerate(cells or [""] for cells in grid[:-1]):
        filled = [cell for cell in rest if cell]
        goes_on = number - 1 in headers
        if (goes_on or not number) and _are_terms(rest) and not _are_terms(grid[number + 1][1:]):
            headers.add(number)
            continue
        if 2 * sum(map(names_an_amount, filled)) >= max(1, len(filled) - 1) or (
            first and any(map(names_an_amount, filled))
        ):
            continue  # but one year among several may have a footnote's digit stuck to it
        if number == 0:
            is_header = ruled is None
        elif not filled or set(filled) == {first}:  # a title, which may stand between two rows of headers
            is_header = goes_on and _heads_columns(grid[number + 1])
        else:
            under_a_title = goes_on and len(set(filter(None, grid[number - 1]))) == 1
            has_no_name = not first or (goes_on and grid[number - 1][:1] == [first])
            is_header = (goes_on and has_no_name) or (under_a_title and ruled is None)
            is_header |= goes_on and any(map(_ends_a_date, grid[number - 1], grid[number]))
            is_header |= _heads_columns(grid[number]) and (has_no_name or (goes_on and ruled is None))
        if is_header:
            headers.add(number)
    return headers


def _are_terms(cells: list[str]) -> bool:
    """As "1 month | 1 year | 2 years" over a row of prices."""
    return len(set(filter(_TERM.fullmatch, cells))) > 1


def _ends_a_date(above: str, cell: str) -> bool:
    return above.endswith(",") and bool(_YEAR.fullmatch(cell))


def _heads_columns(cells: list[str]) -> bool:
    """Whether a row gives years or units, where a row of the body would give figures."""
    filled = [cell for cell in cells[1:] if cell and cell != cells[0]]
    telling = [cell for cell in filled if _UNIT.fullmatch(cell) or dates_a_column(cell)]
    return (
        bool(filled)
        and 2 * len(telling) >= len(filled)
        and sum(map(names_an_amount, filled)) <= len(telling) // 2
    )


def spread(text: str, grid: list[list[Span]], headers: set[int]) -> None:
    """Without spans, a header is written in one cell of the several that it stands over."""
    body = [cells for number, cells in enumerate(grid) if number not in headers]
    holding = {column for cells in body for column, cell in enumerate(cells) if _has_figure(cell.of(text))}
    headers = {number for number in headers if not is_a_key(grid[number])}
    for number in headers:
        cells = grid[number]
        filled = [column for column, cell in enumerate(cells) if column and cell.start < cell.end]
        if not filled or len({cells[column] for column in filled}) < len(filled):
            continue  # it has spans
        below = grid[number + 1] if number + 1 in headers else []
        # With nothing under it, a header over figures has its column to itself.
        alone = [at for at in filled if at in holding and at < len(below) and not below[at].of(text)]
        if len(alone) == len(filled):
            continue
        for column in range(1, len(cells)):
            if number + 1 in headers:
                cells[column] = cells[_over(column, filled, len(cells) - 1)]
            elif column not in filled and column > 1 and column - 1 not in holding:
                cells[column] = cells[column - 1]  # the header stands over the column of "$" signs


def is_a_key(cells: Sequence[Span]) -> bool:
    """A header such as "1 | 2 | 3" only numbers the columns."""
    return len(cells) > 2 and all(cell.end - cell.start == 1 for cell in cells)


def _over(column: int, filled: list[int], width: int) -> int:
    """The filled cell for a column: that of its equal share, else the one to its left, else the nearest."""
    share, rest = divmod(width, len(filled))
    if not rest and all((each - 1) // share == number for number, each in enumerate(filled)):
        return filled[(column - 1) // share]
    if filled[0] == 1:
        return max(each for each in filled if each <= column)
    return min(filled, key=lambda each: abs(each - column))


def _has_figure(cell: str) -> bool:
    return any(map(str.isalnum, cell))
