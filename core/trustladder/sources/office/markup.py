"""The HTML that Word and PowerPoint files are written as."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import Any, NamedTuple

# A box of its own, so that two numbers with a tab between them are not read as one.
GAP = '<span class="gap"> </span>'


class Item(NamedTuple):
    content: str
    depth: int
    number: int | None  # None for a bullet


def name_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def styled(content: str, *, struck: bool, raised: bool) -> str:
    content = f"<sup>{content}</sup>" if raised and content and "[^" not in content else content
    return f"<s>{content}</s>" if struck and content else content


def linked(url: str, content: str) -> str:
    return f'<a href="{escape(url)}">{content}</a>'


def joined(runs: Iterable[str]) -> str:
    """Editors cut a word into runs wherever it was once retyped."""
    return "".join(runs).replace("</s><s>", "").replace("</sup><sup>", "")


def with_lists(blocks: Iterable[str | Item]) -> str:
    runs = groupby(filter(None, blocks), key=lambda block: isinstance(block, Item))
    return "".join(part for _, run in runs for part in _nested(run))


def _nested(blocks: Iterable[str | Item]) -> Iterator[str]:
    lists: list[tuple[int, str]] = []
    for block in blocks:
        if isinstance(block, str):
            yield block
            continue
        kind = (block.depth, "ul" if block.number is None else "ol")
        while lists and lists[-1][0] >= block.depth and lists[-1] != kind:
            yield f"</li></{lists.pop()[1]}>"
        if kind in lists:
            yield "</li>"
        else:
            lists.append(kind)
            yield f"<{kind[1]}>"
        yield f'<li value="{block.number or 0}">{block.content}'
    yield from (f"</li></{tag}>" for _, tag in reversed(lists))


class OfficeCell(NamedTuple):
    content: str
    columns: int = 1
    rows: int = 1


def table(rows: list[list[OfficeCell]], headers: int = 0) -> str:
    def row(cells: list[OfficeCell], tag: str) -> str:
        return "".join(f"<{tag} colspan={c.columns} rowspan={c.rows}>{c.content}</{tag}>" for c in cells)

    lines = (
        f"<tr>{row(cells, 'th' if number < headers else 'td')}</tr>" for number, cells in enumerate(rows)
    )
    return f"<table>{''.join(lines)}</table>"
