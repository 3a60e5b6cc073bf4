"""The report as one self-contained HTML file, and its blocks as HTML for the dashboard."""

from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from importlib.resources import files

from trustladder.reports.blocks import (
    COLOURS,
    Bar,
    Block,
    Cell,
    Chart,
    Heading,
    Line,
    Paragraph,
    Subhead,
    TableBlock,
    Text,
    one_line,
    spaced,
)
from trustladder.reports.model import Report
from trustladder.reports.outline import outline

# Wraps a figure's HTML in whatever leads to the evidence of the finding with this number.
LeadTo = Callable[[int, str], str]

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body class="report">
{body}
</body>
</html>
"""


def write(report: Report, language: str) -> bytes:
    whole = outline(report, language)
    parts = [f'<section id="summary"><h1>{escape(whole.title)}</h1>\n{blocks_html(whole.summary)}</section>']
    for section in whole.sections:
        kind = "appendix" if section.appendix else "brief"
        heading = f"<h2>{escape(section.title)}</h2>"
        parts.append(
            f'<section id="{section.key}" class="{kind}">{heading}\n{blocks_html(section.blocks())}</section>'
        )
    return page(whole.title, style_sheet() + css("page.css"), "\n".join(parts), language)


def page(title: str, style: str, body: str, language: str) -> bytes:
    return _PAGE.format(language=language, title=escape(one_line(title)), style=style, body=body).encode()


@cache
def style_sheet() -> str:
    """For whatever stands inside an element of class "report", on a light or a dark ground."""
    colours = "".join(f".report .{grade} {{ --ink: #{colour.ink}; }}\n" for grade, colour in COLOURS.items())
    return colours + css("blocks.css")


def css(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _anchor(number: int, inner: str) -> str:
    return f'<a class="figure" href="#f{number}">{inner}</a>'


def blocks_html(blocks: Iterable[Block], lead_to: LeadTo = _anchor) -> str:
    return "\n".join(_block(block, lead_to) for block in blocks)


def _block(block: Block, lead_to: LeadTo) -> str:
    match block:
        case Heading():
            return f'<h3 id="f{block.finding}">{_line(block.line, lead_to)}</h3>'
        case Subhead():
            return f'<h2 class="subhead">{escape(block.text)}</h2>'
        case Chart():
            return _chart(block, lead_to)
        case TableBlock():
            return _table(block, lead_to)
        case Paragraph():
            tint = f' class="tinted {block.colour}"' if block.colour else ""
            return f"<p{tint}>{'<br>'.join(_line(line, lead_to) for line in block.lines)}</p>"


def _chart(chart: Chart, lead_to: LeadTo) -> str:
    sizes = [0, *(bar.amount for bar in chart.bars)]
    least, span = min(sizes), max(sizes) - min(sizes) or 1

    def drawn(bar: Bar) -> str:
        place = f"--from:{(min(bar.amount, 0) - least) / span:.1%};--size:{abs(bar.amount) / span:.1%}"
        return (
            f'<div><span class="name">{escape(bar.label)}</span> '
            f'<span class="track"><span class="bar {bar.grade}" style="{place}"></span></span> '
            f"<span>{_line([bar.figure, bar.badge], lead_to)}</span></div>"
        )

    bars = f'<div class="bars{" over-time" * chart.over_time}">{"".join(map(drawn, chart.bars))}</div>'
    title = f"<figcaption>{_text(chart.title, lead_to)}</figcaption>"
    return f'<figure class="chart">{title}{bars}{_block(chart.note, lead_to)}</figure>'


def _table(table: TableBlock, lead_to: LeadTo) -> str:
    def cell(paragraphs: Cell, heading: str) -> str:
        # On a phone the cells stand one under another, each with its column's heading.
        return f'<td data-heading="{escape(heading)}">{blocks_html(paragraphs, lead_to)}</td>'

    widths = "".join(f'<col style="width:{share:.1%}">' for share in table.shares)
    headings = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in table.headings)
    head = f"<thead><tr>{headings}</tr></thead>" if any(table.headings) else ""
    rows = "\n".join(f"<tr>{''.join(map(cell, row, table.headings))}</tr>" for row in table.rows)
    kind = "grid" if table.grid else "ruled"
    return f'<table class="{kind}"><colgroup>{widths}</colgroup>{head}<tbody>\n{rows}</tbody></table>'


def _line(line: Line, lead_to: LeadTo) -> str:
    return "".join(space + _text(text, lead_to) for space, text in spaced(line))


def _text(text: Text, lead_to: LeadTo) -> str:
    colour = f" inked {text.colour}" if text.colour else ""
    inner = f'<span class="{text.style}{colour}">{escape(text.text)}</span>'
    if text.url:
        return f'<a href="{escape(text.url)}" target="_blank" rel="noopener noreferrer">{inner}</a>'
    return lead_to(text.finding, inner) if text.finding else inner
