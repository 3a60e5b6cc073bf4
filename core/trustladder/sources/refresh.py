"""Redirects that a page asks for with a Refresh header, or with the <meta> that stands for one."""

import re

import httpx
import lxml.html

# After a longer wait it is a page to be read, which only later moves on.
_SOON = re.compile(r"""\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^"'\s][^"']*)""", re.IGNORECASE)
_LONGEST_STUB = 2000  # bytes


def refresh_target(response: httpx.Response, body: bytes) -> str | None:
    found = _SOON.match(response.headers.get("refresh") or _meta_refresh(body))
    if not (found and response.is_success):
        return None
    address = response.url.join(found[1].strip())
    is_a_reload = address.copy_with(fragment=None) == response.url.copy_with(fragment=None)
    return None if is_a_reload else str(address)


def _meta_refresh(body: bytes) -> str:
    if len(body) >= _LONGEST_STUB or b"<meta" not in body.lower():
        return ""
    root = lxml.html.document_fromstring(f"<html>{body.decode(errors='replace')}")
    for meta in root.iter("meta"):
        if meta.get("http-equiv", "").lower() == "refresh" and not meta.xpath("ancestor::noscript"):
            return str(meta.get("content", ""))
    return ""
