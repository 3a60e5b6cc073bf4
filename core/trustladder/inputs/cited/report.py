"""A cited report as it is stored and shown. Every text in it is plain, and without citation marks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from trustladder.inputs.cited.lines import LineKind
from trustladder.messages import Message


@dataclass(frozen=True)
class Part:
    """A stretch of a sentence up to a citation, or a cell of a row."""

    text: str
    urls: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()  # its markers that lead to no URL
    header: str = ""  # a cell's

    @property
    def is_cited(self) -> bool:
        return bool(self.urls or self.lost)


@dataclass(frozen=True)
class CitedSentence:
    """Or a table row."""

    text: str
    parts: tuple[Part, ...]
    number: int = 0  # from 1 among those that are audited; 0 for the others
    borrowed: tuple[Part, ...] = ()  # the citations of its paragraph, table or section, if it has none
    hints: Mapping[str, str] = field(default_factory=dict, hash=False)  # by URL, a provider's "text=…&text=…"

    def pointing(self, url: str) -> str:
        """The URL with a text fragment where a provider gave an excerpt: where to look, and never a quote."""
        return f"{url.partition('#')[0]}#:~:{self.hints[url]}" if url in self.hints else url

    @property
    def urls(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(url for part in self.parts + self.borrowed for url in part.urls))

    @property
    def lost(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mark for part in self.parts + self.borrowed for mark in part.lost))

    @property
    def is_cited(self) -> bool:
        return bool(self.urls or self.lost)


@dataclass(frozen=True)
class Block:
    kind: LineKind
    sentences: tuple[CitedSentence, ...]
    level: int = 0
    label: str = ""


@dataclass(frozen=True)
class CitedReport:
    blocks: tuple[Block, ...]
    references: tuple[str, ...]  # every URL in it
    notes: tuple[Message, ...] = ()  # what is missing from it, such as the end of a reply that was cut off

    def audited(self) -> Iterator[tuple[Block, CitedSentence]]:
        return ((block, each) for block in self.blocks for each in block.sentences if each.number)

    def with_sentences(self, numbers: set[int]) -> tuple[Block, ...]:
        """The blocks that hold these sentences, each under its nearest heading and its table's header."""
        kept: list[Block] = []
        above: dict[LineKind, Block] = {}
        for block in self.blocks:
            if any(each.number in numbers for each in block.sentences):
                only = (
                    each if each.number in numbers else replace(each, number=0) for each in block.sentences
                )
                kept += [*above.values(), replace(block, sentences=tuple(only))]
                above = {}
            elif block.kind is not LineKind.ROW:
                above.pop(LineKind.HEADER, None)
                if block.kind in (LineKind.HEADING, LineKind.HEADER):
                    above[block.kind] = block
        return tuple(kept)
