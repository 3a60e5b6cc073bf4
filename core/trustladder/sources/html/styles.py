"""Which elements a reader cannot see, and which are struck through."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element

NEVER_SHOWN = {
    *("title", "script", "style", "noscript", "template", "iframe", "noframes", "noembed", "textarea"),
    *("audio", "video", "canvas", "datalist", "desc", "defs", "metadata", "rp", "annotation"),
}
_HIDES = re.compile(
    r"(?<![\w-])(?:display:none|visibility:(?:hidden|collapse)|(?:left|top|text-indent):-\d{4,}px)"
)
_SHOWS = re.compile(r"(?<![\w-])(?:display:(?!none)|visibility:visible)")
# Containers use these for spacing and for fading in, so they hide only an element's own text.
_HIDES_LEAF = re.compile(r"(?<![\w-])(?:font-size|opacity):0(?:px|pt|r?em)?(?:;|!|$)")
_HIDING_CLASSES = {
    *("hidden", "hide", "d-none", "is-hidden", "invisible"),
    *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"),
}
_SHOWN_ON_SOME_SCREENS = re.compile(
    r":(?:block|flex|grid|inline|table|contents|visible)|\bd-(?:sm|md|lg|x+l)-(?!none)"
)
_COLLAPSED = re.compile(
    r"(?<![a-z])(?:tabs?|tab(?:pane|panel|content)|faq|(?:read|show|view)[-_]?more|spoiler|toggle[-_]content"
    r"|slide|carousel|swiper)(?![a-z])|accordion|collaps|expandable"
)
_HOLDS_COLLAPSED = re.compile(
    r"(?<![a-z])(?:tabs|tab[-_]?content|(?:accordion|faq)s?(?:[-_]+item)?)(?![\w-])"
)
_OLD_PRICE = re.compile(
    r"(?<![a-z])(?:(?:old|was|original|former|previous|compare(?:[-_]?at)?)[-_]*price"
    r"|price[-_]*(?:old|was|original|before|compare|through)|gia[-_]?(?:cu|goc)"
    r"|line-?through|strike(?:d|[-_]?through|[-_]?out)?|crossed[-_]out)(?![a-z])"
)
_BILLING = re.compile(r"(?<![a-z])(?:(?P<monthly>monthly)|(?P<yearly>yearly|annual(?:ly)?))(?![a-z])")
_SIMPLE_SELECTOR = re.compile(r"[a-z\d]*[.#][\w-]+")
_NAME = re.compile(r"[.#][\w-]+")


class Styles:
    """What a page's attributes and its own simple style rules say. Linked style sheets are not fetched."""

    def __init__(self, root: Element) -> None:
        self._hidden: set[str] = set()
        self._shown: set[str] = set()
        self._struck: set[str] = set()
        for sheet in root.iter("style"):
            if next(sheet.iterancestors("noscript", "template"), None) is None:
                self._add(sheet.text or "", sheet.get("media", "all") in ("all", "screen", ""))
        self._opened_by_a_click = {
            name.removeprefix("#")
            for element in root.iterfind(".//*[@aria-controls]")
            if element.get("aria-haspopup", "false") == "false"
            for name in element.get("aria-controls", "").split()
        }
        # Some pages hide all their content until a script has run.
        headlines = list(root.iter("h1"))
        self._frame = {root, *root.iter("body", "main")}
        for part in [*root.iter("main"), *(headlines if len(headlines) == 1 else [])][:5]:
            self._frame.update(part.iterancestors())

    def hides(self, element: Element) -> bool:
        if element.tag in NEVER_SHOWN:
            return element.get("shadowrootmode") is None
        if element.tag == "dialog":
            return element.get("open") is None
        return (
            self._is_styled_away(element) and element not in self._frame and not self._is_collapsed(element)
        )

    def strikes(self, element: Element) -> bool:
        return (
            element.tag in ("del", "s", "strike")
            or "line-through" in inline_style(element)
            or bool(_OLD_PRICE.search(names_of(element)))
            or not self._struck.isdisjoint(_selectors(element))
        )

    def _is_styled_away(self, element: Element) -> bool:
        if element.get("hidden") not in (None, "until-found"):
            return True
        style = inline_style(element)
        if _HIDES.search(style) or (_HIDES_LEAF.search(style) and not len(element) and "trans" not in style):
            return True
        selectors, classes = _selectors(element), element.get("class", "")
        return (
            not (self._hidden.isdisjoint(selectors) and _HIDING_CLASSES.isdisjoint(classes.split()))
            and self._shown.isdisjoint(selectors)
            and not _SHOWS.search(style)
            and not _SHOWN_ON_SOME_SCREENS.search(classes)
        )

    def _is_collapsed(self, element: Element) -> bool:
        parent = element.getparent()
        return bool(
            element.get("role") == "tabpanel"
            or (element.get("role") == "region" and element.get("aria-labelledby"))
            or element.get("id") in self._opened_by_a_click
            or re.fullmatch(r"S:\w+", element.get("id", ""))  # React streams a page's parts in like this
            or _COLLAPSED.search(names_of(element))
            or billing_side(element)
            or (element.tag != "span" and parent is not None and _HOLDS_COLLAPSED.search(names_of(parent)))
        )

    def _add(self, sheet: str, on_every_screen: bool) -> None:
        for selector, declarations, nested in _rules(sheet):
            if _SHOWS.search(declarations):
                # Any rule that may show it again, on some screen or in some state, leaves it visible.
                self._shown.update(_NAME.findall(selector.rpartition(" ")[2]))
            if on_every_screen and not nested and _SIMPLE_SELECTOR.fullmatch(selector):
                if _HIDES.search(declarations):
                    self._hidden.add(selector)
                if "line-through" in declarations:
                    self._struck.add(selector)


def names_of(element: Element) -> str:
    """Its classes and id in lower case, with "oldPrice" as "old-price"."""
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return names if names.islower() else re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()


def billing_side(element: Element) -> str | None:
    """ "monthly" or "yearly", where its names put it on that side of a price list's switch."""
    data = (f"{name!s} {value[:20]!s}" for name, value in element.items() if str(name).startswith("data-"))
    found = {each.lastgroup for each in _BILLING.finditer(" ".join([names_of(element), *data]))}
    return found.pop() if len(found) == 1 else None


def inline_style(element: Element) -> str:
    return "".join(element.get("style", "").lower().split())


def _selectors(element: Element) -> list[str]:
    names = [f".{name}" for name in element.get("class", "").split()]
    if identifier := element.get("id"):
        names.append(f"#{identifier}")
    return [*names, *(f"{element.tag}{name}" for name in names)]


def _rules(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Each selector with its declarations, and whether it stands inside @media or the like."""
    parts = re.split(r"([{}])", re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", sheet))
    depth = 0
    for index in range(1, len(parts), 2):
        depth = max(0, depth + (1 if parts[index] == "{" else -1))
        if parts[index] == "{":
            declarations = "".join(parts[index + 1].lower().split())
            if re.search("display|visibility|line-through|:-", declarations):
                for selector in parts[index - 1].rpartition(";")[2].split(","):
                    yield selector.strip(), declarations, depth > 1
