"""Competitors, fields and scopes: their other names, what they are not, and the rules of their own."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trustladder.rules.policy import EntityPolicy, FieldPolicy, Policy
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.policy import edits
from trustladder.ui.policy.draft import PolicyDraft
from trustladder.ui.policy.rows import rows
from trustladder.ui.session import t

_CHANGES = {"aliases": edits.with_aliases, "distinct": edits.with_distinct}


def competitors(draft: PolicyDraft, names: Sequence[str]) -> None:
    def sites(name: str) -> None:
        official = draft.policy.entities.get(name, EntityPolicy()).official
        show(", ".join(official) or muted(t("ui.policy.no_official_site")))

    _table(draft, "competitors", "entity", names, official_sites=sites)


def fields(draft: PolicyDraft, names: Sequence[str]) -> None:
    def days(name: str) -> None:
        own = draft.policy.fields.get(name, FieldPolicy()).fresh_days
        st.number_input(
            t("ui.policy.fresh_days"),
            min_value=0,
            value=None,
            step=30,
            placeholder=str(draft.policy.fresh_days),
            label_visibility="collapsed",
            **draft.widget(f"days-{name}", own, lambda old, new: edits.with_fresh_days(old, name, new)),
        )

    _table(draft, "fields", "field", names, fresh_days=days)


def scopes(draft: PolicyDraft, names: Sequence[str]) -> None:
    _table(draft, "scopes", "scope", names)


def _table(
    draft: PolicyDraft, tab: str, label: str, names: Sequence[str], **more: Callable[[str], None]
) -> None:
    """`more` draws the further columns, by the key of their titles."""

    def row(name: str, columns: Sequence[DeltaGenerator]) -> None:
        with columns[0]:
            show(tag("b", name))
        for column, key in zip(columns[1:3], _CHANGES, strict=True):
            with column:
                _names(draft, label, name, key, names)
        for column, draw in zip(columns[3:], more.values(), strict=True):
            with column:
                draw(name)

    st.write(t(f"ui.policy.{tab}_intro"))
    titles = {t(f"ui.policy.{key}"): 5 if key in _CHANGES else 4 for key in (*_CHANGES, *more)}
    rows(tab, names, {t(f"ui.column.{label}"): 3} | titles, row)


def _names(draft: PolicyDraft, label: str, name: str, key: str, names: Sequence[str]) -> None:
    listed = list(getattr(draft.policy.named(label).get(name, Policy.blank(label)), key))
    st.multiselect(
        t(f"ui.policy.{key}"),
        list(dict.fromkeys([*listed, *(other for other in names if other != name)])),
        placeholder=t("ui.policy.choose_or_type"),
        accept_new_options=True,
        select_all=False,
        label_visibility="collapsed",
        **draft.widget(
            f"{label}-{key}-{name}", listed, lambda old, new: _CHANGES[key](old, label, name, new)
        ),
    )
