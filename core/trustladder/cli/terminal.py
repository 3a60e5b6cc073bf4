"""Results go to standard output, progress and messages to standard error. Text stays text on both."""

import errno
import io
import json
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from trustladder.judge import open_judge, usage_of
from trustladder.messages import Message, say
from trustladder.rules.passwords import starred
from trustladder.whole_file import cannot_write

if TYPE_CHECKING:
    from trustladder.pipeline import Progress as Advance
    from trustladder.services import CachingJudge
    from trustladder.store import Store

# What a terminal would obey instead of showing, and what would split a line of JSON.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def use_utf8() -> None:
    """Write UTF-8, since Windows pipes and the C locale would otherwise refuse Vietnamese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def result(text: str) -> None:
    result_bytes(f"{_CONTROL.sub(' ', starred(text))}\n".encode())


def result_json(value: object) -> None:
    result(json_line(value))


def json_line(value: object) -> str:
    line = json.dumps(value, ensure_ascii=False, default=str)
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def result_bytes(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes again on its way out, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader that has seen enough (`| head`) is no error. Windows calls it EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise cannot_write("stdout", error) from error


def note(text: str) -> None:
    print(_CONTROL.sub(" ", starred(text)), file=sys.stderr, flush=True)


@contextmanager
def telling_waits(language: str) -> Iterator[None]:
    """What the store logs of waiting for a lock becomes a note."""

    def tell(record: logging.LogRecord) -> bool:
        if isinstance(record.msg, Message):
            note(record.msg.say(language))
        return False

    log = logging.getLogger("trustladder.store.sqlite_locks")
    log.addFilter(tell)
    try:
        yield
    finally:
        log.removeFilter(tell)


def star_logged_passwords() -> None:
    """Star the passwords in httpx's log, which has each URL whole."""

    def star(record: logging.LogRecord) -> bool:
        record.msg, record.args = starred(record.getMessage()), ()
        return True

    logging.getLogger("httpx").addFilter(star)


@contextmanager
def judging(store: "Store", name: str, language: str) -> Iterator[tuple["CachingJudge | None", "Advance"]]:
    """The judge of that name, which keeps its opinions in the store, and the progress bars."""
    from trustladder.services import CachingJudge

    opened = open_judge(name)
    with telling_usage(opened, language), progress(language) as advance:
        yield CachingJudge(store, opened) if opened else None, advance


@contextmanager
def telling_usage(judge: object, language: str) -> Iterator[None]:
    """Print the model's usage at the end, also after a failure or Ctrl+C, since the calls were paid for."""
    try:
        yield
    finally:
        if usage := usage_of(judge):
            note(usage.say(language))


@contextmanager
def progress(language: str) -> Iterator["Advance"]:
    """A bar for each stage on a terminal; in a log, a line as each stage starts."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    tasks: dict[str, TaskID] = {}

    def advance(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            label = say(f"cli.stage.{stage}", language)
            tasks[stage] = bars.add_task(label)
            if bars.disable and total:
                note(f"{label} ({total})")
        bars.update(tasks[stage], completed=done, total=total)

    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:
        yield advance
