"""Which facts form one finding: those with the same labels, and those whose labels surely mean the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import inf

from trustladder.rules.cross_check import Meaning, any_agree
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.labels import kind_of
from trustladder.rules.policy import NAME_TABLES, EntityPolicy, Policy
from trustladder.rules.subjects import PRICE, Subject, entity_key, period_key, subject_of
from trustladder.rules.verdict import Status
from trustladder.text.figures import Quantity
from trustladder.text.words import name_key

_FEWEST_MONTHS = 4  # that a year is ever sold for


def finding_key(fact: GroundedFact, policy: Policy) -> str:
    """Equal for facts with the same labels, in the same words. Without an entity and a field, it is alone."""
    entity = name_key(policy.entity_name(fact.entity or ""))
    field = name_key(policy.field_name(fact.field or ""))
    if not (entity and field):
        return f"#{fact.id}"
    scope = name_key(policy.scope_name(fact.scope or ""))
    return "|".join((entity, field, period_key(fact.period or ""), scope))


def with_spellings(policy: Policy, facts: Iterable[GroundedFact]) -> Policy:
    """With "GiaoMau" as an alias of "Giao Mau": the policy's own name, or else the commonest spelling."""
    known = {entity_key(each): name for name in policy.entities for each in policy.names_of("entity", name)}
    entities = dict(policy.entities)
    for given, _ in Counter(
        fact.entity for fact in facts if fact.entity and name_key(fact.entity)
    ).most_common():
        name = known.setdefault(entity_key(given), given)
        rules = entities.get(name, EntityPolicy())
        is_listed = policy.entity_name(given) in entities or name_key(given) in map(
            name_key, (name, *rules.aliases)
        )
        if not (is_listed or _are_distinct(policy, "entity", name, given)):
            entities[name] = replace(rules, aliases=(*rules.aliases, given))
    return policy if entities == policy.entities else replace(policy, entities=entities)


def findings_among(checked: Sequence[CheckedFact], policy: Policy) -> list[list[CheckedFact]]:
    """In the order given."""
    alike: dict[str, list[int]] = defaultdict(list)
    for place, each in enumerate(checked):
        alike[finding_key(each.fact, policy)].append(place)
    groups = [alike.pop(key) for key in list(alike) if key.startswith("#")]
    subjects = _subjects(checked, alike.values(), policy)
    buckets: dict[tuple[str, ...], list[_Group]] = defaultdict(list)
    for key, places in alike.items():  # the same labels first, so that no other fact can part two rivals
        for about, some in _by_subject(
            key, {place: (checked[place], subjects[place]) for place in places}
        ).items():
            buckets[about] += _joined(some, policy)
    for bucket in buckets.values():
        groups += [sorted(group.places) for group in _joined(bucket, policy)]
    return [[checked[place] for place in places] for places in sorted(groups)]


def _by_subject(
    key: str, facts: Mapping[int, tuple[CheckedFact, Subject]]
) -> dict[tuple[str, ...], list["_Group"]]:
    """Facts with the same labels, by place. A value that names its plan stands apart only if all do."""
    is_planless = not all(subject.plan for _, subject in facts.values())
    found: dict[tuple[str, ...], dict[object, _Group]] = defaultdict(dict)
    for place, (checked, one) in facts.items():
        groups = found[one.entity, one.measure, "" if is_planless else one.plan, one.period]
        # "Interest rate" is "lãi suất", whether or not the value adds "a year".
        terms = (
            {_terms(one)}
            if one.names_a_time or one.measure == PRICE or _is_billed(one)
            else {_terms(one), (None, None)}
        )
        groups.setdefault((one.billing, one.time), _Group(one, {key}, terms)).add(place, checked, one)
    return {about: list(groups.values()) for about, groups in found.items()}


def _subjects(
    checked: Sequence[CheckedFact], alike: Iterable[list[int]], policy: Policy
) -> dict[int, Subject]:
    """Of several spellings of a name, the one with diacritics is read, and one with or without spaces."""
    spelt: dict[tuple[str, str], str] = {}
    for label in ("field", "scope"):
        names = {getattr(each.fact, label) or "" for each in checked}
        for name in sorted(names, key=lambda name: (name.isascii(), -name.count(" "), name)):
            spelt[label, name] = spelt.setdefault((f"{label} key", entity_key(name)), name)

    def respelt(fact: GroundedFact) -> GroundedFact:
        given = fact.field or "", fact.scope or ""
        names = spelt["field", given[0]], spelt["scope", given[1]]
        return fact if names == given else replace(fact, field=names[0], scope=names[1])

    facts = {place: respelt(checked[place].fact) for places in alike for place in places}
    plans = defaultdict(set)
    for fact in {(fact.entity, fact.scope): fact for fact in facts.values() if fact.scope}.values():
        one = subject_of(fact, policy)
        plans[one.entity].add(one.plan)
    of_entity = {entity: frozenset(keys) for entity, keys in plans.items()}
    subjects = {}
    for place, fact in facts.items():
        known = of_entity.get(entity_key(policy.entity_name(fact.entity or "")), ()) if of_entity else ()
        subjects[place] = subject_of(fact, policy, known, bool(checked[place].verdict.figures))
    return subjects


@dataclass
class _Group:
    subject: Subject
    keys: set[str]  # of its facts' labels
    terms: set[tuple[str | None, str | None]]
    places: list[int] = field(default_factory=list)
    facts: list[CheckedFact] = field(default_factory=list)
    units: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)  # a currency is one of its own, since none is converted
    names: set[tuple[str, str]] = field(default_factory=set)  # each label with the key of a name
    distinct: set[tuple[str, str]] = field(default_factory=set)  # those that are something else

    def add(self, place: int, checked: CheckedFact, subject: Subject) -> None:
        self.places.append(place)
        self.facts.append(checked)
        self.units |= subject.units

    @property
    def verified(self) -> list[CheckedFact]:
        return [each for each in self.facts if each.verdict.status is Status.OK]

    def sum_up(self, policy: Policy) -> None:
        figures = (figure for each in self.verified for figure in each.verdict.figures[:1])
        stated = (each for each in figures if isinstance(each, Quantity) and each.unit and each.amount)
        self.kinds = {each.unit or "" if each.unit_kind == "currency" else kind_of(each) for each in stated}
        given = {(label, getattr(each.fact, label) or "") for label in NAME_TABLES for each in self.facts}
        self.names = {(label, name_key(name)) for label, name in given}
        self.distinct = {
            (label, name_key(other)) for label, name in given for other in policy.distinct_from(label, name)
        }

    def take_in(self, other: "_Group") -> None:
        self.keys |= other.keys
        self.terms |= other.terms
        self.places += other.places
        self.facts += other.facts
        self.units |= other.units
        self.kinds |= other.kinds
        self.names |= other.names
        self.distinct |= other.distinct


def _joined(groups: list[_Group], policy: Policy) -> list[_Group]:
    """Each joins one that states at least as much."""
    if len(groups) == 1:
        return groups
    whole: list[_Group] = []
    for group in sorted(
        groups, key=lambda each: (not each.subject.time, not each.subject.billing, not each.units)
    ):
        group.sum_up(policy)
        able = [other for other in whole if other.keys & group.keys or _may_meet(other, group)]
        if home := _home(group, able):
            home.take_in(group)
        else:
            whole.append(group)
    return whole


def _home(group: _Group, able: list[_Group]) -> _Group | None:
    ours = group.subject
    rivals = [each for each in able if each.keys & group.keys and not _are_other_offers(each, group)]
    unsaid = [
        each
        for each in able
        if ours.is_price
        and ours.time in (None, each.subject.time)
        and ours.billing in (None, each.subject.billing)
    ]
    is_a_bare_price = (
        not ours.time and len(unsaid) == 1 and _terms(unsaid[0].subject)[1] == (ours.billing or "month")
    )
    homes = chain(
        (each for each in able if group.terms & each.terms),
        (each for each in unsaid if _agree(each, group)),
        sorted(rivals, key=lambda each: each.subject.billing == "year"),
        unsaid if is_a_bare_price else (),
    )
    return next(homes, None)


def _terms(subject: Subject) -> tuple[str | None, str | None]:
    """Its time and its billing. A price by the month that says no more is billed by the month."""
    return subject.time, subject.billing or ("month" if subject.time == "month" else None)


def _is_billed(subject: Subject) -> bool:
    """Whether it says how it is billed, beyond the time that it is for."""
    return subject.billing is not None and not subject.billing == subject.time == "year"


def _are_other_offers(one: _Group, other: _Group) -> bool:
    """Under the same labels, only a monthly and a yearly billing part two figures. The rest are rivals."""
    billed = {_terms(group.subject)[1]: group for group in (one, other)}
    if not (one.subject.is_price and billed.keys() == {"month", "year"}):
        return False
    if billed["year"].subject.time != "year":
        return True
    # "$9 a month" against "$9 a year" is a slip, and a fee is not sold by the month or the year.
    monthly, yearly = (_amounts(billed[each]) for each in ("month", "year"))
    is_a_plan = one.subject.measure == PRICE
    return is_a_plan and min(yearly, default=inf) >= _FEWEST_MONTHS * max(monthly, default=0)


def _amounts(group: _Group) -> list[float]:
    figures = (figure for each in group.verified for figure in each.verdict.figures[:1])
    return [float(figure.amount) for figure in figures if isinstance(figure, Quantity)]


def _may_meet(one: _Group, other: _Group) -> bool:
    if one.kinds and other.kinds and one.kinds.isdisjoint(other.kinds):
        return False
    if one.units != other.units and (not one.subject.time or (one.units and other.units)):
        return False
    return one.distinct.isdisjoint(other.names)


def _are_distinct(policy: Policy, label: str, one: str, other: str) -> bool:
    return name_key(other) in map(name_key, policy.distinct_from(label, one))


def _agree(one: _Group, other: _Group) -> bool:
    ours, theirs = ({Meaning.of(e.fact, e.verdict.figures) for e in group.verified} for group in (one, other))
    return any_agree(ours, list(theirs))
