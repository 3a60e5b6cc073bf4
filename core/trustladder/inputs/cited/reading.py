"""A report's file, whose format is told from its content."""

import re
from collections.abc import Iterable
from dataclasses import replace

from trustladder.errors import InputError
from trustladder.inputs.cited.borrowing import numbered
from trustladder.inputs.cited.html import html_lines
from trustladder.inputs.cited.lines import ReportLine, urls_in
from trustladder.inputs.cited.markdown import as_html
from trustladder.inputs.cited.marks import MarkReader
from trustladder.inputs.cited.references import References, one_entry_each
from trustladder.inputs.cited.replies import joined, source_lines, with_sources
from trustladder.inputs.cited.report import CitedReport
from trustladder.inputs.cited.sentences import blocks_of
from trustladder.inputs.files import check_size, decode, refusal
from trustladder.inputs.replies.answer import ReplyAnswer
from trustladder.inputs.replies.saved import answers_in
from trustladder.messages import message
from trustladder.sources.page import SourceProblem
from trustladder.sources.reading import is_pdf

_MOST_CITED = 50  # times over, for a reply's whole text
_PAGE = re.compile(r"\s*(?:<!--.{0,2000}?-->\s*)?<(?:!doctype|\?xml|html|head|body|meta)\b", re.I | re.DOTALL)


def read_report(data: bytes, name: str) -> CitedReport:
    """Markdown, HTML, DOCX, PPTX, PDF or a provider's JSON reply. Anything else raises `InputError`."""
    check_size(len(data), name)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise _refusal("other_format", name)
    if data.startswith(b"PK\x03\x04"):
        report = _report(_lines(_office_html(data, name), name))
    elif is_pdf(data):
        report = _pdf_report(data, name)
    else:
        text = decode(data, name)
        answers = answers_in(text, name)
        report = _replies(answers, name) if answers else _report(_lines(_html(text, name), name))
    if not _has_text(report):
        raise _refusal("empty", name)
    return report


def _report(read: Iterable[ReportLine]) -> CitedReport:
    lines = list(one_entry_each(read))
    references = References(lines)
    reader = MarkReader(
        references, [line for number, line in enumerate(lines) if number not in references.lines]
    )
    blocks = list(blocks_of(lines, references, reader))
    urls = dict.fromkeys(url for line in lines for url in urls_in(line.text))
    return CitedReport(numbered(blocks, references, reader.used), tuple(urls))


def _has_text(report: CitedReport) -> bool:
    return any(each.text.strip() for block in report.blocks for each in block.sentences)


def _replies(answers: list[ReplyAnswer], name: str) -> CitedReport:
    """Each answer is read alone, since each counts its sources from 1."""
    for answer in answers:
        # Each citation is written after every sentence that it covers.
        if sum(end - start for start, end, _ in answer.cited) > _MOST_CITED * max(len(answer.text), 2000):
            raise refusal("file.overcited", file=name, times=_MOST_CITED)
    reports = [
        with_sources(_report([*lines, *source_lines(answer)]), answer)
        for answer in answers
        if (lines := _lines(as_html(answer.markdown()), name))
    ]
    report = joined(reports, answers, name)
    if not _has_text(report):
        raise InputError(message(f"replies.no_answer.{answers[-1].ending}", file=name))
    return report


def _pdf_report(data: bytes, name: str) -> CitedReport:
    from trustladder.inputs.cited.pdf.reader import pdf_lines  # slow to import

    lines, notes = pdf_lines(data, name)
    return replace(_report(lines), notes=notes)


def _lines(html: str, name: str) -> list[ReportLine]:
    lines = html_lines(html)
    if lines is None:
        raise _refusal("too_deep", name)
    return lines


def _office_html(data: bytes, name: str) -> str:
    from trustladder.sources.office.reader import office_html  # slow to import

    try:
        return office_html(data)
    except SourceProblem as problem:
        if problem.message.key == "office.too_large":
            raise _refusal("too_large", name, limit=problem.message.details["limit"]) from None
        raise _refusal("not_docx", name) from problem


def _html(text: str, name: str) -> str:
    is_html = _PAGE.match(text) or (
        name.lower().endswith((".html", ".htm")) and text.lstrip().startswith("<")
    )
    return text if is_html else as_html(text)


def _refusal(cause: str, name: str, **details: str | int) -> InputError:
    return InputError(message(f"audit.file.{cause}", file=name, **details))
