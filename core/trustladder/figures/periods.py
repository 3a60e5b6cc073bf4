"""The periods that a text names, in dates or in words such as "last year", and when two are the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from trustladder.figures.terms import Term
from trustladder.text.figures import Period
from trustladder.text.passage import Passage

UNDATED_YEAR = 9000  # "this year" on a page with no date, so that its "last year" still equals a fact's
_YEARS_ON = {"this_year": 0, "last_year": -1, "next_year": 1}
_IN_WORDS = ("year_earlier", "other_time", "so_far", "now")


@dataclass(frozen=True)
class When:
    """A period as a text names it."""

    tokens: range
    period: Period
    until: Period | None = None  # the far end of "2021-2025"
    kind: str | None = None  # one of `_IN_WORDS`: it means something only beside another period
    is_throughout: bool = False  # "during March", as opposed to "by March"


def periods_in(passage: Passage, terms: Sequence[Term], this_year: int) -> list[When]:
    dated = {hit.start: When(hit.tokens, hit.meaning) for hit in passage.periods}
    # "Nghị định 45/2022" has a number, and no date.
    numbering = {term.stop for term in terms if term.marked("document")}
    dated = {start: when for start, when in dated.items() if numbering.isdisjoint((start, start - 1))}
    taken = {index for each in dated.values() for index in each.tokens[1:]}
    for term in terms:
        if term.marks and term.stop - 1 not in taken and term.start not in dated:
            dated.update((term.start, each) for each in _in_words(term, this_year))
    linking = {term.start for term in terms if term.marked("span")}
    found: list[When] = []
    for start in sorted(dated):
        joined = found and _joined(passage, found[-1], dated[start], linking, this_year)
        found[-1:] = [joined] if joined else [*found[-1:], dated[start]]
    for number in reversed(range(len(found) - 1)):
        if _are_listed(found[number], found[number + 1], terms):
            found[number : number + 2] = _completed(found[number], found[number + 1])
    during = {term.stop for term in terms if term.marked("during")}
    return [replace(each, is_throughout=each.tokens.start in during) for each in found]


def _in_words(term: Term, this_year: int) -> Iterator[When]:
    for mark in term.marks:
        if mark in _YEARS_ON:
            yield When(term.tokens, Period(this_year + _YEARS_ON[mark]))
        elif mark in _IN_WORDS:
            yield When(term.tokens, Period(None), kind=mark)
        elif mark == "whole_year":
            yield When(term.tokens, Period(None))


def _joined(passage: Passage, first: When, second: When, linking: set[int], this_year: int) -> When | None:
    """Two mentions that are one: "tháng 2 năm ngoái", "the year ended June 30, 2025", "2021-2025"."""
    between = range(first.tokens.stop, second.tokens.start)
    gap, tokens = passage.gap(second.tokens.start).strip(), range(first.tokens.start, second.tokens.stop)
    one, other = first.period, second.period
    if second.kind == "now" and not (between or gap or first.kind) and len(second.tokens) > 1:
        return When(tokens, one, Period(this_year))  # "từ 2014 đến nay"
    if len(between) > 2 or first.until or second.kind:
        return None
    is_a_dash = not between and gap in ("-", "–", "—", "/")
    is_linked = is_a_dash or (between and between[0] in linking and not gap)
    is_in_order = one.year is None or other.year is None or (one.end and other.end and one.end < other.end)
    if not first.kind and is_linked and is_in_order:
        return When(tokens, replace(one, year=one.year or other.year), other)
    if one.year is not None or (between and passage.bases[between[0]] != "of") or gap not in ("", ","):
        return None
    if first.kind:
        return When(tokens, other) if first.kind != "now" and not gap else None
    if one.is_year:
        return When(tokens, Period(other.year))
    return When(tokens, replace(one, year=other.year)) if other.is_year else None


def _are_listed(first: When, second: When, terms: Sequence[Term]) -> bool:
    if first.kind or first.until or first.period.is_year or second.tokens.start - first.tokens.stop > 2:
        return False
    between = [term for term in terms if first.tokens.stop <= term.start < second.tokens.start]
    return bool(between) and between[0].marked("joiner") and not between[-1].is_label


def _completed(first: When, second: When) -> tuple[When, When]:
    """Each lends what the other lacks: "the third quarter and first half of 2025", "Q3 2025 and 2024"."""
    one, other = first.period, second.period
    if one.year is None and not other.is_year:
        return replace(first, period=replace(one, year=other.year)), second
    if other.is_year and other.year and one.year == other.year + 1 and not one.day:
        return first, replace(second, period=replace(one, year=other.year, written=other.written))
    return first, second


def is_real(year: int | None) -> bool:
    return year is not None and abs(year - UNDATED_YEAR) > 100


def length_of(period: Period) -> int:
    """In months, and 0 for a day."""
    return 0 if period.day else period.last_month - period.first_month + 1
