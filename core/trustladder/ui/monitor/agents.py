"""A scorecard for each agent, in this run and over the ones before it."""

import pandas as pd
import streamlit as st
from markupsafe import Markup
from plotly.subplots import make_subplots

from trustladder import services
from trustladder.rules.verdict import Flag, Status
from trustladder.store.attempts import AgentRecord, agent_records
from trustladder.ui import charts
from trustladder.ui.charts import number
from trustladder.ui.markup import muted, show, tag
from trustladder.ui.monitor.scored import Scored, read_scored
from trustladder.ui.session import store, t

MOST_AGENTS = 30
MOST_RUNS = 12
FAULTS = ("fabricated", "misattributed", "stale", "overruled")
_NOT_THERE = (Status.URL_KHONG_TON_TAI, Status.QUOTE_KHONG_KHOP, Status.VALUE_NOT_IN_QUOTE)
_LINES = {
    charts.BLUE: "circle",
    charts.ORANGE: "diamond",
    charts.GREEN: "square",
    charts.PURPLE: "triangle-up",
    charts.GOLD: "x",
    charts.GREY: "star",
}


def show_agents(scored: Scored) -> None:
    card = scorecard(scored.matches)
    charts.heading("scorecard", card)
    more = t("monitor.scorecard.more", shown=MOST_AGENTS) if len(card) > MOST_AGENTS else None
    show(_table(card.head(MOST_AGENTS)), muted(t("monitor.scorecard.note"), " ", more), cls="tl-scorecard")
    show_attempts(scored.run_id)
    earlier = [info for info in services.list_runs(store()) if info.id < scored.run_id][: MOST_RUNS - 1]
    cards = {info.id: _scorecard_of(info.id, info.revision) for info in reversed(earlier)}
    history = pd.concat(cards | {scored.run_id: card}, names=["run"]).reset_index("run")
    _over_runs(history, card["agent"].head(len(_LINES)).tolist())


def show_attempts(run_id: int) -> None:
    """What each agent sent through the gate up to this run, and how much of it passed."""
    records = agent_records(store(), services.run_info(store(), run_id).study_id, run_id)[:MOST_AGENTS]
    if not records:
        return
    rows = (
        tag(
            "tr",
            tag("td", each.agent),
            tag("td", number(each.first_tries)),
            _rate(each.passed_at_first, each.first_tries),
            tag("td", number(each.retries)),
            _rate(each.passed_on_retry, each.retries) if each.retries else tag("td", "–"),
            *(tag("td", number(count)) for count in (each.own_text, each.own_policy)),
        )
        for each in records
    )
    head = tag("tr", *(tag("th", t(f"gate.record.{name}")) for name in AgentRecord._fields))
    st.subheader(t("gate.record.title"), anchor=False)
    show(tag("table", head, *rows, cls="tl-table"), muted(t("gate.record.note")), cls="tl-scorecard tl-gate")


def scorecard(matches: pd.DataFrame) -> pd.DataFrame:
    """Each agent's counts of faults, the busiest first. An unreadable page is nobody's fault."""

    def flagged(flag: Flag) -> "pd.Series[bool]":
        return matches["flags"].str.contains(flag, regex=False)

    counts = {
        "facts": 1,
        "fabricated": matches["status"].isin(_NOT_THERE) & ~flagged(Flag.MISATTRIBUTED),
        "misattributed": flagged(Flag.MISATTRIBUTED) | flagged(Flag.WRONG_SUBJECT),
        "stale": flagged(Flag.STALE),
        "overruled": matches["found_wrong"].fillna(False),
        "reviewed": matches["found_wrong"].notna(),
    }
    card = pd.DataFrame(counts).astype(int).groupby(matches["agent"]).sum().reset_index()
    return card.sort_values("facts", ascending=False, kind="stable")


@st.cache_data(max_entries=100, show_spinner=False)
def _scorecard_of(run_id: int, revision: int) -> pd.DataFrame:
    return scorecard(read_scored(run_id).matches)


def _rate(count: int, facts: int) -> Markup:
    bar = tag("span", tag("i", style=f"width:{100 * count / facts:.0f}%"), cls="tl-bar")
    return tag("td", bar, tag("b", number(count / facts, "0%")), muted(f"({number(count)})"))


def _table(card: pd.DataFrame) -> Markup:
    rows = [
        tag(
            "tr",
            tag("td", row["agent"] or muted(t("monitor.scorecard.unnamed"))),
            tag("td", number(row["facts"])),
            *(_rate(row[fault], row["facts"]) for fault in FAULTS),
            tag("td", number(row["reviewed"])),
        )
        for row in card.to_dict("records")
    ]
    headings = (tag("th", t(f"monitor.scorecard.{name}")) for name in card.columns)
    return tag("table", tag("tr", *headings), *rows, cls="tl-table")


def _over_runs(history: pd.DataFrame, agents: list[str]) -> None:
    titles = [t(f"monitor.scorecard.{fault}") for fault in FAULTS]
    chart = make_subplots(
        cols=len(FAULTS), shared_yaxes=True, subplot_titles=titles, figure=charts.figure(height=290)
    )
    for agent, (colour, symbol) in zip(agents, _LINES.items(), strict=False):
        own = history[history["agent"] == agent]
        for column, fault in enumerate(FAULTS, 1):
            chart.add_scatter(
                x=[f"#{run}" for run in own["run"]],
                y=own[fault] / own["facts"],
                name=charts.plain(agent) or t("monitor.scorecard.unnamed"),
                legendgroup=colour,
                showlegend=column == 1,
                mode="lines+markers",
                marker={"color": colour, "symbol": symbol, "size": 9},
                cliponaxis=False,
                row=1,
                col=column,
            )
    runs = [f"#{run}" for run in history["run"].unique()]
    chart.update_xaxes(type="category", categoryorder="array", categoryarray=runs, fixedrange=True)
    chart.update_yaxes(tickformat=".0%", rangemode="nonnegative", fixedrange=True).update_annotations(
        font_size=14
    )
    chart.update_layout(margin_t=30, legend={"y": -0.15, "yanchor": "top"}, showlegend=True)
    charts.draw("over_runs", chart, history, t("monitor.over_runs.note", runs=MOST_RUNS, agents=len(_LINES)))
