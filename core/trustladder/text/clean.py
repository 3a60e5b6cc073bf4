"""One spelling for characters that look alike, applied once to every text that comes in."""

import re
import unicodedata

# Anything but ordinary Latin and Vietnamese letters and punctuation.
_UNUSUAL = re.compile(
    r"[^\t\n\f -~\u00a1-\u00ac\u00ae-\u0131\u01a0-\u01b0\u0300-\u0323\u1ea0-\u1ef9\u2013-\u2026]"
)
_LINE_BREAKS = "\r\v\x85\u2028\u2029"
# Their plain forms would run into the figure beside them: "10²" is not "102".
_KEPT_FORMS = ("<super>", "<sub>", "<fraction>", "<circle>")


def clean(text: str) -> str:
    """Composed letters, plain spaces and line breaks, and no invisible characters."""
    text = _UNUSUAL.sub(_plain, text.replace("\r\n", "\n"))
    # Line by line, because one loose accent sends all that is composed with it down a slow path.
    text = "\n".join([unicodedata.normalize("NFC", line) for line in text.split("\n")])
    return text.replace("\u00d0", "Đ")  # legacy Vietnamese fonts wrote Đ with its Icelandic twin


def _plain(found: re.Match[str]) -> str:
    character = found.group()
    if character in _LINE_BREAKS:
        return "\n"
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs") or "\ufe00" <= character <= "\ufe0f":
        return ""
    if unicodedata.decomposition(character).startswith(_KEPT_FORMS):
        return character
    return unicodedata.normalize("NFKC", character)
