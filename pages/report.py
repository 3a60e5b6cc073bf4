"""For managers: what can be acted on, and the evidence behind it."""

import streamlit as st

from trustladder import services
from trustladder.ui import report_actions, report_view, second_sources, welcome
from trustladder.ui.session import lasting, may_review, store, t

info = services.run_info(store(), welcome.current_run())
may_change = may_review() and not info.is_history
report_view.add_style()
with st.spinner(t("report.page.loading")):
    whole = report_view.whole_report(info, report_actions.compared_with(info))

with st.container(horizontal=True, vertical_alignment="center"):
    report_view.show_title(info.study)
    entity = st.selectbox(
        t("report.column.entity"),
        whole.findings.entities.values(),
        index=None,
        placeholder=t("report.page.everyone"),
        label_visibility="collapsed",
        width=210,
        **lasting(f"report_entity-{info.id}", None),
    )
    report, outline = report_view.shown_part(whole, entity)
    if may_change:
        report_actions.recheck(info)
        report_actions.recommend(report)
        second_sources.dialog_button(info)
        report_actions.judge(info.id)
    report_actions.downloads(whole)

report_actions.show_judged()
report_actions.show_rechecked(whole)
second_sources.show_outcome(info.id)
report_view.show_blocks(report, outline.summary, place="summary")
if info.wants_policy and may_change:  # the summary has just said why
    st.page_link("pages/policy.py", label=t("ui.next.policy"), icon=":material/arrow_forward:")
report_actions.compare(info)
for section in outline.sections:
    report_view.show_section(report, section)
