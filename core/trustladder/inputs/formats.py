"""Any supported file as a table. Its content decides how it is read, since names mislead."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from trustladder.inputs.cells import storable
from trustladder.inputs.delimited import delimited_parts
from trustladder.inputs.fences import unfenced
from trustladder.inputs.files import check_size, decode, refusal
from trustladder.inputs.headers import Kind, meanings
from trustladder.inputs.json_text import json_values, looks_like_json
from trustladder.inputs.mapping import table_of
from trustladder.inputs.replies.saved import is_a_reply
from trustladder.inputs.table import FileRow, FileTable, part_of
from trustladder.rules.urls import web_address

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_HTML_DOCUMENT = re.compile(
    r"[\s\ufeff]*+(?:<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*+<(?:!doctype\s+html|html)[\s>]",
    re.IGNORECASE | re.DOTALL,
)


def read_table(data: bytes, name: str, kind: Kind = "facts") -> FileTable:
    check_size(len(data), name)
    if data.startswith(b"PK\x03\x04"):
        from trustladder.inputs.workbook import workbook_table  # openpyxl is slow to import

        return workbook_table(data, name, kind)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal("workbook.old_or_locked", file=name)
    text = unfenced(decode(data, name), name)
    if kind == "sources" and not text.strip():  # an empty list is meant, but this is a failed export
        raise refusal("sources.empty", file=name)
    if looks_like_json(text) or name.lower().endswith(_JSON_SUFFIXES):
        return table_of([part_of(list(_json_rows(text, name, kind)), name)], name, kind)
    return table_of(delimited_parts(text, name, kind), name, kind)


def _json_rows(text: str, name: str, kind: Kind) -> Iterator[FileRow]:
    """The items of a list are numbered from 1, and JSON Lines by their lines."""
    count = 0
    for line, value in json_values(text, name):
        if is_a_reply(value):
            raise refusal("file.reply", file=name)
        listed = _listed(value, kind)
        for cells in [value] if listed is None else listed:
            count += 1
            number = line if listed is None else count
            if not isinstance(cells, dict):
                raise refusal("table.not_a_row", file=name, row=number)
            yield FileRow(name, number, {storable(key): cell for key, cell in cells.items()})


def _listed(value: Any, kind: Kind) -> list[Any] | None:
    """The rows that a JSON value holds, or None when it is one row itself."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    named = [inner for key, inner in value.items() if key.lower() == kind]
    if named and isinstance(named[0], list) and all(isinstance(item, dict) for item in named[0][:1]):
        return named[0]
    if kind == "sources":
        by_url = named[0] if named and isinstance(named[0], dict) else value
        if not by_url or any(map(web_address, by_url)):
            return [source_row(url, content) for url, content in by_url.items() if content is not None]
    lists = [inner for inner in value.values() if isinstance(inner, list) and inner]
    if len(lists) == 1 and isinstance(lists[0][0], dict) and len(meanings(value, kind)) < 2:
        return lists[0]  # under "data", "results" or the like
    return None


def source_row(url: str, content: object) -> dict[str, Any]:
    """An entry of a mapping from URL to source, as a row. It is text unless it is a whole HTML document."""
    if isinstance(content, Mapping):
        return {"url": url, **content}
    is_page = isinstance(content, str) and _HTML_DOCUMENT.match(content)
    return {"url": url, "html" if is_page else "text": content}
