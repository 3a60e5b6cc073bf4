"""A drill's result in words, for the command and the page."""

from collections.abc import Iterator

from trustladder.drill.trials import DrillResult
from trustladder.messages import Message, message


def conclusions(drill: DrillResult) -> Iterator[Message]:
    for key, wrong in (("caught", True), ("false_alarms", False)):
        stopped = [trial.layer is not None for trial in drill.trials if trial.wrong is wrong]
        yield message(f"drill.{key}", stopped=sum(stopped), count=len(stopped))
    yield message("drill.judge", model=drill.judge) if drill.judge else message("drill.no_judge")
    if drill.not_judged:
        yield message("drill.not_judged", count=drill.not_judged)
    yield message("drill.not_stored")
