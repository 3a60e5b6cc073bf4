"""Plotly charts of how suspicious a run's matches are."""

from html import escape

import pandas as pd
import plotly.graph_objects as go

from trustladder.rules.verdict import Guard
from trustladder.ui.session import t

MOST_POINTS = 2000
# Whether a match needs review, with a shape as well as a colour.
_KINDS = {True: ("flagged", "#d9622b", "diamond"), False: ("clear", "#3b82d0", "circle")}
_BANDS = {0: "#9dc3ea", 20: "#f0c95c", 50: "#e58a3c", 80: "#c2392f"}  # from this score upwards


def ranked(matches: pd.DataFrame) -> pd.DataFrame:
    """Most suspicious first. Of a large run, evenly spaced ranks, which keep the curve's shape."""
    ordered = matches.sort_values("suspicion", ascending=False, kind="stable")
    ordered = ordered.assign(rank=range(1, len(ordered) + 1))
    return ordered.iloc[:: max(1, -(-len(ordered) // MOST_POINTS))]


def per_match(points: pd.DataFrame) -> go.Figure:
    figure = _figure(t("monitor.rank"), t("monitor.suspicion"))
    for flagged, (name, colour, symbol) in _KINDS.items():
        part = points[points["needs_review"] == flagged]
        # Plotly reads a little HTML in its labels.
        labels = [
            f"{t('report.fact', id=escape(fact_id, False))}<br>{t(f'labels.status.{status}')} ({status})"
            for fact_id, status in zip(part["id"], part["status"], strict=True)
        ]
        figure.add_scatter(
            x=part["rank"],
            y=part["suspicion"],
            name=t(f"monitor.{name}"),
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 8},
            hovertext=labels,
            hovertemplate="<b>%{y}</b> · %{hovertext}<extra></extra>",
        )
    return figure.update_yaxes(range=[-4, 104])


def per_guard(matches: pd.DataFrame) -> go.Figure:
    """For each guard, how many matches it put in each band. One that scored none has no bar."""
    figure = _figure(t("monitor.matches"), None)
    scores = (matches[[guard.value for guard in Guard]].astype(float) * 100).round()
    names = [f"{t(f'labels.guard.{guard}')} ({scores[guard.value].count()})" for guard in Guard]
    ends = [*list(_BANDS)[1:], 101]
    for (low, colour), end in zip(_BANDS.items(), ends, strict=True):
        counts = ((scores >= low) & (scores < end)).sum().tolist()
        figure.add_bar(
            x=counts,
            y=names,
            name=f"{low}–{end - 1}",
            orientation="h",
            marker_color=colour,
            text=[count or "" for count in counts],
            textangle=0,
            cliponaxis=False,
        )
    figure.update_layout(barmode="stack", legend={"traceorder": "normal"})
    return figure.update_yaxes(autorange="reversed")


def _figure(x_title: str, y_title: str | None) -> go.Figure:
    return go.Figure().update_layout(
        height=380,
        margin={"l": 0, "r": 40, "t": 30, "b": 0},
        xaxis_title=x_title,
        yaxis_title=y_title,
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
    )
