"""When a web page was published: by its markup, its date line or its URL."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache, partial
from itertools import chain, islice, pairwise
from typing import Any

from babel import Locale, UnknownLocaleError
from lxml.etree import _Element as Element

from trustladder.rules.snapshot import DateOrigin
from trustladder.sources import dates
from trustladder.sources.filings import DayFinder
from trustladder.sources.html.regions import has_other_dates, is_surroundings
from trustladder.sources.html.styles import Styles, names_of
from trustladder.sources.html.visible import line_of, visible_text
from trustladder.sources.page import SourceDate
from trustladder.sources.phrases import folded, phrases
from trustladder.text.clean import clean
from trustladder.text.dates import days_in
from trustladder.text.language import language_of
from trustladder.text.span import Span

# Names of <meta> tags, in letters only, the most telling first.
_PUBLISHED = re.compile(
    r".*(?:publish(?:ed)?(?:time|date|at|on)|publication(?:date|time)|date(?:published|issued)|pubdate)|.*published"
    r"|dc(?:terms)?issued|citationdate|sailthrudate|ptime"
)
_CREATED = re.compile(r"(?:dc(?:terms)?)?(?:date(?:created)?|created)|displaydate")
_WORK = re.compile(r"Article|Posting|Report|Review$|Recipe|PressRelease|^Question$")
_FIRST_WEB_PAGE = date(1991, 1, 1)  # earlier dates in markup are the zero of some clock


def page_date(
    root: Element, styles: Styles, headline: Element | None, title: str, url: str
) -> SourceDate | None:
    skip = partial(has_other_dates, headline=headline)
    text = clean(visible_text(root, styles, skip=skip))
    find_days = _day_finder(root.get("lang") or root.get("xml:lang", ""), text)
    above, below = _around(headline, dates.lines_of(text), styles)
    works = list(_linked_data(root))
    effective = dates.effective_date(above + below, find_days)
    is_news = any("News" in str(work.get("@type")) for work in works)
    if effective and not is_news and any(map(dates.is_price_list, [title, *below[:1]])):
        return effective

    def in_markup(values: Iterator[object]) -> SourceDate | None:
        days = (_day(value, find_days) for value in values if isinstance(value, str))
        return next((SourceDate(day, DateOrigin.MARKUP) for day in days if day), None)

    def is_own(element: Element) -> bool:
        return not any(map(skip, chain([element], element.iterancestors())))

    marked = (
        in_markup(_meta(root, _PUBLISHED))
        or in_markup(work.get("datePublished") for work in works)
        or in_markup(_only(_stamps(root), is_own))
    )
    date_line = dates.date_line(below[:40], find_days) or dates.date_line(above, find_days)
    in_url = dates.url_date(url) or dates.url_date(_canonical(root))
    shown = (
        (date_line if marked else dates.cover_date(text, date_line, find_days))
        or in_markup(_only(_times_among(root, styles, above + below[:20]), is_own))
        or in_url
    )
    # Sites stamp their markup anew when they move or republish a page, but seldom its address as well.
    if date_line and in_url and date_line.day == in_url.day and not (marked and marked.day == in_url.day):
        return date_line
    # Markup is often in UTC, a day off the date that readers see.
    if marked and not (shown and abs((shown.day - marked.day).days) == 1):
        return marked
    return (
        shown
        or dates.date_line(below, find_days, labelled_only=True)
        or in_markup(_meta(root, _CREATED))
        or effective
        or in_markup(_only(_times_among(root, styles, below), is_own))
        or dates.updated_line(_with_update_stamps(root, styles, skip), find_days)
    )


def _with_update_stamps(root: Element, styles: Styles, skip: Callable[[Element], bool]) -> list[str]:
    def is_left_out(element: Element) -> bool:
        is_stamp = re.search("modified|updat", names_of(element) + element.get("itemprop", "").lower())
        return is_surroundings(element) if is_stamp else skip(element)

    return dates.lines_of(clean(visible_text(root, styles, skip=is_left_out)))


def _around(headline: Element | None, lines: list[str], styles: Styles) -> tuple[list[str], list[str]]:
    """The lines from the headline on, and the few above it that share its container with it."""
    words = clean(line_of(headline, styles))[:40] if headline is not None else ""
    at = next((index for index, line in enumerate(lines) if line[0] == "#" and words and words in line), None)
    if headline is None or at is None:
        return [], lines
    holders = [holder for holder in islice(headline.iterancestors(), 3) if holder.tag not in ("body", "html")]
    holder = next(
        (holder for holder in holders if holder.tag in ("article", "main")), holders[-1] if holders else None
    )
    own = clean(visible_text(holder, styles)) if holder is not None else ""
    return [line for line in lines[max(0, at - 4) : at] if line in own], lines[at:]


def _meta(root: Element, names: re.Pattern[str]) -> Iterator[str | None]:
    for meta in root.iter("meta"):
        name = meta.get("property") or meta.get("name") or ""
        if names.fullmatch(re.sub("[^a-z]", "", name[:60].lower())) and not re.search(
            "last|modif|updat", name.lower()
        ):
            yield meta.get("content")


def _linked_data(root: Element) -> Iterator[dict[str, Any]]:
    """What JSON-LD says of the page itself: its one article, and then the web page."""
    things: list[Any] = []
    for script in root.iter("script"):
        if "ld+json" in script.get("type", ""):
            try:
                things += _listed(json.loads(script.text or "", strict=False))
            except (ValueError, RecursionError):
                continue
    for key in ("@graph", "mainEntity"):
        things += [inner for thing in things if isinstance(thing, dict) for inner in _listed(thing.get(key))]
    dated = [thing for thing in things if isinstance(thing, dict) and thing.get("datePublished")]
    works = [thing for thing in dated if _WORK.search(str(thing.get("@type"))) and thing["@type"] != "Review"]
    if len({str(work["datePublished"])[:10] for work in works}) == 1:
        yield from works
    yield from (thing for thing in dated if "Page" in str(thing.get("@type")))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _stamps(root: Element) -> Iterator[Element]:
    """Elements that are marked as holding a day of publication."""
    for element in root.iter("time", "meta", "span", "abbr", "div", "p"):
        is_marked = "datePublished" in element.get("itemprop", "") or element.get("pubdate") is not None
        if is_marked or (
            element.tag in ("time", "abbr") and re.search("publish|entry-date", names_of(element))
        ):
            yield element


def _times_among(root: Element, styles: Styles, lines: list[str]) -> Iterator[Element]:
    """A <time> in a short line by the headline, which may read "3 days ago" or be in any language."""
    stamps = [
        line
        for previous, line in pairwise(["", *lines])
        if len(line) < 80
        and not phrases("other_date").search(folded(f"{previous} {line}" if len(previous) < 30 else line))
    ]
    for time in islice(root.iterfind(".//time[@datetime]"), 50):
        words = clean(line_of(time, styles))
        if words and any(words in line and line[0] not in "|#" and not line.endswith(".") for line in stamps):
            yield time


def _only(elements: Iterator[Element], is_own: Callable[[Element], bool]) -> Iterator[str]:
    """Their date, where they agree on one. Several make a list of articles."""
    values = [
        element.get("datetime")
        or element.get("content")
        or element.get("title")
        or "".join(map(str, element.itertext()))
        for element in islice(filter(is_own, elements), 20)
    ]
    if len({value[:10] for value in values if value[:4].isdecimal()} or set(values)) == 1:
        yield from values


def _canonical(root: Element) -> str:
    links = chain(root.iterfind(".//link[@rel='canonical']"), root.iterfind(".//meta[@property='og:url']"))
    return next((link.get("href") or link.get("content") or "" for link in links), "")


def _day(value: str, find_days: DayFinder) -> date | None:
    """The day as the page writes it, in its own time zone."""
    try:
        day = date.fromisoformat(re.sub(r"^(\d{4})[-/]?(\d\d)[-/]?(\d\d).*", r"\1\2\3", value.strip()[:100]))
    except ValueError:
        day = next((day for _, day in find_days(clean(value[:100]))), date.min)
    return day if _FIRST_WEB_PAGE <= day < date(2100, 1, 1) else None


def _day_finder(tag: str, text: str) -> DayFinder:
    code = tag.strip().lower().replace("_", "-")[:12]
    # Templates leave lang="en" on Vietnamese pages. Outside the US, English too puts the day first.
    is_american = language_of(text) == "en" and code in ("", "en", "en-us")
    months = _months(code.partition("-")[0])

    def find_days(line: str) -> Sequence[tuple[Span, date]]:
        return days_in(line, "en" if is_american else "vi") or list(_named_days(line, months))

    return find_days


@cache
def _months(language: str) -> dict[str, int]:
    """The months' names in a language that has no word lists here."""
    try:
        contexts = (
            Locale(language).months.values() if language.isalpha() and language not in ("en", "vi") else []
        )
    except (UnknownLocaleError, ValueError):
        return {}
    tables = [context[width] for context in contexts for width in ("wide", "abbreviated")]
    return {name.lower().rstrip("."): number for table in tables for number, name in table.items()}


def _named_days(line: str, months: dict[str, int]) -> Iterator[tuple[Span, date]]:
    for found in re.finditer(r"\b(\d\d?)\.? (?:de )?([^\W\d]+)[.,]? (?:de )?(\d{4})\b", line):
        try:
            yield Span(*found.span()), date(int(found[3]), months[found[2].lower()], int(found[1]))
        except (KeyError, ValueError):
            continue
