"""What each site counts as, and which sites have one owner."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trustladder import services
from trustladder.rules.policy import Tier
from trustladder.text.words import name_key
from trustladder.ui import labels
from trustladder.ui.markup import join, muted, show, tag
from trustladder.ui.policy import edits
from trustladder.ui.policy.draft import PolicyDraft
from trustladder.ui.policy.edits import SiteRole
from trustladder.ui.policy.rows import rows
from trustladder.ui.session import t

_WIDTHS = {"site": 4, "cited_for": 4, "tier": 2, "role": 4}
_ENTITIES_SHOWN = 4


def sites(draft: PolicyDraft, domains: Sequence[services.Domain], competitors: Sequence[str]) -> None:
    """Those that the run cites, then the others that the policy names."""
    cited, roles = {domain.host: domain for domain in domains}, edits.roles(draft.policy)
    spelt = {name_key(name): name for name in competitors}
    role_names = _role_names(competitors)

    def row(site: str, columns: Sequence[DeltaGenerator]) -> None:
        domain = cited.get(site, services.Domain(site, 0, {}, ()))
        keys = dict.fromkeys(name_key(draft.policy.entity_name(name)) for name in domain.entities)
        cited_for = [spelt[key] for key in keys if key in spelt]
        with columns[0]:
            show(tag("b", site), " ", muted(t("ui.item.facts", count=domain.facts)) if domain.facts else None)
        with columns[1]:
            show(muted(", ".join(cited_for[:_ENTITIES_SHOWN]), "…" if cited_for[_ENTITIES_SHOWN:] else None))
        with columns[2]:
            show(join(*(labels.tier_chip(tier) for tier in Tier if domain.tiers.get(tier)), between=" "))
        columns[3].selectbox(
            t("ui.policy.role"),
            list(dict.fromkeys([*(SiteRole(Tier.OFFICIAL, name) for name in cited_for), *role_names])),
            index=None,
            format_func=role_names.__getitem__,
            placeholder=t("ui.policy.built_in"),
            label_visibility="collapsed",
            **draft.widget(f"site-{site}", roles.get(site), lambda old, new: edits.with_role(old, site, new)),
        )

    widths = {t(f"ui.policy.{name}"): width for name, width in _WIDTHS.items()}
    rows("sites", [*cited, *sorted(roles.keys() - cited.keys())], widths, row)
    if not draft.is_read_only:
        _add_site(draft, role_names)


def owners(draft: PolicyDraft, domains: Sequence[services.Domain]) -> None:
    st.write(t("ui.policy.owners_intro"))
    for number, owned in enumerate([*draft.policy.owners, ()]):
        _owner(draft, number, owned, [domain.host for domain in domains])


def _owner(draft: PolicyDraft, number: int, owned: Sequence[str], cited: Sequence[str]) -> None:
    st.multiselect(
        t("ui.policy.owner", number=number + 1),
        list(dict.fromkeys([*cited, *owned])),
        placeholder=t("ui.policy.choose_or_type"),
        accept_new_options=True,
        select_all=False,
        **draft.widget(f"owner-{number}", list(owned), lambda old, new: edits.with_owner(old, number, new)),
    )


def _add_site(draft: PolicyDraft, role_names: dict[SiteRole, str]) -> None:
    def add() -> None:
        typed, role = st.session_state["new_site"], st.session_state["new_role"]
        draft.edit(lambda policy: edits.with_role(policy, edits.site_named(typed), role))

    with st.form("add_site", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("ui.policy.new_site"), placeholder="news.example/opinion", key="new_site")
        st.selectbox(t("ui.policy.new_role"), role_names, format_func=role_names.__getitem__, key="new_role")
        st.form_submit_button(t("ui.policy.add"), on_click=add)


def _role_names(competitors: Sequence[str]) -> dict[SiteRole, str]:
    """The likeliest first."""
    general = {SiteRole(tier): t(f"ui.policy.{tier}") for tier in (Tier.PRESS, Tier.OFFICIAL, Tier.SECONDARY)}
    return general | {
        SiteRole(Tier.OFFICIAL, name): t("ui.policy.site_of", entity=name) for name in competitors
    }
