"""The changes that the policy page can make, as functions from a policy to a policy."""

from dataclasses import replace
from typing import NamedTuple

from trustladder.rules.policy import EntityPolicy, Policy, Tier
from trustladder.rules.urls import source_key


class Role(NamedTuple):
    """What the user's own policy says a site is."""

    tier: Tier
    entity: str | None = None  # official about this competitor only


def roles_of(policy: Policy, host: str) -> list[Role]:
    """Only entries for the whole of this very host: those for a path or a parent domain are left alone."""
    lists = {Role(tier): getattr(policy, tier) for tier in Tier}
    lists |= {Role(Tier.OFFICIAL, name): rules.official for name, rules in policy.entities.items()}
    return [role for role, entries in lists.items() if _without(entries, host) != tuple(entries)]


def with_role(policy: Policy, host: str, role: Role | None) -> Policy:
    """The policy with `role` as the host's only one."""

    def listed(entries: tuple[str, ...], kind: Role) -> tuple[str, ...]:
        return _without(entries, host) + ((host,) if kind == role else ())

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


def with_fresh_days(policy: Policy, field: str, days: int | None) -> Policy:
    return replace(policy, fields={**policy.fields, field: replace(policy.fields[field], fresh_days=days)})


def _without(entries: tuple[str, ...], host: str) -> tuple[str, ...]:
    return tuple(entry for entry in entries if source_key(entry.strip().lstrip("*.")) != host)
