"""Redirects that a page asks for with a Refresh header, or with the <meta> that stands for one."""

import re

import httpx

# After a longer wait it is a page to be read, which only later moves on.
_SOON = r"""\s*[0-5](?:\.\d*)?\s*[;,]\s*"""
_HEADER = re.compile(_SOON + r"""(?:url\s*=\s*)?['"]?([^"'\s][^"']*)""", re.IGNORECASE)
_META = re.compile(
    rf"""<meta\s+http-equiv=["']?refresh["']?\s+content=["']?{_SOON}url=['"]?([^"'<>\s]+)""", re.IGNORECASE
)
_LONGEST_STUB = 2000  # bytes


def refresh_target(response: httpx.Response, body: bytes) -> str | None:
    if not response.is_success:
        return None
    if found := _HEADER.match(response.headers.get("refresh", "")):
        target = found[1].strip()
    elif len(body) < _LONGEST_STUB and b"<noscript" not in body and (found := _META.search(_text(body))):
        target = found[1].replace("&amp;", "&")
    else:
        return None
    address = response.url.join(target)
    is_a_reload = address.copy_with(fragment=None) == response.url.copy_with(fragment=None)
    return None if is_a_reload else str(address)


def _text(body: bytes) -> str:
    return body.decode(errors="replace")
