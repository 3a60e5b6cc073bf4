"""The day on which a filing or a financial statement was signed, which is never the end of its period."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from trustladder.sources.phrases import folded, phrases
from trustladder.text.span import Span

DayFinder = Callable[[str], Sequence[tuple[Span, date]]]

_COVER = 4000  # characters
_TITLE = 120  # a longer line is no title
_SIGNER_REACH = 4  # lines
_SIGNING_ROUND = timedelta(90)  # the board and the auditors sign one report within this
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_DATE_LINE = re.compile(r"(?:19|20)\d\d")
_PLACE = re.compile(r"[A-ZĐ][\w.]*(?:[ ,.-]+[A-ZĐ][\w.]*){0,6} ?, ?(?:[Nn]gày)?")


class Filing(NamedTuple):
    period_end: date | None
    year: int  # the first that its titles name, or 0

    def may_be_dated(self, day: date, *, labelled: bool) -> bool:
        """Statements print their period's last day everywhere, and cite the old rules that they follow."""
        if self.period_end:
            return self.period_end < day < self.period_end + timedelta(2 * 365)
        # A fiscal year may be named after the calendar year in which it will end.
        return day.year >= self.year - 1 and (labelled or (day + timedelta(1)).day != 1)


def filing_of(text: str, find_days: DayFinder) -> Filing | None:
    """None unless a title on its cover calls it one."""
    lines = [" ".join(line.strip("#| ").split()) for line in text[:_COVER].splitlines()]
    lines = [line for line in lines if 0 < len(line) < _TITLE]
    titles = [line for line in lines[:30] if phrases("filing").search(folded(line)) and line[-1:] != "."]
    if not titles:
        return None
    cover = " ".join(lines)
    ends = (day for span, day in find_days(cover) if _ends_with("period_end", cover[: span.start][-40:]))
    year = _YEAR.search(" ".join(titles))
    return Filing(next(ends, None), int(year[0]) if year else 0)


def signed_on(text: str, filing: Filing, find_days: DayFinder) -> date | None:
    """The day that most signatures bear: an exhibit may have been signed long before."""
    votes = Counter(
        day
        for page in text.split("\f")
        for day, labelled in _signatures([line for line in page.splitlines() if line.strip()], find_days)
        if filing.may_be_dated(day, labelled=labelled)
    )
    days = [day for day, count in votes.items() if count == max(votes.values())]
    return max(days) if days and max(days) - min(days) < _SIGNING_ROUND else None


def _signatures(lines: list[str], find_days: DayFinder) -> Iterator[tuple[date, bool]]:
    """Each date that goes with a signature, and whether words say so."""
    for index, line in enumerate(lines):
        if not _DATE_LINE.search(line):
            continue
        if phrases("approved").search(folded(line)):
            yield from (
                (day, True) for span, day in find_days(line) if _ends_with("approved", line[: span.start])
            )
        near = lines[max(0, index - _SIGNER_REACH) : index + _SIGNER_REACH + 1]
        if len(line) < 2 * _TITLE and any(phrases("signer").search(folded(each)) for each in near):
            yield from _stamps(line, find_days)


def _stamps(line: str, find_days: DayFinder) -> Iterator[tuple[date, bool]]:
    # A table of officers has dates of birth and of appointment.
    in_a_list = line.startswith("|") and "/s/" not in line
    cells = re.split(r"\|| {2,}", re.sub(r":[ |]+", ": ", line))
    for cell in (cell.strip("# ") for cell in cells):
        for span, day in find_days(cell)[:1]:
            before, after = cell[: span.start].strip(), cell[span.end :]
            if re.search(r"\w", after):
                continue
            if phrases("signed").fullmatch(folded(before).strip(" ,:")) or _PLACE.fullmatch(before):
                yield day, True
            elif not before and not in_a_list:
                yield day, False


def _ends_with(kind: str, words: str) -> bool:
    label = folded(words[-300:]).rstrip(" :")
    return any(label[cue.end() :].strip() in ("", "ngay") for cue in phrases(kind).finditer(label))
