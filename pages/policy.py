"""Whose word counts, set without a text editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from trustladder import services
from trustladder.inputs.policy import policy_toml
from trustladder.pipeline import Progress
from trustladder.store import Store
from trustladder.ui import jobs, results, welcome
from trustladder.ui.markup import muted, notice, show, tag
from trustladder.ui.policy import edits, names, sites
from trustladder.ui.policy.draft import PolicyDraft, edited
from trustladder.ui.session import said, store, t
from trustladder.ui.tabs import tabs

ANSWERS_SHOWN = 5  # the latest; in the tabs they may be pages down


@st.cache_data(show_spinner=False, max_entries=20)
def in_run(run_id: int, revision: int) -> tuple[list[services.Domain], tuple[str, ...], list[str]]:
    """Its sites, competitors and fields."""
    entities = services.filter_options(store(), run_id).entities
    return services.domains(store(), run_id), entities, services.field_names(store(), run_id)


@st.cache_data(show_spinner=False, max_entries=20)
def scopes_in_run(run_id: int) -> list[str]:
    return services.scope_names(store(), run_id)


info = services.run_info(store(), welcome.current_run())
draft = PolicyDraft(info)
policy, is_edited = draft.policy, draft.policy != info.policy
domains, entities, fields = in_run(info.id, info.revision)
competitors = edits.names(policy.entities, entities)

st.title(t("ui.page.policy"), anchor=False)
if (done := jobs.outcome("regrade")) and done.run_id == info.id:
    earlier = services.run_info(store(), info.regraded_from)
    notice(t("ui.policy.regraded", run=earlier.id), tone="good")
    results.grade_counts(info, before=earlier)
    results.next_steps(info, is_set_up=True)
st.write(t("ui.policy.intro"))
if info.replies:
    notice(t("ui.policy.answered", count=len(info.replies)))
    show(*(tag("div", muted(said(reply.said))) for reply in info.replies[-ANSWERS_SHOWN:]))
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    st.number_input(
        t("ui.policy.fresh_days"),
        min_value=0,
        step=30,
        width=220,
        **draft.widget("days", policy.fresh_days, lambda old, days: replace(old, fresh_days=days)),
    )
    st.toggle(
        t("ui.policy.strict"),
        **draft.widget("strict", policy.strict, lambda old, strict: replace(old, strict=strict)),
    )

contents: dict[str, Callable[[], None]] = {
    "sites": lambda: sites.sites(draft, domains, competitors),
    "competitors": lambda: names.competitors(draft, competitors),
    "fields": lambda: names.fields(draft, edits.names(policy.fields, fields)),
    "scopes": lambda: names.scopes(draft, edits.names(policy.scopes, scopes_in_run(info.id))),
    "owners": lambda: sites.owners(draft, domains),
}
tabs("policy_tab", "ui.policy", contents)
made = list(draft.edits)


def regrade(store: Store, progress: Progress) -> jobs.Outcome:
    run_id = services.regrade_study(store, info.id, partial(edited, edits=made), progress=progress)
    draft.edits[:] = [edit for edit in draft.edits if edit not in made]
    return jobs.Outcome(run_id)


with st.bottom:
    with st.container(horizontal=True, vertical_alignment="center"):
        if not draft.is_read_only:
            jobs.start_button(
                "regrade", t("ui.policy.regrade"), regrade, ready=is_edited or bool(info.replies)
            )
            st.button(t("ui.policy.discard"), on_click=draft.edits.clear, disabled=not is_edited)
        st.download_button(t("ui.policy.download"), policy_toml(policy), "policy.toml", on_click="ignore")
        if not draft.is_read_only:
            st.caption(t("ui.policy.regrade_help"))
    if draft.refusal:
        notice(said(draft.refusal), tone="bad")
