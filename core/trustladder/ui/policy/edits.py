"""The changes that the policy page can make, as functions from a policy to a policy."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from trustladder.errors import InputError
from trustladder.inputs.policy import to_policy
from trustladder.messages import message
from trustladder.rules.policy import EntityPolicy, FieldPolicy, Policy, Tier
from trustladder.rules.urls import source_key
from trustladder.text.words import name_key

_Rules = TypeVar("_Rules", EntityPolicy, FieldPolicy)


class Role(NamedTuple):
    """What the user's own policy says a site is."""

    tier: Tier
    entity: str | None = None  # official about this competitor only


def site_named(typed: str) -> str:
    """A domain, or part of one, however it was typed. What a policy file would refuse is refused."""
    try:
        return _site(to_policy({"press": [typed]}).press[0])
    except InputError:
        raise InputError(message("ui.policy.not_a_site", typed=typed)) from None


def roles(policy: Policy) -> dict[str, Role]:
    """By site. A rule for a path or a parent domain is another site's."""
    lists = {Role(tier): getattr(policy, tier) for tier in Tier}
    lists |= {Role(Tier.OFFICIAL, name): rules.official for name, rules in policy.entities.items()}
    # Of two rules for one site the lower tier wins, as it does in grading.
    ranked = sorted(lists, key=lambda role: list(Tier).index(role.tier))
    return {_site(entry): role for role in ranked for entry in lists[role]}


def with_role(policy: Policy, site: str, role: Role | None) -> Policy:
    """The policy with `role` as the site's only one."""

    def listed(entries: tuple[str, ...], kind: Role) -> tuple[str, ...]:
        return tuple(entry for entry in entries if _site(entry) != site) + ((site,) if kind == role else ())

    entities = dict(policy.entities)
    if role and role.entity:
        entities.setdefault(role.entity, EntityPolicy())
    return replace(
        policy,
        official=listed(policy.official, Role(Tier.OFFICIAL)),
        press=listed(policy.press, Role(Tier.PRESS)),
        secondary=listed(policy.secondary, Role(Tier.SECONDARY)),
        entities={
            name: replace(rules, official=listed(rules.official, Role(Tier.OFFICIAL, name)))
            for name, rules in entities.items()
        },
    )


def with_owner(policy: Policy, number: int, sites: Sequence[str]) -> Policy:
    """One past the last owner adds one, and an owner with no site goes."""
    owners = (*policy.owners[:number], tuple(map(site_named, sites)), *policy.owners[number + 1 :])
    return replace(policy, owners=tuple(filter(None, owners)))


def names(named: Mapping[str, EntityPolicy | FieldPolicy], in_run: Iterable[str]) -> list[str]:
    """Each competitor or field once: as the policy spells it, or else with its diacritics."""
    spelt = {name_key(name): name for name in sorted(in_run, key=lambda name: len(name.encode()))}
    return sorted({name for key, name in (spelt | _by_name(named)).items() if key}, key=name_key)


def with_entity_aliases(policy: Policy, name: str, aliases: Sequence[str]) -> Policy:
    return replace(policy, entities=_with_aliases(policy.entities, EntityPolicy(), name, aliases))


def with_field_aliases(policy: Policy, name: str, aliases: Sequence[str]) -> Policy:
    return replace(policy, fields=_with_aliases(policy.fields, FieldPolicy(), name, aliases))


def with_fresh_days(policy: Policy, field: str, days: int | None) -> Policy:
    rules = replace(policy.fields.get(field, FieldPolicy()), fresh_days=days)
    return replace(policy, fields={**policy.fields, field: rules})


def _with_aliases(
    named: Mapping[str, _Rules], blank: _Rules, name: str, aliases: Sequence[str]
) -> dict[str, _Rules]:
    """A name with rules of its own is not merged: a slip would make one rival's site official for another."""
    wanted = {name_key(alias): alias.strip() for alias in aliases if name_key(alias)}
    taken = _by_name({other: rules for other, rules in named.items() if other != name and rules != blank})
    if key := min(wanted.keys() & taken.keys(), default=None):
        raise InputError(message("ui.policy.name_taken", name=wanted[key], other=taken[key]))
    kept = {other: rules for other, rules in named.items() if name_key(other) not in wanted}
    return kept | {name: replace(named.get(name, blank), aliases=tuple(wanted.values()))}


def _by_name(named: Mapping[str, EntityPolicy | FieldPolicy]) -> dict[str, str]:
    return {name_key(alias): name for name, rules in named.items() for alias in (name, *rules.aliases)}


def _site(entry: str) -> str:
    return source_key(entry.strip().lstrip("*."))
