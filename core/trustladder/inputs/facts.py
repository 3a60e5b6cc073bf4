"""Rows, from Python or from a file, turned into facts."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import PurePath
from typing import Any

from trustladder.inputs.addresses import first_address
from trustladder.inputs.cells import (
    as_address,
    as_figure,
    as_json,
    as_period,
    as_text,
    is_blank,
    max_nesting,
    storable,
)
from trustladder.inputs.files import refusal
from trustladder.inputs.formats import read_table
from trustladder.inputs.headers import meanings
from trustladder.inputs.mapping import COLUMNS, REQUIRED, ColumnMapping, guess_mappings
from trustladder.inputs.table import FileRow, FileTable, TablePart
from trustladder.inputs.values import as_value
from trustladder.rules.fact import GroundedFact
from trustladder.rules.passwords import all_starred

_Readers = Mapping[str, Callable[[object], str]]
_READERS: _Readers = dict.fromkeys(COLUMNS, as_text) | {
    "value": as_figure,
    "source_url": as_address,
    "period": as_period,
}
_FILE_READERS = {**_READERS, "source_url": first_address}  # people write around an address; programs don't


def to_facts(rows: Iterable[Mapping[str, Any] | GroundedFact]) -> list[GroundedFact]:
    """Facts with their ids filled in. A missing quote or URL is for the verifier to reject."""
    if isinstance(rows, str | bytes | PurePath | Mapping) or not isinstance(rows, Iterable):
        raise refusal("facts.not_a_list", found=type(rows).__name__)
    return _facts(_mapped(rows), _READERS)


def read_facts(data: bytes, name: str) -> list[GroundedFact]:
    """The facts of a CSV, TSV, XLSX, JSON or JSON Lines file."""
    return table_facts(read_table(data, name))


def table_facts(table: FileTable) -> list[GroundedFact]:
    """A table's facts, with its columns guessed. `table.notes` says what is uncertain in that."""
    if not table.rows:
        raise refusal("facts.none", file=table.file)
    rows = []
    for part, guessed in zip(table.parts, guess_mappings(table.parts), strict=True):
        has_no_ids = "id" not in guessed and len(meanings(part.headers, "facts").get("id", ())) == 1
        for row in part.rows:
            mapping = {**guessed, **row.mapping("facts")}
            if has_no_ids:
                mapping.pop("id", None)
            rows.append((row, mapping))
    _require({column for _, mapping in rows for column in mapping}, table.file, table.headers)
    return _facts(rows, _FILE_READERS)


def mapped_facts(tables: Sequence[tuple[TablePart, ColumnMapping]]) -> list[GroundedFact]:
    """The facts of tables whose columns a person chose. The other columns go to `extra`."""
    for part, mapping in tables:
        part.check_calculated()
        _require(mapping.keys(), part.name, part.headers)
        if list(mapping.values()).count(mapping["quote"]) > 1:
            raise refusal("facts.quote_twice", file=part.name, column=mapping["quote"])
    return _facts(
        ((row, _adapted(mapping, row)) for part, mapping in tables for row in part.rows), _FILE_READERS
    )


def _require(present: Container[str], file: str, headers: Sequence[str]) -> None:
    if missing := [column for column in REQUIRED if column not in present]:
        raise refusal(
            "facts.no_column", file=file, missing=", ".join(missing), found=", ".join(headers)[:300]
        )


def _adapted(chosen: ColumnMapping, row: FileRow) -> ColumnMapping:
    """One agent's JSON may say "url" where the next says "link"."""
    return {
        column: header if header in row.cells else row.mapping("facts").get(column, header)
        for column, header in chosen.items()
    }


def _mapped(rows: Iterable[object]) -> Iterator[tuple[FileRow, Mapping[str, str]]]:
    for number, cells in enumerate(rows, 1):
        if isinstance(cells, GroundedFact):
            cells = {name: getattr(cells, name) for name in (*COLUMNS, "extra")}
        if not isinstance(cells, Mapping):
            raise refusal("table.not_a_row", file="facts", row=number)
        row = FileRow("facts", number, cells)
        mapping = row.mapping("facts")
        if "value" not in mapping:
            raise refusal("facts.no_value", file=row.file, row=number, found=", ".join(map(str, cells)))
        yield row, mapping


def _facts(rows: Iterable[tuple[FileRow, ColumnMapping]], readers: _Readers) -> list[GroundedFact]:
    with_ids = [(row, mapping, row.read(mapping["id"]) if "id" in mapping else "") for row, mapping in rows]
    first_use: dict[str, FileRow] = {}
    for row, _, given in with_ids:
        if given and (first := first_use.setdefault(given, row)) is not row:
            where = first.number if first.file == row.file else f"{first.number} ({first.file})"
            raise refusal("facts.same_id", file=row.file, row=row.number, id=given, first=where)
    return [
        _fact(row, mapping, given or _free_id(position, first_use), readers)
        for position, (row, mapping, given) in enumerate(with_ids, 1)
    ]


def _free_id(position: int, taken: Container[str]) -> str:
    """The position, or "3-1" where another fact was given the id "3"."""
    ids = (f"{position}-{number}" if number else str(position) for number in count())
    return next(each for each in ids if each not in taken)


def _fact(row: FileRow, mapping: ColumnMapping, fact_id: str, readers: _Readers) -> GroundedFact:
    texts: dict[str, Any] = {"value": "", "source_url": "", "quote": "", "id": fact_id}
    for column, header in mapping.items():
        if text := row.read(header, readers[column]):
            texts[column] = text
    used = set(mapping.values())
    # A cell that held more than what is checked is kept whole, like an unknown column.
    if texts["value"]:
        value = row.read(mapping["value"], partial(as_value, quote=texts["quote"]))
        if value != texts["value"]:
            texts["value"] = value
            used.discard(mapping["value"])
    if texts["source_url"] and texts["source_url"] != row.read(mapping["source_url"], as_address):
        used.discard(mapping["source_url"])
    return GroundedFact(**texts, extra=_extra(row, used))


def _extra(row: FileRow, used: Container[str]) -> dict[str, Any]:
    extra = {}
    for header, cell in row.cells.items():
        if header not in used and not is_blank(cell):
            try:
                extra[storable(str(header))] = all_starred(as_json(cell))
            except RecursionError:
                raise refusal("table.too_deep", file=row.file, row=row.number, levels=max_nesting()) from None
    # A fact that was written out keeps its unknown columns under this key.
    return extra.pop("extra") | extra if isinstance(extra.get("extra"), dict) else extra
