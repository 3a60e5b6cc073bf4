"""One source's bytes or text to a snapshot."""

import re
from datetime import date

from trustladder.errors import TrustLadderError
from trustladder.rules.snapshot import DateOrigin, Medium, Snapshot
from trustladder.sources import dead_ends
from trustladder.sources.dates import text_date
from trustladder.sources.page import ReadPage, SourceDate, SourceProblem, Unreadable

_MARKUP = re.compile(
    r"<(?:!doctype html|html|head|body|div|p|table|h[1-6]|[uod]l|span|main|article|script|meta)[\s>]",
    re.IGNORECASE,
)
_PDF = re.compile(rb"\A[\xef\xbb\xbf\s\0]*%PDF-|%PDF-\d\.\d[ \t]*(?:[\r\n]|%)(?s:.{0,300}?)\d+\s+\d+\s+obj")
_MOST_HIDDEN = 30_000  # characters
_PDF_LEAD = 8192  # bytes in which to look for the header
_OTHER_FORMATS = (
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"RIFF",
    b"\x1f\x8b",
)


def read_source(
    url: str,
    body: bytes | str,
    *,
    final_url: str | None = None,
    status: int = 200,
    content_type: str | None = None,
    published: date | None = None,
    medium: Medium | None = None,
) -> Snapshot:
    """A source that cannot be read gives a snapshot that says why; no source makes this raise."""
    final_url, content_type = final_url or url, (content_type or "").lower()
    original = None
    try:
        dead_ends.check_status(status, final_url)
        dead_ends.check_redirect(url, final_url)
        if isinstance(body, bytes) and is_office(body):
            medium, page = _read_office(body, final_url)
        elif isinstance(body, bytes) and (medium is Medium.PDF or is_pdf(body)):
            medium = Medium.PDF
            # PDFium looks for the header only in the first kilobyte.
            original = body[max(0, body.find(b"%PDF-", 0, _PDF_LEAD)) :]
            page = _read_pdf(original, final_url)
        else:
            text = body if isinstance(body, str) else _decode(body, content_type)
            medium = medium or _medium_of(text, content_type)
            page = _read_html(text, final_url) if medium is Medium.HTML else _read_text(text, final_url)
    except SourceProblem as problem:
        return failed(url, problem, final_url, status, medium)
    except TrustLadderError:  # a limit was set wrongly, which is no fault of the source
        raise
    except Exception as error:  # parsers meet anything on the web, and one source must not stop a run
        return failed(url, Unreadable("damaged", cause=type(error).__name__), final_url, status, medium)
    dated = SourceDate(published, DateOrigin.SUPPLIED) if published else page.dated
    return Snapshot(
        url,
        final_url,
        page.text,
        medium=medium,
        title=page.title,
        published=dated.day if dated else None,
        date_origin=dated.origin if dated else None,
        article=page.article,
        http_status=status,
        scanned_pages=page.scanned_pages,
        hidden=page.hidden[:_MOST_HIDDEN],
        original=original,
    )


def failed(
    url: str, problem: SourceProblem, final_url: str, status: int | None = None, medium: Medium | None = None
) -> Snapshot:
    return Snapshot(
        url,
        final_url,
        access=problem.access,
        problem=problem.message,
        medium=medium or Medium.TEXT,
        http_status=status,
    )


def is_office(body: bytes | bytearray) -> bool:
    """A zip, or Office's older container."""
    return body.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def is_pdf(body: bytes | bytearray) -> bool:
    """Servers put warnings and stray markup before the header. A page that only names one has no objects."""
    return _PDF.search(body[:_PDF_LEAD]) is not None


def _medium_of(text: str, content_type: str) -> Medium:
    if "html" in content_type:
        return Medium.HTML
    is_markup = text[:2000].lstrip("\ufeff \t\r\n").startswith("<") or not content_type
    return Medium.HTML if is_markup and _MARKUP.search(text[:20_000]) else Medium.TEXT


def _read_text(text: str, url: str) -> ReadPage:
    dead_ends.check_content(text)
    return ReadPage(text, dated=text_date(text, url))


# These import their libraries on first use, so that verifying supplied text never waits for them.


def _decode(body: bytes, content_type: str) -> str:
    from trustladder.sources.encoding import page_text

    if body.startswith(_OTHER_FORMATS):
        raise Unreadable("other_format")
    text = page_text(body, content_type)
    if text.count("\0", 0, 2000) > 5:
        raise Unreadable("other_format")
    return text


def _read_html(markup: str, url: str) -> ReadPage:
    from trustladder.sources.html.reader import read_html
    from trustladder.sources.limits import current_limits

    limits = current_limits()
    limits.check_size(len(markup), "page")
    return read_html(markup, url, limits.max_page_depth)


def _read_office(body: bytes, url: str) -> tuple[Medium, ReadPage]:
    from trustladder.sources.office.reader import read_office

    return read_office(body, url)


def _read_pdf(body: bytes, url: str) -> ReadPage:
    from trustladder.sources.limits import current_limits
    from trustladder.sources.pdf.reader import read_pdf

    limits = current_limits()
    limits.check_size(len(body), "pdf")
    return read_pdf(body, url, limits.max_pdf_pages)


def as_json(source: str, snapshot: Snapshot, language: str) -> dict[str, str | None]:
    """What `trustladder read --json` prints."""
    return {
        "source": source,
        "title": snapshot.title,
        "published": snapshot.published.isoformat() if snapshot.published else None,
        "text": snapshot.text,
        "problem": snapshot.problem.say(language) if snapshot.problem else None,
    }
