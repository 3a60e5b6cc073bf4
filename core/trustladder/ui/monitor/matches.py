"""Suspicion per match, and the match that was clicked."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from markupsafe import Markup

from trustladder import services
from trustladder.monitor.suspicion import THRESHOLD
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status
from trustladder.ui import charts, labels
from trustladder.ui.markup import show, tag
from trustladder.ui.monitor.match_detail import show_match, show_shares
from trustladder.ui.monitor.scored import GUARDS, Scored
from trustladder.ui.session import item_url, kept, lasting, store, t

MOST_POINTS = 500  # a chart has no room for more
MOST_LISTED = 20
_HEIGHT = 215
_KINDS = {True: ("flagged", charts.ORANGE, "diamond"), False: ("clear", charts.BLUE, "circle")}


@st.fragment
def show_matches(scored: Scored) -> None:
    matches, rank_key = scored.matches, f"rank-{scored.run_id}"
    left, right = st.columns([5, 2], gap="medium")
    with st.container(horizontal=True, vertical_alignment="center"):
        prompt = t("monitor.per_match.pick")
        st.caption(prompt, width="content")
        rank = st.number_input(
            prompt, 1, len(matches), width=140, label_visibility="collapsed", **lasting(rank_key, 1)
        )
        shown = _zoomed(matches, scored.run_id)
    points = shown.iloc[:: -(-len(shown) // MOST_POINTS)]

    def clicked() -> None:
        for point in st.session_state["per_match"]["selection"]["points"]:
            kept()[rank_key] = int(point["x"])

    with left:
        chart = _per_match(points, shown[shown["rank"] == rank])
        thinned = {"shown": charts.number(len(points)), "total": charts.number(len(shown))}
        note = t("monitor.per_match.thinned", **thinned) if len(points) < len(shown) else ""
        charts.draw(
            "per_match", chart, matches, note, key="per_match", on_select=clicked, selection_mode="points"
        )
    fact_id = matches["id"].iloc[rank - 1]
    item = services.open_item(store(), scored.run_id, services.fact_item(fact_id))
    graded = scored.before_review.get(fact_id, item.facts[0])
    with right:
        show_shares(graded, _HEIGHT)
    link = tag("a", t("monitor.per_match.open"), href=item_url(scored.run_id, fact_id))
    show_match(graded, item.snapshots.get(source_key(graded.fact.source_url)), link)
    st.subheader(t("monitor.most_suspicious"), anchor=False)
    show(_listed(matches.head(MOST_LISTED), scored.run_id))


def _zoomed(matches: pd.DataFrame, run_id: int) -> pd.DataFrame:
    if len(matches) <= MOST_POINTS:
        return matches
    whole = (1, len(matches))
    first, last = st.slider(
        t("monitor.per_match.zoom"), *whole, whole, key=f"zoom-{run_id}", persist_state="session"
    )
    return matches.iloc[first - 1 : last]


def _per_match(points: pd.DataFrame, picked: pd.DataFrame) -> go.Figure:
    chart = charts.figure(t("monitor.rank"), t("monitor.suspicion"), height=_HEIGHT)
    for flagged, (name, colour, symbol) in _KINDS.items():
        part = points[points["needs_review"] == flagged]
        chart.add_scatter(
            x=part["rank"].tolist(),
            y=part["suspicion"].tolist(),
            name=t(f"monitor.per_match.{name}"),
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 8},
            unselected={"marker": {"opacity": 1}},
            hovertext=[
                f"{t('ui.evidence.fact', id=charts.plain(fact_id))}<br>{_outcome(status, flags)}"
                for fact_id, status, flags in zip(part["id"], part["status"], part["flags"], strict=True)
            ],
            hovertemplate="<b>%{y}</b> · %{hovertext}<extra></extra>",
        )
    for rank, score in zip(picked["rank"], picked["suspicion"], strict=True):
        chart.add_annotation(x=rank, y=score, text="◯", font={"size": 22}, showarrow=False)
    chart.add_hline(THRESHOLD, line=charts.GUIDE, annotation_text=t("monitor.threshold", at=THRESHOLD))
    return chart.update_yaxes(range=[-7, 108], dtick=25).update_xaxes(tickformat=",d")


def _outcome(status: str, flags: str) -> str:
    """A flagged figure is listed by its flag: "verified" would not say why it is suspicious."""
    doubts = [labels.problem_name(Flag(flag)) for flag in flags.split() if flag not in labels.MILD]
    return ", ".join(doubts) if status == Status.OK and doubts else labels.problem_name(Status(status))


def _listed(matches: pd.DataFrame, run_id: int) -> Markup:
    headings = ["#", *(t(f"report.column.{name}") for name in ("fact", "entity", "machine"))]
    headings += [t("monitor.suspicion"), *(t(f"labels.guard.{guard}") for guard in GUARDS)]
    rows = []
    for match in matches.to_dict("records"):
        cells = [
            match["rank"],
            tag("a", match["id"], href=item_url(run_id, match["id"])),
            match["entity"],
            _outcome(match["status"], match["flags"]),
            tag("b", match["suspicion"]),
            *("–" if pd.isna(match[guard]) else round(match[guard]) for guard in GUARDS),
        ]
        rows.append(tag("tr", *(tag("td", cell) for cell in cells)))
    return tag("table", tag("tr", *(tag("th", heading) for heading in headings)), *rows, cls="tl-table")
