"""Posting what changed to TRUSTLADDER_WEBHOOK. Its URL is a secret, so no message or log repeats it."""

import html
import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident
from typing import Any

import httpx
import stamina

from trustladder.clients import Busy, if_passing, service_client
from trustladder.errors import InputError, TrustLadderError
from trustladder.messages import DEFAULT_LANGUAGE, message
from trustladder.reports.advice import advice_json
from trustladder.reports.blocks import one_line
from trustladder.reports.model import Report
from trustladder.reports.run_changes import as_lines, changes_json
from trustladder.reports.wording import ReportWording
from trustladder.store import Store

_SECONDS = 20
_ATTEMPTS = 3
_LONGEST_WAIT = 60
_NOT_TAKEN = (429, 503)  # after any other failure, the changes may have been posted all the same
_MOST_LINES = 20
_LONGEST_LINE = 400  # Teams drops a card of over 28 kB
_TEAMS = (
    ".logic.azure.com",
    ".logic.azure.us",
    ".powerplatform.com",
    ".powerautomate.com",
    ".flow.microsoft.com",
)


def address() -> httpx.URL | None:
    if not (given := os.environ.get("TRUSTLADDER_WEBHOOK", "").strip()):
        return None
    try:
        url = httpx.URL(given)
        is_web = url.scheme in ("http", "https") and url.host
    except (httpx.InvalidURL, UnicodeError):
        is_web = False
    if not is_web:
        raise InputError(message("recheck.webhook.bad_url"))
    _is_teams(url)  # so that a wrong setting is refused before any work
    return url


def announce(store: Store, run_id: int, language: str = DEFAULT_LANGUAGE) -> None:
    """Posts a re-check's changes, if there are any and a webhook is set."""
    if not (url := address()):
        return
    report = Report.load(store, run_id)
    if not (report.changes and (report.changes.findings or report.changes.recommendations)):
        return
    words = ReportWording(report, language)
    lines = [one_line(report.info.study), *as_lines(words, _MOST_LINES)]
    text = html.escape("\n".join(lines), quote=False)  # a chat would obey "<!channel>" in a fact
    body = {
        "text": text,
        "run": run_id,
        "study": report.info.study,
        "changes": changes_json(words, report.changes),
        "recommendations": [advice_json(words, each) for each in report.recommendations],
        **(_card(lines) if _is_teams(url) else {}),
    }
    try:
        if httpx.codes.is_success(status := _post(url, json.dumps(body))):
            return
        cause = f"HTTP {status}"
    except Busy as busy:
        cause = f"HTTP {busy.status}"
    except (httpx.HTTPError, UnicodeError) as error:
        cause = type(error).__name__
    raise TrustLadderError(message("recheck.webhook.failed", cause=cause, run=run_id))


def _is_teams(url: httpx.URL) -> bool:
    named = os.environ.get("TRUSTLADDER_WEBHOOK_FORMAT", "").strip().lower()
    if named not in ("", "json", "teams"):
        raise InputError(message("recheck.webhook.bad_format"))
    return named == "teams" if named else f".{url.host}".endswith(_TEAMS)


def _card(lines: list[str]) -> dict[str, Any]:
    """What a Teams workflow posts. Without it, the workflow answers 202 and shows nothing."""
    shown = (line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines if line)
    # A TextBlock would read a fact's words as Markdown.
    blocks = [{"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": line}]} for line in shown]
    card = {"type": "AdaptiveCard", "version": "1.2", "body": blocks}
    attachment = {
        "contentType": "application/vnd.microsoft.card.adaptive",
        "contentUrl": None,
        "content": card,
    }
    return {"type": "message", "attachments": [attachment]}


def _post(url: httpx.URL, body: str) -> int:
    """The status of the answer. It is sent again only where it surely was not taken."""
    passing, headers = if_passing(_LONGEST_WAIT), {"Content-Type": "application/json"}
    retries = stamina.retry_context(
        on=lambda error: (
            isinstance(error, Busy | httpx.ConnectError | httpx.ConnectTimeout) and passing(error)
        ),
        attempts=_ATTEMPTS,
        timeout=None,
    )
    with _unlogged(), service_client(url, _SECONDS) as client:
        for attempt in retries:
            with attempt, client.stream("POST", url, content=body, headers=headers) as answer:
                if answer.status_code in _NOT_TAKEN:
                    raise Busy(answer)
    return answer.status_code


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
