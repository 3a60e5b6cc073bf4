"""Long work on a thread of its own, which reports how far it is and can be cancelled."""

import logging
from collections.abc import Callable
from threading import Thread
from typing import Generic, NamedTuple, TypeVar

from trustladder.errors import TrustLadderError
from trustladder.messages import Message, message
from trustladder.pipeline import Progress

Result = TypeVar("Result")


class Cancelled(Exception):
    """Raised in the work, the next time that it reports its progress."""


class Stage(NamedTuple):
    name: str
    done: int
    total: int


class Job(Generic[Result]):
    """Work on a thread, started at once. It ends with a result or a problem, unless it was cancelled."""

    def __init__(self, work: Callable[[Progress], Result]) -> None:
        self.stage = Stage("start", 0, 0)
        self.result: Result | None = None
        self.problem: Message | None = None
        self.is_cancelled = False
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        """Work that is already being saved still ends with its result."""
        self.is_cancelled = True

    def _report(self, stage: str, done: int, total: int) -> None:
        if self.is_cancelled:
            raise Cancelled
        self.stage = Stage(stage, done, total)

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self.result = work(self._report)
        except Cancelled:
            pass
        except TrustLadderError as error:
            self.problem = error.message
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            self.problem = message("jobs.crashed", cause=type(error).__name__)
