"""For researchers: suspicion per match and per guard."""

import pandas as pd
import streamlit as st

from trustladder import review
from trustladder.rules.verdict import Guard
from trustladder.ui import charts, welcome
from trustladder.ui.markup import show, tag
from trustladder.ui.session import item_url, store, t

MOST_LISTED = 20


@st.cache_resource(max_entries=2, show_spinner=False)
def load(run_id: int, revision: int) -> pd.DataFrame:
    return pd.DataFrame(review.matches(store(), run_id))


info = review.run_info(store(), welcome.current_run())
matches = load(info.id, info.revision)
st.title(t("monitor.title"), anchor=False)
st.caption(t("monitor.about"))

left, right = st.columns(2, gap="medium")
with left:
    st.subheader(t("monitor.per_match"), anchor=False)
    points = charts.ranked(matches)
    st.plotly_chart(charts.per_match(points), config={"displayModeBar": False})
    if len(points) < len(matches):
        st.caption(t("monitor.thinned", shown=len(points), total=len(matches)))
with right:
    st.subheader(t("monitor.per_guard"), anchor=False)
    st.plotly_chart(charts.per_guard(matches), config={"displayModeBar": False})
    st.caption(t("monitor.per_guard_note"))

st.subheader(t("monitor.most_suspicious"), anchor=False)
headings = [
    t("report.column.fact"),
    t("report.column.entity"),
    t("report.column.machine"),
    t("monitor.suspicion"),
]
headings += [t(f"labels.guard.{guard}") for guard in Guard]
rows = []
for match in (
    matches.sort_values("suspicion", ascending=False, kind="stable").head(MOST_LISTED).to_dict("records")
):
    cells = [
        tag("a", match["id"], href=item_url(info.id, match["id"])),
        "" if pd.isna(match["entity"]) else match["entity"],
        f"{t('labels.status.' + match['status'])} ({match['status']})",
        tag("b", match["suspicion"]),
        *("–" if pd.isna(match[guard]) else round(100 * match[guard]) for guard in Guard),
    ]
    rows.append(tag("tr", *(tag("td", cell) for cell in cells)))
show(tag("table", tag("tr", *(tag("th", heading) for heading in headings)), *rows, cls="tl-table"))
