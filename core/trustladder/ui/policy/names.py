"""Competitors and fields: their other names, and how long a field stays fresh."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trustladder.rules.policy import EntityPolicy, FieldPolicy, Policy
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.policy import edits
from trustladder.ui.policy.draft import Draft
from trustladder.ui.policy.rows import rows
from trustladder.ui.session import t


def competitors(draft: Draft, names: Sequence[str]) -> None:
    def row(name: str, columns: Sequence[DeltaGenerator]) -> None:
        rules = draft.policy.entities.get(name, EntityPolicy())
        with columns[0]:
            show(tag("b", name))
        with columns[1]:
            _aliases(draft, "entity", name, rules.aliases, names, edits.with_entity_aliases)
        with columns[2]:
            show(", ".join(rules.official) or muted(t("ui.policy.no_official_site")))

    st.write(t("ui.policy.competitors_intro"))
    widths = {t("ui.column.entity"): 3, t("ui.policy.aliases"): 6, t("ui.policy.official_sites"): 4}
    rows("competitors", names, widths, row)


def fields(draft: Draft, names: Sequence[str]) -> None:
    def row(name: str, columns: Sequence[DeltaGenerator]) -> None:
        rules = draft.policy.fields.get(name, FieldPolicy())
        with columns[0]:
            show(tag("b", name))
        with columns[1]:
            _aliases(draft, "field", name, rules.aliases, names, edits.with_field_aliases)
        columns[2].number_input(
            t("ui.policy.fresh_days"),
            min_value=0,
            value=None,
            step=30,
            placeholder=str(draft.policy.fresh_days),
            label_visibility="collapsed",
            **draft.widget(
                f"days-{name}", rules.fresh_days, lambda old, new: edits.with_fresh_days(old, name, new)
            ),
        )

    st.write(t("ui.policy.fields_intro"))
    rows(
        "fields",
        names,
        {t("ui.column.field"): 3, t("ui.policy.aliases"): 6, t("ui.policy.fresh_days"): 4},
        row,
    )


def _aliases(
    draft: Draft,
    kind: str,
    name: str,
    aliases: Sequence[str],
    names: Sequence[str],
    change: Callable[[Policy, str, Sequence[str]], Policy],
) -> None:
    st.multiselect(
        t("ui.policy.aliases"),
        [*aliases, *(other for other in names if other != name)],
        placeholder=t("ui.policy.choose_or_type"),
        accept_new_options=True,
        select_all=False,
        label_visibility="collapsed",
        **draft.widget(f"{kind}-{name}", list(aliases), lambda old, new: change(old, name, new)),
    )
