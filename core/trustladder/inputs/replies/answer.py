"""A provider's answer in one shape, and the same as Markdown with its citations written in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from trustladder.rules.urls import web_address
from trustladder.text.layout import Layout

Ending = Literal["whole", "cut_off", "paused", "stopped"]

_THINKING = re.compile(r"\A\s*<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
_SEARCH_PAGE = re.compile(r"https?://(?:www\.)?google\.com/search\b")
# A citation must not be written into a link, an address, code, a word or a number.
_UNBROKEN = re.compile(
    r"\[[^\[\]\n]{0,300}\]\([^\s]{1,2000}\)|https?://\S+[^\s.,;]|`[^`\n]{1,300}`|\w+(?:[.,]\d\w*)*%?"
)
_CODE = re.compile(r"^ *```.*?(?:^ *```|\Z)", re.DOTALL | re.MULTILINE)
_MARKER = re.compile(r"\[[\w:^]{0,8}\d\]|【[^【】]*】|\ue200[^\ue201]*\ue201")


@dataclass(frozen=True)
class ReplySource:
    url: str = ""  # none for an uploaded file
    title: str = ""
    excerpt: str = ""

    @property
    def is_a_page(self) -> bool:
        return bool(web_address(self.url)) and "://" in self.url and not _SEARCH_PAGE.match(self.url)


@dataclass
class ReplyAnswer:
    text: str = ""
    cited: list[tuple[int, int, ReplySource]] = field(default_factory=list)  # from where to where in the text
    listed: dict[int, ReplySource] = field(
        default_factory=dict
    )  # what its own markers, such as [2], stand for
    unplaced: list[ReplySource] = field(default_factory=list)  # given for no part of the text
    ending: Ending = "whole"

    @property
    def sources(self) -> list[ReplySource]:
        every = (*(source for _, _, source in self.cited), *self.listed.values(), *self.unplaced)
        return [source for source in every if source.is_a_page]

    def markdown(self) -> str:
        """Each sentence that a citation covers is followed by a link with no label. Thinking is left out."""
        text, marks, replaced = self.text, defaultdict[int, list[str]](list), {}
        word_ends = {at: found.end() for found in _UNBROKEN.finditer(text) for at in range(*found.span())[1:]}
        code = [range(*found.span()) for found in _CODE.finditer(text)]
        for start, end, source in self.cited:
            if _MARKER.fullmatch(text, start, end):
                replaced[start] = end
                marks[start].append(_mark(source))
            elif not any(end - 1 in block for block in code):
                for at in _sentence_ends(text, start, end):
                    marks[word_ends.get(at, at)].append(_mark(source))
        parts, done = list[str](), 0
        for at in sorted(marks):
            parts += (text[done:at], *dict.fromkeys(marks[at]))
            done = max(done, replaced.get(at, at))
        return _THINKING.sub("", "".join(parts) + text[done:])


def _sentence_ends(text: str, start: int, end: int) -> Iterator[int]:
    """Of the sentences, items and rows in a stretch, apart from the headings and lead-ins that open it."""
    ends = []
    for line in re.finditer(r".+", text[start:end]):
        words, layout, at = line[0], Layout(line[0]), 0
        while at < len(words):
            stop = len(words) if "|" in words else max(at + 1, layout.sentence_at(at).end)
            said = words[at:stop].rstrip("| \t")
            if re.search(r"\w", said) and not re.fullmatch(r"\s*\d+[.)]", words[:stop]):
                leads = words.startswith("#") or said.rstrip("*_").endswith(":")
                ends.append((start + line.start() + at + len(said), leads))
            at = stop
    yield from (at for at, leads in ends[:-1] if not leads)
    yield ends[-1][0] if ends else end


def _mark(source: ReplySource) -> str:
    if source.is_a_page:
        return f' (<a href="{escape(source.url).replace("|", "&#124;")}"></a>)'
    name = re.sub(r"[^\w.]+|_", "-", source.title)[:40].strip("-")
    return f" \\[^{name if re.search(r'[A-Za-z]', name) else 'file'}\\]"  # a footnote that leads nowhere
