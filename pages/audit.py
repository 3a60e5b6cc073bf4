"""A cited report, with each sentence marked by its verdict and its passage beside it."""

from functools import partial
from math import ceil
from pathlib import PurePath

import streamlit as st

from trustladder import services
from trustladder.auditing.outcome import MARKS, Audit
from trustladder.reports.audit_page import SIGNS, AuditView, audit_page
from trustladder.reports.html import css
from trustladder.ui import labels, welcome
from trustladder.ui.markup import notice
from trustladder.ui.session import item_url, language, lasting, may_review, store, t

BLOCKS_A_PAGE = 200


@st.cache_resource(max_entries=2, show_spinner=False)
def stored(run_id: int, revision: int) -> Audit | None:
    return services.load_audit(store(), run_id)


info = services.run_info(store(), welcome.current_run())
audit = stored(info.id, info.revision)
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title(t("audit.title"), anchor=False)
if audit is None:
    notice(t("audit.page.none"))
    if may_review():
        st.page_link(
            "pages/upload.py",
            label=t("audit.page.upload"),
            icon=":material/upload_file:",
            query_params={"kind": "report"},
        )
    st.stop()

if info.open and may_review() and heading.button(t("ui.next.review", count=info.open), type="primary"):
    st.switch_page("pages/review.py")
heading.download_button(
    t("audit.page.download"),
    partial(audit_page, audit, info.label, language(), info, labels.zone()),
    f"{PurePath(info.label).stem}-audit.html",
    "text/html",
    icon=":material/download:",
    on_click="ignore",
)
view = AuditView(audit, language(), partial(item_url, info.id) if may_review() else None, zone=labels.zone())
st.html(f'<style>{css("audit_page.css")}</style><div class="audit">{view.overview()}</div>')

with st.container(horizontal=True, vertical_alignment="bottom"):
    wanted = st.pills(
        t("audit.page.only"),
        [verdict for verdict in MARKS if audit.marks[verdict]],
        format_func=lambda verdict: f"{SIGNS[verdict]} {t(f'audit.verdict.{verdict}')}",
        selection_mode="multi",
        **lasting(f"audit_verdicts-{info.id}-{sorted(+audit.marks)}", []),
    )
    numbers = {number for number, each in audit.sentences.items() if each.mark in wanted}
    blocks = audit.report.with_sentences(numbers) if wanted else audit.report.blocks
    pages = ceil(len(blocks) / BLOCKS_A_PAGE)
    page = st.number_input(t("report.page.number", pages=pages), 1, pages, width=150) if pages > 1 else 1
st.html(f'<div class="audit">{view.blocks(blocks[(page - 1) * BLOCKS_A_PAGE : page * BLOCKS_A_PAGE])}</div>')
