"""Lines into sentences and rows, each with the citations that stand in it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from trustladder.inputs.cited.lines import IBID, LINK, LineKind, ReportLine, urls_in
from trustladder.inputs.cited.marks import MarkReader, Marks, is_source_column
from trustladder.inputs.cited.references import References, is_source_line
from trustladder.inputs.cited.report import Block, CitedSentence, Part
from trustladder.text.figures import Period
from trustladder.text.layout import Layout
from trustladder.text.passage import Passage

_COUNTING = re.compile(r"#|no\.?|stt|tt|rank|hạng", re.IGNORECASE)


def blocks_of(lines: list[ReportLine], references: References, reader: MarkReader) -> Iterator[Block]:
    """One for each line."""
    headers: tuple[Part, ...] = ()
    for number, line in enumerate(lines):
        kind = line.kind
        if number in references.lines or kind is LineKind.CODE:
            kind = kind if kind in (LineKind.HEADING, LineKind.CODE) else LineKind.REFERENCE
            sentences = [CitedSentence(_written_out(line.text), ())]
        elif kind in (LineKind.HEADER, LineKind.ROW):
            sentences = [_row(line, number, headers if kind is LineKind.ROW else (), reader)]
            headers = sentences[0].parts if kind is LineKind.HEADER else headers
        else:
            text, marks = reader.read(line.text, number)
            sentences = list(_split(text, marks))
            if marks and (_names_sources(line, text) or not re.search(r"\w", text)):
                kind = LineKind.REFERENCE
                sentences = [
                    CitedSentence(_written_out(line.text), (_citing("", (part for _, part in marks)),))
                ]
        yield Block(kind, tuple(sentences), line.level, line.label)


def states_a_figure(text: str) -> bool:
    """An amount or a day. Not a year alone, "two ways", the 4 of "GPT-4" or the number of a step."""
    passage = Passage(text)
    for hit in passage.figures:
        figure = hit.meaning
        if isinstance(figure, Period):
            if figure.day and figure.year:
                return True
        elif hit in passage.amounts_in(hit.tokens[:1]):
            before, gap = passage.tokens[hit.start - 1] if hit.start else "", passage.gap(hit.start)
            in_a_name = before.isalpha() and (gap in ("", "-", "–") or (gap == " " and not before.islower()))
            is_a_step = not hit.start and passage.gap(hit.stop)[:2] in (". ", ") ")
            if figure.unit_kind == "currency" or figure.unit == "%":
                return True
            if (
                not (in_a_name and figure.unit is None)
                and not is_a_step
                and (figure.written or figure.scale > 1)
            ):
                return True
    return False


def _written_out(text: str) -> str:
    """A reference with its URL in sight."""
    return LINK.sub(
        lambda link: link["url"] if "://" in link["label"] else f"{link['label']} {link['url']}", text
    )


def _names_sources(line: ReportLine, text: str) -> bool:
    return is_source_line(line) and not re.search(r"[%$€£₫]|\dđ", text)


def _citing(text: str, marks: Iterable[Part]) -> Part:
    cited = list(marks)
    urls = dict.fromkeys(url for mark in cited for url in mark.urls)
    return Part(text.strip(), tuple(urls), tuple(dict.fromkeys(each for mark in cited for each in mark.lost)))


def _split(text: str, marks: Marks) -> Iterator[CitedSentence]:
    """A mark between two sentences belongs to the first."""
    layout, start, waiting = Layout(text), 0, marks[::-1]
    while start < len(text):
        end = max(start + 1, layout.sentence_at(start).end)
        following = end + text[end : end + 2].count(" ")
        following = following if text[end:following].isspace() else end
        own: dict[int, list[Part]] = {}
        while waiting and waiting[-1][0] <= following:
            offset, mark = waiting.pop()
            own.setdefault(min(offset, end), []).append(mark)
        if words := text[start:end].strip():
            edges = [start, *own]
            parts = [_citing(text[edges[n] : at], own[at]) for n, at in enumerate(own)]
            yield CitedSentence(words, (*parts, Part(text[edges[-1] : end].strip())))
        start = following


def _row(line: ReportLine, number: int, headers: tuple[Part, ...], reader: MarkReader) -> CitedSentence:
    cells, said = [], []
    for column, cell in enumerate(line.cells):
        header = headers[column].text if column < len(headers) else ""
        cites = is_source_column(header)
        if cites and re.fullmatch(rf"\d[\d, ]*|{IBID}", cell):
            cell = f"[{cell}]"
        text, marks = reader.read(cell, number, in_table=True)
        if (cites and (marks or urls_in(cell))) or (_COUNTING.fullmatch(header) and text.isdecimal()):
            text = ""
        cells.append(replace(_citing(text, (part for _, part in marks)), header=header))
        if re.search(r"\w", text):
            said.append(f"{header}: {cells[-1].text}" if header else cells[-1].text)
    return CitedSentence("; ".join(said), tuple(cells))
