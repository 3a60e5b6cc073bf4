"""Posting what changed to TRUSTLADDER_WEBHOOK. Its URL is a secret, so no message or log repeats it."""

import html
import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident

import httpx

from trustladder.errors import InputError, TrustLadderError
from trustladder.messages import DEFAULT_LANGUAGE, message
from trustladder.reports.advice import advice_json
from trustladder.reports.blocks import one_line
from trustladder.reports.changed import as_lines, changes_json
from trustladder.reports.model import Report
from trustladder.reports.wording import Wording
from trustladder.store import Store

_SECONDS = 20
_MOST_LINES = 20


def address() -> httpx.URL | None:
    if not (given := os.environ.get("TRUSTLADDER_WEBHOOK", "").strip()):
        return None
    try:
        url = httpx.URL(given)
        if url.scheme in ("http", "https") and url.host:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise InputError(message("recheck.webhook.bad_url"))


def announce(store: Store, run_id: int, language: str = DEFAULT_LANGUAGE) -> None:
    """Posts a re-check's changes, if there are any and a webhook is set."""
    if not (url := address()):
        return
    report = Report.load(store, run_id)
    if not (report.changes and (report.changes.findings or report.changes.recommendations)):
        return
    words = Wording(report, language)
    lines = [one_line(report.info.study), *as_lines(words, _MOST_LINES)]
    text = html.escape("\n".join(lines), quote=False)  # a chat would obey "<!channel>" in a fact
    body = json.dumps(
        {
            "text": text,
            "run": run_id,
            "study": report.info.study,
            "changes": changes_json(words, report.changes),
            "recommendations": [advice_json(words, each) for each in report.recommendations],
        }
    )
    headers = {"Content-Type": "application/json"}
    try:
        with (
            _unlogged(),
            httpx.stream("POST", url, content=body, headers=headers, timeout=_SECONDS) as answer,
        ):
            if answer.is_success:
                return
            cause = f"HTTP {answer.status_code}"
    except (httpx.HTTPError, UnicodeError) as error:
        cause = type(error).__name__
    raise TrustLadderError(message("recheck.webhook.failed", cause=cause, run=run_id))


@contextmanager
def _unlogged() -> Iterator[None]:
    """httpx logs the URL of every request."""
    log, thread = logging.getLogger("httpx"), get_ident()

    def is_anothers(record: logging.LogRecord) -> bool:
        return record.thread != thread

    log.addFilter(is_anothers)
    try:
        yield
    finally:
        log.removeFilter(is_anothers)
