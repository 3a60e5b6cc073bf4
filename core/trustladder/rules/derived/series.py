"""The periods that a total or an average runs over."""

from trustladder.figures.periods import UNDATED_YEAR, length_of
from trustladder.figures.wording import Wording
from trustladder.rules.labels import read_label
from trustladder.text.figures import Period

LENGTHS = {"yearly": 12, "quarterly": 3, "monthly": 1}
_MOST = 24


def periods_of(label: str, each: str | None) -> tuple[list[str], str | None]:
    """Those of "2022-2024" or "Q1 and Q2 2025", or the quarters of one year; and which sort they are."""
    named = Wording(read_label(label), UNDATED_YEAR).periods
    if not named or any(when.kind or when.period.day or not when.period.year for when in named):
        return [], None
    length = length_of(named[0].period)
    if len(named) == 1 and not named[0].until:
        length = min(3, LENGTHS.get(each or "", 3))
    ends = [
        end
        for when in named
        for end in range(
            _month(when.period) - length_of(when.period) + length,
            _month(when.until or when.period) + 1,
            length,
        )
    ]
    sort = next((name for name, months in LENGTHS.items() if months == length), None)
    is_even = (
        len({length_of(period) for when in named for period in (when.period, when.until or when.period)}) == 1
    )
    if not (sort and is_even and 1 < len(ends) <= _MOST):
        return [], None
    return [_written(end, length) for end in ends], sort


def _month(period: Period) -> int:
    return (period.year or 0) * 12 + period.last_month


def _written(end: int, length: int) -> str:
    year, month = divmod(end - 1, 12)
    return {12: f"{year}", 3: f"Q{month // 3 + 1} {year}", 1: f"{month + 1:02}/{year}"}[length]
