"""What a report is made of, whatever its format. Text is only ever text: no block holds markup."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple
from urllib.parse import quote

from trustladder.rules.finding import Grade
from trustladder.rules.urls import web_address
from trustladder.text.clean import clean


class Colour(NamedTuple):
    ink: str
    tint: str


COLOURS = {
    Grade.HIGH: Colour("1A7340", "E3F3E9"),
    Grade.MEDIUM: Colour("1F5FAE", "E4EDF9"),
    Grade.LOW: Colour("8F5A00", "FBF0D9"),
    Grade.REJECTED: Colour("B3261E", "FBE7E5"),
}
INK, MUTED, RULE = "1B2A41", "5B6573", "D5DAE1"


class Style(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    MUTED = "muted"
    QUOTE = "quote"
    BADGE = "badge"
    LARGE = "large"


@dataclass(slots=True)
class Text:
    text: str
    style: Style = Style.PLAIN
    colour: Grade | None = None
    url: str | None = None  # kept only if it is http or https
    finding: int | None = None  # leads to this finding's evidence
    tight: bool = False  # no space before it, as for a comma

    def __post_init__(self) -> None:
        self.text = one_line(self.text)
        self.url = link_to(self.url) if self.url else None


Line = Sequence[Text]  # set side by side, with a space between


@dataclass(slots=True)
class Paragraph:
    lines: Sequence[Line]
    colour: Grade | None = None


Cell = Sequence[Paragraph]


@dataclass(slots=True)
class TableBlock:
    columns: Sequence[tuple[str, int]]  # a heading, and its share of the width
    rows: Sequence[Sequence[Cell]]
    grid: bool = False  # coloured tiles rather than ruled rows

    @property
    def headings(self) -> list[str]:
        return [one_line(heading) for heading, _ in self.columns]

    @property
    def shares(self) -> list[float]:
        whole = sum(width for _, width in self.columns)
        return [width / whole for _, width in self.columns]


@dataclass(slots=True)
class Heading:
    """Opens a finding's evidence, which is where `Text.finding` leads."""

    line: Line
    finding: int


@dataclass(slots=True)
class Subhead:
    """Opens a part of the first page."""

    text: str


@dataclass(slots=True)
class Bar:
    label: str
    amount: float
    value: str  # as its source writes it
    badge: Text
    finding: int | None

    def __post_init__(self) -> None:
        self.label, self.value = one_line(self.label), one_line(self.value)

    @property
    def grade(self) -> Grade:
        assert self.badge.colour is not None
        return self.badge.colour

    @property
    def figure(self) -> Text:
        return Text(self.value, Style.STRONG, finding=self.finding)


@dataclass(slots=True)
class Chart:
    """Bars from nought. Each shows its grade in words and by its pattern, as well as by its colour."""

    title: Text
    bars: Sequence[Bar]
    note: Paragraph
    headings: Sequence[str]  # of a bar's label, value, grade and amount, where it is set as a table
    over_time: bool  # columns from left to right, rather than bars one under another


Block = Paragraph | TableBlock | Heading | Subhead | Chart


@dataclass(frozen=True)
class Section:
    """Its items become blocks only when asked, so a page can show a few out of 100,000."""

    key: str
    title: str
    intro: Sequence[Block]
    items: Sequence[Any]
    draw: Callable[[Sequence[Any]], Iterable[Block]]
    appendix: bool = False

    def blocks(self) -> Iterator[Block]:
        yield from self.intro
        if self.items:
            yield from self.draw(self.items)

    def part(self, start: int, stop: int) -> "Section":
        return replace(self, items=self.items[start:stop])


@dataclass(frozen=True)
class Outline:
    title: str
    summary: Sequence[Block]  # the first page
    sections: Sequence[Section]


def paragraph(*lines: Line | Text | str | None, colour: Grade | None = None) -> Paragraph:
    """Leaves out the empty lines."""
    given = (Text(line) if isinstance(line, str) else line for line in lines if line)
    return Paragraph([[line] if isinstance(line, Text) else line for line in given], colour)


def cell(*lines: Line | Text | str | None) -> Cell:
    return [paragraph(*lines)]


def followed_by(line: Line, mark: str, style: Style = Style.PLAIN) -> Line:
    return [*line, Text(mark, style, tight=True)]


def spaced(line: Line) -> Iterator[tuple[str, Text]]:
    """Each text that is not empty, with the space that goes before it."""
    texts = (text for text in line if text.text)
    return ((" " if place and not text.tight else "", text) for place, text in enumerate(texts))


def one_line(text: str) -> str:
    """The text without line breaks, control codes or what XML forbids."""
    return " ".join(clean(text).replace("\ufffe", "").replace("\uffff", "").split())


def link_to(url: str) -> str | None:
    """The http(s) address, with nothing left in it that could end a link early."""
    address = web_address(clean(url))
    return address and quote(address, safe="%/:?#[]@!$&+,;=")
