"""For analysts: the flagged facts, most suspicious first."""

import streamlit as st

from trustladder import services
from trustladder.ui import results, welcome
from trustladder.ui.desk.choices import choices, moves
from trustladder.ui.desk.filters import filters, progress, view_switch
from trustladder.ui.desk.forms import form
from trustladder.ui.desk.item import item_html
from trustladder.ui.desk.state import Desk
from trustladder.ui.desk.table import table
from trustladder.ui.markup import notice, show, tag
from trustladder.ui.session import desk_url, store, t


@st.fragment  # a key press redraws the desk alone
def draw(desk: Desk) -> None:
    info = services.run_info(store(), desk.run_id)
    with st.container(key="desk", gap="xsmall"):
        with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            filters(desk)
            view_switch(desk)
            progress(desk, info)
        if info.regraded_as:
            superseded(info.regraded_as)
        else:
            results.policy_hint(info)
        item = None if desk.as_table else desk.current()
        with st.container(key="evidence", gap="xsmall"):
            if item:
                show(item_html(item, desk))
            elif desk.as_table and (count := services.count_items(store(), desk.run_id, desk.where)):
                table(desk, count)
            else:
                nothing_here(desk, info)
        with st.container(key="choices", gap="xsmall"):
            if item and desk.asking:
                form(desk, item, desk.asking)
            elif item:
                choices(desk, item)
        with st.container(key="footer", horizontal=True, vertical_alignment="center", wrap=False):
            tone, news = desk.news or ("plain", "")
            notice(news, tone=tone)
            if not desk.asking:
                moves(desk, item)


def superseded(by: int) -> None:
    way_there = tag("a", t("review.desk.go_on", run=by), href=desk_url(by))
    notice(t("review.desk.superseded", run=by), " ", way_there, tone="warn")


def nothing_here(desk: Desk, info: services.RunInfo) -> None:
    case = "no_match" if desk.where != services.Filter() else "all_done" if info.decided else "none_flagged"
    show(tag("h2", t(f"ui.empty.{case}")), tag("p", t(f"ui.empty.{case}_next")), cls="tl-nothing")
    if case != "no_match":
        results.grade_counts(info)
        st.page_link("pages/report.py", label=t("ui.next.report"), icon=":material/arrow_forward:")


desk = Desk.of(welcome.current_run())
desk.follow_link()
draw(desk)
