"""The report as Markdown."""

import re
from collections.abc import Iterator

from trustladder.reports.blocks import (
    Block,
    Chart,
    Heading,
    Line,
    Paragraph,
    Style,
    Subhead,
    TableBlock,
    Text,
    cell,
    spaced,
)
from trustladder.reports.model import Report
from trustladder.reports.outline import outline

# Markup, maths, and what a viewer would turn into a link unasked. Inside a word, _ means nothing.
_SPECIAL = re.compile(r"[\\`*\[\]|$~#@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)(?!\d)|(?<=www)\.|&(?=#?\w+;)")
_MARKS = {Style.STRONG: "**", Style.LARGE: "**", Style.BADGE: "**", Style.QUOTE: "*"}


def write(report: Report, language: str) -> bytes:
    whole = outline(report, language)
    parts = [f"# {_escape(whole.title)}", *map(_block, whole.summary)]
    for section in whole.sections:
        parts += [f"## {section.title}", *map(_block, section.blocks())]
    return ("\n\n".join(parts) + "\n").encode()


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f'### <a id="f{block.finding}"></a>{_line(block.line)}'
        case Subhead():
            return f"### {block.text}"
        case Chart():
            rows = [[cell(bar.label), cell(bar.figure), cell(bar.badge)] for bar in block.bars]
            table = TableBlock([(heading, 1) for heading in block.headings[:3]], rows)
            return "\n\n".join([_text(block.title), _block(table), _block(block.note)])
        case TableBlock():
            return "\n".join(_table(block))
        case Paragraph():
            # The backslash keeps a line that opens with "1." or "-" from becoming a list.
            lines = [re.sub(r"^(\d*)(?=[-+=]|[.)] )", r"\1\\", _line(line)) for line in block.lines]
            return "  \n".join(f"> {line}" if block.colour else line for line in lines)


def _table(table: TableBlock) -> Iterator[str]:
    rows = [
        ["<br>".join(_line(line) for part in cell for line in part.lines) for cell in row]
        for row in table.rows
    ]
    head = rows.pop(0) if table.grid and not any(table.headings) else list(map(_escape, table.headings))
    for row in (head, ["---"] * len(head), *rows):
        yield f"| {' | '.join(row)} |"


def _line(line: Line) -> str:
    return "".join(space + _text(text) for space, text in spaced(line))


def _text(text: Text) -> str:
    mark = _MARKS.get(text.style, "")
    written = f"{mark}{_escape(text.text)}{mark}"
    target = text.url or (text.finding and f"#f{text.finding}")
    return f"[{written}]({target})" if target else written


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("<", "&lt;").replace(">", "&gt;")
