"""Choices that need some typing. A form takes the buttons' place, so the evidence stays in sight."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trustladder import services
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.services import Choice
from trustladder.ui import labels
from trustladder.ui.desk.choices import note, note_box
from trustladder.ui.desk.state import Desk
from trustladder.ui.desk.undo_stack import UndoStep
from trustladder.ui.markup import notice
from trustladder.ui.session import language, t

_READY_REASONS = {
    services.Accept: ("same_meaning", "checked_source", "flag_is_wrong"),
    services.Settle: ("both_true", "cannot_tell"),
}


def form(desk: Desk, item: services.QueueItem, choice: Choice) -> None:
    with st.form(f"form-{desk.drafts.of(item).form.removeprefix('typed-')}", border=False):
        if isinstance(choice, services.Fix):
            _fix(desk, item, choice)
        elif isinstance(choice, services.Supply):
            _supply(desk, item)
        elif isinstance(choice, services.Date):
            _date(desk, item)
        else:
            _reason(desk, item, choice)
        if desk.news:
            notice(desk.news[1], tone=desk.news[0])


def confirm_undo(desk: Desk, item: services.QueueItem | None, made: UndoStep) -> None:
    """No single key confirms it, so that neither a second U nor stray typing can."""
    theirs = made.decisions[0]
    action, at = t(f"review.action.{theirs.action}"), labels.moment(theirs.at)
    notice(t("ui.undo.theirs", by=theirs.by, action=action, at=at), tone="warn")
    with st.container(horizontal=True, gap="xsmall"):
        undo = desk.press(partial(desk.undo, made))
        st.button(t("ui.undo.confirm"), key=f"confirm-{desk.turn}", on_click=undo, shortcut="Ctrl+Enter")
        st.button(t("ui.form.cancel"), **_cancelling(desk, item))


def _reason(desk: Desk, item: services.QueueItem, choice: Choice) -> None:
    kind = services.Accept if isinstance(choice, services.Accept) else services.Settle
    label = t("ui.form.why_accept" if choice == services.Accept() else "ui.form.why")
    reason = _field(desk, item, st.text_input, "reason", label, focus=True, autocomplete="off")
    with _buttons(desk, item, t("ui.form.confirm"), lambda: desk.decide(item, choice, reason())):
        for name in _READY_REASONS[kind]:
            ready = t(f"ui.reason.{name}")
            st.form_submit_button(ready, on_click=desk.press(partial(desk.decide, item, choice, ready)))


def _fix(desk: Desk, item: services.QueueItem, begun: services.Fix) -> None:
    fact, field = item.facts[0].fact, partial(_field, desk, item)
    words, address = begun.quote or fact.quote, begun.source_url or fact.source_url
    wide, narrow = st.columns([3, 2])
    with wide:
        quote = field(st.text_area, "quote", t("ui.column.quote"), value=words, height="stretch")
    with narrow:
        value = field(
            st.text_input, "value", t("ui.column.value"), focus=True, value=begun.value or fact.value
        )
        url = field(st.text_input, "url", t("ui.column.source_url"), value=address)

    def fix() -> None:
        typed = {"quote": quote(), "value": value(), "source_url": url()}
        edits = {name: text for name, text in typed.items() if text != getattr(fact, name)}
        desk.decide(item, services.Fix(**edits), note(desk, item))

    with _buttons(desk, item, t("ui.form.verify"), fix):
        note_box(desk, item)


def _supply(desk: Desk, item: services.QueueItem) -> None:
    field = partial(_field, desk, item)
    wide, narrow = st.columns([3, 2])
    with wide:
        text = field(st.text_area, "text", t("ui.form.paste"), focus=True, height="stretch")
    with narrow:
        # The browser cannot put a file back, so this key stays the same from turn to turn.
        key = desk.drafts.of(item).form.replace("typed", "copy")
        st.file_uploader(t("ui.form.copy"), key=key)
        day = field(
            st.text_input, "day", t("ui.form.published"), placeholder="2026-01-31", autocomplete="off"
        )

    def supply() -> None:
        copy = st.session_state[key]
        if bool(copy) == bool(text().strip()):
            raise InputError(message("ui.form.text_or_copy"))
        published = _day(day()) if day().strip() else None
        desk.decide(item, services.Supply(copy.getvalue() if copy else text(), published), note(desk, item))

    with _buttons(desk, item, t("ui.form.verify"), supply):
        note_box(desk, item)


def _date(desk: Desk, item: services.QueueItem) -> None:
    field = partial(_field, desk, item, st.text_input, autocomplete="off")
    narrow, wide = st.columns([2, 3])
    with narrow:
        day = field("day", t("ui.form.date"), focus=True, placeholder="2026-01-31")
    with wide:
        where = field("where", t("ui.form.date_note"))
    _buttons(desk, item, t("ui.form.confirm"), lambda: desk.decide(item, services.Date(_day(day())), where()))


def _day(typed: str) -> date:
    if day := labels.read_day(typed, language()):
        return day
    raise InputError(message("ui.form.bad_date"))


def _field(
    desk: Desk,
    item: services.QueueItem,
    widget: Callable[..., Any],
    name: str,
    label: str,
    *,
    focus: bool = False,
    **options: Any,
) -> Callable[[], str]:
    """Draws a box, and returns a way to read what it holds when the form is sent.

    It is a new box at each turn, so that what the reviewer has not edited follows a colleague's fix.
    """
    key = f"{'focus' if focus else 'box'}-{desk.drafts.of(item).form}_{name}-{desk.turn}"
    widget(label, key=key, **options)
    return lambda: str(st.session_state[key])


def _buttons(desk: Desk, item: services.QueueItem, label: str, send: Callable[[], None]) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    row.form_submit_button(label, key=f"send-{desk.turn}", type="primary", on_click=desk.press(send))
    row.form_submit_button(t("ui.form.cancel"), **_cancelling(desk, item))
    return row


def _cancelling(desk: Desk, item: services.QueueItem | None) -> dict[str, Any]:
    cancel = desk.press(partial(desk.cancel, item), decides=False)
    return {"key": f"cancel-{desk.turn}", "on_click": cancel, "shortcut": "Esc"}
