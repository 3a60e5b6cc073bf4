"""Rows under their headers, whatever kind of file they came from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from trustladder.inputs.cells import as_text
from trustladder.inputs.files import refusal
from trustladder.inputs.headers import Kind, meanings
from trustladder.messages import Message


@dataclass(frozen=True, slots=True)
class FileRow:
    file: str
    number: int  # as the user's spreadsheet or editor shows it
    cells: Mapping[str, Any]

    def mapping(self, kind: Kind) -> Mapping[str, str]:
        """The header of each known column that this row has."""
        mapping, rivals = _mapping(tuple(self.cells), kind)
        if rivals:
            raise refusal("table.rival_columns", file=self.file, one=rivals[0], other=rivals[1])
        return mapping

    def read(self, header: str, reader: Callable[[object], str] = as_text) -> str:
        cell = self.cells.get(header)
        if isinstance(cell, list) and len(cell) < 2:  # agents like to put a lone URL or quote in a list
            cell = next(iter(cell), None)
        try:
            return reader(cell)
        except TypeError:
            raise refusal("table.not_text", file=self.file, row=self.number, column=header) from None
        except LookupError:
            raise refusal("workbook.computed_link", file=self.file, row=self.number, column=header) from None


@dataclass(frozen=True)
class TablePart:
    """One of a file's tables: a sheet, or the rows under one of its headers."""

    sheet: str  # the file, with the sheet's title where it has several
    name: str  # the same, with the span of its rows where the sheet has several tables
    headers: tuple[str, ...]
    rows: tuple[FileRow, ...]
    titles: tuple[Message, ...] = ()
    uncalculated: str = ""  # a cell of its sheet whose formula has no saved result

    def check_calculated(self) -> None:
        if self.uncalculated:
            raise refusal("workbook.uncalculated", file=self.sheet, cell=self.uncalculated)


@dataclass(frozen=True)
class FileTable:
    file: str
    parts: tuple[TablePart, ...]
    left_out: tuple[TablePart, ...] = ()  # those that lack the columns
    hidden: tuple[Message, ...] = ()  # a note for each hidden sheet
    remarks: tuple[Message, ...] = ()  # on how the parts are read when nobody maps their columns

    @cached_property
    def headers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(header for part in self.parts for header in part.headers))

    @cached_property
    def rows(self) -> tuple[FileRow, ...]:
        return tuple(row for part in self.parts for row in part.rows)

    @property
    def notes(self) -> tuple[Message, ...]:
        """What the file holds besides these rows, and what was guessed."""
        return (*(title for part in self.parts for title in part.titles), *self.remarks, *self.hidden)


def part_of(rows: Sequence[FileRow], name: str) -> TablePart:
    return TablePart(
        name, name, tuple(dict.fromkeys(header for row in rows for header in row.cells)), tuple(rows)
    )


@lru_cache(maxsize=256)
def _mapping(headers: tuple[str, ...], kind: Kind) -> tuple[dict[str, str], list[str]]:
    found = meanings(headers, kind)
    rivals = next((claimants for claimants in found.values() if len(claimants) > 1), [])
    return {column: claimants[0] for column, claimants in found.items()}, rivals
