"""Which column of a table of facts is which: guessed from the headers, or failing that from the cells."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from trustladder.errors import InputError
from trustladder.inputs.addresses import addresses_in, has_address
from trustladder.inputs.headers import Kind, is_loose, meanings
from trustladder.inputs.table import FileRow, FileTable, TablePart
from trustladder.messages import Message, message

REQUIRED = ("value", "source_url", "quote")
OPTIONAL = ("id", "entity", "field", "period", "scope", "claim", "agent")
COLUMNS = REQUIRED + OPTIONAL

ColumnMapping = Mapping[str, str]  # the header of each of `COLUMNS` that a table has

_ENOUGH = {"facts": ("value", "source_url"), "sources": ("url",)}
_SAMPLE_ROWS = 50
_FEWEST_QUOTE_WORDS = 4
_ROWS_NAMED = 10


def table_of(parts: Sequence[TablePart], file: str, kind: Kind) -> FileTable:
    """Reads each table that has the columns, or else the sheet that comes closest."""
    found = [
        {*meanings(part.headers, kind), *(guess_mapping(part) if kind == "facts" else ())} for part in parts
    ]
    lacking = [[column for column in _ENOUGH[kind] if column not in each] for each in found]
    if parts and all(lacking):
        closest, _ = max(zip(parts, found, strict=True), key=lambda pair: (len(pair[1]), len(pair[0].rows)))
        lacking = [
            [] if part.sheet == closest.sheet else each for part, each in zip(parts, lacking, strict=True)
        ]
    read = [part for part, each in zip(parts, lacking, strict=True) if not each and part.rows]
    left_out = [(part, each) for part, each in zip(parts, lacking, strict=True) if each]
    remarks = [
        message("inputs.note.left_out", file=part.name, count=len(part.rows), missing=", ".join(columns))
        for part, columns in left_out
    ]
    for part, mapping in zip(read, guess_mappings(read), strict=True) if kind == "facts" else ():
        remarks += notes_on(part, mapping)
        if "quote" not in {*mapping, *meanings(part.headers, kind)}:
            remarks.append(
                message("inputs.note.no_quote", file=part.name, found=", ".join(part.headers)[:300])
            )
    return FileTable(file, tuple(read), tuple(part for part, _ in left_out), remarks=tuple(remarks))


def guess_mappings(parts: Sequence[TablePart]) -> list[dict[str, str]]:
    """For each table, the columns that it plainly has."""
    mappings = list(map(guess_mapping, parts))
    ids = [_ids(part, mapping.get("id")) for part, mapping in zip(parts, mappings, strict=True)]
    is_shared = len(set().union(*ids)) < sum(len(set(each)) for each in ids)  # each sheet counts from 1
    for mapping, own in zip(mappings, ids, strict=True):
        # "Mã" may be a product's code. A repeat under "id" is a mistake, and is refused.
        if own and (is_loose(mapping["id"], "facts") if len(set(own)) < len(own) else is_shared):
            del mapping["id"]
    return mappings


def guess_mapping(part: TablePart) -> dict[str, str]:
    found = meanings(part.headers, "facts")
    mapping = {column: found[column][0] for column in COLUMNS if len(found.get(column, ())) == 1}
    signs: dict[str, Callable[[FileRow, str], bool]] = {
        "source_url": lambda row, header: has_address(row.cells.get(header)),
        "quote": lambda row, header: _states(_text(row, header), _text(row, mapping.get("value"))),
    }
    sample = part.rows[:_SAMPLE_ROWS]
    for column in (column for column in signs if column not in found):
        free = (header for header in part.headers if header not in mapping.values())
        fitting = [each for each in free if 2 * sum(signs[column](row, each) for row in sample) > len(sample)]
        if len(fitting) == 1:
            mapping[column] = fitting[0]
    return mapping


def notes_on(part: TablePart, mapping: ColumnMapping) -> Iterator[Message]:
    """What a reader would not expect of a table that is read with this mapping."""
    found = meanings(part.headers, "facts")
    for column in ("source_url", "quote"):
        if column in mapping and column not in found and guess_mapping(part).get(column) == mapping[column]:
            yield message(f"inputs.note.guessed_{column}", file=part.name, column=mapping[column])
    if "id" not in mapping and len(found.get("id", ())) == 1:
        yield message("inputs.note.no_ids", file=part.name, column=found["id"][0])
    if numbers := [str(row.number) for row in part.rows if _cites_several(row, mapping.get("source_url"))]:
        rows = ", ".join(numbers[:_ROWS_NAMED]) + "…" * (len(numbers) > _ROWS_NAMED)
        yield message("inputs.note.addresses", file=part.name, rows=rows, count=len(numbers))


def _ids(part: TablePart, header: str | None) -> list[str]:
    return [text for row in part.rows if (text := _text(row, header))] if header else []


def _states(sentence: str, value: str) -> bool:
    """Whether a sentence has the value's digits, or the words of a value with none."""
    if not value or len(sentence.split()) < _FEWEST_QUOTE_WORDS:
        return False
    digits = re.search(r"\d+", re.sub("[.,]", "", value))
    return digits[0] in re.sub("[.,]", "", sentence) if digits else value.lower() in sentence.lower()


def _cites_several(row: FileRow, header: str | None) -> bool:
    with suppress(TypeError, LookupError):  # refused when the facts are read
        return len(addresses_in(row.cells.get(header or ""))) > 1
    return False


def _text(row: FileRow, header: str | None) -> str:
    try:
        return row.read(header or "")
    except InputError:  # refused when the facts are read, if the column is used
        return ""
