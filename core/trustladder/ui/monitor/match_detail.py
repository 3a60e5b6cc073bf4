"""One match: its quote beside its source, and each guard's share of its suspicion."""

import pandas as pd
from markupsafe import Markup

from trustladder.monitor.suspicion import shares, suspicion
from trustladder.rules.finding import GradedFact
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Guard
from trustladder.ui import charts, labels
from trustladder.ui.evidence import guard_scores, quote_beside_source
from trustladder.ui.markup import show, tag
from trustladder.ui.session import t


def show_match(graded: GradedFact, snapshot: Snapshot | None, link: Markup | None = None) -> None:
    header = tag(
        "header",
        tag("b", labels.subject(graded.fact) or t("ui.evidence.fact", id=graded.fact.id)),
        labels.status_chip(graded.verdict.status),
        *map(labels.flag_chip, graded.flags),
        link,
    )
    show(
        header,
        quote_beside_source(graded, snapshot),
        guard_scores(graded.scores, graded.verdict.not_judged),
        cls="tl-match",
    )


def show_shares(graded: GradedFact, height: int) -> None:
    parts, score = shares(graded.scores), suspicion(graded.scores)
    whole = sum(parts.values()) or 1
    scoring = {each.guard for each in graded.scores}
    split = [parts.get(guard, 0) / whole if guard in scoring else None for guard in Guard]
    chart = charts.figure(t("monitor.shares.axis", suspicion=score), height=height)
    chart.add_bar(
        x=[share or 0 for share in split],
        y=[t(f"labels.guard.{guard}") for guard in Guard],
        text=[t("monitor.not_scored") if share is None else charts.number(share, "0%") for share in split],
        orientation="h",
        marker_color=charts.PURPLE,
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    chart.update_xaxes(range=[0, 1.18], showticklabels=False).update_yaxes(autorange="reversed", dtick=1)
    data = pd.DataFrame({"id": graded.fact.id, "suspicion": score, "guard": list(Guard), "share": split})
    charts.draw("shares", chart, data)
