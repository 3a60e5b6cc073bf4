"""Bytes to text, for sources and users' files alike. chardet decides, among the encodings that we name."""

import re
from collections.abc import Sequence

import chardet
from chardet.registry import lookup_encoding

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
WINDOWS = ("cp1252", "cp1258")
EAST_ASIAN = ("cp932", "euc_jp", "gb18030", "big5", "cp949")
_OTHER_ALPHABETS = ("cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "cp874")
_SHORT = 1000  # bytes, in which a few accents would pass for any alphabet
_LABEL = re.compile(rb"""(?i)<(?:meta|\?xml)\b[^<>]{0,500}?(?:charset|encoding) ?=[ "']{0,9}([\w:.-]+)""")
_ETH_AFTER_A_NUMBER = re.compile(r"(\d ?)ð")
# What pages mean by these labels: a server's default, or the larger encoding that browsers use.
_MEANT: dict[str, tuple[str, ...]] = dict.fromkeys(("ascii", "iso8859-1", "cp1252", "utf-16"), WINDOWS) | {
    "shift_jis_2004": ("cp932",),
    "euc_kr": ("cp949",),
}


def encoding_of(data: bytes, candidates: Sequence[str]) -> str:
    """A form of Unicode or one of the candidates: the first of them if nothing fits."""
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*UNICODE, *candidates),
        no_match_encoding=candidates[0],
        compat_names=False,
    )
    return found["encoding"] or candidates[0]


def page_text(body: bytes, content_type: str) -> str:
    """As in a browser, a stray byte costs a labelled page one character."""
    label = _LABEL.search(f"<meta {content_type}>".encode() + body[:20_000])
    if label and (declared := lookup_encoding(label[1].decode())):
        candidates = _MEANT.get(declared, (declared,))
    else:
        candidates = ("utf-8", *WINDOWS, *EAST_ASIAN, *(_OTHER_ALPHABETS if len(body) > _SHORT else ()))
    return with_dong(body.decode(encoding_of(body, candidates), errors="replace"))


def with_dong(text: str) -> str:
    """Windows-1252 has "ð" where 1258 has "đ", and a short text may fit both. No Icelandic word is "2ð"."""
    return _ETH_AFTER_A_NUMBER.sub(r"\1đ", text) if "ð" in text else text
