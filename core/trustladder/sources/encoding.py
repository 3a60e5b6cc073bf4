"""Bytes to text, in the encoding that they are really in."""

import codecs
import re

import charset_normalizer

_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_CHARSET = re.compile(r"""(?:charset|encoding)\s{0,9}=[\s"']{0,9}([\w:.-]{2,30})""", re.IGNORECASE)
_DECLARATION = re.compile(r"<(?:meta|\?xml)\b[^<>]{0,500}", re.IGNORECASE)
# Browsers read these labels as the larger encoding, and pages rely on it.
_AS_BROWSERS = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
_WEB_ENCODING = re.compile(r"cp\d+|iso\d.*|koi8.*|euc.*|gb.*|big5.*|mac-.*|tis-620|utf-16.*")
# In Windows-1258 a tone is a byte of its own after its vowel, which other languages never have.
_VIETNAMESE = re.compile(
    rb"[\xe2\xe3\xea\xf4\xf5\xfd][\xcc\xd2\xde\xec\xf2]|\xfd\xf5|[aeiouy][\xcc\xd2\xde]\W"
)


def decode(body: bytes, content_type: str = "") -> str:
    for mark, encoding in _MARKS.items():
        if body.startswith(mark):
            return body.decode(encoding, errors="replace")
    text = body.decode("utf-8", errors="replace")
    broken = text.count("\ufffd")
    # Other encodings are almost never valid UTF-8 by chance, so this outranks a wrong label.
    if not body.isascii() and broken * 4 < len(text) - len(text.encode("ascii", errors="ignore")):
        return text
    labels = _CHARSET.findall(" ".join([content_type, *_DECLARATION.findall(text[:20_000])]))
    declared = next(filter(None, (_encoding(label, body) for label in labels)), None)
    if declared in (None, "cp1252") and _VIETNAMESE.search(body):
        declared = "cp1258"
    return body.decode(declared or (_detect(body) if broken else "utf-8"), errors="replace")


def _encoding(label: str, body: bytes) -> str | None:
    try:
        name = codecs.lookup(label).name
    except LookupError:
        return None
    name = _AS_BROWSERS.get(name, name)
    if name.startswith("utf-16") and b"\0" not in body:
        return None
    return name if _WEB_ENCODING.fullmatch(name) else None


def _detect(body: bytes) -> str:
    # A few accents among ASCII are too little to detect from, and are nearly always Western.
    if not re.search(rb"[\x80-\xff]{4}", body):
        return "cp1252"
    best = charset_normalizer.from_bytes(body).best()
    return best.encoding if best else "cp1252"
