"""For analysts: the flagged facts, most suspicious first."""

import streamlit as st

from trustladder import services
from trustladder.ui import results, welcome
from trustladder.ui.desk.choices import choices, moves
from trustladder.ui.desk.filters import filters, progress, view_switch
from trustladder.ui.desk.forms import confirm_undo, form
from trustladder.ui.desk.item import item_html
from trustladder.ui.desk.state import Desk
from trustladder.ui.desk.table import table
from trustladder.ui.markup import notice, show, tag
from trustladder.ui.session import follows_study, store, t


@st.fragment  # a key press redraws the desk alone
def draw(desk: Desk) -> None:
    info = services.run_info(store(), desk.run_id)
    if info.is_history and follows_study():
        st.rerun()  # a newer run has come, and the whole page goes on to it
    with st.container(key="desk", gap="xsmall"):
        with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            filters(desk)
            view_switch(desk)
            progress(desk, info)
        if not desk.read_only:
            results.policy_hint(info)
        item = None if desk.as_table else desk.current()
        with st.container(key="evidence", gap="xsmall"):
            if item:
                show(item_html(item, desk))
            elif desk.as_table and (count := services.count_items(store(), desk.run_id, desk.where)):
                table(desk, count)
            else:
                nothing_here(desk, info)
        asking = desk.drafts.of(item).asking if item and not (desk.read_only or desk.undoing) else None
        with st.container(key="choices", gap="xsmall"):
            if desk.undoing:
                confirm_undo(desk, item, desk.undoing)
            elif item and asking:
                form(desk, item, asking)
            elif item and not desk.read_only:
                choices(desk, item)
        with st.container(key="footer", horizontal=True, vertical_alignment="center", wrap=False):
            tone, news = desk.news if desk.news and not asking else ("plain", "")  # a form shows its own
            notice(news, tone=tone)
            moves(desk, item, beside_form=bool(asking or desk.undoing))


def nothing_here(desk: Desk, info: services.RunInfo) -> None:
    case = "no_match" if desk.where != services.Filter() else "all_done" if info.decided else "none_flagged"
    show(tag("h2", t(f"ui.empty.{case}")), tag("p", t(f"ui.empty.{case}_next")), cls="tl-nothing")
    if case != "no_match":
        results.grade_counts(info)
        st.page_link("pages/report.py", label=t("ui.next.report"), icon=":material/arrow_forward:")


desk = Desk.of(services.run_info(store(), welcome.current_run()))
desk.follow_link()
draw(desk)
