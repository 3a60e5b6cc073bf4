"""What every chart shares: colours, a title, a download of its data, and text that stays text."""

from functools import partial
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from babel.numbers import format_decimal

from trustladder.reports.csv import inert
from trustladder.ui.markup import muted, show
from trustladder.ui.session import language, t

# Told apart by colour-blind readers too, on both themes. Each comes with a shape, a pattern or a number.
BLUE, ORANGE, GREEN, PURPLE, GOLD, GREY = "#3b82d0", "#d9622b", "#14917a", "#a56bc4", "#c99a1d", "#8792a2"
GUIDE = {"color": GREY, "dash": "dash", "width": 1.5}
_LONGEST_NAME = 40


def plain(text: str) -> str:
    """The text escaped for Plotly, which reads some HTML in every label."""
    return escape(text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 1]}…", quote=False)


def number(value: float | None, pattern: str = "#,##0") -> str:
    return "–" if value is None else format_decimal(value, pattern, locale=language())


def patterned(colour: str, shape: str) -> dict[str, Any]:
    pattern = {"shape": shape, "fillmode": "overlay", "fgcolor": "white", "fgopacity": 0.55, "size": 6}
    return {"color": colour, "pattern": pattern}


def figure(x_title: str | None = None, y_title: str | None = None, *, height: int = 270) -> go.Figure:
    return go.Figure().update_layout(
        height=height,
        margin={"l": 0, "r": 12, "t": 8, "b": 0},
        separators=number(1000.5, "#,##0.0")[5::-4],  # the decimal mark, then the one between thousands
        xaxis={"title": x_title, "fixedrange": True},
        yaxis={"title": y_title, "fixedrange": True},
        legend={"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "traceorder": "normal"},
    )


def heading(name: str, data: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.subheader(t(f"monitor.{name}.title"), anchor=False, width="content")
        st.download_button(
            "CSV",
            partial(_csv, data),  # written only when it is asked for
            file_name=f"trustladder-{name}.csv",
            key=f"csv-{name}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )


def draw(name: str, chart: go.Figure, data: pd.DataFrame, note: str = "", **options: Any) -> None:
    with st.container(key=f"chart-{name}", gap="xsmall"):
        heading(name, data)
        st.plotly_chart(chart, config={"displayModeBar": False}, alt=t(f"monitor.{name}.title"), **options)
        if note:
            show(muted(note))


def _csv(data: pd.DataFrame) -> bytes:
    safe = data.map(lambda cell: inert(cell) if isinstance(cell, str) else cell)
    return safe.to_csv(index=False).encode("utf-8-sig")  # without the mark, Excel garbles Vietnamese
