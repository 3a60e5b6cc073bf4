"""A report's file, whose format is told from its content."""

import re

from trustladder.errors import InputError
from trustladder.inputs.cited.borrowing import numbered
from trustladder.inputs.cited.html import html_lines
from trustladder.inputs.cited.lines import Line, urls_in
from trustladder.inputs.cited.markdown import as_html
from trustladder.inputs.cited.marks import MarkReader
from trustladder.inputs.cited.references import References, one_entry_each
from trustladder.inputs.cited.report import CitedReport
from trustladder.inputs.cited.sentences import blocks_of
from trustladder.inputs.files import check_size, decode
from trustladder.messages import message
from trustladder.sources.page import SourceProblem
from trustladder.sources.reading import is_pdf

_PAGE = re.compile(r"\s*(?:<!--.{0,2000}?-->\s*)?<(?:!doctype|\?xml|html|head|body|meta)\b", re.I | re.DOTALL)


def read_report(data: bytes, name: str) -> CitedReport:
    lines = list(one_entry_each(_lines(data, name)))
    if not any(line.text.strip() for line in lines):
        raise _refusal("empty", name)
    references = References(lines)
    reader = MarkReader(
        references, [line for number, line in enumerate(lines) if number not in references.lines]
    )
    blocks = list(blocks_of(lines, references, reader))
    urls = dict.fromkeys(url for line in lines for url in urls_in(line.text))
    return CitedReport(numbered(blocks, references, reader.used), tuple(urls))


def _lines(data: bytes, name: str) -> list[Line]:
    lines = html_lines(_office_html(data, name) if data.startswith(b"PK\x03\x04") else _html(data, name))
    if lines is None:
        raise _refusal("too_deep", name)
    return lines


def _office_html(data: bytes, name: str) -> str:
    from trustladder.sources.office.reader import office_html  # slow to import

    check_size(len(data), name)
    try:
        return office_html(data)
    except SourceProblem as problem:
        if problem.message.key == "office.too_large":
            raise _refusal("too_large", name, limit=problem.message.details["limit"]) from None
        raise _refusal("not_docx", name) from problem


def _html(data: bytes, name: str) -> str:
    if is_pdf(data):
        raise _refusal("pdf", name)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise _refusal("other_format", name)
    text = decode(data, name)
    is_html = _PAGE.match(text) or (
        name.lower().endswith((".html", ".htm")) and text.lstrip().startswith("<")
    )
    return text if is_html else as_html(text)


def _refusal(cause: str, name: str, **details: str | int) -> InputError:
    return InputError(message(f"audit.file.{cause}", file=name, **details))
