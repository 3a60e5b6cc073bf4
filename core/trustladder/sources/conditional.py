"""Conditional requests, by which a server can say that a page is still as it was."""

from dataclasses import replace

import httpx

from trustladder.rules.snapshot import Access, Route, Snapshot


def with_validators(snapshot: Snapshot, response: httpx.Response) -> Snapshot:
    def header(name: str) -> str | None:
        value: str = response.headers.get(name, "")
        return value if value and value.isascii() else None  # anything else could not be sent back

    return replace(snapshot, etag=header("etag"), last_modified=header("last-modified"))


def if_changed(earlier: Snapshot | None, address: str) -> dict[str, str]:
    """The request's headers. Validators speak only for the address that gave them, and for a page read."""
    if earlier is None or earlier.access is not Access.READ or earlier.final_url != address:
        return {}
    if earlier.route is not Route.DIRECT:  # a shell stays the same while what its scripts show changes
        return {}
    headers = {"If-None-Match": earlier.etag, "If-Modified-Since": earlier.last_modified}
    return {name: value for name, value in headers.items() if value}
