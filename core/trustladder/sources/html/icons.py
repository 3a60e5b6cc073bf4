"""Ticks and crosses that are drawn, and not written."""

import re
from itertools import islice

from lxml.etree import _Element as Element

from trustladder.sources.html.styles import Styles

_LONGEST_LABEL = 30  # characters
_MOST_PARTS = 12
_DRAWN = ("i", "svg", "use", "img", "span")
_NAMING = ("class", "src", "href", "xlink:href", "data-icon", "data-lucide", "aria-label", "alt", "title")
_TICK = re.compile(r"(?<![a-z])(?:check(?:mark)?|tick|yes|included)(?![a-z])")
_CROSS = re.compile(
    r"(?<![a-z])(?:times|x-?mark|cross|close|minus|excluded|unavailable|not[ _-](?:included|available)"
    r"|(?:icon|lucide|bi|feather)[_-](?:x|no)|x[_-](?:icon|circle))(?![a-z])"
)
_GREYED = re.compile(r"(?<![a-z:])(?:disabled|inactive|muted|unchecked|off|no|opacity-[0-5]0?)(?![a-z\d])")
_LACKING = re.compile(r"(?<![a-z:])(?:disabled|excluded|unavailable|not[_-](?:included|available))(?![a-z])")


def write_icons(root: Element, styles: Styles) -> None:
    for element in root.iter():
        if element.tag == "td" or element.get("role") in ("cell", "gridcell"):
            _write_in_cell(element, styles)
        elif element.tag == "li":
            _cross_out(element)


def _write_in_cell(cell: Element, styles: Styles) -> None:
    """An icon is read by its label, or else by its name."""
    parts = list(islice(cell.iter(), _MOST_PARTS))
    if any((each.text or "").strip() and not styles.hides(each) for each in parts) or any(
        (each.tail or "").strip() for each in parts[1:]
    ):
        return
    labels = (each.get("aria-label") or each.get("alt") or each.get("title") or each.text for each in parts)
    label = next((each.strip() for each in labels if each and each.strip()), "") or _mark_of(parts)
    if len(label) <= _LONGEST_LABEL and not any(map(str.isdigit, label)):
        cell.text = label


def _cross_out(item: Element) -> None:
    """A card lists what a plan lacks beside what it has, and only an icon or a class tells which."""
    if len(item) > _MOST_PARTS or item.find("a") is not None:
        return
    opening = [] if (item.text or "").strip() or not len(item) else list(islice(item[0].iter(), _MOST_PARTS))
    icons = [each for each in opening if not (each.text or "").strip() or each.tag == "title"]
    if _LACKING.search(item.get("class", "").lower()) or _mark_of(icons) == "✗":
        item.text = f"✗ {item.text or ''}"


def _mark_of(parts: list[Element]) -> str:
    """Nothing where the names disagree, or where a tick is greyed out."""
    drawn = [each for each in parts if each.tag in _DRAWN]
    names = " ".join(
        each.get(name, "").rpartition("/")[2][-200:] for each in drawn for name in _NAMING
    ).lower()
    is_a_cross, is_a_tick = bool(_CROSS.search(names)), bool(_TICK.search(_CROSS.sub(" ", names)))
    classes = " ".join(each.get("class", "") for each in parts).lower()
    if is_a_cross == is_a_tick or (is_a_tick and _GREYED.search(f"{names} {classes}")):
        return ""
    return "✗" if is_a_cross else "✓"
