"""How much of what the facts say their sources confirm: by label, and by agent."""

import pandas as pd
import streamlit as st

from trustladder import services
from trustladder.rules.verdict import Result
from trustladder.ui import charts
from trustladder.ui.markup import muted, show
from trustladder.ui.monitor.scored import Scored
from trustladder.ui.session import store, t

MOST_AGENTS = 12
_WIDE_ENOUGH = 0.08  # of a bar, to hold its number
_MARKS = {
    Result.CONFIRMED: (charts.GREEN, ""),
    Result.UNKNOWN: (charts.GREY, "."),
    Result.CONTRADICTED: (charts.ORANGE, "/"),
}


def show_binding(scored: Scored) -> None:
    counts = _counts(scored.run_id)
    if counts.empty:
        show(muted(t("monitor.by_label.none")))
        return
    left, right = st.columns(2, gap="medium")
    with left:
        labels = _by("label", counts)
        _shares("by_label", labels, [t(f"labels.label.{label}") for label in labels.index])
    with right:
        agents = _by("agent", counts)
        names = [charts.plain(agent) or t("monitor.scorecard.unnamed") for agent in agents.index]
        _shares("by_agent", agents, names[:MOST_AGENTS])


@st.cache_data(max_entries=20, show_spinner=False)
def _counts(run_id: int) -> pd.DataFrame:
    rows = [(*key, count) for key, count in services.binding_counts(store(), run_id).items()]
    return pd.DataFrame(rows, columns=["agent", "label", "result", "count"])


def _by(column: str, counts: pd.DataFrame) -> pd.DataFrame:
    """A column for each result. The row with most comes first."""
    table = counts.pivot_table("count", column, "result", aggfunc="sum", fill_value=0)
    table = table.reindex(columns=[result.value for result in _MARKS], fill_value=0)
    return table.assign(total=table.sum(axis=1)).sort_values("total", ascending=False, kind="stable")


def _shares(name: str, table: pd.DataFrame, names: list[str]) -> None:
    shown, rows = table.head(len(names)), list(range(len(names)))
    chart = charts.figure(height=90 + 36 * len(rows))
    starts = pd.Series(0.0, shown.index)
    for result, (colour, pattern) in _MARKS.items():
        shares = shown[result] / shown["total"]
        chart.add_bar(
            x=shares,
            y=rows,
            name=t(f"labels.result.{result}"),
            orientation="h",
            marker=charts.patterned(colour, pattern),
            customdata=shown[result],
            hovertemplate="%{x:.0%} (%{customdata:,})",
        )
        for row, (start, share) in enumerate(zip(starts, shares, strict=True)):
            if share >= _WIDE_ENOUGH:  # on a plain ground, since a pattern would hide the digits
                place = {"x": start + share / 2, "y": row, "showarrow": False}
                chart.add_annotation(
                    place, text=charts.number(share, "0%"), bgcolor=colour, font_color="white"
                )
        starts += shares
    ticks = [f"{each} ({charts.number(total)})" for each, total in zip(names, shown["total"], strict=True)]
    chart.update_layout(barmode="stack")
    chart.update_xaxes(range=[0, 1.04], tickvals=[0, 0.5, 1], tickformat=".0%")
    chart.update_yaxes(range=[len(rows) - 0.5, -0.5], tickvals=rows, ticktext=ticks, zeroline=False)
    charts.draw(name, chart, table.reset_index(), t(f"monitor.{name}.note", most=MOST_AGENTS))
