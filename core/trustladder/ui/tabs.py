"""Tabs that stay open through a reload and a change of language."""

from collections.abc import Callable, Mapping

import streamlit as st

from trustladder.ui.session import kept, language, t


def tabs(name: str, words: str, contents: Mapping[str, Callable[[], None]]) -> None:
    """Each is titled by its key under `words`. Only the open one is drawn, so the others cost nothing."""
    names = {t(f"{words}.{each}"): each for each in contents}
    key = f"{name}-{language()}"
    st.session_state[key] = t(f"{words}.{kept().get(name, next(iter(contents)))}")
    drawn = st.tabs(
        list(names), key=key, on_change=lambda: kept().update({name: names[st.session_state[key]]})
    )
    for tab, draw in zip(drawn, contents.values(), strict=True):
        if tab.open:
            with tab:
                draw()
