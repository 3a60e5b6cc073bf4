"""Taking the citation marks out of a line, and noting where each stood and what it cites."""

import re
from collections.abc import Iterator

from trustladder.inputs.cited.labels import ATTRIBUTION, names_its_source
from trustladder.inputs.cited.lines import (
    IBID,
    LINK,
    NUMBER_PREFIX,
    PAGE,
    RAISED_DIGITS,
    ReportLine,
    any_of,
    urls_in,
)
from trustladder.inputs.cited.references import LOWERED, References
from trustladder.inputs.cited.report import Part
from trustladder.text.language import FUNCTION_WORDS
from trustladder.text.words import name_key, spelling

_LONGEST_RANGE = 30
_SOURCE = any_of("sources")
_LINK = "\x02[^\x03]*\x03[^\x04]*\x04"
_NUMBER = rf"{NUMBER_PREFIX}?\d{{1,3}}\^?{PAGE}?"
_NUMBERS = rf"{_NUMBER}(?: ?(?:[,;&–-]|and|và) ?{_NUMBER}){{0,30}}"
_DIGITS = r"\d{1,3}(?:[,–-] ?\d{1,3}){0,9}"
_NAMED_LINK = r"\[[^\[\]\x02]{1,200}\]\[([\w-]{1,40})\]"
# What a chat product leaves behind when its answer is copied without the sources.
_TOOL = (
    r"\ue200[^\ue200\ue201]{0,200}\ue201|(?:cite)?turn\d{1,3}(?:search|view|news)\d{1,3}|【\d{1,3}:[^【】]{0,80}】"
    r"|:?contentReference\[oaicite:\d{1,3}\]\{index=\d{1,3}\}|<grok:render .{0,400}?</grok:render>"
)
_YEAR = r"(?:19|20)\d\d[a-z]?"
_BRACKETED = (
    rf"\^?\[\[? ?(?P<numbers>{_NUMBERS}) ?\]\]?\^?|\((?:{_SOURCE}:? |(?=ID))(?P<sourced>{_NUMBERS})\)"
    r"|##(?P<hashed>\d{1,3})\$\$"
    r"|【(?P<lenticular>\d{1,3})[^【】]{0,80}】|\[\^(?P<note>[^\[\]\s]{1,40})\]"
)
# Only in brackets or as a sentence of its own, since "như trên" is also plain prose.
_IBID = (
    rf"[(\[]{IBID}[)\]]|(?:^|(?<=[.!?] )){IBID}(?:$|(?<=\.)(?= ))"
    rf"|\((?P<cited_before>[^()\x02,]{{2,60}}), {IBID}\)"
)
_MARK = re.compile(
    rf"(?P<links>\^?[(\[](?:{_SOURCE}:? ?)?(?:{_LINK}(?:[,;& ]|and|và|{_YEAR}){{0,8}}){{1,30}}[)\]])"
    rf"|(?P<link>{_LINK})|(?P<tool>{_TOOL})|(?P<ibid>{_IBID})|{_BRACKETED}"
    rf"|\((?P<named_links>(?:{_NAMED_LINK}[,; ]{{0,2}}){{1,30}})\)"
    rf"|(?P<enclosed>(?:\({_DIGITS}\) ?){{1,9}}(?=[.,;]|$)|\^{_DIGITS}\^)"
    r"|\[cite_start\]|↩"
    r"|\[(?P<words>[^\[\]\x02]{1,200})\](?:\[(?P<name>[^\[\]\x02^]{0,40})\])?"
    rf"|\((?P<authors>[^()\x02]{{2,200}}?{_YEAR}){PAGE}?\)|(?<= )\((?P<year>{_YEAR})\)"
    rf"|(?P<raised>(?<![\d{RAISED_DIGITS}⁻])(?<!\bm)(?<!\b[kc]m)[{RAISED_DIGITS}][{RAISED_DIGITS}˒⁻]{{0,30}})"
    r"|(?<=\.)(?P<digits>\d{1,3}(?:,\d{1,2}){0,9})(?= |$)|(?<=[^\W\d]{3} )(?P<lead_in>\d\d?)(?=:$)"
)
_NO_WORDS = re.compile(
    rf"\W*+(?:{_SOURCE}\W*+)?\d{{0,3}}\W*|(?:https?://|www\.|doi:|(?:oai_)?citation:).*|[\w.-]+\.[a-z]{{2,}}(?:/\S*)?"
)
_PRICE = re.compile(r"[$€£]\d|\d ?[%đ₫]")
_AUTHOR = re.compile(rf"([^\W\d_]+)[^;]*?({_YEAR})")
_SOURCE_COLUMN = re.compile(rf"{_SOURCE}(?:\(s\))?|{any_of('lists')}")

Marks = list[tuple[int, Part]]  # each with its offset in the plain text


def is_source_column(header: str) -> bool:
    return bool(_SOURCE_COLUMN.fullmatch(header))


class MarkReader:
    def __init__(self, references: References, prose: list[ReportLine]) -> None:
        self._references = references
        self.used: set[str] = set()  # the labels that markers called on
        self._latest: list[Part] = []  # the citations that an "ibid." repeats
        # Digits after a full stop, or raised, are markers only in a report that numbers them no other way.
        self._bare = not any(re.search(r"\[\d{1,3}[\],]", line.text) for line in prose)

    def read(self, text: str, line: int, in_table: bool = False) -> tuple[str, Marks]:
        plain: list[str] = []
        marks: Marks = []
        length = at = 0
        for found in _MARK.finditer(text):
            between = text[at : found.start()]
            follows_a_mark = bool(marks) and marks[-1][0] == length and not between.strip(",;|·—–- ")
            kept, cited = self._mark(found, line, in_table)
            if found["link"] and kept and cited:
                before, after = ("".join(plain[-6:]) + between)[-300:], text[found.end() : found.end() + 9]
                if names_its_source(kept, cited.urls[0], before, after, follows_a_mark and not plain[-1]):
                    kept, between = "", ATTRIBUTION.sub("", between).rstrip("—–- ")
            if not kept:
                joins_words = text[found.end() : found.end() + 1].isalnum()
                between = "" if follows_a_mark else between if joins_words else between.rstrip()
            plain += (between, kept)
            length += len(between) + len(kept)
            at = found.end()
            if cited:
                marks.append((length, cited))
                self._latest = [*self._latest[-30:], cited] if follows_a_mark else [cited]
        return "".join([*plain, text[at:]]), marks

    def _mark(self, found: re.Match[str], line: int, in_table: bool) -> tuple[str, Part | None]:
        """The words that stay, and the citation if it is one."""
        if found["links"]:
            labels = [each["label"] for each in LINK.finditer(found[0])]
            states = any(_PRICE.search(each) and "://" not in each for each in labels)
            return LINK.sub(r"\g<label>", found[0]) if states else "", Part("", tuple(urls_in(found[0])))
        if found["link"]:
            return _words_of_link(found), Part("", tuple(urls_in(found[0])))
        if found["ibid"]:
            return self._repeated(found, line, in_table)
        if numbers := found["numbers"] or found["sourced"] or found["lenticular"] or found["hashed"]:
            is_interval = (
                not found["hashed"] and re.match(r"0\b", numbers) and self._references.find("0", line) is None
            )
            return (found[0], None) if is_interval else ("", self._cited(list(_each(numbers)), line))
        if found["note"] or found["tool"]:
            return "", self._cited([found["note"] or "?"], line)
        if found["named_links"]:
            return "", self._cited(re.findall(_NAMED_LINK, found[0]), line)
        if found["words"]:
            return self._named(found, line)
        if found["authors"] or found["year"]:
            return self._by_author(found, line)
        return self._bare_number(found, line, in_table)

    def _bare_number(self, found: re.Match[str], line: int, in_table: bool) -> tuple[str, Part | None]:
        if numbers := found["raised"] or found["digits"] or found["lead_in"] or found["enclosed"]:
            labels = list(_each(numbers.translate(LOWERED)))
            if self._is_bare_marker(found, labels, line, in_table):
                return "", self._cited(labels, line)
            return found[0], None
        return "", None

    def _repeated(self, found: re.Match[str], line: int, in_table: bool) -> tuple[str, Part | None]:
        if in_table and found[0][0] not in "([":  # outside a column of sources, it repeats the cell above
            return found[0], None
        if author := found["cited_before"]:  # "(Lê, sđd)"
            urls = self._references.by_author(author)
        else:
            urls = [url for each in self._latest for url in each.urls]
        return "", Part("", tuple(urls), lost=() if urls else (found[0].strip("()[]"),))

    def _named(self, found: re.Match[str], line: int) -> tuple[str, Part | None]:
        """Markdown's [words][name] and [name], or else [Lê 2024]."""
        name = found["name"] or found["words"]
        if self._references.find(name, line) is None and not name.isdecimal():
            return self._by_author(found, line)
        return "" if _NO_WORDS.fullmatch(found["words"]) else found["words"], self._cited([name], line)

    def _by_author(self, found: re.Match[str], line: int) -> tuple[str, Part | None]:
        if found["year"]:
            before = found.string[max(0, found.start() - 40) : found.start()].split()[-4:]
            names = [f"{word} {found['year']}" for word in before if word[0].isupper()]
        else:
            names = [" ".join(pair) for pair in _AUTHOR.findall(found[0])]
        known = [name for name in names if self._references.find(name, line) is not None]
        if known or (found["authors"] and names and "et al" in found[0]):
            return "", self._cited(known[:1] if found["year"] else names, line)
        return found[0], None

    def _is_bare_marker(self, found: re.Match[str], labels: list[str], line: int, in_table: bool) -> bool:
        before, after = (
            found.string[max(0, found.start() - 12) : found.start()],
            found.string[found.end() :][:20],
        )
        known = all(self._references.find(label, line) is not None for label in labels)
        if found["raised"]:
            return before.endswith((".", ",")) or (self._bare and known)
        if found["enclosed"]:  # but in a table, (2) is a loss
            return self._bare and known and not in_table
        if found["lead_in"]:  # "as follows 4:", but not "Table 4:"
            return self._bare and known and before.split()[-1].islower()
        if not (self._bare and self._references.lists) or after[1:2].islower() or after[1:2].isdecimal():
            return False
        if re.search(r"(?:[^\W\d_]{2}|[%)\"”’đ]|\b(?:19|20)\d\d|\d[.,]\d+)\.$", before):
            return not re.search(r"(?i)\b(?:no|vol|fig|pp|tr|rs)\.$", before)
        # In "it costs 12.5 The next…" no other full stop ends the sentence; "version 2.5 Pro" goes on.
        opens = spelling(next(iter(after.split()), "").strip(",")) in FUNCTION_WORDS
        return known and opens and not in_table and before[-2:-1].isdecimal()

    def _cited(self, labels: list[str], line: int) -> Part:
        self.used.update(map(name_key, labels))
        entries = {label: self._references.find(label, line) for label in labels}
        urls = tuple(url for found in entries.values() for url in found or ())
        return Part("", urls, lost=tuple(label for label, found in entries.items() if not found))


def _words_of_link(found: re.Match[str]) -> str:
    """A link's label stays where it is part of the sentence."""
    label = found[0][:-1].partition("\x03")[2]
    before = found.string[max(0, found.start() - 4) : found.start()].rstrip("|·— ")
    after = found.string[found.end() : found.end() + 4].strip("|· ")
    trails = before.endswith((".", "\x04")) and after[:1] in ("", "\x02")
    is_a_figure = not trails and _PRICE.search(label) and "://" not in label
    return "" if (trails or _NO_WORDS.fullmatch(label)) and not is_a_figure else label


def _each(numbers: str) -> Iterator[str]:
    for first, last in re.findall(r"(\d+)(?: ?[–-] ?\^?(\d+))?", re.sub(PAGE, "", numbers)):
        if last and 0 < int(last) - int(first) <= _LONGEST_RANGE:
            yield from map(str, range(int(first), int(last) + 1))
        else:
            yield from filter(None, (first, last))
