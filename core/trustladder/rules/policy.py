"""Whose word counts: the tier of each source, its owner, the names of things and how long they stay fresh."""

import posixpath
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from dataclasses import fields as fields_of
from enum import StrEnum
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from propcache.api import cached_property

from trustladder.rules.urls import host_of, registrable_domain, source_key
from trustladder.text.words import name_key

_BUILT_IN = tomllib.loads((files(__package__) / "built_in_policy.toml").read_text(encoding="utf-8"))


class Tier(StrEnum):
    OFFICIAL = "official"
    PRESS = "press"
    SECONDARY = "secondary"


@dataclass(frozen=True)
class EntityPolicy:
    aliases: tuple[str, ...] = ()
    official: tuple[str, ...] = ()
    distinct: tuple[str, ...] = ()  # names that a reviewer said are something else


@dataclass(frozen=True)
class FieldPolicy:
    aliases: tuple[str, ...] = ()
    fresh_days: int | None = None
    distinct: tuple[str, ...] = ()


@dataclass(frozen=True)
class ScopePolicy:
    aliases: tuple[str, ...] = ()
    distinct: tuple[str, ...] = ()


NamePolicy = EntityPolicy | FieldPolicy | ScopePolicy
# The labels of a fact that are names, and the policy's table for each.
NAME_TABLES = {"entity": "entities", "field": "fields", "scope": "scopes"}
_BLANK: dict[str, NamePolicy] = {"entity": EntityPolicy(), "field": FieldPolicy(), "scope": ScopePolicy()}


class _Entry(NamedTuple):
    path: str
    tier: Tier
    entity: str | None  # official about this entity only
    own: bool  # the user's, not built in


@dataclass(frozen=True)
class Policy:
    """The user's policy. Its lists extend the built-in ones."""

    fresh_days: int = 365
    strict: bool = False
    official: tuple[str, ...] = ()
    press: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    owners: tuple[tuple[str, ...], ...] = ()
    entities: Mapping[str, EntityPolicy] = field(default_factory=dict)
    fields: Mapping[str, FieldPolicy] = field(default_factory=dict)
    scopes: Mapping[str, ScopePolicy] = field(default_factory=dict)

    def named(self, label: str) -> Mapping[str, NamePolicy]:
        """The entities, fields or scopes: `label` is "entity", "field" or "scope"."""
        table: Mapping[str, NamePolicy] = getattr(self, NAME_TABLES[label])
        return table

    def with_named(self, label: str, named: Mapping[str, NamePolicy]) -> "Policy":
        table: dict[str, Any] = {NAME_TABLES[label]: named}
        return replace(self, **table)

    def joined_with(self, other: "Policy") -> "Policy":
        """With every entry of both. A number or a switch is the other's, where that sets it."""
        joined = _joined(self, other)
        for label in NAME_TABLES:
            named = dict(self.named(label))
            for name, rules in other.named(label).items():
                own = self.own_name(label, name)
                named[own] = _joined(named[own], rules) if own in named else rules
            joined = joined.with_named(label, named)
        return joined

    @staticmethod
    def blank(label: str) -> NamePolicy:
        """The rules of a name that the policy does not list."""
        return _BLANK[label]

    def own_name(self, label: str, name: str) -> str:
        """The policy's own name for something that may be given by an alias."""
        return self._own_names[label].get(name_key(name), name)

    def entity_name(self, name: str) -> str:
        return self.own_name("entity", name)

    def field_name(self, name: str) -> str:
        return self.own_name("field", name)

    def scope_name(self, name: str) -> str:
        return self.own_name("scope", name)

    def names_of(self, label: str, name: str) -> tuple[str, ...]:
        """The name itself, the policy's own name for it and all its aliases."""
        own = self.own_name(label, name)
        rules = self.named(label).get(own)
        return tuple(dict.fromkeys((name, own, *(rules.aliases if rules else ()))))

    def distinct_from(self, label: str, name: str) -> tuple[str, ...]:
        """The names that are said to be something else. It holds both ways, and for their aliases too."""
        own = self.own_name(label, name)
        return tuple(self._distinct[label].get(name_key(own), ()))

    def fresh_days_for(self, field_name: str | None) -> int:
        rules = self.fields.get(self.field_name(field_name)) if field_name else None
        return self.fresh_days if rules is None or rules.fresh_days is None else rules.fresh_days

    def tier(self, url: str, entity: str | None = None) -> Tier:
        """The most specific entry wins; of equally specific ones, the user's, and then the lowest."""
        if (url, entity) not in self._tiers:
            about = self.entity_name(entity) if entity else None
            tiers = (entry.tier for entry in self._covering(url) if entry.entity in (None, about))
            self._tiers[url, entity] = next(tiers, Tier.SECONDARY)
        return self._tiers[url, entity]

    def site_of(self, url: str) -> set[str]:
        """The entities whose official site this URL is on."""
        return {entry.entity for entry in self._covering(url) if entry.entity}

    def owners_of(self, url: str) -> set[str]:
        """Names for whoever is behind a URL. Two sources that share one are not independent."""
        host = host_of(url)
        owners = {registrable_domain(host), *self.site_of(url)}
        for domain in _with_parents(host):
            owners |= self._co_owned.get(domain, set())
        return owners

    def _covering(self, url: str) -> list[_Entry]:
        """The entries that cover a URL, the strongest first."""
        listed = [entry for domain in _with_parents(host_of(url)) for entry in self._entries.get(domain, ())]
        path = _path_of(url) if listed else ""
        return [entry for entry in listed if path.startswith(entry.path)]

    @cached_property
    def _tiers(self) -> dict[tuple[str, str | None], Tier]:
        """Remembered, since many facts cite one page."""
        return {}

    @cached_property
    def _entries(self) -> dict[str, list[_Entry]]:
        lists: list[tuple[tuple[str, ...], Tier, str | None, bool]] = []
        for tier in Tier:
            lists += [(_BUILT_IN[tier], tier, None, False), (getattr(self, tier), tier, None, True)]
        lists += [(rules.official, Tier.OFFICIAL, name, True) for name, rules in self.entities.items()]
        entries = defaultdict(list)
        for listed, tier, entity, own in lists:
            for url in map(_as_url, listed):
                entries[host_of(url)].append(_Entry(_path_of(url), tier, entity, own))
        for found in entries.values():
            found.sort(
                key=lambda entry: (len(entry.path), entry.own, list(Tier).index(entry.tier)), reverse=True
            )
        return entries

    @cached_property
    def _co_owned(self) -> dict[str, set[str]]:
        """Each domain's group, merged with every group or entity that it shares a domain with."""
        groups = [{host_of(_as_url(url)) for url in group} for group in (*self.owners, *_BUILT_IN["owners"])]
        for name, rules in self.entities.items():
            # A page on a shared platform does not make the whole platform the entity's.
            sites = [url for url in map(_as_url, rules.official) if _path_of(url) == "/"]
            groups.append({name, *map(host_of, sites)})
        merged: dict[str, set[str]] = {}
        for group in groups:
            whole = group.union(*(merged.get(member, ()) for member in group))
            merged.update(dict.fromkeys(whole, whole))
        return merged

    @cached_property
    def _own_names(self) -> dict[str, dict[str, str]]:
        return {label: _by_alias(self.named(label)) for label in NAME_TABLES}

    @cached_property
    def _distinct(self) -> dict[str, dict[str, dict[str, None]]]:
        """By label and by the key of a thing's own name, the other things' names in order."""
        found: dict[str, dict[str, dict[str, None]]] = {label: defaultdict(dict) for label in NAME_TABLES}
        for label, apart in found.items():
            for name, rules in self.named(label).items():
                for pair in ((name, other) for other in rules.distinct):
                    for one, other in (pair, pair[::-1]):
                        key = name_key(self.own_name(label, one))
                        apart[key] |= dict.fromkeys(self.names_of(label, other))
        return found


Rules = TypeVar("Rules", bound=Policy | NamePolicy)


def _joined(one: Rules, other: Rules) -> Rules:
    changes: dict[str, Any] = {}
    for each in fields_of(other):
        ours, theirs = getattr(one, each.name), getattr(other, each.name)
        if theirs != each.default:
            changes[each.name] = tuple(dict.fromkeys((*ours, *theirs))) if isinstance(ours, tuple) else theirs
    return replace(one, **changes)


def _by_alias(table: Mapping[str, NamePolicy]) -> dict[str, str]:
    aliases = {name_key(alias): name for name, rules in table.items() for alias in rules.aliases}
    return aliases | {name_key(name): name for name in table}


def _as_url(entry: str) -> str:
    return entry if "://" in entry else f"https://{entry.strip().lstrip('*.')}"


def _path_of(url: str) -> str:
    """Ends in a slash, so that "/opinion/" does not cover "/opinion-polls/"."""
    path = source_key(url).partition("?")[0].partition("/")[2]
    return posixpath.normpath(f"/{path.lstrip('/')}").rstrip("/").lower() + "/"


def _with_parents(host: str) -> list[str]:
    labels = host.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]
