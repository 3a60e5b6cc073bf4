"""A figure on one side of a switch, or under one tab, says which, by a marker that quotes need not have."""

import re
from collections.abc import Iterator
from functools import cached_property

from lxml.etree import _Element as Element

from trustladder.sources.html.styles import billing_side

PRICE = re.compile(r"[$€£¥₹] ?\d|\d ?(?:[€₫đ]|k\b|VND|USD|EUR)|^[$€£]$")
_NAME = re.compile(r"\s*([^\W\d_]+(?:[ _-][^\W\d_]+){0,2})")
_BLOCKS = ("li", "p", "div", "dd")
_NOT_NAMES = ("class", "style", "role", "title", "href", "id")
_LONGEST_LABEL, _LONGEST_NAME = 40, 20  # characters
_MOST_SIDES = 24
_MOST_SWITCHES = 3  # one inside another; it keeps the work linear


def mark_sides(root: Element, priced: set[Element]) -> None:
    controls = _Controls(root)
    switches_above: dict[Element, int] = {}
    for parent in [each for each in root.iter() if each in priced]:
        sides, depth = [each for each in parent if each in priced], switches_above.get(parent, 0)
        switches_above |= dict.fromkeys(sides, depth)
        if not 2 <= len(sides) <= _MOST_SIDES or depth >= _MOST_SWITCHES:
            continue
        for name_of in (billing_side, controls.name_of):
            names = [name_of(each) for each in sides]
            if len(set(filter(None, names))) > 1:
                for side, name in zip(sides, names, strict=True):
                    _mark(side, name, only_prices=name_of is billing_side)
                switches_above |= dict.fromkeys(sides, depth + 1)
                break


def _mark(side: Element, name: str | None, *, only_prices: bool) -> None:
    texts = {each: (each.text or "").strip() for each in side.iter() if each.tag not in ("script", "style")}
    if not name or (not only_prices and name.casefold() in map(str.casefold, texts.values())):
        return  # a card that bears the name needs no marker
    for holder, text in texts.items():
        is_a_line = not only_prices and holder.tag in _BLOCKS and re.search(r"\d", text) and " " in text
        if is_a_line or PRICE.search(text):
            holder.text = f"[^{name.replace(' ', '_')}]{(holder.text or '').lstrip()}"


class _Controls:
    """The page's short texts, among which are the labels of its tabs and switches."""

    def __init__(self, root: Element) -> None:
        self._root = root

    def name_of(self, side: Element) -> str | None:
        """The label of the tab that opens it, or one of its attributes that a label repeats."""
        tied = (self._labels.get(f"#{side.get('id')}"), self._labels.get(side.get("aria-labelledby", "")))
        values = (str(value) for key, value in side.items() if key not in _NOT_NAMES)
        repeated = (self._shown.get(re.sub("[_-]", " ", value).casefold()) for value in values)
        return next(filter(None, (*tied, *repeated)), None)

    @cached_property
    def _labels(self) -> dict[str, str]:
        """By a control's id, and by "#" and the id of what it opens."""
        return {
            key: name
            for control in self._root.iter("a", "button", "label", "li")
            if len(control) < 4 and (keys := list(_ties(control)))
            if (name := _name(" ".join(map(str, control.itertext()))))
            for key in keys
        }

    @cached_property
    def _shown(self) -> dict[str, str]:
        names = filter(None, (_name(each.text or "") for each in self._root.iter()))
        return {name.casefold(): name for name in names}


def _ties(control: Element) -> Iterator[str]:
    if control.get("role") == "tab" or "tab" in (control.get("data-toggle"), control.get("data-bs-toggle")):
        opens = f"#{control.get('aria-controls', '')}", control.get("data-bs-target"), control.get("href")
        yield from filter(None, (control.get("id"), *opens))


def _name(label: str) -> str | None:
    """The "Family" of "Family (5 adults)"."""
    found = _NAME.match(label) if len(label.strip()) <= _LONGEST_LABEL else None
    return re.sub("[_-]", " ", found[1]) if found and 2 < len(found[1]) <= _LONGEST_NAME else None
