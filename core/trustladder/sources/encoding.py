"""Bytes to text, for sources and users' files alike. charset-normalizer decides; we say what we know."""

import codecs
import re
from collections.abc import Iterator, Sequence

import charset_normalizer
from charset_normalizer.utils import iana_name

from trustladder.sources.page import Unreadable

# The library stops at sound UTF-8 only if it may try ASCII too, and tries these 16 and 32 only after a mark.
_UNICODE = ("ascii", "utf_8", "utf_16", "utf_32")
WINDOWS = ("cp1258", "cp1252")
UNMARKED_UTF16 = ("utf_16_le", "utf_16_be")
# Not Shift JIS, GBK or Big5, in which the "’s" of an English page is a letter too.
_OTHER_SCRIPTS = ("cp1251", "koi8_r", "cp1253", "cp1256", "euc_jp", "gb2312", "euc_kr")
_SHORT = 1000  # bytes, in which a few accents would pass for any script

_CHARSET = re.compile(r"""(?:charset|encoding)\s{0,9}=[\s"']{0,9}([\w:.-]{2,30})""", re.IGNORECASE)
_DECLARATION = re.compile(rb"<(?:meta|\?xml)\b[^<>]{0,500}", re.IGNORECASE)
# Browsers read these labels as the larger encoding, and pages rely on it.
_AS_BROWSERS = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
_WEB_ENCODING = re.compile(r"cp\d+|iso\d.*|koi8.*|euc.*|gb.*|big5.*|mac-.*|tis-620|utf-8|utf-16.*")


def text_of(data: bytes, candidates: Sequence[str], most_mess: float) -> str | None:
    """In Unicode or one of the candidates, the earlier of two that read equally well. None if none fits."""
    order = [*_UNICODE, *candidates]
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=order, threshold=most_mess, preemptive_behaviour=False, chunk_size=2048
    )
    in_order = sorted(readings, key=lambda each: min(map(order.index, each.could_be_from_charset)))
    return str(min(in_order)) if in_order else None


def _page_text(body: bytes, content_type: str = "") -> str | None:
    """Labels are often wrong, so UTF-8 is always a candidate, and Windows-1258 under the default labels."""
    match next(_declared(body, content_type), None):
        case None:
            return text_of(body, WINDOWS if len(body) < _SHORT else WINDOWS + _OTHER_SCRIPTS, 1)
        case "utf_8":
            return text_of(body, WINDOWS, 1)
        case "cp1252":
            return text_of(body, WINDOWS[::-1], 9)
        case "utf_16":
            return text_of(body, UNMARKED_UTF16 + WINDOWS, 1)
        case declared:
            return text_of(body, [declared], 9)


def _declared(body: bytes, content_type: str) -> Iterator[str]:
    """The encodings that the header and the markup name, as the library spells them."""
    tags = (tag.decode("ascii", "ignore") for tag in _DECLARATION.findall(body[:20_000]))
    for label in _CHARSET.findall(" ".join([content_type, *tags])):
        try:
            name = codecs.lookup(label).name
        except LookupError:
            continue
        if _WEB_ENCODING.fullmatch(name := _AS_BROWSERS.get(name, name)):
            yield iana_name(name, strict=False)


def decode(body: bytes, content_type: str = "") -> str:
    if (text := _page_text(body, content_type)) is None:
        raise Unreadable("damaged", cause="encoding")
    return text
