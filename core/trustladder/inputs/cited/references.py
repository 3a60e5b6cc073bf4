"""A report's lists of sources, and what a marker in its text refers to."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from trustladder.inputs.cited.lines import (
    IBID,
    LINK,
    NUMBER_PREFIX,
    RAISED_DIGITS,
    LineKind,
    ReportLine,
    any_of,
    unlinked,
    urls_in,
)
from trustladder.text.words import name_key

_LIST = any_of("lists")
_TITLE = re.compile(
    rf"\W*(?:[\dIVX.]{{1,6}}\W+|[\w ]{{1,20}}: )?{_LIST}(?: ?(?:and|và|&|/|\() ?[\w ]{{1,30}})?\W*"
)
_SOURCE_LINE = re.compile(rf"\W{{0,3}}{_LIST} ?:")
_LABEL = re.compile(
    rf"\[\^?(?P<defined>[^\[\]\x02]{{1,40}})\]: ?"
    rf"|[\[【]{NUMBER_PREFIX}?(?P<marked>\d{{1,4}})[\]】]|{NUMBER_PREFIX}(?P<named>\d{{1,3}}):"
    r"|##(?P<hashed>\d{1,3})\$\$:?|\(?ID: ?(?P<id>\d{1,3})\)?(?= )"
    rf"|\(?(?P<counted>\d{{1,3}})(?:[.):]| -) "
    rf"|(?P<raised>[{RAISED_DIGITS}]{{1,3}})|(?P<bare>\d{{1,3}}) (?=\x02)"
)
_LABELS = re.compile(r"(?:\[\d{1,4}\] ?){2,}")  # of one source that is cited in several places
_RUN_ON = re.compile(rf"(?:{_LIST}: ?)?\[\d{{1,3}}\] ")
_ADDRESS = re.compile(r"(?:\w{1,12}: )?\x02")  # "URL: …"
_IBID = re.compile(rf"(?:(?P<author>[^,\x02]{{2,60}}), (?:[^,\x02]{{2,120}}, )?)??{IBID}")
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
LOWERED = str.maketrans(f"{RAISED_DIGITS}˒⁻", "0123456789,-")


@dataclass
class SourceList:
    start: int  # the number of its first line
    title: ReportLine | None
    urls: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)


class References:
    def __init__(self, lines: list[ReportLine]) -> None:
        self.lists: list[SourceList] = []
        self.lines: set[int] = set()  # those of the lists, titles included
        self._entries: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        self._latest: list[str] = []  # the URLs of the entry being read
        self._works: list[tuple[str, list[str]]] = []  # the words and URLs of each entry so far
        self._depth = 0  # and how deep it stands in its list
        closing = _closing_list(lines)
        current: SourceList | None = None
        for number, line in enumerate(lines):
            if _is_title(line):
                current = self._open(number, line)
            elif current and current.title and _goes_on(line, current):
                self._add(number, line, current)
            elif number >= closing or _is_an_entry(line) or _heads_a_link(lines[number : number + 2]):
                current = current or self._open(number, None)
                self._add(number, line, current)
            else:
                current = None

    def find(self, label: str, line: int) -> list[str] | None:
        """The URLs of the next entry with this label, since each section may count from 1 again."""
        entries = self._entries.get(name_key(label))
        if not entries:
            return None
        return entries[min(bisect_left(entries, line, key=lambda entry: entry[0]), len(entries) - 1)][1]

    def by_author(self, author: str) -> list[str]:
        """The URLs of the last entry that names the author."""
        name = f" {name_key(author)} "
        return next((urls for words, urls in reversed(self._works) if urls and name in f" {words} "), [])

    def _open(self, number: int, title: ReportLine | None) -> SourceList:
        self.lines.add(number)
        self.lists.append(SourceList(number, title))
        self._latest = []
        return self.lists[-1]

    def _add(self, number: int, line: ReportLine, to: SourceList) -> None:
        self.lines.add(number)
        urls, label = urls_in(line.text), _label(line)
        to.urls += urls
        is_a_detail = 0 < self._depth < line.level or _ADDRESS.match(line.text)
        if is_a_detail and not label and not self._latest:  # the URL under its title
            self._latest += urls
            return
        if again := _repeats(line):
            before = self._works[-1][1] if self._works else []
            urls = [*(self.by_author(again["author"]) if again["author"] else before)]
        if line.kind is not LineKind.HEADER:
            self._works.append((name_key(unlinked(line.text)), urls))
        self._latest, self._depth = urls, line.level if label else 0
        several = _LABELS.match(line.text)
        labels = re.findall(r"\d+", several[0]) if several else [label]
        for name in filter(None, (*labels, _author_and_year(line))):
            self._entries[name_key(name)].append((number, urls))
            to.labels.append(name_key(name))


def one_entry_each(lines: Iterable[ReportLine]) -> Iterator[ReportLine]:
    """A list that runs on, "Sources: [1] URL [2] URL", is given a line for each entry."""
    for line in lines:
        if line.kind is LineKind.PARAGRAPH and _RUN_ON.match(line.text) and LINK.search(line.text):
            entries = re.split(r"(?<=[\x04:])[,;.]? (?=\[\d{1,3}\] )", line.text)
            yield from (replace(line, cells=(entry,)) for entry in entries)
        else:
            yield line


def is_source_line(line: ReportLine) -> bool:
    """As under a table: "Nguồn: …"."""
    return line.kind in (LineKind.PARAGRAPH, LineKind.ITEM) and bool(_SOURCE_LINE.match(line.text))


def _is_title(line: ReportLine) -> bool:
    alone = line.kind in (LineKind.HEADING, LineKind.PARAGRAPH, LineKind.ITEM)
    return alone and len(line.text) < 80 and bool(_TITLE.fullmatch(line.text))


def _goes_on(line: ReportLine, current: SourceList) -> bool:
    title = current.title
    assert title is not None
    if line.kind is LineKind.HEADING:
        return (
            title.kind is LineKind.HEADING
            and line.level > title.level
            and bool(_label(line) or not current.urls)
        )
    if title.kind is LineKind.ITEM and line.level <= title.level:
        return False
    # Under a title such as "Data sources" there may be prose, which carries its own citations.
    if re.search(r"\w\W{0,2}\[\^?\d|\(\x02[^\x04]*\x04\)\.", line.text) and not _LABEL.match(line.text):
        return False
    return bool(_label(line) or LINK.search(line.text)) or line.kind is LineKind.HEADER or _is_a_work(line)


def _is_a_work(line: ReportLine) -> bool:
    """An entry without a link names a book or a paper, and states no amount."""
    is_listed = line.kind is not LineKind.PARAGRAPH or bool(re.search(r"\(\d{4}\)\.|:$", line.text))
    return is_listed and not re.search(r"[%$€£₫]|\dđ", line.text)


def _is_an_entry(line: ReportLine) -> bool:
    """Even with no title above it."""
    if line.kind not in (LineKind.PARAGRAPH, LineKind.ITEM):
        return False
    found = _LABEL.match(line.text)
    if (found and found["defined"] and line.text.startswith("[^")) or (_label(line) and _repeats(line)):
        return True
    links = list(LINK.finditer(line.text))
    only_a_link = len(links) == 1 and not re.search(r"[^\W\d]", LINK.sub("", line.text))
    is_bare = only_a_link and (bool(_label(line)) or "://" in links[0]["label"])
    return is_bare or bool(links and found and not found["counted"])


def _repeats(line: ReportLine) -> re.Match[str] | None:
    """An entry that says only "Ibid., p. 4" or "Lê, sđd"."""
    label = _LABEL.match(line.text)
    return _IBID.fullmatch(line.text[label.end() if label else 0 :].strip())


def _heads_a_link(pair: list[ReportLine]) -> bool:
    """Whether it is "[1] Title", with only a URL on the next line."""
    return len(pair) == 2 and bool(_RUN_ON.match(pair[0].text) and LINK.fullmatch(pair[1].text))


def _closing_list(lines: list[ReportLine]) -> int:
    """Where the numbered links that end a report start, whatever their title, if markers call on them."""
    start = len(lines)
    while (
        start
        and _label(lines[start - 1])
        and (LINK.search(lines[start - 1].text) or _repeats(lines[start - 1]))
    ):
        start -= 1
    return start if any(re.search(r"\[\^?\d", line.text) for line in lines[:start]) else len(lines)


def _label(line: ReportLine) -> str:
    if line.kind is LineKind.ROW and line.cells and (first := line.cells[0].strip("[].")).isdecimal():
        return first
    found = _LABEL.match(line.text) or re.match(r"\[(\d{1,4})\]", unlinked(line.text))
    return next(filter(None, found.groups())).translate(LOWERED) if found else line.label


def _author_and_year(line: ReportLine) -> str:
    label = _LABEL.match(line.text)
    words = unlinked(line.text[label.end() if label else 0 :]).partition("://")[0]
    year, author = _YEAR.search(words), re.search(r"[^\W\d_]+", words)
    return f"{author[0]} {year[0]}" if year and author else ""
