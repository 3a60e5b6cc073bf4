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
_UTF8_AMONG_IT = re.compile(
    rb"\xe1[\xba\xbb][\x80-\xbf]|[\xc2\xc3][\xa0-\xbd]|\xc4\x91|\xe2[\x80\x82][\x93-\xac]"
)
_ANOTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{6}|[\x81-\xff]{10}")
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
    # Slow to import.
    from trustladder.sources.encoding import EAST_ASIAN, UNICODE, WINDOWS, encoding_of, with_dong

    encoding = encoding_of(data, ("utf-8", *WINDOWS, *EAST_ASIAN))
    if encoding in UNICODE:
        text = _strictly(data, encoding, name)
    elif _UTF8_AMONG_IT.search(data):  # refused at the line where the UTF-8 breaks off
        text = _strictly(data, "utf-8", name)
    elif encoding not in WINDOWS or _ANOTHER_SCRIPT.search(data):
        raise refusal("file.unknown_encoding", file=name)
    else:
        text = _whole_letters(with_dong(_strictly(data, encoding, name)), name)
    if len(_CONTROLS.findall(text, 0, 4000)) > 40:
        raise refusal("file.not_text", file=name)
    if len(garbled := _GARBLED.findall(text)) >= 3 and not re.search("[đơư]", text):
        raise refusal("file.garbled", file=name, letters=garbled[0])
    # Files that were joined keep a mark at each seam, and old Windows tools end theirs with Ctrl-Z.
    text = storable(text).replace("\ufeff", "").removesuffix("\x1a")
    return re.sub(r"(?<!\r)\r+\n", "\n", text).replace("\r", "\n")


def _strictly(data: bytes, encoding: str, name: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cut_short = error.reason in ("unexpected end of data", "truncated data")
        raise refusal("file.cut_short" if cut_short else "file.damaged", file=name, line=line) from None


def _whole_letters(text: str, name: str) -> str:
    """With tones joined to their letters. Text that would make honest quotes look fabricated is refused."""
    # Excel's plain "CSV" writes "ti?n" for "tiền".
    lost = _LOST_LETTER.findall(text)
    if len(lost) >= 3:
        raise refusal("file.lost_letters", file=name, word=lost[0])
    return unicodedata.normalize("NFC", text)
