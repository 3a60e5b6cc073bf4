"""One competitor's figure over periods of one length."""

from collections.abc import Iterable, Sequence
from typing import Literal

from trustladder.rules.comparison.competitors import amount, grouped
from trustladder.rules.comparison.entries import ComparedFinding
from trustladder.rules.labels import period_named


def over_periods(entries: Iterable[ComparedFinding]) -> list[list[ComparedFinding]]:
    """Each from its earliest period to its latest, and the longest first."""
    dated = (each for each in entries if each.is_placed and each.amount and _length(each))
    found = []
    for series in grouped(dated, _kind).values():
        by_period = grouped(series, _start)
        if len(single := [own[0] for _, own in sorted(by_period.items()) if len(own) == 1]) > 1:
            found.append(single)
    return sorted(found, key=len, reverse=True)


def movement(before: ComparedFinding, after: ComparedFinding) -> Literal["rose", "fell", "same", "unclear"]:
    old, new = amount(before), amount(after)
    if old.equals(new):
        return "same"
    return "rose" if old.is_below(new) else "fell" if new.is_below(old) else "unclear"


def has_moved(readings: Sequence[ComparedFinding]) -> bool:
    """Whether one finding, read several times, has had figures that differ and are alike."""
    stated = [each for each in readings if each.amount]
    return len({each.basis for each in stated}) == 1 and len({amount(each).stated for each in stated}) > 1


def _kind(entry: ComparedFinding) -> tuple[object, ...]:
    subject = entry.subject
    other_words = tuple(subject.period.split()[1:])  # a plan for 2026 does not follow the result of 2025
    basis = entry.basis._replace(period="")
    return subject.entity, subject.measure, subject.plan, basis, _length(entry), other_words


def _length(entry: ComparedFinding) -> str | None:
    if not (period := period_named(entry.finding.period)):
        return None
    return "a day" if period.day else f"{period.last_month - period.first_month + 1} months"


def _start(entry: ComparedFinding) -> tuple[int, int, int]:
    period = period_named(entry.finding.period)
    assert period and period.year
    return period.year, period.first_month, period.day or 0
