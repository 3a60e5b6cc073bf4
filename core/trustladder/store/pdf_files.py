"""The PDFs that sources were read from: each kept once, and loaded only to be shown.

In a stored snapshot, `original` holds the file's name in place of its bytes. So the file follows its
snapshot into a regrade or a re-check without being loaded.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlmodel import Session, select

from trustladder.rules.snapshot import Snapshot
from trustladder.store.tables import FileRow

_NAMED = b"sha256:"
_NAME_LENGTH = len(_NAMED) + 64


def without_files(snapshots: Mapping[str, Snapshot]) -> tuple[dict[str, Snapshot], list[dict[str, Any]]]:
    """The snapshots as they are stored, and the rows of the files that they name."""
    named, files = dict(snapshots), {}
    for key, snapshot in snapshots.items():
        if snapshot.original and not _hash_in(snapshot.original):
            hash = hashlib.sha256(snapshot.original).hexdigest()
            files[hash] = snapshot.original
            named[key] = replace(snapshot, original=_NAMED + hash.encode())
    return named, [{"hash": hash, "body": files[hash]} for hash in sorted(files)]


def file_of(session: Session, snapshot: Snapshot) -> bytes | None:
    if hash := _hash_in(snapshot.original or b""):
        return session.exec(select(FileRow.body).where(FileRow.hash == hash)).first()
    return snapshot.original


def _hash_in(original: bytes) -> str | None:
    is_a_name = len(original) == _NAME_LENGTH and original.startswith(_NAMED) and original.isascii()
    return original.removeprefix(_NAMED).decode() if is_a_name else None
