"""Choices that need some typing. A form takes the buttons' place, so the evidence stays in sight."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trustladder import services
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.services import Choice
from trustladder.ui import labels
from trustladder.ui.desk.choices import note
from trustladder.ui.desk.state import Desk
from trustladder.ui.session import language, t

_READY_REASONS = {
    services.Accept: ("same_meaning", "checked_source", "flag_is_wrong"),
    services.Settle: ("both_true", "cannot_tell"),
}


def form(desk: Desk, item: services.Item, choice: Choice) -> None:
    with st.form(f"form-{desk.turn}", border=False):
        if isinstance(choice, services.Fix):
            _fix(desk, item, choice)
        elif isinstance(choice, services.Supply):
            _supply(desk, item)
        elif isinstance(choice, services.Date):
            _date(desk, item)
        else:
            _reason(desk, item, choice)


def _reason(desk: Desk, item: services.Item, choice: Choice) -> None:
    kind = services.Accept if isinstance(choice, services.Accept) else services.Settle
    label = t("ui.form.why_accept" if choice == services.Accept() else "ui.form.why")
    reason = _field(desk, st.text_input, "focus-reason", label, autocomplete="off")
    with _buttons(desk, t("ui.form.confirm"), lambda: desk.decide(item, choice, reason())):
        for name in _READY_REASONS[kind]:
            ready = t(f"ui.reason.{name}")
            st.form_submit_button(ready, on_click=desk.press(partial(desk.decide, item, choice, ready)))


def _fix(desk: Desk, item: services.Item, begun: services.Fix) -> None:
    fact = item.facts[0].fact
    words, address = begun.quote or fact.quote, begun.source_url or fact.source_url
    wide, narrow = st.columns([3, 2])
    with wide:
        quote = _field(desk, st.text_area, "quote", t("ui.column.quote"), value=words, height="stretch")
    with narrow:
        value = _field(
            desk, st.text_input, "focus-value", t("ui.column.value"), value=begun.value or fact.value
        )
        url = _field(desk, st.text_input, "url", t("ui.column.source_url"), value=address)

    def fix() -> None:
        typed = {"quote": quote(), "value": value(), "source_url": url()}
        edits = {name: text for name, text in typed.items() if text != getattr(fact, name)}
        desk.decide(item, services.Fix(**edits), note(desk))

    _buttons(desk, t("ui.form.verify"), fix)


def _supply(desk: Desk, item: services.Item) -> None:
    wide, narrow = st.columns([3, 2])
    with wide:
        text = _field(desk, st.text_area, "focus-text", t("ui.form.paste"), height="stretch")
    with narrow:
        copy = _field(desk, st.file_uploader, "copy", t("ui.form.copy"))
        published = _field(
            desk, st.date_input, "day", t("ui.form.published"), value=None, format="YYYY-MM-DD"
        )

    def supply() -> None:
        if bool(copy()) == bool(text().strip()):
            raise InputError(message("ui.form.text_or_copy"))
        desk.decide(item, services.Supply(copy().getvalue() if copy() else text(), published()), note(desk))

    _buttons(desk, t("ui.form.verify"), supply)


def _date(desk: Desk, item: services.Item) -> None:
    narrow, wide = st.columns([2, 3])
    with narrow:
        typed = _field(
            desk, st.text_input, "focus-day", t("ui.form.date"), placeholder="2026-01-31", autocomplete="off"
        )
    with wide:
        where = _field(desk, st.text_input, "where", t("ui.form.date_note"), autocomplete="off")

    def send() -> None:
        published = labels.read_day(typed(), language())
        if published is None:
            raise InputError(message("ui.form.bad_date"))
        desk.decide(item, services.Date(published), where())

    _buttons(desk, t("ui.form.confirm"), send)


def _field(
    desk: Desk, widget: Callable[..., Any], name: str, label: str, **options: Any
) -> Callable[[], Any]:
    """Draws a field, and returns a way to read what it holds when the form is sent."""
    key = f"{name}-{desk.run_id}-{desk.turn}"
    widget(label, key=key, **options)
    return lambda: st.session_state[key]


def _buttons(desk: Desk, label: str, send: Callable[[], None]) -> DeltaGenerator:
    row = st.container(horizontal=True, gap="xsmall")
    row.form_submit_button(label, type="primary", on_click=desk.press(send))
    row.form_submit_button(
        t("ui.form.cancel"), key=f"cancel-{desk.turn}", on_click=partial(desk.ask, None), shortcut="Esc"
    )
    return row
