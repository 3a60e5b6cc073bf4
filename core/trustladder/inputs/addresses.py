"""The web addresses in a cell that also holds a label, a date or punctuation."""

import re
from functools import lru_cache

from trustladder.inputs.cells import Link, as_address
from trustladder.rules.urls import source_key, web_address

# A scheme starts a new address only after a separator: an archive's address holds another.
_WITH_SCHEME = re.compile(
    r"(?:https?://|(?<![\w./@-])www\.)(?:(?![,;|]https?://)[^\s<>\"“”])+", re.IGNORECASE
)
_BARE = re.compile(r"(?<![\w./@-])[a-z\d][\w-]*+(?:\.[\w-]++)++(?:/[^\s<>\"“”]*)?")
_PLAIN = re.compile(r"https?://[\w./?=&%#+~-]*[\w/]")
_SPACED = re.compile(r"https?://[^\s,;]+(?: [\w.-]+)+\.(?:pdf|docx|xlsx|pptx|html?)", re.IGNORECASE)
_ABBREVIATED = re.compile(r"_(?:[A-Z][a-z]{0,3}\.)+$")  # as in "/wiki/Acme_Inc."
# What a chat's answer puts around an address: emphasis, code marks and citation marks.
_EMPHASISED = re.compile(r"(?<![\w/*~=-])(\*{1,3}|_{1,3}|~~)([^\s*_~][^\s]*?)\1(?![\w/*~-])")
_CHAT_MARKS = re.compile(r"`|【[^【】]*】|(?:\[\^?\d{1,3}(?:[,–-] ?\d{1,3})*\]){1,9}(?=[.,;]?(?:\s|$))")
_LONGEST = 4000


def addresses_in(cell: object) -> tuple[str, ...]:
    """Each different address, in order. A cell with none gives its text, for the verifier to reject."""
    text = as_address(cell)
    return (
        (text,) if len(text) > _LONGEST or (isinstance(cell, Link) and text == cell.target) else _found(text)
    )


@lru_cache(maxsize=1 << 14)  # many facts cite one page
def _found(text: str) -> tuple[str, ...]:
    if _PLAIN.fullmatch(text):
        return (text,)
    if _SPACED.fullmatch(text) or (text.startswith("[") and web_address(text)):  # a file's name, or Markdown
        return (text,)
    plain = _EMPHASISED.sub(r" \2 ", _CHAT_MARKS.sub(" ", text)).strip()
    # Among other words, a bare domain only names a publisher.
    alone = _trimmed(plain)
    bare = (each for each in _BARE.findall(plain) if "/" in each or each == alone)
    written = _WITH_SCHEME.findall(plain) or bare
    found: dict[str, str] = {}
    for address in filter(web_address, map(_trimmed, written)):
        found.setdefault(source_key(address), address)
    return tuple(found.values()) or (text,)


def first_address(cell: object) -> str:
    return addresses_in(cell)[0]


def has_address(cell: object) -> bool:
    return isinstance(cell, Link) or (isinstance(cell, str) and bool(_WITH_SCHEME.search(cell)))


def _trimmed(address: str) -> str:
    """It keeps its pairs of brackets, but not the punctuation of the words around it."""
    depth = end = 0
    for place, character in enumerate(address, 1):
        depth += (character in "([") - (character in ")]")
        if depth < 0:
            break
        end = end if depth else place
    address = address[:end]
    if address.endswith("..."):  # cut short, and what is left may be another page
        return address
    return address if _ABBREVIATED.search(address) else address.rstrip(".,;:|'’*")
