"""How much one source or file may take. Each limit is set by TRUSTLADDER_ and its name in capitals."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from trustladder.rules.guards.quote import LONGEST_QUOTE
from trustladder.settings import Numbers
from trustladder.sources.page import Unreadable

MEGABYTE = 1_000_000


class Limits(Numbers):
    max_page_mb: PositiveFloat = 20
    max_page_depth: int = Field(default=2000, ge=1, le=2000)  # the parser itself stops at 2,048
    max_pdf_mb: PositiveFloat = 100
    max_pdf_pages: PositiveInt = 2000
    max_ocr_pages: NonNegativeInt = 60
    ocr_seconds: PositiveFloat = 300
    max_file_mb: PositiveFloat = 200
    max_sheet_cells: PositiveInt = 5_000_000
    max_nesting: int = Field(default=32, ge=1, le=100)  # deeper would exhaust the stack
    max_quote_chars: PositiveInt = LONGEST_QUOTE
    max_redirects: NonNegativeInt = 10
    connect_seconds: PositiveFloat = 10
    response_seconds: PositiveFloat = 60
    fetch_attempts: PositiveInt = 3
    max_retry_seconds: NonNegativeFloat = 60
    fetch_concurrency: PositiveInt = 16
    host_concurrency: PositiveInt = 2
    host_pause_seconds: NonNegativeFloat = 0.25
    max_host_failures: PositiveInt = 10

    def check_size(self, size: int, kind: Literal["page", "pdf", "office.file"]) -> None:
        limit = self.max_page_mb if kind == "page" else self.max_pdf_mb
        if size > limit * MEGABYTE:
            raise Unreadable(f"{kind}_too_large", limit=f"{limit:g}")


def current_limits() -> Limits:
    return Limits.current()
