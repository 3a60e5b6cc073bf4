"""Suspicion and the layers, measured against labels."""

from dataclasses import asdict

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from trustladder.drill.layers import Layer
from trustladder.monitor.evaluation import Evaluation
from trustladder.monitor.suspicion import THRESHOLD
from trustladder.ui import charts
from trustladder.ui.charts import number
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.session import t

MOST_KINDS = 20
_FEW_KINDS = 8
_LAYERS: dict[str, tuple[str, str]] = {
    Layer.GROUNDING: (charts.GREEN, "\\"),
    Layer.VERIFICATION: (charts.BLUE, ""),
    Layer.CROSS_CHECK: (charts.GOLD, "."),
    Layer.JUDGE: (charts.PURPLE, "x"),
    "": ("rgba(135, 146, 162, 0.25)", ""),
}


def show_measures(labelled: pd.DataFrame, caveat: str) -> None:
    """`labelled` has id, suspicion, wrong, kind and layer."""
    measured = Evaluation(labelled["suspicion"].tolist(), labelled["wrong"].tolist())
    _tiles(measured, caveat)
    rests_on = t("monitor.labels.rests_on", wrong=number(measured.wrong), honest=number(measured.honest))
    left, middle, right = st.columns(3, gap="medium")
    with left:
        _histograms(labelled, rests_on)
    with middle:
        _roc(measured, rests_on)
    with right:
        _calibration(measured, rests_on)
    left, right = st.columns(2, gap="medium")
    with left:
        _stopped("caught", labelled[labelled["wrong"]])
    with right:
        _budget(measured, rests_on)
    with right if labelled["kind"].nunique() > _FEW_KINDS else left:  # under the shorter column
        _stopped("false_alarms", labelled[~labelled["wrong"]])


def _tiles(measured: Evaluation, caveat: str) -> None:
    figures = {
        "labels": number(measured.count),
        "auroc": number(measured.auroc(), "0.00"),
        "balanced": number(measured.balanced_accuracy(THRESHOLD), "0%"),
        "calibration": number(measured.calibration_error(), "0.00"),
    }
    tiles = (
        tag("div", tag("b", figure), muted(t(f"monitor.tile.{name}", at=THRESHOLD)), cls="tl-card tl-tile")
        for name, figure in figures.items()
    )
    show(*tiles, muted(caveat), cls="tl-tiles tl-measures")


def _histograms(labelled: pd.DataFrame, note: str) -> None:
    bands, data = labelled["suspicion"].clip(upper=99) // 10 * 10, pd.DataFrame({"from": range(0, 100, 10)})
    chart = charts.figure(t("monitor.suspicion"), t("monitor.matches"))
    for name, wrong, colour, pattern in (
        ("honest", False, charts.BLUE, ""),
        ("wrong", True, charts.ORANGE, "/"),
    ):
        data[name] = (
            bands[labelled["wrong"] == wrong].value_counts().reindex(data["from"], fill_value=0).tolist()
        )
        chart.add_bar(
            x=data["from"] + 5,
            y=data[name],
            name=t(f"monitor.labels.{name}"),
            marker=charts.patterned(colour, pattern),
            hovertemplate="%{y}",
        )
    chart.add_vline(THRESHOLD, line=charts.GUIDE, annotation_text=t("monitor.threshold", at=THRESHOLD))
    chart.update_yaxes(range=[0, 1.15 * max(data["honest"].max(), data["wrong"].max(), 4)])
    charts.draw("histograms", chart.update_xaxes(range=[0, 100]), data, note)


def _roc(measured: Evaluation, note: str) -> None:
    if not (measured.wrong and measured.honest):
        _needs_more("roc")
        return
    data = _cuts(measured)
    data["honest_flagged"], data["wrong_caught"] = (
        data["honest"] / measured.honest,
        data["wrong"] / measured.wrong,
    )
    chart = _square(t("monitor.roc.x"), t("monitor.roc.y"))
    chart.add_scatter(x=data["honest_flagged"], y=data["wrong_caught"], mode="lines", line_color=charts.BLUE)
    cut = measured.at(THRESHOLD)
    _mark(
        chart, cut.honest / measured.honest, cut.wrong / measured.wrong, t("monitor.threshold", at=THRESHOLD)
    )
    charts.draw("roc", chart, data, note)


def _calibration(measured: Evaluation, note: str) -> None:
    data = pd.DataFrame(map(asdict, measured.calibration()))
    chart = _square(t("monitor.suspicion"), t("monitor.calibration.y"), width=100)
    chart.add_scatter(
        x=data["suspicion"],
        y=data["wrong"],
        mode="markers",
        marker={"color": charts.BLUE, "size": 9},
        cliponaxis=False,
    )
    chart.update_xaxes(tickformat="d")
    # Two points may all but coincide, but their bands cannot, and an axis turns its labels to fit.
    counts = {"tickvals": data["low"] + 5, "ticktext": [number(count) for count in data["count"]]}
    on_top = {"overlaying": "x", "matches": "x", "side": "top", "showgrid": False, "zeroline": False}
    chart.add_scatter(x=[], y=[], xaxis="x2").update_layout(xaxis2=counts | on_top | {"fixedrange": True})
    charts.draw("calibration", chart, data, f"{note} {t('monitor.calibration.note')}")


@st.fragment
def _budget(measured: Evaluation, note: str) -> None:
    if not measured.wrong:
        _needs_more("budget")
        return
    place = st.container()
    share = (
        st.slider(
            t("monitor.budget.slider"), 0, 100, 10, format="%d%%", key="budget", persist_state="session"
        )
        / 100
    )
    caught, data = measured.caught_by_reading(share), _cuts(measured)
    data["share_read"] = (data["wrong"] + data["honest"]) / measured.count
    data["wrong_caught"] = data["wrong"] / measured.wrong
    chart = _square(t("monitor.budget.x"), t("monitor.roc.y")).update_layout(height=190)
    chart.add_scatter(x=data["share_read"], y=data["wrong_caught"], mode="lines", line_color=charts.BLUE)
    _mark(chart, share, caught / measured.wrong, number(caught / measured.wrong, "0%"))
    sentence = t(
        "monitor.budget.catches",
        share=number(share, "0%"),
        read=number(share * measured.count),
        caught=number(caught),
        wrong=number(measured.wrong),
    )
    with place:
        charts.draw("budget", chart, data)
    show(tag("p", tag("b", sentence)), muted(note), cls="tl-under")


def _stopped(name: str, labelled: pd.DataFrame) -> None:
    """For each kind, the share that each layer was the first to stop."""
    if labelled.empty:
        return
    kinds = labelled["kind"].replace("", t("monitor.labels.no_kind"))
    counts = pd.crosstab(kinds, labelled["layer"]).reindex(kinds.unique(), columns=[*_LAYERS], fill_value=0)
    counts = counts.assign(labels=counts.sum(axis=1))
    shown = counts.nlargest(MOST_KINDS, "labels") if len(counts) > MOST_KINDS else counts
    rows = list(range(len(shown)))
    chart = charts.figure(height=max(140, 70 + (32 if name == "caught" else 20) * len(shown)))
    for layer, (colour, pattern) in _LAYERS.items():
        if shown[layer].any():
            chart.add_bar(
                x=shown[layer] / shown["labels"],
                y=rows,
                name=t(f"drill.layer.{layer}" if layer else "monitor.labels.not_stopped"),
                orientation="h",
                marker=charts.patterned(colour, pattern),
                hovertemplate="%{x:.0%}",
            )
    for row, total, passed in zip(rows, shown["labels"], shown[""], strict=True):
        text = f"{number(total - passed)}/{number(total)}"
        chart.add_annotation(x=1.01, y=row, text=text, xanchor="left", showarrow=False)
    chart.update_layout(barmode="stack", showlegend=True)
    chart.update_xaxes(range=[0, 1.25], tickvals=[0, 0.5, 1], tickformat=".0%")
    names = [charts.plain(kind) for kind in shown.index]
    chart.update_yaxes(range=[len(rows) - 0.5, -0.5], tickvals=rows, ticktext=names, zeroline=False)
    note = f"{t(f'monitor.{name}.rests_on', count=number(len(labelled)))} {t('drill.first_layer')}"
    charts.draw(name, chart, counts.rename(columns={"": "not_stopped"}).reset_index(), note)


def _cuts(measured: Evaluation) -> pd.DataFrame:
    return pd.DataFrame(map(asdict, measured.cuts))


def _square(x_title: str, y_title: str, width: int = 1) -> go.Figure:
    """Shares on both axes, with the diagonal."""
    chart = charts.figure(x_title, y_title).update_layout(showlegend=False, hoverlabel_namelength=0)
    chart.add_shape(type="line", x0=0, y0=0, x1=width, y1=1, line=charts.GUIDE, layer="below")
    chart.update_xaxes(range=[-0.03 * width, 1.04 * width], tickformat=".0%", dtick=width / 4)
    return chart.update_yaxes(range=[-0.04, 1.05], tickformat=".0%", dtick=0.25)


def _mark(chart: go.Figure, x: float, y: float, text: str) -> None:
    chart.add_scatter(
        x=[x],
        y=[y],
        text=[text],
        mode="markers+text",
        textposition=f"{'bottom' if y > 0.2 else 'top'} {'right' if x < 0.6 else 'left'}",
        marker={"color": charts.ORANGE, "symbol": "diamond", "size": 11},
    )


def _needs_more(name: str) -> None:
    st.subheader(t(f"monitor.{name}.title"), anchor=False)
    show(muted(t(f"monitor.{name}.needs")))
