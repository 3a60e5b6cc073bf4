"""The report as Markdown."""

import re
from collections.abc import Iterator

from trustladder.reports.blocks import Block, Heading, Line, Paragraph, Style, Table, Text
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
        case Table():
            return "\n".join(_table(block))
        case Paragraph():
            # The backslash keeps a line that opens with "1." or "-" from becoming a list.
            lines = [re.sub(r"^(\d*)(?=[-+=]|[.)] )", r"\1\\", _line(line)) for line in block.lines]
            return "  \n".join(f"> {line}" if block.colour else line for line in lines)


def _table(table: Table) -> Iterator[str]:
    rows = [
        ["<br>".join(_line(line) for part in cell for line in part.lines) for cell in row]
        for row in table.rows
    ]
    head = [_escape(heading) for heading in table.headings] if any(table.headings) else rows.pop(0)
    for row in (head, ["---"] * len(head), *rows):
        yield f"| {' | '.join(row)} |"


def _line(line: Line) -> str:
    return " ".join(_text(text) for text in line if text.text)


def _text(text: Text) -> str:
    mark = _MARKS.get(text.style, "")
    written = f"{mark}{_escape(text.text)}{mark}"
    target = text.url or (text.finding and f"#f{text.finding}")
    return f"[{written}]({target})" if target else written


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("<", "&lt;").replace(">", "&gt;")
