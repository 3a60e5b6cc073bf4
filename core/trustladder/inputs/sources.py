"""Sources that the user supplies instead of having them fetched."""

import mimetypes
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from trustladder.inputs.addresses import addresses_in
from trustladder.inputs.cells import as_address, is_blank, storable
from trustladder.inputs.files import read_file, refusal
from trustladder.inputs.formats import read_table, source_row
from trustladder.inputs.headers import meant
from trustladder.inputs.table import FileRow, FileTable
from trustladder.rules.passwords import starred
from trustladder.rules.snapshot import Medium, Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.sources.reading import read_source
from trustladder.text.dates import days_in

Sources = str | Path | Mapping[str, Any] | Iterable[Mapping[str, Any] | Snapshot] | None

_BODIES = {"text": Medium.TEXT, "html": Medium.HTML, "file": None}
_NUMERIC_DATE = re.compile(r"\b(\d{1,4})[./-](\d{1,2})[./-](\d{1,4})(?!\d)")
_HERE = Path()


def to_snapshots(sources: Sources, folder: Path | None = _HERE) -> dict[str, Snapshot]:
    """Snapshots by source key, from a sources file, a mapping of URL to text, or rows.

    A row's `file` is relative to `folder`, and refused without one.
    """
    if sources is None:
        return {}
    if isinstance(sources, str | Path):
        return read_sources(read_file(sources), str(sources), Path(sources).parent)
    if not isinstance(sources, Iterable):
        raise refusal("sources.not_a_list", found=type(sources).__name__)
    return _by_key(_given(sources, folder), "sources")


def read_sources(data: bytes, name: str, folder: Path | None) -> dict[str, Snapshot]:
    """`file` cells are relative to `folder`. Without one, as for an upload, they are refused."""
    return table_sources(read_table(data, name, "sources"), name, folder)


def table_sources(table: FileTable, name: str, folder: Path | None) -> dict[str, Snapshot]:
    snapshots = ((row.number, _snapshot(row, folder, _one_address)) for row in table.rows)
    return _by_key(((number, snapshot.url, snapshot) for number, snapshot in snapshots), name)


def _given(
    sources: Mapping[str, Any] | Iterable[object], folder: Path | None
) -> Iterator[tuple[int, str, Snapshot]]:
    if isinstance(sources, Mapping):
        for number, (url, content) in enumerate(sources.items(), 1):
            if isinstance(content, Snapshot):
                yield number, url, content
            # A caller's own fetcher may leave None, or a URL that its agent made up: neither is a source.
            elif content is not None and web_address(str(url)):
                yield (
                    number,
                    str(url),
                    _snapshot(FileRow("sources", number, source_row(url, content)), folder),
                )
        return
    for number, source in enumerate(sources, 1):
        if isinstance(source, Mapping):
            source = _snapshot(FileRow("sources", number, source), folder)
        if not isinstance(source, Snapshot):
            raise refusal("table.not_a_row", file="sources", row=number)
        yield number, source.url, source


def _by_key(sources: Iterable[tuple[int, str, Snapshot]], name: str) -> dict[str, Snapshot]:
    kept: dict[str, tuple[int, Snapshot]] = {}
    for number, url, snapshot in sources:
        first, earlier = kept.setdefault(source_key(url), (number, snapshot))
        if earlier is not snapshot and _content(earlier) != _content(snapshot):
            raise refusal("sources.twice", file=name, row=number, url=url, first=first)
    return {key: snapshot for key, (_, snapshot) in kept.items()}


def _content(snapshot: Snapshot) -> tuple[object, ...]:
    return snapshot.text, snapshot.published, snapshot.access


def _one_address(cell: object) -> str:
    """Read like a fact's cell, so that the two meet. A page has one address, so several give no address."""
    found = addresses_in(cell)
    return found[0] if len(found) == 1 else f"[{', '.join(found)}]"


def _snapshot(row: FileRow, folder: Path | None, address: Callable[[object], str] = as_address) -> Snapshot:
    headers = row.mapping("sources")
    _refuse_misspelt(row, headers)
    url = row.read(headers.get("url", "url"), address)
    if web_address(url) is None:
        raise refusal("sources.bad_url", file=row.file, row=row.number, found=url[:200])
    url = starred(url)  # a supplied source is never fetched
    status = _status(row, headers.get("status", "status"))
    published = _published(row, headers.get("published", "published"))
    bodies = [column for column in _BODIES if column in headers and not is_blank(row.cells[headers[column]])]
    if len(bodies) > 1 or (not headers.keys() & _BODIES and status < 400):
        raise refusal("sources.one_body", file=row.file, row=row.number)
    if bodies == ["file"]:
        path = _path(row, headers["file"], folder)
        content_type, _ = mimetypes.guess_type(path)
        return read_source(
            url, read_file(path), status=status, content_type=content_type, published=published
        )
    if not bodies:
        return read_source(url, "", status=status, published=published, medium=Medium.TEXT)
    body = row.cells[headers[bodies[0]]]
    if not isinstance(body, bytes):
        body = storable(body) if isinstance(body, str) else row.read(headers[bodies[0]])
    medium = _BODIES[bodies[0]] if isinstance(body, str) else None  # bytes tell their own kind
    return read_source(url, body, status=status, published=published, medium=medium)


def _refuse_misspelt(row: FileRow, headers: Mapping[str, str]) -> None:
    """Other columns are ignored, but a lost date or status would change a grade."""
    for header in map(str, row.cells.keys() - headers.values()):
        column = meant(header, {"published", "status"} - headers.keys(), likeness=0.8)
        if column and not header.lower().startswith("publisher"):
            raise refusal("sources.misspelt", file=row.file, column=header, meant=column)


def _path(row: FileRow, header: str, folder: Path | None) -> Path:
    if folder is None:
        raise refusal("sources.no_folder", file=row.file, row=row.number)
    path = folder.expanduser().absolute() / row.read(header).replace("\\", "/")
    with suppress(OSError):  # a name that is too long
        if path.is_file():
            return path
    raise refusal("sources.no_file", file=row.file, row=row.number, path=str(path))


def _status(row: FileRow, header: str) -> int:
    text = row.read(header) or "200"
    if code := re.fullmatch(r"([1-5]\d\d)(?:[.,]0+| \D+)?", text):
        return int(code[1])
    raise refusal("sources.bad_status", file=row.file, row=row.number, found=text[:80])


def _published(row: FileRow, header: str) -> date | None:
    """An ISO date, or the form that a spreadsheet saved it in when that has only one reading."""
    text = row.read(header)
    if not text:
        return None
    days = _readings(text)
    if len(days) != 1:
        cause = "sources.ambiguous_date" if days else "sources.bad_date"
        raise refusal(cause, file=row.file, row=row.number, found=text[:80])
    return days.pop()


def _readings(text: str) -> set[date]:
    numbers = _NUMERIC_DATE.search(text)
    if numbers is None:
        return {day for _, day in days_in(text)}
    days = set()
    one, two, three = map(int, numbers.groups())
    for year, month, day in ((one, two, three), (three, two, one), (three, one, two)):
        with suppress(ValueError):
            if year > 1000:
                days.add(date(year, month, day))
    return days
