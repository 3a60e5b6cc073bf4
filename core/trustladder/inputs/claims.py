"""Researchers' own files: claims beside their sources, and labelled matches."""

from collections.abc import Sequence
from typing import NamedTuple

from trustladder.errors import InputError
from trustladder.inputs.formats import read_table
from trustladder.inputs.table import FileRow
from trustladder.messages import message
from trustladder.text.words import name_key


class ClaimRow(NamedTuple):
    id: str | int
    claim: str
    source_text: str


def read_claims(data: bytes, name: str) -> list[ClaimRow]:
    claims = []
    for number, row in enumerate(_rows(data, name, "claim, source_text"), 1):
        claim, source_text = (row.read(_needed(row, column)) for column in ("claim", "source_text"))
        if not claim:
            raise _refusal(row, "no_claim")
        header = _header(row, "id") or "id"
        given = row.cells.get(header)
        claims.append(
            ClaimRow(given if type(given) is int else row.read(header) or str(number), claim, source_text)
        )
    return claims


def _rows(data: bytes, name: str, columns: str) -> Sequence[FileRow]:
    rows = read_table(data, name).rows
    if not rows:
        raise InputError(message("claims.file.empty", file=name, columns=columns))
    return rows


def _header(row: FileRow, column: str) -> str | None:
    return next((header for header in row.cells if name_key(header) == name_key(column)), None)


def _needed(row: FileRow, column: str) -> str:
    if header := _header(row, column):
        return header
    raise _refusal(row, "no_column", column=column, found=", ".join(row.cells)[:200])


def _refusal(row: FileRow, cause: str, **details: str) -> InputError:
    return InputError(message(f"claims.file.{cause}", file=row.file, row=row.number, **details))
