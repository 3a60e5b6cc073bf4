"""From markup to a page: its text, title, date and main article."""

import re
from itertools import accumulate, islice

import lxml.html
import trafilatura
from lxml import etree
from lxml.etree import _Element as Element

from trustladder.sources import dead_ends
from trustladder.sources.html.cards import mark_up
from trustladder.sources.html.published import page_date
from trustladder.sources.html.regions import is_surroundings
from trustladder.sources.html.styles import Styles
from trustladder.sources.html.visible import hidden_text, line_of, visible_text
from trustladder.sources.legacy_fonts import convert_tree
from trustladder.sources.page import ReadPage, Unreadable
from trustladder.text.clean import PILE, clean

# Browsers read on after these closing tags, and lxml refuses text that declares an encoding.
# It parses control characters, spelt out or as references, but raises when such text is written back.
_IN_THE_WAY = re.compile(
    r"</(?:body|html)\s*>|<\?xml[^<>]*>|[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
    r"|&#0*(?:[1-8]|1[4-9]|2\d|3[01]|6553[45])(?!\d);?|&#x0*(?:[1-8ef]|1[\da-f]|fff[ef])(?![\da-f]);?",
    re.IGNORECASE,
)
_CONTROL_SPACE = re.compile(r"\f|&#0*1[12](?!\d);?|&#[xX]0*[bcBC](?![\da-fA-F]);?")
# Trafilatura slows badly past any real article's length, depth or number of table cells.
_LONGEST_FOR_ARTICLE, _DEEPEST_FOR_ARTICLE, _MOST_CELLS_FOR_ARTICLE = 500_000, 100, 3000


def read_html(markup: str, url: str, max_depth: int) -> ReadPage:
    root = _parse(markup)
    if (depth := _depth(root)) > max_depth:
        raise Unreadable("too_deep")
    convert_tree(root, markup)
    styles = Styles(root)
    mark_up(root, styles)
    text = visible_text(root, styles)
    title = " ".join(clean(root.findtext("head/title") or "").split())
    headline = _headline(root, styles, title)
    heading = "" if headline is None else clean(line_of(headline, styles))
    has_scripts = root.find(".//script") is not None
    content = visible_text(root, styles, skip=is_surroundings)
    dead_ends.check_content(
        content if content or has_scripts else text, title, heading, has_scripts=has_scripts
    )
    dated = page_date(root, styles, headline, title, url)
    hidden = hidden_text(root, styles)
    return ReadPage(text, title or heading or None, dated, _article(root, text, depth), hidden=hidden)


def _headline(root: Element, styles: Styles, title: str) -> Element | None:
    """The longest heading that the title repeats (an <h1> may be the site's name), else the first <h1>."""
    headings = {
        heading: clean(line_of(heading, styles)).lower()
        for heading in islice(root.iter("h1", "h2", "h3"), 50)
        if not styles.hides(heading)
    }
    in_title = [heading for heading, words in headings.items() if len(words) > 15 and words in title.lower()]
    if in_title:
        return max(in_title, key=lambda heading: (len(headings[heading]), heading.tag == "h1"))
    return next((heading for heading, words in headings.items() if words and heading.tag == "h1"), None)


def _parse(markup: str) -> Element:
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    markup = _CONTROL_SPACE.sub(" ", _IN_THE_WAY.sub("", markup))
    root: Element | None = etree.fromstring(markup.lstrip("\ufeff") or " ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise Unreadable("too_deep")
    if root is None:
        raise Unreadable("empty")
    return root


def _depth(root: Element) -> int:
    walk = etree.iterwalk(root, events=("start", "end"))
    return max(accumulate(1 if event == "start" else -1 for event, _ in walk))


def _article(root: Element, text: str, depth: int) -> str | None:
    cells = list(root.iter("td", "th"))
    is_vast = len(text) > _LONGEST_FOR_ARTICLE or len(cells) > _MOST_CELLS_FOR_ARTICLE
    if is_vast or depth > _DEEPEST_FOR_ARTICLE or PILE.search(text):
        return None
    for cell in cells:  # trafilatura would lay out every cell that a span covers
        cell.attrib.clear()
    try:
        return clean(trafilatura.extract(root, fast=True, include_comments=False) or "") or None
    except Exception:  # the page is readable without it
        return None
