"""The parts of a page that are not about its own subject."""

import re

from lxml.etree import _Element as Element

from trustladder.sources.html.styles import names_of

_SURROUNDINGS = re.compile(
    r"(?<![\w-])(?:site-|main-)?(?:nav|navbar|menu|footer|sidebar|top-?bar|masthead|cookie[\w-]*)(?![\w-])"
)
_OTHER_DATES = re.compile(
    r"(?<![a-z])(?:related|recommended|popular|trending|latest|most-read|lien-?quan|comments|comment-list"
    r"|today|clock|(?:time|date)-?now|current-?(?:date|time)|modified|last-?updated?)(?![a-z])"
)


def is_surroundings(element: Element) -> bool:
    """The site's menus, header, footer and sidebars."""
    if element.tag in ("header", "footer"):
        is_marked = next(element.iterancestors("article", "main"), None) is None
    else:
        is_marked = element.tag in ("nav", "aside") or bool(_SURROUNDINGS.search(names_of(element)))
    return is_marked and not _holds_the_page(element)


def has_other_dates(element: Element, headline: Element | None) -> bool:
    """Surroundings, other articles, comments, clocks and "modified" stamps."""
    names = names_of(element)
    is_marked = (_OTHER_DATES.search(names) and "publish" not in names) or element.get(
        "itemprop"
    ) == "dateModified"
    is_article = element.tag == "article" and headline is not None and _is_teaser(element, headline)
    return is_surroundings(element) or (bool(is_marked or is_article) and not _holds_the_page(element))


def _is_teaser(article: Element, headline: Element) -> bool:
    has_own_article = next(headline.iterancestors("article"), None) is not None
    return has_own_article or any(title.find(".//a") is not None for title in article.iter("h2", "h3", "h4"))


def _holds_the_page(element: Element) -> bool:
    return next(element.iter("h1", "main", "body"), None) is not None
