"""A response's body, unpacked a piece at a time so that a small download cannot fill the memory."""

import zlib

import httpx

from trustladder.sources.limits import MEGABYTE, Limits
from trustladder.sources.page import Unreadable
from trustladder.sources.reading import is_office, is_pdf

ACCEPT_ENCODING = "gzip, deflate"


async def read_body(response: httpx.Response, limits: Limits) -> bytes:
    packing = response.headers.get("content-encoding", "").strip().lower()
    if packing in ("br", "zstd") or "," in packing:
        raise Unreadable("other_format")
    is_packed = packing in ("gzip", "x-gzip", "deflate")
    body, unpacker = bytearray(), None
    async for chunk in response.aiter_raw():
        while is_packed and chunk:
            if unpacker is not None and unpacker.eof and not chunk.startswith(b"\x1f"):
                return bytes(body)  # padding after the last part
            if unpacker is None or unpacker.eof:
                unpacker = zlib.decompressobj(_window(chunk))
            body += unpacker.decompress(chunk, MEGABYTE)
            chunk = unpacker.unused_data if unpacker.eof else unpacker.unconsumed_tail
            _check_size(body, limits)
        body += chunk
        _check_size(body, limits)
    if unpacker is not None:
        body += unpacker.flush()
        if not unpacker.eof:  # half a page would make honest quotes look altered
            raise httpx.ReadError("cut short")
    return bytes(body)


def _check_size(body: bytearray, limits: Limits) -> None:
    limits.check_size(len(body), "pdf" if is_pdf(body) else "office.file" if is_office(body) else "page")


def _window(start: bytes) -> int:
    """Servers send "deflate" both with and without its zlib header."""
    has_header = start[0] == 0x1F or start[0] & 0x0F == 8
    return zlib.MAX_WBITS | 32 if has_header else -zlib.MAX_WBITS
