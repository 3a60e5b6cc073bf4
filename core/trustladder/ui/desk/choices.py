"""The buttons under an item. Each says what it would do to the grade."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

import streamlit as st

from trustladder import services
from trustladder.errors import InputError
from trustladder.reports.binding import suggestion_of
from trustladder.rules.finding import Grade
from trustladder.rules.verdict import Status
from trustladder.services import Choice
from trustladder.ui import labels
from trustladder.ui.desk import pdf_page
from trustladder.ui.desk.item import is_a_scan, snapshot_of
from trustladder.ui.desk.state import Desk
from trustladder.ui.session import reviewer, store, t

_SIDES_A_ROW = 3
_ICONS = {
    "accept": "check",
    "reject": "close",
    "yes": "check",
    "no": "close",
    "fix": "edit",
    "retry": "refresh",
    "supply": "content_paste",
    "date": "event",
}


def choices(desk: Desk, item: services.QueueItem) -> None:
    if item.kind is services.ItemKind.CONFLICT:
        _for_conflict(desk, item)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if item.kind is services.ItemKind.FACT:
            _accept_and_reject(desk, item, "ui.choice")
            _one_click_fix(desk, item)
            _opener(desk, item, "fix", services.Fix(), "F")
            if services.can_be_dated(snapshot_of(item, item.facts[0])):
                _opener(desk, item, "date", services.Date(date.min), "D")
        elif item.kind is services.ItemKind.SOURCE:
            if is_a_scan(item):
                _one_by_one(desk, item)
            _opener(desk, item, "supply", services.Supply(""), "V")
            if not services.run_info(store(), item.run_id).offline:
                _button(
                    desk, "retry", t("ui.choice.retry"), partial(_choose, desk, item, services.Retry()), "T"
                )
            _accept_and_reject(desk, item, "ui.choice_for_all")
        elif item.kind is services.ItemKind.NAME:
            _for_name(desk, item)
        else:
            _option(desk, item, services.Settle(None), "keep", t("ui.choice.keep"), "K")
        note_box(desk, item)


def moves(desk: Desk, item: services.QueueItem | None, *, beside_form: bool) -> None:
    """Beside a form they have no keys, since a letter there is meant for a box."""
    quiet: dict[str, Any] = {"decides": False, "keyed": not beside_form, "type": "tertiary", "size": "small"}
    if item:
        _for_pages(desk, item, quiet)
        whole = t("ui.move.passage" if desk.whole else "ui.move.whole")
        _button(desk, "whole", whole, desk.toggle_whole, "W", **quiet)
        _button(desk, "back", t("ui.move.back"), partial(desk.step, backwards=True), "B", **quiet)
        _button(desk, "skip", t("ui.move.skip"), desk.step, "S", **quiet)
    if not (desk.read_only or desk.undoing):
        made = desk.trail.next_to_undo(item)
        theirs = made is not None and made.decisions[0].by != reviewer()
        quiet.update(decides=True, disabled=not made, asks=theirs)
        label = t("ui.undo.button_theirs" if theirs else "ui.move.undo")
        _button(desk, "undo", label, lambda: desk.undo(made) if made else None, "U", **quiet)


def note_box(desk: Desk, item: services.QueueItem) -> None:
    st.text_input(
        t("ui.choice.note"),
        key=_note_key(desk, item),
        placeholder=t("ui.choice.note_hint"),
        label_visibility="collapsed",
        on_change="ignore",
        autocomplete="off",
    )


def note(desk: Desk, item: services.QueueItem) -> str:
    return str(st.session_state.get(_note_key(desk, item), ""))


def _for_pages(desk: Desk, item: services.QueueItem, quiet: dict[str, Any]) -> None:
    snapshots = [snapshot_of(item, graded) for graded in item.facts]
    if item.kind is services.ItemKind.NAME or not any(each and each.original for each in snapshots):
        return
    turns = desk.shows_pages and item.kind is not services.ItemKind.CONFLICT
    if turns and (leaf := pdf_page.pdf_page_of(item.facts[0].verdict, snapshots[0], desk.page)):
        for name, page, key in (("earlier", leaf.number - 1, "Left"), ("later", leaf.number + 1, "Right")):
            if 1 <= page <= leaf.sheet.pages:
                _button(desk, name, t("ui.move.page", number=page), partial(desk.turn_to, page), key, **quiet)
    label = t("ui.move.text" if desk.shows_pages else "ui.move.paper")
    _button(desk, "text", label, desk.toggle_text, "G", **quiet)


def _accept_and_reject(desk: Desk, item: services.QueueItem, words: str) -> None:
    _option(desk, item, services.Accept(), "accept", t(f"{words}.accept"), "A")
    _option(desk, item, services.Reject(), "reject", t(f"{words}.reject"), "X")


def _for_conflict(desk: Desk, item: services.QueueItem) -> None:
    sides = item.findings[0].sides
    if not sides:
        return
    columns = st.columns(min(len(sides), _SIDES_A_ROW))
    for number, side in enumerate(sides, 1):
        pick, reject = (str(number), f"Shift+{number}") if number < 10 else (None, None)
        with columns[(number - 1) % len(columns)].container(horizontal=True, gap="xsmall"):
            label = t("ui.choice.pick", number=number)
            _option(desk, item, services.Settle(side.facts[0]), f"pick{number}", label, pick)
            label = t("ui.choice.reject_side", number=number)
            _option(desk, item, services.Reject(side.facts), f"reject{number}", label, reject)


def _for_name(desk: Desk, item: services.QueueItem) -> None:
    """With no grade to come: to tell it, every fact would have to be verified twice more."""
    if item.state is services.State.OPEN:
        _button(desk, "yes", t("ui.name.yes"), partial(_choose, desk, item, services.Answer(same=True)), "Y")
        _button(desk, "no", t("ui.name.no"), partial(_choose, desk, item, services.Answer(same=False)), "X")
    _one_by_one(desk, item)


def _one_by_one(desk: Desk, item: services.QueueItem) -> None:
    _button(desk, "each", t("ui.name.one_by_one"), partial(desk.one_by_one, item), "O", decides=False)


def _one_click_fix(desk: Desk, item: services.QueueItem) -> None:
    graded = item.facts[0]
    verdict, snapshot = graded.verdict, snapshot_of(item, graded)
    if verdict.found_at:
        label, fix = t("ui.choice.use_url"), services.Fix(source_url=verdict.found_at)
    elif better := suggestion_of(verdict):
        label, fix = t("ui.choice.use_figure"), services.Fix(better.quote, better.value, better.source_url)
    elif verdict.nearest and snapshot and verdict.status is not Status.SOURCE_UNREADABLE:
        # On a scan that would put OCR's misreading in place of the quote, and then pass it.
        label, fix = t("ui.choice.use_passage"), services.Fix(quote=verdict.nearest.passage.of(snapshot.text))
    else:
        return
    if desk.fixed_grade is None:  # a long source takes seconds, too long to wait at each turn of a page
        desk.fixed_grade = _grade_after(item, fix)
    grade = desk.fixed_grade
    if grade is Grade.REJECTED:  # as a rule the value is wrong too, and only a person may change that
        _button(desk, "suggested", f"{label}…", partial(desk.ask, item, fix), "P", decides=False, asks=True)
    else:
        _button(desk, "suggested", _leading_to(label, grade), partial(_choose, desk, item, fix), "P")


def _grade_after(item: services.QueueItem, fix: services.Fix) -> Grade:
    try:
        findings = services.preview(store(), item.run_id, item.id, fix)
    except InputError:  # the value is empty
        return Grade.REJECTED
    fact_id = item.facts[0].fact.id
    return next(fixed.grade for each in findings for fixed in each.facts if fixed.fact.id == fact_id)


def _option(
    desk: Desk, item: services.QueueItem, choice: Choice, name: str, label: str, key: str | None
) -> None:
    for option in item.options:
        if option.choice == choice:
            action = partial(_choose, desk, item, choice, needs_note=option.needs_note)
            _button(desk, name, _leading_to(label, option.grade), action, key, asks=option.needs_note)


def _choose(desk: Desk, item: services.QueueItem, choice: Choice, *, needs_note: bool = False) -> None:
    if needs_note and not note(desk, item).strip():
        desk.ask(item, choice)
    else:
        desk.decide(item, choice, note(desk, item))


def _opener(desk: Desk, item: services.QueueItem, name: str, blank: Choice, key: str) -> None:
    _button(desk, name, t(f"ui.choice.{name}"), partial(desk.ask, item, blank), key, decides=False, asks=True)


def _button(
    desk: Desk,
    name: str,
    label: str,
    action: Callable[[], object],
    shortcut: str | None,
    *,
    decides: bool = True,
    asks: bool = False,
    keyed: bool = True,
    **looks: Any,
) -> None:
    """The key of a button that `asks` tells keyboard.js to hold the next letters back for a form."""
    shortcut = shortcut if keyed else None
    st.button(
        label,
        key=f"{name}-{desk.run_id}-{desk.turn}" + (f"-asks-{shortcut or ''}" if asks else ""),
        on_click=desk.press(action, decides=decides),
        shortcut=shortcut,
        icon=f":material/{_ICONS[name]}:" if name in _ICONS else None,
        **looks,
    )


def _leading_to(label: str, grade: Grade) -> str:
    return f"{label} → **{labels.grade_name(grade)}**"


def _note_key(desk: Desk, item: services.QueueItem) -> str:
    return f"note-{desk.drafts.of(item).note}-{desk.turn}"
