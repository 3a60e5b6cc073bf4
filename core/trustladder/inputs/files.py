"""A file's bytes, and the text that they spell."""

import re
import sys
import unicodedata
from pathlib import Path

from trustladder.errors import InputError
from trustladder.inputs.cells import storable
from trustladder.messages import message
from trustladder.rules.passwords import all_starred
from trustladder.sources.limits import MEGABYTE, current_limits

_NOT_TEXT = (
    b"%PDF-",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"\x1f\x8b",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"SQLite f",
)
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19]")
_MOST_MESS = 0.5  # by charset-normalizer's measure; Russian read as Vietnamese has more
_UTF8_AMONG_IT = re.compile(rb"\xe1[\xba\xbb][\x80-\xbf]|\xc3[\xa0-\xbd]|\xc4\x91|\xe2\x80[\x93-\xa6]")
_GARBLED = re.compile("á[º»]|Ä‘")  # Vietnamese in UTF-8, once read as Windows-1252
_LOST_LETTER = re.compile(r"(?<= )[^\W\d]{1,4}\?{1,2}[a-z]{1,2}(?= )")


def refusal(cause: str, /, **details: str | int) -> InputError:
    """The error for `cause`, a key of languages/*/messages/inputs.toml."""
    return InputError(message(f"inputs.{cause}", **all_starred(details)))


def read_file(path: str | Path) -> bytes:
    """The bytes of a file, or of standard input for "-"."""
    name, enough = str(path), int(current_limits().max_file_mb * MEGABYTE) + 1
    try:
        if name == "-":
            data = sys.stdin.buffer.read(enough)
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(enough)
    except FileNotFoundError:
        raise refusal("file.missing", file=name) from None
    except (OSError, ValueError, RuntimeError) as error:  # the last two: a NUL or a "~nobody" in the path
        raise refusal("file.unreadable", file=name, cause=getattr(error, "strerror", str(error))) from None
    check_size(len(data), name)
    return data


def check_size(size: int, name: str) -> None:
    limit = current_limits().max_file_mb
    if size > limit * MEGABYTE:
        raise refusal("file.too_large", file=name, megabytes=f"{limit:g}")


def decode(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32, Windows-1258 or Windows-1252, with plain line ends."""
    check_size(len(data), name)
    if data.startswith(_NOT_TEXT):
        raise refusal("file.not_text", file=name)
    from trustladder.sources.encoding import UNMARKED_UTF16, WINDOWS, text_of  # slow to import

    text = text_of(data, WINDOWS + UNMARKED_UTF16, _MOST_MESS)
    if text is None or _is_no_text(text, data):
        raise _why_unread(data, name)
    if not data.isascii() and len(text) == len(data):  # a byte a letter: one of the Windows encodings
        text = _whole_letters(text, data, name)
    if len(_CONTROLS.findall(text, 0, 4000)) > 40:
        raise refusal("file.not_text", file=name)
    if len(garbled := _GARBLED.findall(text)) >= 3 and not re.search("[đơư]", text):
        raise refusal("file.garbled", file=name, letters=garbled[0])
    # Files that were joined keep a mark at each seam, and old Windows tools end theirs with Ctrl-Z.
    text = storable(text).replace("\ufeff", "").removesuffix("\x1a")
    return re.sub(r"(?<!\r)\r+\n", "\n", text).replace("\r", "\n")


def _is_no_text(text: str, data: bytes) -> bool:
    """Any bytes at all spell something in UTF-16, but its line ends and digits hold a zero."""
    return len(text) * 2 == len(data) and b"\0" not in data and "\n" not in text and not text.isascii()


def _why_unread(data: bytes, name: str) -> InputError:
    """Where a file that began as Unicode breaks off, for the message alone."""
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    encoding = "utf-16" if is_utf16 else "utf-8"
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start]
        if not before.isascii():
            cut_short = error.reason in ("unexpected end of data", "truncated data")
            line = before.decode(encoding).count("\n") + 1
            return refusal("file.cut_short" if cut_short else "file.damaged", file=name, line=line)
    return refusal("file.not_text" if b"\0" in data else "file.unknown_encoding", file=name)


def _whole_letters(text: str, data: bytes, name: str) -> str:
    """With tones joined to their letters. Text that would make honest quotes look fabricated is refused."""
    if _UTF8_AMONG_IT.search(data):
        raise _why_unread(data, name)
    # Excel's plain "CSV" writes "ti?n" for "tiền".
    lost = _LOST_LETTER.findall(text)
    if len(lost) >= 3:
        raise refusal("file.lost_letters", file=name, word=lost[0])
    return unicodedata.normalize("NFC", text)
