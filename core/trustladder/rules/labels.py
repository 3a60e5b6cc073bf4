"""A fact's entity, field, period and scope, read as text."""

from datetime import date
from functools import lru_cache

from trustladder.text.clean import clean
from trustladder.text.figures import RATIOS, Figure, Period, is_price
from trustladder.text.passage import Passage


def kind_of(figure: Figure) -> str:
    if isinstance(figure, Period):
        return "date"
    if figure.unit in RATIOS:
        return "ratio"
    return "money" if is_price(figure) else "other" if figure.unit else "bare"


@lru_cache(maxsize=4096)
def read_label(label: str) -> Passage:
    """An entity, field, period or scope, which many facts repeat."""
    return Passage(clean(label))


def period_named(label: str | None) -> Period | None:
    """The period that a fact's `period` stands for, if it is one that can be compared."""
    periods = read_label(label).periods if label else []
    return periods[0].meaning if len(periods) == 1 and periods[0].meaning.year else None


def last_day_of(label: str | None) -> date | None:
    """When a fact's `period` ends, be it one quarter or "2021-2023"."""
    periods = read_label(label).periods if label else []
    return periods[-1].meaning.end if periods else None
