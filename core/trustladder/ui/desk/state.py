"""One reviewer's place in the queue, and what each of their presses does."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import streamlit as st

from trustladder import services
from trustladder.errors import InputError, TrustLadderError
from trustladder.rules.finding import Grade
from trustladder.services import Choice
from trustladder.services.items import same_item
from trustladder.ui.desk import feedback
from trustladder.ui.desk.drafts import Drafts
from trustladder.ui.desk.feedback import Feedback
from trustladder.ui.desk.undo_stack import UndoStack, UndoStep
from trustladder.ui.session import Options, kept, reviewer, said, store, t

TIME_TO_SEE = 0.4  # seconds: a press that comes sooner was meant for the item before


@dataclass
class Desk:
    study_id: int
    run_id: int
    read_only: bool = False
    where: services.Filter = field(default_factory=services.Filter)
    item_id: str | None = None  # None: the first that matches the filter
    as_table: bool = False
    drafts: Drafts = field(default_factory=Drafts)
    trail: UndoStack = field(default_factory=UndoStack)
    undoing: UndoStep | None = None  # someone else's decision, until its undoing is confirmed
    whole: bool = False  # whole snapshots in place of passages
    as_text: bool = False  # our reading of a PDF in place of its page
    page: int | None = None  # of a PDF, once the reviewer has turned away from the figure's
    fixed_grade: Grade | None = None  # that the one-click fix on screen leads to
    news: Feedback | None = None
    turn: int = 0  # counts what has been put on screen; the buttons' keys name it
    _shown: tuple[str, int] | None = None
    _shown_at: float = 0
    _first_fact: str = ""  # of the item on screen
    _unsaved: str = ""  # the note of a decision that was refused
    _lined_up: tuple[str, ...] = ()  # the facts of a name or a scan, while they are decided one by one

    @classmethod
    def of(cls, info: services.RunInfo) -> "Desk":
        """This tab's desk for the run's study. A new tab, or a reload, goes on from the browser's last."""
        name = f"desk-{info.study_id}"
        if name not in st.session_state:
            last = kept().get(name, cls(info.study_id, info.id))
            st.session_state[name] = replace(last, news=None, undoing=None, fixed_grade=None, _shown=None)
        desk: Desk = st.session_state[name]
        kept()[name] = desk
        if desk.run_id != info.id:
            desk._move_to(info)
        desk.read_only = info.is_history
        return desk

    def _move_to(self, info: services.RunInfo) -> None:
        """To another run of the study, at the same item if that run has it."""
        was_refused = self.news is not None and self.news[0] == "bad"
        words = t("ui.desk.moved_on_unsaved" if was_refused else "ui.desk.moved_on")
        self.news = None if self.read_only or info.is_history else ("warn" if was_refused else "info", words)
        self.run_id = info.id
        item_id = self.item_id and same_item(store(), info.id, self.item_id, self._first_fact)
        if self.news and self._unsaved and not item_id:
            self.news = ("warn", f"{words} {t('ui.desk.unsaved_note', note=self._unsaved)}")
        self.go(item_id)

    def current(self) -> services.QueueItem | None:
        """The item to draw now."""
        item_id = self.item_id or services.next_item(store(), self.run_id, self.where)
        if item_id is None:
            return None
        try:
            item = services.open_item(store(), self.run_id, item_id)
        except InputError:  # a conflict or a question goes with what caused it
            if self.item_id is None:
                raise
            note = self._unsaved and t("ui.desk.unsaved_note", note=self._unsaved)
            self.news = ("warn", f"{t('review.desk.gone')} {note}".strip())
            self.go(None)
            return self.current()
        if self._shown != (item.id, item.version):
            if self._shown and self._shown[0] == item.id:
                self.news = ("warn", t("ui.desk.changed"))
            self.go(item.id)
            self._shown, self._first_fact = (item.id, item.version), item.facts[0].fact.id
            self._shown_at = time.monotonic()
        return item

    def go(self, item_id: str | None) -> None:
        if item_id != self.item_id:
            _drop_link()
            self._unsaved = ""
        self.item_id, self.whole, self._shown = item_id, False, None
        self.page = self.fixed_grade = self.undoing = None
        if item_id not in self._lined_up:
            self._lined_up = ()
        self.turn += 1

    def follow_link(self) -> None:
        """Go to the item that the address names, if any."""
        fact_id = st.query_params.get("fact")
        item_id = services.fact_item(fact_id) if fact_id else st.query_params.get("item")
        if item_id and (item_id != self.item_id or self.as_table):
            with self._telling():
                self.item_id = services.open_item(store(), self.run_id, item_id).id
                self.open(item_id)

    def open(self, item_id: str | None) -> None:
        """Move to an item without having decided the last one."""
        self.as_table, self.news, self.trail = False, None, self.trail.left()
        self.go(item_id)

    def one_by_one(self, item: services.QueueItem) -> None:
        self._lined_up = tuple(services.fact_item(graded.fact.id) for graded in item.facts)
        self.open(self._lined_up[0])

    def narrow(self, where: services.Filter) -> None:
        self.where, self.news = where, None
        self.go(None)

    def show_table(self, as_table: bool) -> None:
        self.as_table = as_table
        _drop_link()

    def press(self, action: Callable[[], object], *, decides: bool = True) -> Callable[[], None]:
        """A button's callback. It does nothing if the screen has moved on, or has only just been drawn."""
        turn = self.turn

        def pressed() -> None:
            if turn == self.turn and not (decides and time.monotonic() - self._shown_at < TIME_TO_SEE):
                kept()[f"desk-{self.study_id}"] = self
                with self._telling():
                    action()

        return pressed

    def step(self, *, backwards: bool = False) -> None:
        self.open(self._neighbour(backwards))

    def ask(self, item: services.QueueItem, choice: Choice) -> None:
        """Open the form of a choice that needs a reason or a text."""
        self.drafts.of(item).asking, self.news = choice, None
        self.turn += 1

    def cancel(self, item: services.QueueItem | None) -> None:
        if item and not self.undoing:
            self.drafts.of(item).close_form()
        self.undoing = self.news = None
        self.turn += 1

    def toggle_whole(self) -> None:
        self.whole = not self.whole

    def toggle_text(self) -> None:
        self.as_text, self.whole = self.shows_pages, False

    def turn_to(self, page: int) -> None:
        self.page = page

    @property
    def shows_pages(self) -> bool:
        return not (self.as_text or self.whole)

    def decide(self, item: services.QueueItem, choice: Choice, note: str) -> None:
        self._unsaved = note.strip()
        decision = services.decide(
            store(),
            self.run_id,
            item.id,
            choice,
            by=reviewer(),
            version=item.version,
            note=note,
            allow_private=Options().allow_private,
        )
        self._unsaved, self.trail = "", self.trail.plus(UndoStep(self.run_id, (decision,)))
        is_date = isinstance(choice, services.Date)  # it says nothing of the fact, which stays on screen
        draft = self.drafts.of(item)
        draft.close_form()
        if not is_date:
            draft.clear_note()
        after = services.open_item(store(), self.run_id, item.id)
        self.news = feedback.decided(decision, item, after)
        self.go(item.id if is_date or after.state is services.State.OPEN else self._neighbour())

    def decide_many(
        self, versions: Mapping[str, int], choice: services.Accept | services.Reject, note: str
    ) -> None:
        bulk = services.decide_many(store(), self.run_id, versions, choice, by=reviewer(), note=note)
        if bulk.decided:
            self.trail = self.trail.plus(UndoStep(self.run_id, bulk.decided))
        if not bulk.refused:
            self.drafts.bulk.clear_note()
        refused = [feedback.refusal(self.run_id, *each) for each in bulk.refused.items()]
        self.news = feedback.all_but("good", t("ui.table.decided", count=len(bulk.decided)), refused)
        # Rows that were overtaken are read again, or they would be refused for ever.
        if bulk.decided or any(map(feedback.is_overtaken, bulk.refused.values())):
            self.go(None)

    def undo(self, made: UndoStep) -> None:
        """Someone else's decision is only undone when it is asked for twice."""
        by = made.decisions[0].by
        if by != reviewer() and self.undoing != made:
            self.undoing, self.news = made, None
            self.turn += 1
            return
        before, self.trail = self.trail, self.trail.less(made)
        decisions, refused = made.in_run(self.run_id), []
        self.go(decisions[0].item)
        for decision in reversed(decisions):
            try:
                services.undo(store(), self.run_id, decision.id, by=reviewer())
            except services.Overtaken as error:  # it must not keep the rest from being undone
                if len(decisions) == 1:
                    raise
                refused.append(feedback.overtaken(error.decision))
            except InputError:  # a newer run has come, where it can be asked for again
                if services.run_info(store(), self.run_id).is_history:
                    self.trail = before
                raise
        key = "ui.desk.undone" if by == reviewer() else "ui.undo.theirs_undone"
        self.news = feedback.all_but("info", t(key, count=len(decisions) - len(refused), by=by), refused)

    def _neighbour(self, backwards: bool = False) -> str | None:
        """The next item, going round to the other end for those that were skipped."""
        line = self._lined_up[::-1] if backwards else self._lined_up
        if self.item_id in line[:-1]:
            return line[line.index(self.item_id) + 1]
        return services.next_item(
            store(), self.run_id, self.where, after=self.item_id, backwards=backwards
        ) or services.next_item(store(), self.run_id, self.where, backwards=backwards)

    @contextmanager
    def _telling(self) -> Iterator[None]:
        try:
            yield
        except services.Overtaken as error:
            self.news, self.trail = ("bad", feedback.overtaken(error.decision)), self.trail.left()
            self.go(self.item_id)
        except TrustLadderError as error:
            self.news = ("bad", said(error.message))


def _drop_link() -> None:
    """The address bar must not name an item that has gone from the screen."""
    for name in {"fact", "item"}.intersection(st.query_params):
        del st.query_params[name]
