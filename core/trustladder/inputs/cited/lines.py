"""What Markdown, HTML and DOCX are all read into: lines of text in which links are marked."""

import re
from dataclasses import dataclass
from enum import StrEnum

from trustladder.languages import listed, read
from trustladder.rules.urls import web_address
from trustladder.text.clean import clean

# `clean` removes control characters, so no report can forge these.
LINK = re.compile("\x02(?P<url>[^\x03]*)\x03(?P<label>[^\x04]*)\x04")
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789,-–", f"{RAISED_DIGITS}˒⁻⁻", " ")
_URL = re.compile(r"(?<![\w/@])(?:https?://|www\.|doi: ?(?=10\.))[^\s<>\"“”\x02|【】]+", re.IGNORECASE)


class LineKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    HEADER = "header"  # of a table
    ROW = "row"
    CODE = "code"
    REFERENCE = "reference"


@dataclass(frozen=True)
class ReportLine:
    kind: LineKind
    cells: tuple[str, ...]  # one, except in a table
    level: int = 0  # a heading's rank, or an item's depth
    label: str = ""  # an item's number

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def any_of(kind: str, file: str = "citations") -> str:
    """A pattern for the phrases of one kind in citations.toml or citing.toml, in every language."""
    phrases = [phrase for language in read(file).values() for phrase in listed(language[kind])]
    return f"(?i:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})"


# Of [Source 1], [ID:1], [doc1], [S1] and [^1].
NUMBER_PREFIX = rf"(?:{any_of('sources')}[:_ ]{{0,2}}|(?i:ID)[: ]{{0,2}}|doc|S|[#^])"
PAGE = r"(?:, ?(?:pp?|tr)\. ?[\d–-]{1,9}+|†[^\[\]]{0,80}+)"
IBID = (
    rf"(?:{any_of('sources')}:? )?{any_of('ibid', 'citing')}\.?"
    rf"(?:{PAGE}|(?:,|,? at) \d{{1,4}}(?:[–-]\d{{1,4}})?)?\.?"
)


def link(url: str, label: str) -> str:
    """Only the label, where the link leads to no web page."""
    address = clean(url).strip()
    if not address.lower().startswith(("http", "www.")) or not web_address(address):
        return label
    words = unlinked(label)
    return f"{' ' * words[:1].isspace()}\x02{address}\x03{words.strip()}\x04{' ' * words[-1:].isspace()}"


def unlinked(text: str) -> str:
    return LINK.sub(r"\g<label>", text)


def urls_in(text: str) -> list[str]:
    return [found["url"] for found in LINK.finditer(text)]


def raised(text: str) -> str:
    """A superscript number may be a citation or a power, which only the whole report can tell."""
    return text.translate(_RAISE) if re.fullmatch(r"[\d, –-]+", text) else text


def finished(text: str) -> str:
    """With single spaces, and with the URLs that are written out marked as links."""
    parts = re.split("(\x02[^\x04]*\x04)", " ".join(text.split()))
    return "".join(part if place % 2 else _URL.sub(_as_link, part) for place, part in enumerate(parts))


def _as_link(found: re.Match[str]) -> str:
    """A URL keeps the brackets that it opened, but not the punctuation of the sentence around it."""
    written, depth = found[0], 0
    end = len(written)
    for place, character in enumerate(written):
        depth += (character in "([") - (character in ")]")
        if depth < 0:
            end = place
            break
    url = re.sub(r"(?:\[\^?\d{1,3}\]){1,20}$", "", written[:end]).rstrip(".,;:!?'’*…")
    return link(re.sub("(?i)^doi: ?", "https://doi.org/", url), url) + written[len(url) :]
