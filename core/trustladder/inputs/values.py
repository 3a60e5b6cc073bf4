"""A value that a spreadsheet shows in one way and holds in another."""

import re
from decimal import Decimal

from trustladder.inputs.cells import Rounded, as_figure
from trustladder.text.numerals import read_numeral

_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d+E[+-]?|E[+-])\d\d?(?![\w.,])", re.IGNORECASE)
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")


def as_value(cell: object, quote: str) -> str:
    """The cell in the form that its quote uses. The verifier still has to find it there."""
    text = as_figure(cell)
    if isinstance(cell, Rounded):
        shown, quoted = as_figure(cell.shown), _numbers(quote, ".,")
        return shown if _numbers(shown, ".") <= quoted and not _numbers(text, ".") <= quoted else text
    if (number := _SCIENTIFIC.match(text)) and number[0].lower() not in quote.lower():
        return as_figure(Decimal(number[0].replace(",", "."))) + text[number.end() :]
    return text


def _numbers(text: str, decimal_marks: str) -> set[Decimal | None]:
    return {read_numeral(numeral, mark) for numeral in _NUMERAL.findall(text) for mark in decimal_marks}
