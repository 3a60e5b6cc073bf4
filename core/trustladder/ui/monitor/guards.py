"""Which guard doubts which match, and how many facts get through each layer."""

import pandas as pd
import streamlit as st

from trustladder.drill.layers import Layer
from trustladder.ui import charts
from trustladder.ui.monitor.scored import GUARDS, Scored
from trustladder.ui.session import dark, t

MOST_COLUMNS = 100
_BANDS = {0: ("#9dc3ea", ""), 20: ("#f0c95c", "."), 50: ("#e58a3c", "/"), 80: ("#c2392f", "x")}  # and upwards


def show_guards(scored: Scored) -> None:
    _heat_map(scored.matches)
    left, right = st.columns(2, gap="medium")
    with left:
        _funnel(scored.matches)
    with right:
        _per_guard(scored.matches)


def _heat_map(matches: pd.DataFrame) -> None:
    size = -(-len(matches) // MOST_COLUMNS)
    groups = matches.groupby(matches.index // size)
    scores, first, last = groups[GUARDS].mean().round(), groups["rank"].min(), groups["rank"].max()
    if size == 1:
        names = [t("ui.evidence.fact", id=charts.plain(fact_id)) for fact_id in matches["id"]]
    else:
        names = [f"{charts.number(a)}–{charts.number(b)}" for a, b in zip(first, last, strict=True)]
    # Lightness alone carries the scale.
    scale = ["#25344a", "#c8672f", "#ffe9b8"] if dark() else ["#e2edfc", "#ec9a55", "#7a1710"]
    chart = charts.figure(t("monitor.rank"), height=215)
    chart.add_heatmap(
        z=scores.T.to_numpy(),
        x0=(size + 1) / 2,
        dx=size,
        y=[t(f"labels.guard.{guard}") for guard in GUARDS],
        text=[names] * len(GUARDS),
        hovertemplate="%{text}<br>%{y}: <b>%{z}</b><extra></extra>",
        hoverongaps=False,
        zmin=0,
        zmax=100,
        xgap=1,
        ygap=2,
        colorscale=scale,
        colorbar={"thickness": 10, "outlinewidth": 0},
    )
    chart.update_yaxes(autorange="reversed", showgrid=False, dtick=1).update_xaxes(tickformat=",d")
    note = t("monitor.heat_map.note", count=size)
    charts.draw("heat_map", chart, matches[["rank", "id", "suspicion", *GUARDS]], note)


def _funnel(matches: pd.DataFrame) -> None:
    stopped = matches["layer"].value_counts().reindex([layer.value for layer in Layer], fill_value=0)
    left = [len(matches), *(len(matches) - stopped.cumsum())]
    data = pd.DataFrame({"layer": ["all", *Layer], "stopped": [0, *stopped], "left": left})
    chart = charts.figure(height=215)
    chart.add_funnel(
        y=[t("monitor.funnel.all"), *(t(f"drill.layer.{layer}") for layer in Layer)],
        x=left,
        text=[
            charts.number(count) + (f"  (−{charts.number(lost)})" if lost else "")
            for count, lost in zip(left, data["stopped"], strict=True)
        ],
        textinfo="text",
        hoverinfo="skip",
        marker_color=charts.BLUE,
        insidetextfont_color="white",
        connector={"visible": False},
    )
    judged = matches["judge"].count()
    asked = (
        t("monitor.funnel.judged", count=charts.number(judged)) if judged else t("monitor.funnel.no_judge")
    )
    charts.draw("funnel", chart, data, f"{t('monitor.funnel.note')} {asked}")


def _per_guard(matches: pd.DataFrame) -> None:
    scores, data = matches[GUARDS], pd.DataFrame({"guard": GUARDS})
    chart = charts.figure(height=215)
    for (low, (colour, pattern)), end in zip(_BANDS.items(), [*list(_BANDS)[1:], 101], strict=True):
        data[f"{low}_to_{end - 1}"] = counts = ((scores >= low) & (scores < end)).sum().tolist()
        chart.add_bar(
            x=counts,
            y=[f"{t(f'labels.guard.{guard}')} ({charts.number(scores[guard].count())})" for guard in GUARDS],
            name=f"{low}–{end - 1}",
            orientation="h",
            marker=charts.patterned(colour, pattern),
        )
    chart.update_layout(barmode="stack").update_yaxes(autorange="reversed", dtick=1)
    charts.draw("per_guard", chart, data, t("monitor.per_guard.note"))
