"""Local files as sources."""

from collections.abc import Iterable
from urllib.parse import quote

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.sources.reading import read_source

# A host that can't exist. Files of unknown origin are secondary, and never independent of each other.
_NOWHERE = "https://file.invalid"


def read_files(files: Iterable[tuple[str, bytes, str]]) -> dict[str, Snapshot]:
    """Each is a name, its bytes and the URL that it stands for, or "". Only that URL can give it a tier."""
    snapshots: dict[str, Snapshot] = {}
    for name, content, given in files:
        url = web_address(given) if given.strip() else f"{_NOWHERE}/{quote(name, safe='', errors='replace')}"
        if url is None:
            raise InputError(message("extract.bad_url", file=name, url=given))
        if source_key(url) in snapshots:
            if given.strip():
                raise InputError(message("extract.url_twice", file=name, url=url))
            url += f"?file={len(snapshots) + 1}"
        snapshots[source_key(url)] = read_source(url, content)
    return snapshots
