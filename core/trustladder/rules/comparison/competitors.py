"""Who is lowest and highest on a measure, among the figures that are alike."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from propcache.api import cached_property

from trustladder.rules.comparison.amounts import Amount
from trustladder.rules.comparison.entries import MONTHS_A_YEAR, Basis, ComparedFinding, Withheld
from trustladder.rules.finding import Grade
from trustladder.rules.ladder import worst

Key = TypeVar("Key", bound=Hashable)


class Apart(NamedTuple):
    """A competitor's figure that a comparison leaves out."""

    entry: ComparedFinding
    reasons: tuple[str, ...]  # a Withheld, the fields of Basis that differ, or one of UNRANKED


UNRANKED = NO_FIGURE, SEVERAL, FREE = ("no_figure", "several", "free")


@dataclass(frozen=True)
class Comparison:
    """With fewer than two `ranked`, it only says why nothing can be compared."""

    ranked: tuple[
        ComparedFinding, ...
    ]  # one a competitor, from low to high; of its plans, the cheapest paid one
    apart: tuple[Apart, ...]

    @property
    def lead(self) -> ComparedFinding:
        return self.ranked[0] if self.ranked else self.apart[0].entry

    @property
    def compares(self) -> bool:
        return len(self.ranked) > 1

    @property
    def grade(self) -> Grade:
        """The weakest: to call one figure the lowest is to trust all the others."""
        return worst(*(each.finding.grade for each in self.ranked))

    @cached_property
    def lowest(self) -> tuple[ComparedFinding, ...]:
        """Several in a tie, and none where a bound, a range or a rounding leaves it open."""
        return _end(self.ranked, Amount.is_below)

    @cached_property
    def highest(self) -> tuple[ComparedFinding, ...]:
        """No competitor is the highest while it may have a cheaper plan, whose price is in doubt."""
        end = _end(self.ranked[::-1], lambda one, other: other.is_below(one))
        return () if any(map(self.may_be_undercut, end)) else end

    def may_be_undercut(self, ranked: ComparedFinding) -> bool:
        return any(competitor(each.entry) == competitor(ranked) for each in self.apart)


def comparisons(entries: Iterable[ComparedFinding]) -> list[Comparison]:
    """For each measure that two competitors have. Prices of plans come first, and earlier periods last."""
    found = []
    for family in grouped((each for each in entries if each.is_placed), _measure).values():
        if len(grouped(family, competitor)) > 1:
            alike = grouped(filter(_is_ranked, family), lambda each: each.basis).values()
            ranks = sorted(map(_one_each, alike), key=_latest, reverse=True)
            ranks = [each for each in ranks if len(each) > 1] or [max(ranks, key=len, default=())]
            found += [Comparison(each, _apart(each, family)) for each in ranks]
    latest = {_timeless(one): one for one in reversed(found)}
    return sorted(found, key=lambda one: (latest[_timeless(one)] is not one, *_interest(one)))


def rows(entries: Iterable[ComparedFinding]) -> list[list[ComparedFinding]]:
    """Those of a matrix: the findings on one topic, where two competitors have some evidence."""
    topics = grouped((each for each in entries if each.is_placed), _topic).values()
    kept = [
        row
        for row in topics
        if len({competitor(each) for each in row if each.withheld is not Withheld.REJECTED}) > 1
    ]
    return sorted(kept, key=lambda row: (not row[0].is_a_plan, *map(str, _topic(row[0]))))


def differences(one: Basis, other: Basis) -> tuple[str, ...]:
    names = [name for name, ours, theirs in zip(Basis._fields, one, other, strict=True) if ours != theirs]
    return tuple(name for name in names if name != "billing" or "time" not in names)


def competitor(entry: ComparedFinding) -> str:
    return entry.subject.entity


def amount(entry: ComparedFinding) -> Amount:
    assert entry.amount is not None
    return entry.amount


def grouped(
    entries: Iterable[ComparedFinding], key: Callable[[ComparedFinding], Key]
) -> dict[Key, list[ComparedFinding]]:
    groups: dict[Key, list[ComparedFinding]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return groups


def _measure(entry: ComparedFinding) -> str:
    return entry.subject.measure


def _topic(entry: ComparedFinding) -> tuple[str | None, ...]:
    basis = entry.basis
    return entry.subject.measure, entry.subject.period, basis.scope, basis.time, basis.billing


def _is_ranked(entry: ComparedFinding) -> bool:
    return entry.amount is not None and not _is_free(entry)


def _is_free(entry: ComparedFinding) -> bool:
    return entry.is_a_plan and entry.amount is not None and not entry.amount.most


def _one_each(alike: Sequence[ComparedFinding]) -> tuple[ComparedFinding, ...]:
    """A competitor with two figures for one thing has none to rank."""
    picked = []
    for own in grouped(alike, competitor).values():
        cheapest = min(own, key=lambda each: (amount(each).least, amount(each).most))
        rivals = [each for each in own if each.subject.plan == cheapest.subject.plan]
        if all(each is cheapest or amount(each).equals(amount(cheapest)) for each in rivals):
            picked.append(cheapest)
    return tuple(sorted(picked, key=lambda each: amount(each).stated))


def _end(
    ranked: Sequence[ComparedFinding], is_beyond: Callable[[Amount, Amount], bool]
) -> tuple[ComparedFinding, ...]:
    if len(ranked) < 2:
        return ()
    tied = [each for each in ranked if each is ranked[0] or amount(each).equals(amount(ranked[0]))]
    rest = [each for each in ranked if each not in tied]
    is_clear = all(is_beyond(amount(one), amount(other)) for one in tied for other in rest)
    return tuple(tied) if is_clear else ()


def _apart(ranked: Sequence[ComparedFinding], family: Sequence[ComparedFinding]) -> tuple[Apart, ...]:
    """The nearest figure of each unranked competitor, and a ranked one's cheaper plan that is in doubt."""
    found = []
    taken = {competitor(each): each for each in ranked}
    lead = ranked[0] if ranked else None

    def distance(entry: ComparedFinding) -> tuple[bool, int, bool]:
        unlike = differences(entry.basis, lead.basis) if lead else ()
        return bool(lead and _topic(entry) != _topic(lead)), len(unlike), entry.withheld is not None

    for name, own in grouped(family, competitor).items():
        if name in taken:
            own = [each for each in own if _may_undercut(each, taken[name])]
        if own:
            nearest = min(own, key=distance)
            found.append(Apart(nearest, _reasons(nearest, lead)))
    return tuple(found)


def _may_undercut(other: ComparedFinding, ranked: ComparedFinding) -> bool:
    """A price in doubt is never ranked, but it may keep a comparison from saying too much."""
    if (
        other.amount
        or other.withheld is Withheld.REJECTED
        or not other.is_a_plan
        or _topic(other) != _topic(ranked)
    ):
        return False
    if other.figure is None or other.withheld is Withheld.DISPUTED:
        return True
    months = MONTHS_A_YEAR if other.terms.time != other.basis.time else 1
    return 0 < other.figure.amount / months < amount(ranked).stated


def _reasons(entry: ComparedFinding, lead: ComparedFinding | None) -> tuple[str, ...]:
    if entry.withheld:
        return (entry.withheld,)
    if not _is_ranked(entry):
        return (FREE if _is_free(entry) else NO_FIGURE,)
    return (differences(entry.basis, lead.basis) if lead else ()) or (SEVERAL,)


def _latest(ranked: Sequence[ComparedFinding]) -> str:
    """The period's key ends in its last month. A figure without one speaks for today."""
    return (ranked[0].basis.period[-7:] or "~") if ranked else ""


def _timeless(one: Comparison) -> tuple[str, Basis]:
    return _measure(one.lead), one.lead.basis._replace(period="")


def _interest(one: Comparison) -> tuple[int, ...]:
    is_weak = one.compares and one.grade is Grade.LOW
    is_narrow = bool(one.lead.basis.scope)
    return not one.compares, not one.lead.is_a_plan, is_narrow, is_weak, -len(one.ranked)
