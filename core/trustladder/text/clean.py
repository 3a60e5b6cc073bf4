"""One spelling for characters that look alike, applied once to every text that comes in."""

import re
import unicodedata

# Latin and Vietnamese letters, and the usual punctuation.
_COMMON = (
    r"\t\n\f -~\u00a1-\u00ac\u00ae-\u00cf\u00d1-\u0131\u0168\u0169\u01a0-\u01b0\u1ea0-\u1ef9\u2013-\u2026"
)
_ORDINARY = re.compile(f"[{_COMMON}]*+")
_UNUSUAL = re.compile(f"[^{_COMMON}\u0300-\u0323]")  # loose accents are left to be composed
# Sorting a pile of accents takes quadratic time, and no language has one.
PILE = re.compile(r"[^\w\s!-~]{100,}")
_LINE_BREAKS = "\r\v\x85\u2028\u2029"
# Their plain forms would run into the figure beside them: "10²" is not "102".
_KEPT_FORMS = ("<super>", "<sub>", "<fraction>", "<circle>")


def clean(text: str) -> str:
    """Composed letters, plain spaces and line breaks, and no invisible characters."""
    if _ORDINARY.fullmatch(text):
        return text
    # Line by line, so that one odd character does not send a whole page down the slow path.
    return "\n".join([_clean_line(line) for line in text.replace("\r\n", "\n").split("\n")])


def _clean_line(line: str) -> str:
    if _ORDINARY.fullmatch(line):
        return line
    line = unicodedata.normalize("NFC", PILE.sub(_without_accents, _UNUSUAL.sub(_plain, line)))
    return line.replace("\u00d0", "Đ")  # legacy Vietnamese fonts wrote Đ with its Icelandic twin


def _without_accents(found: re.Match[str]) -> str:
    return "".join(character for character in found.group() if not unicodedata.combining(character))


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
