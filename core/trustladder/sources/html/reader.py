"""From markup to a page: its text, title, date and main article."""

import re

import lxml.html
import trafilatura
from lxml import etree
from lxml.etree import _Element as Element

from trustladder.sources import dead_ends
from trustladder.sources.html.styles import Styles, names_of
from trustladder.sources.html.visible import line_of, visible_text
from trustladder.sources.page import Page, Unreadable
from trustladder.text.clean import clean

# Browsers read on after these closing tags, and lxml refuses text that declares an encoding.
_IN_THE_WAY = re.compile(
    r"</(?:body|html)\s*>|<\?xml[^<>]*>|[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff]", re.IGNORECASE
)
_SURROUNDINGS = re.compile(r"(?<![\w-])(?:site-)?(?:nav|navbar|menu|footer|sidebar|cookie[\w-]*)(?![\w-])")
_LONGEST_FOR_ARTICLE = 500_000  # characters; trafilatura slows badly past any real article's length


def read_html(markup: str) -> Page:
    root = _parse(markup)
    styles = Styles(root)
    text = visible_text(root, styles)
    headline = next(
        (line for h1 in root.iter("h1") if not styles.hides(h1) and (line := line_of(h1, styles))), ""
    )
    title = " ".join((root.findtext("head/title") or "").split())
    content = visible_text(root, styles, skip=_is_surroundings)
    # A short page may keep its one figure in the header or the footer.
    has_scripts = root.find(".//script") is not None
    dead_ends.check_content(
        content if content or has_scripts else text, title, headline, has_scripts=has_scripts
    )
    return Page(text, clean(title or headline) or None, None, _article(root, text))


def _parse(markup: str) -> Element:
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    root: Element | None = etree.fromstring(_IN_THE_WAY.sub("", markup) or " ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise Unreadable("too_deep")
    if root is None:
        raise Unreadable("empty")
    return root


def _is_surroundings(element: Element) -> bool:
    is_marked = element.tag in ("nav", "footer", "aside") or _SURROUNDINGS.search(names_of(element))
    return (
        bool(is_marked or element.tag == "header") and next(element.iter("h1", "main", "body"), None) is None
    )


def _article(root: Element, text: str) -> str | None:
    if len(text) > _LONGEST_FOR_ARTICLE:
        return None
    try:
        return clean(trafilatura.extract(root, fast=True, include_comments=False) or "") or None
    except Exception:  # the page is readable without it
        return None
