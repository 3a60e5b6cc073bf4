"""Rows, from Python or from a file, turned into facts."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import Any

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
from trustladder.inputs.table import Row, Table
from trustladder.rules.fact import GroundedFact

REQUIRED = ("value", "source_url", "quote")
OPTIONAL = ("id", "entity", "field", "period", "scope", "claim", "agent")
COLUMNS = REQUIRED + OPTIONAL

_READERS = dict.fromkeys(COLUMNS, as_text) | {
    "value": as_figure,
    "source_url": as_address,
    "period": as_period,
}


def to_facts(rows: Iterable[Mapping[str, Any] | GroundedFact]) -> list[GroundedFact]:
    """Facts with their ids filled in. A missing quote or URL is for the verifier to reject."""
    if isinstance(rows, str | bytes | PurePath | Mapping) or not isinstance(rows, Iterable):
        raise refusal("facts.not_a_list", found=type(rows).__name__)
    return _facts(_mapped(rows))


def read_facts(data: bytes, name: str) -> list[GroundedFact]:
    """The facts of a CSV, TSV, XLSX, JSON or JSON Lines file."""
    return table_facts(read_table(data, name))


def guess_mapping(table: Table) -> dict[str, str]:
    """The header of each of `COLUMNS` that the table plainly has."""
    found = meanings(table.headers, "facts")
    return {column: found[column][0] for column in COLUMNS if len(found.get(column, ())) == 1}


def table_facts(table: Table, mapping: Mapping[str, str | None] | None = None) -> list[GroundedFact]:
    """A table's facts. `mapping` gives the header of each of `COLUMNS`; the others go to `extra`."""
    if not table.rows:
        raise refusal("facts.none", file=table.file)
    if mapping is None:
        rows = [(row, row.mapping("facts")) for row in table.rows]
    else:
        chosen = {column: header for column, header in mapping.items() if header and header in table.headers}
        rows = [(row, _adapted(chosen, row)) for row in table.rows]
    present = {column for _, headers in rows for column in headers}
    if missing := [column for column in REQUIRED if column not in present]:
        found = ", ".join(table.headers)[:300]
        raise refusal("facts.no_column", file=table.file, missing=", ".join(missing), found=found)
    return _facts(rows)


def _adapted(chosen: Mapping[str, str], row: Row) -> Mapping[str, str]:
    """One sheet, or one agent's JSON, may say "url" where the next says "link"."""
    return {
        column: header if header in row.cells else row.mapping("facts").get(column, header)
        for column, header in chosen.items()
    }


def _mapped(rows: Iterable[object]) -> Iterator[tuple[Row, Mapping[str, str]]]:
    for number, cells in enumerate(rows, 1):
        if isinstance(cells, GroundedFact):
            cells = {name: getattr(cells, name) for name in (*COLUMNS, "extra")}
        if not isinstance(cells, Mapping):
            raise refusal("table.not_a_row", file="facts", row=number)
        row = Row("facts", number, cells)
        mapping = row.mapping("facts")
        if "value" not in mapping:
            raise refusal("facts.no_value", file=row.file, row=number, found=", ".join(map(str, cells)))
        yield row, mapping


def _facts(rows: Iterable[tuple[Row, Mapping[str, str]]]) -> list[GroundedFact]:
    facts = []
    first_use: dict[str, int] = {}
    for position, (row, mapping) in enumerate(rows, 1):
        fact = _fact(row, mapping, str(position))
        if fact.id in first_use:
            raise refusal(
                "facts.same_id", file=row.file, row=row.number, id=fact.id, first=first_use[fact.id]
            )
        first_use[fact.id] = row.number
        facts.append(fact)
    return facts


def _fact(row: Row, mapping: Mapping[str, str], default_id: str) -> GroundedFact:
    texts: dict[str, Any] = {"value": "", "source_url": "", "quote": "", "id": default_id}
    for column, header in mapping.items():
        if text := row.read(header, _READERS[column]):
            texts[column] = text
    return GroundedFact(**texts, extra=_extra(row, mapping))


def _extra(row: Row, mapping: Mapping[str, str]) -> dict[str, Any]:
    extra = {}
    mapped = set(mapping.values())
    for header, cell in row.cells.items():
        if header not in mapped and not is_blank(cell):
            try:
                extra[storable(str(header))] = as_json(cell)
            except RecursionError:
                raise refusal("table.too_deep", file=row.file, row=row.number, levels=max_nesting()) from None
    # A fact that was written out keeps its unknown columns under this key.
    return extra.pop("extra") | extra if isinstance(extra.get("extra"), dict) else extra
