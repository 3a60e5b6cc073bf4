"""A finding as it enters a comparison: what it measures, on which terms, and whether it may be stated."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from trustladder.rules.comparison.amounts import Amount, amount_of, quantity_of
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.finding import Conflict, Finding, Grade, GradedFact
from trustladder.rules.labels import last_day_of
from trustladder.rules.outage import unchecked
from trustladder.rules.policy import Policy
from trustladder.rules.review.finding_state import changed_facts
from trustladder.rules.subjects import PRICE, Subject, subject_of
from trustladder.rules.verdict import Flag
from trustladder.text.figures import ANY_COUNT, TIMES, Quantity, is_large_sum
from trustladder.text.words import name_key

MONTHS_A_YEAR = 12


class Withheld(StrEnum):
    """Why a finding's figure is not stated."""

    DISPUTED = "disputed"
    FLAGGED = "flagged"
    OUTDATED = "outdated"
    UNCHECKED = "unchecked"
    REJECTED = "rejected"


class PriceTerms(NamedTuple):
    """What a figure is for: "per user, per month, billed yearly"."""

    time: str | None
    per: frozenset[str]
    billing: str | None


class Basis(NamedTuple):
    """Two figures of one measure are alike when all of this is. The fields name the reasons if not."""

    period: str
    scope: str
    unit: str | None  # None where nothing says which: a bare count, or "free"
    per: frozenset[str]
    time: str | None
    billing: str | None


@dataclass(frozen=True, slots=True, eq=False)
class ComparedFinding:
    finding: Finding
    subject: Subject
    terms: PriceTerms
    basis: Basis
    withheld: Withheld | None
    holders: tuple[GradedFact, ...]  # the facts that it is stated from, the most precise first
    figure: Quantity | None
    amount: Amount | None  # a yearly price's is by the month; None for what can't be ranked

    @property
    def value(self) -> str | None:
        return self.holders[0].fact.value if self.holders else None

    @property
    def is_placed(self) -> bool:
        return bool(self.finding.entity and self.finding.field)

    @property
    def is_a_plan(self) -> bool:
        """A recurring price. Competitors name their plans differently, so these meet across names."""
        return self.subject.measure == PRICE and self.terms.time is not None

    @property
    def is_worked_out(self) -> bool:
        return self.amount is not None and self.terms.time != self.basis.time


def entries_of(
    findings: Sequence[Finding], policy: Policy, doubted: Collection[str] = ()
) -> list[ComparedFinding]:
    """`doubted` has the id of the first fact of each finding that the judge did not bear out."""
    # Of "phi rut" and "phí rút", the glossary can read the one with diacritics.
    fields = sorted({finding.field for finding in findings if finding.field}, key=str.isascii, reverse=True)
    spelt = {name_key(field): field for field in fields}
    entries = [
        entry_of(each, policy, each.facts[0].fact.id in doubted, spelt.get(name_key(each.field or "")))
        for each in findings
    ]
    return _with_units(_kept_distinct(entries, policy))


def entry_of(
    finding: Finding, policy: Policy, is_doubted: bool = False, field: str | None = None
) -> ComparedFinding:
    holders = _holders(finding)
    withheld = _withheld(finding, holders, is_doubted)
    lead = (holders or finding.facts)[0]
    first = finding.facts[0].fact
    subject = subject_of(replace(first, field=field or first.field, value=lead.fact.value), policy)
    figure = quantity_of(lead.verdict.figures)
    terms = terms_of(finding, policy)
    amount = None
    if figure and not withheld:
        amount = amount_of(lead.fact, figure, is_price=subject.is_price, is_billed=bool(terms.billing))
    is_yearly = subject.is_price and terms.time == "year" and _is_a_charge(figure)
    time = "month" if is_yearly else terms.time
    end = lead.verdict.period_end or last_day_of(finding.period)  # fiscal years of one name may differ
    basis = Basis(
        f"{subject.period} {end:%Y-%m}" if end else subject.period,
        "" if subject.measure == PRICE and time else subject.plan,
        _unit(figure),
        terms.per - {"use"} if not time else terms.per,  # a fee is for each use, whether or not it says so
        time,
        terms.billing or (time if subject.is_price else None),
    )
    if amount and is_yearly:
        amount = amount.divided_by(MONTHS_A_YEAR)
    return ComparedFinding(
        finding, subject, terms, basis, withheld, () if withheld else holders, figure, amount
    )


def terms_of(finding: Finding, policy: Policy) -> PriceTerms:
    """All that the facts which hold its value, and their sources, say of it."""
    time, per, billing = None, set[str](), None
    for graded in (_holders(finding) or finding.facts[:1])[:3]:
        subject, figure = subject_of(graded.fact, policy), quantity_of(graded.verdict.figures)
        rate = set(figure.per) if figure else set()
        time = time or min(rate & TIMES, default=subject.time)
        per |= subject.units | (rate - TIMES)
        billing = billing or subject.billing or ("year" if subject.is_price and time == "year" else None)
    return PriceTerms(time, frozenset(per), billing)


def _holders(finding: Finding) -> tuple[GradedFact, ...]:
    """A finding's own value may be a flagged fact's, where that one is the more precise."""
    facts = {graded.fact.id: graded for graded in finding.facts}
    chosen = [facts[id] for side in finding.sides if side.preferred for id in side.facts]
    sound = (each for each in chosen if each.grade is finding.grade and REVIEW_FLAGS.isdisjoint(each.flags))
    return tuple(sorted(sound, key=lambda each: (_is_outdated(each), each.fact.value != finding.value)))


def _withheld(finding: Finding, holders: Sequence[GradedFact], is_doubted: bool) -> Withheld | None:
    if finding.grade is Grade.REJECTED:
        return Withheld.UNCHECKED if unchecked(finding) else Withheld.REJECTED
    if finding.conflict is Conflict.DISPUTED or (finding.conflict and finding.value is None):
        return Withheld.DISPUTED
    if not holders or is_doubted or changed_facts(finding):
        return Withheld.FLAGGED
    return Withheld.OUTDATED if _is_outdated(holders[0]) else None


def _is_outdated(graded: GradedFact) -> bool:
    return Flag.STALE in graded.flags or Flag.ARCHIVED in graded.flags


def _is_a_charge(figure: Quantity | None) -> bool:
    """Not a yearly rate of interest, nor a year's income from fees."""
    return figure is None or not (is_large_sum(figure) or (figure.unit and figure.unit_kind != "currency"))


def _unit(figure: Quantity | None) -> str | None:
    if figure and figure.unread and figure.unread.looks_like != "word":
        return f"{figure.unit or ''} {figure.unread.word}"
    return figure.unit if figure and figure.unit != ANY_COUNT else None


def _kept_distinct(entries: list[ComparedFinding], policy: Policy) -> list[ComparedFinding]:
    """Fields that a reviewer told apart stay apart between competitors too."""
    names = defaultdict(set)
    for each in entries:
        names[each.subject.measure].add(name_key(each.finding.field or ""))

    def apart(entry: ComparedFinding) -> ComparedFinding:
        field, subject = entry.finding.field or "", entry.subject
        if names[subject.measure].isdisjoint(map(name_key, policy.distinct_from("field", field))):
            return entry
        measure = f"{subject.measure} as {name_key(field)}"
        basis = entry.basis._replace(scope=subject.plan)
        return replace(entry, subject=replace(subject, measure=measure), basis=basis)

    return list(map(apart, entries))


def _with_units(entries: list[ComparedFinding]) -> list[ComparedFinding]:
    """A bare count takes the one thing that its measure counts, and "free" the one currency."""
    units = defaultdict(set)
    for each in entries:
        if each.amount and each.figure and each.basis.unit:
            units[each.subject.measure].add((each.basis.unit, each.figure.unit_kind))

    def filled(entry: ComparedFinding) -> ComparedFinding:
        known = units[entry.subject.measure]
        if entry.basis.unit or not entry.amount or len(known) != 1:
            return entry
        [(unit, kind)] = known
        fits = kind == "count" or not entry.amount.stated
        return replace(entry, basis=entry.basis._replace(unit=unit)) if fits else entry

    return list(map(filled, entries))
