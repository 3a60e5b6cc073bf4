"""The changes that the policy page can make, as functions from a policy to a policy."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from trustladder.errors import InputError
from trustladder.inputs.policy import to_policy
from trustladder.messages import message
from trustladder.rules.policy import EntityPolicy, FieldPolicy, NamePolicy, Policy, Tier
from trustladder.rules.urls import source_key
from trustladder.text.words import name_key


class SiteRole(NamedTuple):
    """What the user's own policy says a site is."""

    tier: Tier
    entity: str | None = None  # official about this competitor only


def site_named(typed: str) -> str:
    """A domain, or part of one, however it was typed. What a policy file would refuse is refused."""
    address = re.split("[?#]", typed)[0]  # as copied from the address bar
    try:
        return _site(to_policy({"press": [address]}).press[0])
    except InputError:
        raise InputError(message("ui.policy.not_a_site", typed=typed)) from None


def roles(policy: Policy) -> dict[str, SiteRole]:
    """Each site's role. A rule for a path or a parent domain is another site's."""
    lists = {SiteRole(tier): getattr(policy, tier) for tier in Tier}
    lists |= {SiteRole(Tier.OFFICIAL, name): rules.official for name, rules in policy.entities.items()}
    # Of two rules for one site the lower tier wins, as it does in grading.
    ranked = sorted(lists, key=lambda role: list(Tier).index(role.tier))
    return {_site(entry): role for role in ranked for entry in lists[role]}


def with_role(policy: Policy, site: str, role: SiteRole | None) -> Policy:
    """The policy with `role` as the site's only one."""

    def listed(entries: tuple[str, ...], kind: SiteRole) -> tuple[str, ...]:
        return tuple(entry for entry in entries if _site(entry) != site) + ((site,) if kind == role else ())

    entities = dict(policy.entities)
    if role and role.entity:
        entities.setdefault(role.entity, EntityPolicy())
    return replace(
        policy,
        official=listed(policy.official, SiteRole(Tier.OFFICIAL)),
        press=listed(policy.press, SiteRole(Tier.PRESS)),
        secondary=listed(policy.secondary, SiteRole(Tier.SECONDARY)),
        entities={
            name: replace(rules, official=listed(rules.official, SiteRole(Tier.OFFICIAL, name)))
            for name, rules in entities.items()
        },
    )


def with_owner(policy: Policy, number: int, sites: Sequence[str]) -> Policy:
    """One past the last owner adds one, and an owner with no site goes."""
    owners = (*policy.owners[:number], tuple(map(site_named, sites)), *policy.owners[number + 1 :])
    return replace(policy, owners=tuple(filter(None, owners)))


def names(named: Mapping[str, NamePolicy], in_run: Iterable[str]) -> list[str]:
    """Each competitor, field or scope once: as the policy spells it, or else with its diacritics."""
    spelt = {name_key(name): name for name in sorted(in_run, key=lambda name: len(name.encode()))}
    return sorted({name for key, name in (spelt | _by_name(named)).items() if key}, key=name_key)


def with_aliases(policy: Policy, label: str, name: str, aliases: Sequence[str]) -> Policy:
    """A name with rules of its own is not merged: a slip would make one rival's site official for another."""
    named, blank, wanted = policy.named(label), Policy.blank(label), _by_key(aliases)
    taken = _by_name({other: rules for other, rules in named.items() if other != name and rules != blank})
    if key := min(wanted.keys() & taken.keys(), default=None):
        raise InputError(message("ui.policy.name_taken", name=wanted[key], other=taken[key]))
    kept = {other: rules for other, rules in named.items() if name_key(other) not in wanted}
    rules = named.get(name, blank)
    rules = replace(rules, aliases=tuple(wanted.values()), distinct=_without(rules.distinct, wanted))
    return policy.with_named(label, kept | {name: rules})


def with_distinct(policy: Policy, label: str, name: str, others: Sequence[str]) -> Policy:
    """A name that is now something else ceases to be an alias."""
    wanted = _by_key(_without(others, {name_key(name)}))
    rules = policy.named(label).get(name, Policy.blank(label))
    rules = replace(rules, aliases=_without(rules.aliases, wanted), distinct=tuple(wanted.values()))
    return policy.with_named(label, {**policy.named(label), name: rules})


def with_fresh_days(policy: Policy, field: str, days: int | None) -> Policy:
    rules = replace(policy.fields.get(field, FieldPolicy()), fresh_days=days)
    return replace(policy, fields={**policy.fields, field: rules})


def _by_key(names: Iterable[str]) -> dict[str, str]:
    return {name_key(name): name.strip() for name in names if name_key(name)}


def _without(names: Iterable[str], keys: Container[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name_key(name) not in keys)


def _by_name(named: Mapping[str, NamePolicy]) -> dict[str, str]:
    return {name_key(alias): name for name, rules in named.items() for alias in (name, *rules.aliases)}


def _site(entry: str) -> str:
    return source_key(entry.strip().lstrip("*."))
