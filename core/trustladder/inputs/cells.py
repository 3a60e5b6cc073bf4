"""What a cell or a JSON value holds, as text that can be stored and cannot be misread."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache
from numbers import Integral, Real
from typing import Any

from trustladder.sources.limits import current_limits

# It opens with one class of characters, which is three times as quick to seek as two alternatives.
_UNSTORABLE = re.compile("[\0\ud800-\udfff\x1b](?:(?<!\x1b)|\\[[0-9;]*m)")
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


class Link(str):
    """A cell's text, with the address that a click on it opens: "" where a formula works that out."""

    target: str

    def __new__(cls, text: str, target: str) -> "Link":
        link = super().__new__(cls, text)
        link.target = target
        return link


@dataclass(frozen=True, slots=True)
class Rounded:
    """A number whose format hides some of its digits."""

    stored: object
    shown: object


def is_blank(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or (isinstance(cell, Real | Decimal | date) and cell != cell)  # NaN and NaT


def storable(text: str) -> str:
    """Without NULs and halves of surrogate pairs, which databases refuse, or a terminal's colour codes."""
    return str(text) if text.isprintable() else _UNSTORABLE.sub("", text)


def as_text(cell: object) -> str:
    """Raises TypeError for a cell that holds several things."""
    if isinstance(cell, str):
        return storable(cell).strip()
    if is_blank(cell):
        return ""
    if isinstance(cell, Rounded):
        return as_text(cell.stored)
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, Real | Decimal):
        return _digits(cell)
    if isinstance(cell, datetime):
        return cell.date().isoformat() if cell.time() == time() else cell.isoformat(" ")
    if isinstance(cell, Mapping | list | tuple | set | bytes):
        raise TypeError(type(cell).__name__)
    return as_text(str(cell))


def as_figure(cell: object) -> str:
    """Like `as_text`, but a typed 1.375 becomes "1.3750", which no language reads as thousands."""
    text = as_text(cell)
    return f"{text}0" if not isinstance(cell, str) and _LIKE_THOUSANDS.fullmatch(text) else text


def as_address(cell: object) -> str:
    """A link's target, unless the cell spells out a URL: editing that text leaves the old target behind."""
    text = as_text(cell)
    if not isinstance(cell, Link):
        return text
    spelt_out = text.lower().startswith(("http://", "https://")) and "…" not in text and "..." not in text
    if not spelt_out and not cell.target:
        raise LookupError(text)
    return text if spelt_out else as_text(cell.target)


def as_period(cell: object) -> str:
    """A column of years with a gap in it comes out of pandas as "2025.0"."""
    text = as_text(cell)
    return text[:4] if text[4:] == ".0" and text[:4].isdecimal() else text


@cache  # it is asked of every cell
def max_nesting() -> int:
    return current_limits().max_nesting


def as_json(cell: object, depth: int = 0) -> Any:
    """The cell in JSON's own types. Raises RecursionError when it is nested too deeply."""
    if depth > max_nesting():
        raise RecursionError
    if isinstance(cell, Rounded):
        return as_json(cell.stored)
    if isinstance(cell, Mapping):
        return {storable(str(key)): as_json(item, depth + 1) for key, item in cell.items()}
    if isinstance(cell, list | tuple | set):
        return [as_json(item, depth + 1) for item in cell]
    if isinstance(cell, str | bytes):
        return storable(str(cell))
    if isinstance(cell, bool):
        return cell
    text = as_text(cell)
    # Only a number that every JSON reader gets back exactly stays a number.
    if isinstance(cell, Real | Decimal) and re.fullmatch(r"-?[\d.]{1,15}", text):
        return float(text) if "." in text else int(text)
    return text or None


def _digits(number: Real | Decimal) -> str:
    if isinstance(number, Integral):
        number = Decimal(int(number))
    elif not isinstance(number, Decimal):
        number = Decimal(f"{float(number):.15g}")  # as a spreadsheet shows it, without binary noise
    return f"{number:f}" if abs(number.adjusted()) < 100 else str(number)
