"""The graded report: one model, one outline of it, and a writer for each format."""

from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trustladder.reports.model import Report


class Format(StrEnum):
    """Each is a file extension, and a module here with `write(report, language) -> bytes`."""

    MD = "md"
    HTML = "html"
    XLSX = "xlsx"
    DOCX = "docx"
    CSV = "csv"


def export(report: "Report", format: Format, language: str) -> bytes:
    with report.at_one_moment() as fixed:
        written: bytes = import_module(f"{__name__}.{format}").write(fixed, language)
    return written
