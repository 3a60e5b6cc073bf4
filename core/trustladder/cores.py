"""How a run uses the processor. A large one is shared among its cores, with the results of one core."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

import loky
from pydantic import PositiveInt

from trustladder.rules.check import Mapper
from trustladder.settings import Numbers

# The facts that pay for one more process: a fork is ready at once, and a new one must import the package.
FACTS_A_FORK = 250
FACTS_A_NEW_PROCESS = 1000
_MOST_SOURCES_A_TASK = 20
_IDLE_SECONDS = 10
_OBJECTS_A_COLLECTION = 50_000


class Cores(Numbers):
    max_cores: PositiveInt = 8  # past this, grading on one core takes most of the time


@contextmanager
def mapper_for(facts: int, sources: int) -> Iterator[Mapper]:
    """A `map` for a run of this size. Leaving the block early, as Cancel does, drops what has not begun."""
    # A fork copies the locks that other threads hold, and macOS's libraries don't survive one.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    count = min(facts // (FACTS_A_FORK if may_fork else FACTS_A_NEW_PROCESS), sources)
    if count > 1:
        count = min(count, Cores.current().max_cores, loky.cpu_count())
    if count < 2 or not (pool := _pool(count, may_fork)):
        yield map
        return

    def spread(work: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        at_once = min(_MOST_SOURCES_A_TASK, 1 + len(items) // (32 * count))
        return pool.map(work, items, chunksize=at_once)

    try:
        yield spread
    finally:
        if isinstance(pool, ProcessPoolExecutor):
            pool.shutdown(cancel_futures=True)
        else:
            pool.shutdown(kill_workers=True)  # type: ignore[call-arg]


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """A run makes millions of small objects and few cycles, and Python would spend a sixth of it looking."""
    least, *others = gc.get_threshold()
    is_ours_to_set = 0 < least < _OBJECTS_A_COLLECTION
    if is_ours_to_set:
        gc.set_threshold(_OBJECTS_A_COLLECTION, *others)
    try:
        yield
    finally:
        if is_ours_to_set:
            gc.set_threshold(least, *others)


def _pool(count: int, may_fork: bool) -> Executor | None:
    """None in a process of the caller's own pool, and on a system with no semaphores."""
    if multiprocessing.parent_process():
        return None
    start: dict[str, Any] = {"initializer": _serve, "initargs": (os.getpid(),)}
    try:
        if may_fork:
            return ProcessPoolExecutor(count, multiprocessing.get_context("fork"), **start)
        # Unlike multiprocessing's "spawn", loky does not run the caller's script again.
        pool: Executor = loky.ProcessPoolExecutor(count, timeout=_IDLE_SECONDS, **start)
    except (OSError, NotImplementedError):
        return None
    return pool


def _serve(parent: int) -> None:
    """Leaves Ctrl-C to the parent, and ends if the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    gc.freeze()  # or the collector would copy all the parent's memory, by touching it
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
