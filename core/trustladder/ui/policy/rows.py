"""A long list of sites or names, a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trustladder.text.words import name_key
from trustladder.ui.markup import notice
from trustladder.ui.session import t

_ROWS_A_PAGE = 20


def rows(
    kind: str,
    names: Sequence[str],
    widths: Mapping[str, int],
    draw: Callable[[str, Sequence[DeltaGenerator]], None],
) -> None:
    """`widths` names the columns, and `draw` fills those of one row."""
    if len(names) > _ROWS_A_PAGE:
        words = t("ui.filter.search")
        search = st.text_input(
            words,
            type="search",
            placeholder=words,
            label_visibility="collapsed",
            width=300,
            key=f"find-{kind}",
        )
        names = [name for name in names if name_key(search) in name_key(name)]
    if not names:
        notice(t("ui.policy.nothing"))
        return
    with st.container(gap="xxsmall", key=kind):
        for column, title in zip(st.columns(list(widths.values())), widths, strict=True):
            column.caption(title)
        listed = st.container(gap="xxsmall")
    pages = ceil(len(names) / _ROWS_A_PAGE)
    page = st.pagination(pages, key=f"page-{kind}-{pages}") if pages > 1 else 1
    with listed:
        for name in names[(page - 1) * _ROWS_A_PAGE : page * _ROWS_A_PAGE]:
            draw(name, st.columns(list(widths.values()), vertical_alignment="center"))
