"""Which decisions Undo takes back."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from trustladder import services
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.ui.session import store


class UndoStep(NamedTuple):
    """The decisions that one Undo takes back: a single one, or a bulk decision."""

    run_id: int
    decisions: tuple[services.Decision, ...]

    def in_run(self, run_id: int) -> tuple[services.Decision, ...]:
        """The same decisions in that run. A carried one has a new id, but keeps its author and its time."""
        if run_id == self.run_id:
            return self.decisions
        ours = {(each.at, each.action) for each in self.decisions}
        theirs = services.list_decisions(store(), run_id, by=self.decisions[0].by)
        if carried := tuple(each for each in theirs if (each.at, each.action) in ours):
            return carried
        raise InputError(message("ui.undo.not_carried"))


@dataclass(frozen=True)
class UndoStack:
    """The decisions made at this desk, oldest first."""

    made: tuple[UndoStep, ...] = ()
    is_fresh: bool = False  # the reviewer has not moved since the last

    def next_to_undo(self, item: services.QueueItem | None) -> UndoStep | None:
        """The decision just made; failing that, the one on screen; failing that, an earlier one."""
        if item and item.undoable and not self.is_fresh:
            return UndoStep(item.run_id, tuple(each for each in item.history if each.id == item.undoable))
        return self.made[-1] if self.made else None

    def plus(self, made: UndoStep) -> "UndoStack":
        return UndoStack((*self.made, made), is_fresh=True)

    def less(self, undone: UndoStep) -> "UndoStack":
        gone = {(each.at, each.facts) for each in undone.decisions}
        rest = (
            UndoStep(run_id, tuple(each for each in decisions if (each.at, each.facts) not in gone))
            for run_id, decisions in self.made
        )
        return UndoStack(tuple(made for made in rest if made.decisions))

    def left(self) -> "UndoStack":
        return replace(self, is_fresh=False)
