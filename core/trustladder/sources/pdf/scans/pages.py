"""OCR of a PDF's pages: in parallel, once, and within the limits."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Lock

from PIL import Image

from trustladder.sources.limits import Limits
from trustladder.sources.page import Unreadable
from trustladder.sources.pdf.lines import Cell
from trustladder.sources.pdf.scans.tesseract import Tesseract
from trustladder.sources.pdf.scans.words import scanned_words

_PAGES_KEPT = 500
_WORKERS = min(os.cpu_count() or 1, 8)
_ONE_DOCUMENT = Lock()  # it has every core, and its time runs only from its turn
_read: dict[tuple[bytes, int], list[Cell]] = {}


def read_scans(
    body: bytes, pages: Sequence[int], picture_of: Callable[[int], Image.Image], limits: Limits
) -> tuple[dict[int, list[Cell]], Unreadable | None]:
    """The words of each page that was read, and why the others were not."""
    digest = hashlib.sha256(body).digest()
    wanted = pages[: limits.max_ocr_pages]
    problem = None
    if len(wanted) < len(pages):
        problem = Unreadable("reasons.scan.too_many_pages", limit=limits.max_ocr_pages)

    def read(page: int) -> None:
        tesseract.check_time()
        _read[digest, page] = scanned_words(picture_of(page), tesseract)

    with _ONE_DOCUMENT:
        try:
            if unread := [page for page in wanted if (digest, page) not in _read]:
                tesseract = Tesseract(limits.ocr_seconds)
                with ThreadPoolExecutor(_WORKERS) as pool:
                    list(pool.map(read, unread))
        except Unreadable as stopped:
            problem = stopped
        words = {page: deepcopy(_read[digest, page]) for page in wanted if (digest, page) in _read}
        for oldest in list(_read)[:-_PAGES_KEPT]:
            del _read[oldest]
    return words, problem
