"""A source's date from its date line, its effective date or its URL. A wrong date is worse than none."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from itertools import islice, pairwise

from trustladder.rules.snapshot import DateOrigin
from trustladder.sources.filings import DayFinder, filing_of, signed_on
from trustladder.sources.page import SourceDate
from trustladder.sources.phrases import folded, phrases
from trustladder.text.clean import clean
from trustladder.text.dates import days_in
from trustladder.text.language import language_of
from trustladder.text.span import Span

_HEAD, _TAIL = 2500, 600  # characters; a source states its own date at its top or its foot
_STAMP = 200  # a longer line is a paragraph
_HAS_DATE = re.compile(r"(?:19|20)\d\d|/\d\d?/\d\d")
_HEADLINE = re.compile(r"^# .*", re.MULTILINE)
_CLOCK = re.compile(r"\d\d? ?[:hg] ?\d\d(?::\d\d)?|[+-]\d\d?(?::?00)?\b")
_SEPARATOR = re.compile(r"[|·•]| [-–—/] ")
# "HANOI, March 3, 2026 /PRNewswire/ —" opens a paragraph.
_PLACE = re.compile(r"(?:[A-ZĐ][\w.]*[ ,–—-]+){1,6}(?:\([\w ]+\)[ ,–—-]*)?")
_AFTER_PLACE = re.compile(r"\)? ?(?:/\w+|\([A-Z ]+\)|[–—]|--? )")
_OPENS_DATED = re.compile(r".{0,80}\d{4}\)? ?[/(–—-]")
_IN_URL = re.compile(
    r"(?<![^/_-])(?P<year>(?:19|20)\d\d)(?P<mark>[/-])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?:/|$|-(?=[a-z]))"
    r"|/(?P<compact>20\d{6})/"
    # Vietnamese papers end an article's address with a short prefix and the moment it was filed.
    r"|-(?:\d{2,3}?)??(?P<filed>20[012]\d{5})[012]\d[0-5]\d\d{2,7}\.(?:html?|chn)$"
)


def text_date(text: str, url: str) -> SourceDate | None:
    """For plain text and PDFs, which have no markup to say where the article starts."""
    head = clean(text[:_HEAD])
    headline = _HEADLINE.search(head)
    lines = lines_of(head[headline.start() :] if headline else head)
    above = lines_of(head[: headline.start()]) if headline else []
    # One line above the headline may be a letterhead's date, or the clock of a site that was copied.
    above = [line for line in above if not phrases("weekday").search(folded(line))]
    language = cache(lambda: language_of(head))

    def find_days(line: str) -> Sequence[tuple[Span, date]]:
        return days_in(line, language())

    foot = lines_of(clean(text[max(_HEAD, len(text) - _TAIL) :]))[1:]
    effective = effective_date(above + lines + foot, find_days)
    if effective and any(map(is_price_list, lines[:3])):
        return effective
    shown = date_line(lines, find_days) or date_line(above, find_days)
    shown = shown or date_line(foot, find_days, labelled_only=True)
    return (
        cover_date(text, shown, find_days)
        or url_date(url)
        or effective
        or updated_line(above + lines + foot, find_days)
    )


def cover_date(text: str, shown: SourceDate | None, find_days: DayFinder) -> SourceDate | None:
    """The date of a filing's signature or cover. Any other source keeps the date `shown`."""
    filing = filing_of(text, find_days)
    if filing is None:
        return shown
    day = signed_on(text, filing, find_days)
    if day is None and shown and filing.may_be_dated(shown.day, labelled=False):
        day = shown.day
    return SourceDate(day, DateOrigin.COVER) if day else None


def updated_line(lines: list[str], find_days: DayFinder) -> SourceDate | None:
    """Only where no other date is stamped on the page: that one may be the day of publication."""
    stamped, updated = set(), set()
    for previous, line in pairwise(["", *lines]):
        if len(line) > _STAMP or line[0] == "|" or not _HAS_DATE.search(line):
            continue
        for before, day, after in _cut_at_dates(line, find_days):
            label = _label(before) or _label(previous[-_STAMP:])
            part = _SEPARATOR.split(label)[-1].rpartition("(")[2].strip("# ")
            if phrases("updated").fullmatch(part) and _stands_alone("", after.split(" by ")[0], ""):
                updated.add(day)
            elif not line.endswith("."):
                stamped.add(day)
    is_lone = len(updated) == 1 and stamped <= updated
    return SourceDate(updated.pop(), DateOrigin.DATE_LINE) if is_lone else None


def lines_of(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def is_price_list(heading: str) -> bool:
    return len(heading) < _STAMP and bool(phrases("price_list").search(folded(heading).lstrip("# ")))


def effective_date(lines: list[str], find_days: DayFinder) -> SourceDate | None:
    """From a stamp such as "Áp dụng từ 01/03/2026", not from a sentence about one fee."""
    for line in lines:
        if (
            len(line) > 2 * _STAMP
            or not _HAS_DATE.search(line)
            or not phrases("effective").search(folded(line))
        ):
            continue
        for sentence in re.split(r"(?<=\w\w\w\w\.) ", line):
            for span, day in find_days(sentence)[:2]:
                before, after = _label(sentence[: span.start]), folded(sentence[span.end :])
                cue = _ends_with("effective", before)
                subject = before[: cue.start()] if cue else ""
                is_whole = len(subject.split()) < 3 or phrases("whole_list").search(subject) or "(" in subject
                if cue and is_whole and len(subject) < 100 and not phrases("figure").search(subject + after):
                    return SourceDate(day, DateOrigin.EFFECTIVE)
    return None


def date_line(lines: list[str], find_days: DayFinder, *, labelled_only: bool = False) -> SourceDate | None:
    """A date labelled as the publication's, or else one that stands alone before the first paragraph."""
    labelled, alone = set(), []
    opening = 0 if labelled_only else _opening(lines)
    for index, line in enumerate(lines):
        is_stamp = (
            _HAS_DATE.search(line) if len(line) <= _STAMP else index < opening and _OPENS_DATED.match(line)
        )
        if not is_stamp or line[0] == "|":
            continue
        previous = lines[index - 1] if index and len(lines[index - 1]) < 30 else ""
        previous = "" if previous.startswith("#") or _HAS_DATE.search(previous) else previous
        for before, day, after in _cut_at_dates(line[:_STAMP], find_days):
            label = _label(before) or _label(previous)
            if _is_published(label, after):
                labelled.add(day)
            elif index < opening and not line.startswith("#") and _stands_alone(before, after, label):
                alone.append(day)
    # Several dates make a list of other articles.
    days = labelled or set(alone)
    return SourceDate(days.pop(), DateOrigin.DATE_LINE) if len(days) == 1 else None


def url_date(url: str) -> SourceDate | None:
    found = _IN_URL.search(re.split("[?#]", url[:2000], maxsplit=1)[0])
    if found is None:
        return None
    digits = found["compact"] or found["filed"] or f"{found['year']}{found['month']:0>2}{found['day']:0>2}"
    try:
        return SourceDate(date.fromisoformat(digits), DateOrigin.URL)
    except ValueError:
        return None


def _opening(lines: list[str]) -> int:
    """How many lines a date line may be among: up to the paragraph after the standfirst, or a subheading."""
    paragraphs = 0
    for index, line in enumerate(islice(lines, 20)):
        paragraphs += len(line) > _STAMP or (len(line) > 60 and line.endswith(".")) or line[0] == "|"
        if paragraphs > 1 or (line.startswith("##") and index > 1 and len(line) < 50):
            return index
    return 20


def _cut_at_dates(line: str, find_days: DayFinder) -> Iterator[tuple[str, date, str]]:
    """Each date with the text since the date before it, and up to the next."""
    days = find_days(line)
    ends = [0, *(span.end for span, _ in days)]
    starts = [*(span.start for span, _ in days[1:]), len(line)]
    for (span, day), since, until in zip(days, ends, starts, strict=False):
        before, after = line[since : span.start], line[span.end : until]
        if not re.fullmatch(r" ?(?:[-–—]|to|đến) ?", before if since else after if until < len(line) else ""):
            yield before, day, after


def _label(before: str) -> str:
    """The words before a date, without the weekday and the time of day."""
    words = phrases("weekday").sub(" ", _CLOCK.sub(" ", folded(before)))
    return re.sub(r"(?:[\W_]|\b(?:[ap]m|gmt)\b)+$", "", " ".join(words.split())[-_STAMP:]).lstrip("-*_ ")


def _ends_with(kind: str, label: str) -> re.Match[str] | None:
    last = [*phrases(kind).finditer(label)][-1:]
    return last[0] if last and not phrases("date_line").sub("", label[last[0].end() :]).strip(" :,") else None


def _is_published(label: str, after: str) -> bool:
    """The label opens its part of the line; "the licence was issued on" is about something else."""
    part = _SEPARATOR.split(label)[-1].strip()
    cue = _ends_with("published", part)
    if cue is None:
        return False
    subject = part[: cue.start()]
    is_byline = phrases("author").match(subject) or not re.search("[a-z]", subject)
    return (
        bool(is_byline) and len(after.split()) < 15 and not phrases("licence").search(label + folded(after))
    )


def _stands_alone(before: str, after: str, label: str) -> bool:
    """Nothing is beside it but names, the time and a date line's small words."""
    if phrases("other_date").search(_SEPARATOR.split(label)[-1]) or phrases("licence").search(label):
        return False
    if _PLACE.fullmatch(before) and _AFTER_PLACE.match(after) and re.search("[,–—-]", before):
        return True
    after = _SEPARATOR.split(after)[0] if not after.lstrip().startswith(("-", "–", "—")) else after
    if updated := phrases("other_date").search(folded(after)):
        after = after[: updated.start()]
    rest = f"{_SEPARATOR.split(before)[-1]} {after}"
    if before.rstrip().endswith(":") and not _CLOCK.search(before):  # labelled, as something else
        return False
    small_words = folded(" ".join(word for word in re.findall(r"[^\W\d_]+", rest) if word[0].islower()))
    weekday = " ".join(phrases("weekday").findall(folded(rest))).split()
    plain_words = " ".join(word for word in small_words.split() if word not in weekday)
    plain_words = phrases("date_line").sub("", phrases("author").sub("", plain_words))
    is_sentence = after.strip() == "." and before.strip()
    return (
        len(rest) < 90
        and not plain_words.strip()
        and not is_sentence
        and not phrases("figure").search(folded(rest))
    )
