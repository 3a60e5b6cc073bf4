"""CSV and its kin, with whichever separator the spreadsheet's locale chose."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from trustladder.inputs.cells import is_blank
from trustladder.inputs.files import refusal
from trustladder.inputs.formulas import constant
from trustladder.inputs.grid import TITLE_ROWS, find_header, parts_of, table_spans
from trustladder.inputs.headers import Kind
from trustladder.inputs.table import TablePart

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([^"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^ *+\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)? *$", re.MULTILINE)

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole page, and the file's size is limited already


def delimited_parts(text: str, name: str, kind: Kind) -> list[TablePart]:
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator, kind))
    if separator == "|":
        text = _MARKDOWN_RULE.sub("", text)  # blanked, so that the rows below keep their numbers
    grid = _grid(text, separator, name)
    for span in table_spans(grid, kind):
        _check_widths(grid, span, text, name)
    return parts_of([[constant(cell) or cell for cell in cells] for cells in grid], name, kind)


def _check_widths(grid: list[list[str]], span: range, text: str, name: str) -> None:
    """A row that is too wide has a separator inside a cell, which shifts all that follows it."""
    body = {at + 1: grid[at] for at in span[1:] if any(grid[at])}
    if not body:
        return
    columns, narrowest = len(grid[span.start]), min(map(len, body.values()))
    for number, cells in body.items():
        # Some programs end every row but the header with a separator.
        if len(cells) > max(columns, narrowest) or not all(map(is_blank, cells[columns:])):
            raise refusal("table.too_wide", file=name, row=number, cells=len(cells), columns=columns)
    last = body.pop(len(grid), None)
    if last and not text.endswith("\n") and len(last) < min([columns, *map(len, body.values())]):
        raise refusal("file.cut_short", file=name, line=text.count("\n") + 1)


def _fit(text: str, separator: str, kind: Kind) -> tuple[int, int]:
    """How many known headers this separator shows, then how many rows are as wide as the header."""
    top = list(islice(_rows(text[:1_000_000], separator, strict=False), TITLE_ROWS))
    at, known = find_header(top, kind)
    return known, sum(len(cells) == len(top[at]) > 1 for cells in top)


def _grid(text: str, separator: str, name: str) -> list[list[str]]:
    grid: list[list[str]] = []
    try:
        for cells in _rows(text, separator, strict=True):
            grid.append(cells)
    except csv.Error as error:
        if "end of data" in str(error):
            raise refusal("table.open_quote", file=name, row=len(grid) + 1) from None
        # Scripts write tab-separated text unquoted, so there a cell may start with a quotation mark.
        plain = [line.split("\t") for line in text.split("\n")]
        if separator == "\t" and len({len(cells) for cells in plain if any(cells)}) == 1:
            return plain
        raise refusal("table.stray_quote", file=name, row=len(grid) + 1) from None
    return grid


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=strict)
