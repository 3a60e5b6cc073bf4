"""A competitor's own site, going by the addresses that the facts cite."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import EntityPolicy, Policy, Tier
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.subjects import entity_key, short_key
from trustladder.rules.urls import host_of, registrable_domain, source_key

_SHORTEST_PART = 4  # letters of a name that may be only a part of its domain


@dataclass(frozen=True)
class OwnSite:
    entity: str
    site: str
    is_exact: bool  # the domain is the name, and does not merely resemble it
    hosts: tuple[str, ...]  # that are cited on it, such as a forum that is not the company speaking
    title: str | None  # of one of its pages

    def applied_to(self, policy: Policy) -> Policy:
        name = policy.entity_name(self.entity)
        rules = policy.entities.get(name, EntityPolicy())
        rules = replace(rules, official=tuple(dict.fromkeys((*rules.official, self.site))))
        return replace(policy, entities={**policy.entities, name: rules})


def own_sites(
    facts: Sequence[GroundedFact], snapshots: Mapping[str, Snapshot], policy: Policy
) -> Iterator[OwnSite]:
    """For each competitor, the cited sites that bear its name and that the policy says nothing about."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    pages: dict[tuple[str, str], dict[str, Snapshot]] = defaultdict(dict)
    for fact in facts:
        name, page = policy.entity_name(fact.entity or ""), snapshots.get(source_key(fact.source_url))
        spellings[entity_key(name)][name] += 1
        if page and page.access is Access.READ and _is_unlisted(page.final_url, name, policy):
            pages[entity_key(name), registrable_domain(host_of(page.final_url))][page.final_url] = page
    for (key, site), cited in pages.items():
        [(name, _)] = spellings[key].most_common(1)
        keys = {
            form(each) for each in policy.names_of("entity", name) for form in (entity_key, short_key)
        } - {""}
        label = entity_key(site.partition(".")[0])
        is_exact = not keys.isdisjoint((label, entity_key(site)))
        if is_exact or any(_resemble(label, each) for each in keys):
            hosts = tuple(sorted({host_of(url) for url in cited}))
            title = next((page.title for page in cited.values() if page.title), None)
            yield OwnSite(name, site, is_exact, hosts, title)


def _is_unlisted(url: str, entity: str, policy: Policy) -> bool:
    is_excepted = any(source_key(url).startswith(source_key(entry)) for entry in policy.secondary)
    return policy.tier(url, entity) is Tier.SECONDARY and not (is_excepted or policy.site_of(url))


def _resemble(label: str, name: str) -> bool:
    shorter, longer = sorted((label, name), key=len)
    return len(shorter) >= _SHORTEST_PART and (longer.startswith(shorter) or longer.endswith(shorter))
