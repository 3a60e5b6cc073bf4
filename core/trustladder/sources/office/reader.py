"""An Office file's bytes to a page, or to HTML that keeps its links."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import lxml.html

from trustladder.errors import TrustLadderError
from trustladder.rules.snapshot import Medium
from trustladder.sources.dates import text_date
from trustladder.sources.html.styles import Styles
from trustladder.sources.html.visible import visible_text
from trustladder.sources.legacy_fonts import convert_tree
from trustladder.sources.limits import current_limits
from trustladder.sources.office.package import open_package
from trustladder.sources.page import ReadPage, SourceProblem, Unreadable


def read_office(data: bytes, url: str) -> tuple[Medium, ReadPage]:
    with _refusing_damage():
        current_limits().check_size(len(data), "office.file")
        medium, package = open_package(data)
        if medium is Medium.XLSX:
            from trustladder.sources.office.excel import workbook_text

            text = workbook_text(package)
        else:
            text = "\f".join(map(_visible, _pages(medium, package)))
    if not text.strip():
        raise Unreadable("empty")
    return medium, ReadPage(text, dated=text_date(text, url))


def office_html(data: bytes) -> str:
    """Of a Word or PowerPoint file."""
    with _refusing_damage():
        medium, package = open_package(data)
        if medium is Medium.XLSX:
            raise Unreadable("other_format")
        return "".join(_pages(medium, package))


def _pages(medium: Medium, package: BytesIO) -> list[str]:
    # Each library is slow to import.
    if medium is Medium.DOCX:
        from trustladder.sources.office.word import word_html

        return [word_html(package)]
    from trustladder.sources.office.slides import slides_html

    return slides_html(package)


def _visible(markup: str) -> str:
    root = lxml.html.document_fromstring(f"<body>{markup}<p></p>", lxml.html.HTMLParser(huge_tree=True))
    convert_tree(root, "")
    return visible_text(root, Styles(root))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (SourceProblem, TrustLadderError):
        raise
    except Exception as error:  # the libraries let the errors of their XML and zip readers through
        raise Unreadable("office.damaged") from error
