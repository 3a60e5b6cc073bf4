"""One reviewer's place in the queue, and what each of their presses does."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st

from trustladder import services
from trustladder.errors import InputError, TrustLadderError
from trustladder.messages import Message
from trustladder.rules.finding import Grade
from trustladder.services import Choice
from trustladder.ui import binding, labels
from trustladder.ui.markup import Tone
from trustladder.ui.session import Options, reviewer, said, store, t

TIME_TO_SEE = 0.4  # seconds: a press that comes sooner was meant for the item before


@dataclass
class Desk:
    run_id: int
    where: services.Filter = field(default_factory=services.Filter)
    item_id: str | None = None  # None: the first that matches the filter
    as_table: bool = False
    asking: Choice | None = None  # a choice that waits for its reason or its text
    whole: bool = False  # whole snapshots in place of passages
    as_text: bool = False  # our reading of a PDF in place of its page
    page: int | None = None  # of a PDF, once the reviewer has turned away from the figure's
    fixed_grade: Grade | None = None  # that the one-click fix on screen leads to
    news: tuple[Tone, str] | None = None
    turn: int = 0  # counts what has been put on screen; every widget's key names it
    _shown: tuple[str, int] | None = None
    _shown_at: float = 0
    _made: list[tuple[services.Decision, ...]] = field(default_factory=list)  # a bulk decision undoes as one
    _just_decided: bool = False
    _lined_up: tuple[str, ...] = ()  # the facts of a name or a scan, while they are decided one by one

    @classmethod
    def of(cls, run_id: int) -> "Desk":
        desk: Desk = st.session_state.setdefault(f"desk-{run_id}", cls(run_id))
        return desk

    def current(self) -> services.Item | None:
        """The item to draw now."""
        item_id = self.item_id or services.next_item(store(), self.run_id, self.where)
        if item_id is None:
            return None
        try:
            item = services.open_item(store(), self.run_id, item_id)
        except InputError:  # a conflict or a question goes with what caused it
            if self.item_id is None:
                raise
            self.news = ("warn", t("review.desk.gone"))
            self.go(None)
            return self.current()
        if self._shown != (item.id, item.version):
            if self._shown and self._shown[0] == item.id:
                self.news = ("warn", t("ui.desk.changed"))
            self.go(item.id)
            self._shown = (item.id, item.version)
            self._shown_at = time.monotonic()
        return item

    def go(self, item_id: str | None) -> None:
        if item_id != self.item_id:  # the address bar must not name an item that has gone from the screen
            for name in {"fact", "item"}.intersection(st.query_params):
                del st.query_params[name]
        self.item_id, self.asking, self.whole, self._shown = item_id, None, False, None
        self.page = self.fixed_grade = None
        if item_id not in self._lined_up:
            self._lined_up = ()
        self.turn += 1

    def follow_link(self) -> None:
        """Go to the item that the address names, if any."""
        fact_id = st.query_params.get("fact")
        item_id = services.fact_item(fact_id) if fact_id else st.query_params.get("item")
        if item_id and item_id != self.item_id:
            with self._telling():
                self.item_id = services.open_item(store(), self.run_id, item_id).id
                self.open(item_id)

    def open(self, item_id: str | None) -> None:
        """Move to an item without having decided the last one."""
        self.as_table, self.news, self._just_decided = False, None, False
        self.go(item_id)

    def one_by_one(self, item: services.Item) -> None:
        self._lined_up = tuple(services.fact_item(graded.fact.id) for graded in item.facts)
        self.open(self._lined_up[0])

    def narrow(self, where: services.Filter) -> None:
        self.where, self.news = where, None
        self.go(None)

    def press(self, action: Callable[[], object], *, decides: bool = True) -> Callable[[], None]:
        """A button's callback. It does nothing if the screen has moved on, or has only just been drawn."""
        turn = self.turn

        def pressed() -> None:
            if turn == self.turn and not (decides and time.monotonic() - self._shown_at < TIME_TO_SEE):
                with self._telling():
                    action()

        return pressed

    def step(self, *, backwards: bool = False) -> None:
        self.open(self._neighbour(backwards))

    def ask(self, choice: Choice | None) -> None:
        self.asking, self.news = choice, None

    def toggle_whole(self) -> None:
        self.whole = not self.whole

    def toggle_text(self) -> None:
        self.as_text, self.whole = self.shows_pages, False

    def turn_to(self, page: int) -> None:
        self.page = page

    @property
    def shows_pages(self) -> bool:
        return not (self.as_text or self.whole)

    def decide(self, item: services.Item, choice: Choice, note: str) -> None:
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
        self._made.append((decision,))
        self._just_decided = True
        after = services.open_item(store(), self.run_id, item.id)
        done = t(
            "ui.desk.done",
            action=t(f"review.action.{decision.action}"),
            item=title_of(item),
            grade=labels.grade_name(best_grade(after)),
        )
        if decision.reply:
            done = t("ui.name.done", reply=said(decision.reply.said), count=len(decision.facts))
        if isinstance(choice, services.Date):  # it says nothing of the fact, which stays on screen
            self.news = ("good", t("ui.desk.dated", count=len(decision.facts)))
            self.go(item.id)
        elif after.state is services.State.OPEN:
            self.news = ("warn", f"{done} {t('ui.desk.still_open')}")
            self.go(item.id)
        else:
            joins = decision.reply and services.joins_findings(store(), self.run_id, decision.reply)
            self.news = ("warn", f"{done} {t('ui.name.regrade')}") if joins else ("good", done)
            self.go(self._neighbour())

    def decide_many(
        self, versions: Mapping[str, int], choice: services.Accept | services.Reject, note: str
    ) -> None:
        bulk = services.decide_many(store(), self.run_id, versions, choice, by=reviewer(), note=note)
        self._tell("good", t("ui.table.decided", count=len(bulk.decided)), bulk.refused.values())
        if bulk.decided:
            self._made.append(bulk.decided)
            self._just_decided = True
            self.go(None)

    def can_undo(self, item: services.Item | None) -> bool:
        return bool(self._made or (item and item.undoable))

    def undo(self, item: services.Item | None) -> None:
        """Take back the decision just made; failing that, the one on screen; failing that, an earlier one."""
        if item and item.undoable and not self._just_decided:
            decisions = tuple(decision for decision in item.history if decision.id == item.undoable)
            others = (tuple(each for each in made if each.id != item.undoable) for made in self._made)
            self._made = list(filter(None, others))
        else:
            decisions = self._made.pop()
        self._just_decided = False
        self.go(decisions[0].item)
        refused = []
        for decision in reversed(decisions):
            try:
                services.undo(store(), self.run_id, decision.id, by=reviewer())
            except services.Overtaken as error:  # it must not keep the rest from being undone
                if len(decisions) == 1:
                    raise
                refused.append(error.message)
        self._tell("info", t("ui.desk.undone", count=len(decisions) - len(refused)), refused)

    def _tell(self, tone: Tone, done: str, refused: Collection[Message]) -> None:
        self.news = (tone, done)
        if refused:
            reasons = " ".join(list(dict.fromkeys(map(said, refused)))[:3])
            self.news = ("warn", f"{done} {t('ui.table.refused', count=len(refused))} {reasons}")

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
            self.news, self._just_decided = ("bad", said(error.message)), False
            self.go(self.item_id)
        except TrustLadderError as error:
            self.news = ("bad", said(error.message))


def title_of(item: services.Item) -> str:
    fact = item.facts[0].fact
    if item.question:
        return binding.asked(item.question)
    if item.kind is services.Kind.SOURCE:
        return fact.source_url
    return labels.subject(item.findings[0]) or t("ui.evidence.fact", id=fact.id)


def best_grade(item: services.Item) -> Grade:
    return min((graded.grade for graded in item.facts), key=list(Grade).index)
