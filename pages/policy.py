"""Whose word counts, set without a text editor."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil
from typing import Any

import streamlit as st

from trustladder import review
from trustladder.inputs.policy import policy_toml
from trustladder.rules.policy import Policy, Tier
from trustladder.text.words import name_key
from trustladder.ui import labels, session, welcome
from trustladder.ui.markup import join, muted, notice, show, tag
from trustladder.ui.policy_edits import Role, roles_of, with_fresh_days, with_role
from trustladder.ui.session import store, t

SITES_A_PAGE = 20
WIDTHS = [4, 4, 2, 4]

info = review.run_info(store(), welcome.current_run())
draft = f"policy-{info.id}"
policy: Policy = st.session_state.setdefault(draft, info.policy)


def edits(name: str, change: Callable[[Policy, Any], Policy]) -> dict[str, Any]:
    """The arguments that make a widget edit the draft."""
    key = f"{draft}-{name}-{session.language()}"

    def changed() -> None:
        st.session_state[draft] = change(st.session_state[draft], st.session_state[key])

    return {"key": key, "on_change": changed}


def role_name(role: Role) -> str:
    return t("ui.policy.site_of", entity=role.entity) if role.entity else t(f"ui.policy.{role.tier}")


def site(domain: review.Domain, competitors: tuple[str, ...]) -> None:
    host, cited, tier, choice = st.columns(WIDTHS, vertical_alignment="center")
    with host:
        show(tag("b", domain.host), " ", muted(t("ui.item.facts", count=domain.facts)))
    with cited:
        show(muted(", ".join(domain.entities[:4]), "…" if domain.entities[4:] else None))
    with tier:
        show(join(*(labels.tier_chip(tier) for tier in Tier if domain.tiers.get(tier)), between=" "))
    own = roles_of(policy, domain.host)
    cited_for, others = (
        [Role(Tier.OFFICIAL, policy.entity_name(name)) for name in names]
        for names in (domain.entities, competitors)
    )
    roles = list(dict.fromkeys([*cited_for, Role(Tier.PRESS), *map(Role, Tier), *own, *others]))
    editing = edits(f"site-{domain.host}", lambda policy, role: with_role(policy, domain.host, role))
    st.session_state[editing["key"]] = own[0] if own else None  # with an index it could not be cleared
    choice.selectbox(
        t("ui.policy.role"),
        roles,
        index=None,
        format_func=role_name,
        placeholder=t("ui.policy.built_in"),
        label_visibility="collapsed",
        **editing,
    )


def sites() -> None:
    domains = review.domains(store(), info.id)
    if len(domains) > SITES_A_PAGE:
        search = st.text_input(t("ui.policy.find"), type="search", width=300)
        domains = [each for each in domains if name_key(search) in name_key(each.host)]
    for column, name in zip(st.columns(WIDTHS), ("site", "cited_for", "tier", "role"), strict=True):
        column.caption(t(f"ui.policy.{name}"))
    rows = st.container(gap="xxsmall")
    page = st.pagination(ceil(len(domains) / SITES_A_PAGE)) if len(domains) > SITES_A_PAGE else 1
    competitors = review.filter_options(store(), info.id).entities
    with rows:
        for domain in domains[(page - 1) * SITES_A_PAGE : page * SITES_A_PAGE]:
            site(domain, competitors)
        if not domains:
            notice(t("ui.policy.no_sites"))


def field_freshness(name: str, days: int | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", width=420):
        show(name)
        st.number_input(
            t("ui.policy.fresh_days"),
            min_value=0,
            value=days,
            placeholder=str(policy.fresh_days),
            label_visibility="collapsed",
            width=150,
            **edits(f"field-{name}", lambda policy, days: with_fresh_days(policy, name, days)),
        )


st.title(t("ui.page.policy"), anchor=False)
earlier = info.regraded_from and review.run_info(store(), info.regraded_from)
if earlier and earlier.policy != info.policy == policy:  # judging also makes a new run
    notice(t("ui.policy.regraded", run=earlier.id), tone="good")
    welcome.grade_counts(info, before=earlier)
    welcome.next_steps(info)
st.write(t("ui.policy.intro"))
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    st.number_input(
        t("ui.policy.fresh_days"),
        min_value=0,
        value=policy.fresh_days,
        step=30,
        width=220,
        **edits("fresh_days", lambda policy, days: replace(policy, fresh_days=days)),
    )
    st.toggle(
        t("ui.policy.strict"),
        value=policy.strict,
        **edits("strict", lambda policy, strict: replace(policy, strict=strict)),
    )
if policy.fields:
    with st.expander(t("ui.policy.by_field")):
        for name, rules in policy.fields.items():
            field_freshness(name, rules.fresh_days)
sites()

with st.bottom, st.container(horizontal=True, vertical_alignment="center"):
    regrade = st.button(t("ui.policy.regrade"), type="primary", disabled=policy == info.policy)
    st.download_button(t("ui.policy.download"), policy_toml(policy), "policy.toml", on_click="ignore")
    st.caption(t("ui.policy.regrade_help"))
if regrade:
    with st.bottom:
        session.pick_run(review.regrade(store(), info.id, policy, progress=welcome.progress_bar()))
    del st.session_state[draft]
    st.rerun()
