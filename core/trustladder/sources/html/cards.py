"""Price cards, comparison grids and icons built from plain boxes get the roles that they look like."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from lxml.etree import _Element as Element

from trustladder.sources.html.icons import write_icons
from trustladder.sources.html.styles import Styles, names_of
from trustladder.sources.html.switches import PRICE, mark_sides

_ONLY_A_PRICE = re.compile(r"[A-Z]{0,3} ?[$€£¥₹] ?\d.{0,30}|\d[\d., ]*(?:[€₫đ]|k\b|VND|USD|EUR).{0,30}")
_TERM = re.compile(r"\b\d\d?[ -][^\W\d]")
_ROW = re.compile(r"(?<![a-z])(?:row|tr|grid-cols)(?![a-z])")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LONGEST_CARD, _LONGEST_CELL, _LONGEST_LABEL = 2500, 120, 30  # characters
_MOST_CARDS = 12
_NAME_WITHIN = 8  # a card's first texts
_LONGEST_NAME = 4  # words


def mark_up(root: Element, styles: Styles) -> None:
    length: Counter[Element] = Counter()
    priced: set[Element] = set()
    for element in reversed(list(root.iter())):  # children before their parents
        text = "".join([element.text or "", *(child.tail or "" for child in element)]).strip()
        if element.tag in ("script", "style", "title"):
            continue
        length[element] = len(text) + sum(length[child] for child in element)
        if PRICE.search(text) or not priced.isdisjoint(element):
            priced.add(element)
    for element in [each for each in root.iter() if each in priced or len(each) > 2]:
        cards = [each for each in element if each in priced and length[each] < _LONGEST_CARD]
        if not _mark_grids(element, length) and _are_alike(cards):
            _put_names_first(cards)
            _name_cards(cards, styles)
            _name_their_row(element, cards[0], length)
    mark_sides(root, priced)
    write_icons(root, styles)


def _mark_grids(parent: Element, length: Counter[Element]) -> bool:
    """Three or more boxes called rows in a run, each with as many short cells."""
    if parent.get("role"):
        return False
    filled = [each for each in parent if length[each] or len(each)]
    named = {each for each in filled if each.tag in ("div", "li") and _ROW.search(names_of(each))}
    trios = zip(filled, filled[1:], filled[2:], strict=False)
    titles = {each for one, each, other in trios if {one, other} <= named and not len(each)}
    runs = groupby(filled, (named | titles).__contains__)
    grids = [rows for rows in (list(run) for are_rows, run in runs if are_rows) if _is_a_grid(rows, length)]
    for rows in grids:
        rows[0].addprevious(grid := parent.makeelement("div", role="table"))
        grid.extend(rows)
        for row in rows:
            if not len(row):  # the name of a group of rows
                row.append(cell := row.makeelement("div"))
                row.tag, row.text, cell.text = "div", None, row.text
            row.set("role", "row")
            for cell in row:
                cell.set("role", "cell")
    return bool(grids)


def _is_a_grid(rows: list[Element], length: Counter[Element]) -> bool:
    width, count = Counter(map(len, rows)).most_common(1)[0]
    is_even = all(not len(row) or (len(row) in (1, width) and not (row.text or "").strip()) for row in rows)
    return (
        width > 2
        and count > 2
        and is_even
        and all(length[cell] <= _LONGEST_CELL for row in rows for cell in row)
    )


def _are_alike(cards: list[Element]) -> bool:
    tags = {card.tag for card in cards}
    return 2 <= len(cards) <= _MOST_CARDS and len(tags) == 1 and tags.isdisjoint(("tr", "td", "p"))


def _put_names_first(cards: list[Element]) -> None:
    """A price in large type is no heading, and a name heads all of its card, also a price above it."""
    for heading in [each for card in cards for each in card.iter(*_HEADINGS)]:
        if _ONLY_A_PRICE.fullmatch(_text_of(heading)):
            heading.tag = "p"
    names = [list(card.iter(*_HEADINGS)) for card in cards]
    if any(len(found) != 1 or found[0] is card for card, found in zip(cards, names, strict=True)):
        return
    texts = [
        _text_of(card).partition(_text_of(name) or "\0")[0] for card, [name] in zip(cards, names, strict=True)
    ]
    if all(len(text) < _LONGEST_CELL and (PRICE.search(text)) for text in texts):
        for card, [name] in zip(cards, names, strict=True):
            card.insert(0, name)


def _name_their_row(row: Element, card: Element, length: Counter[Element]) -> None:
    """A page may show its plans several times over, under "1-year plans" and "2-year plans"."""
    label = row.getprevious()
    if label is None or len(label) or not 0 < length[label] <= _LONGEST_LABEL:
        return
    names = (each for each in card.iter() if each.tag in _HEADINGS or each.get("role") == "heading")
    level = next((int(each.tag[1]) if each.tag in _HEADINGS else 6 for each in names), 0)
    if level > 2 and label.tag in ("div", "p", "span") and _TERM.search(label.text or ""):
        label.attrib.update({"role": "heading", "aria-level": str(level - 1)})


def _text_of(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


def _name_cards(cards: list[Element], styles: Styles) -> None:
    """A card's name is the first short text that each card has in the same place, and that differs."""
    openings = [dict(reversed(list(_opening(card, styles)))) for card in cards]
    for place in reversed(openings[0]):
        names = [opening.get(place) for opening in openings]
        texts = {_text_of(name) for name in names if name is not None}
        is_a_name = all(len(text.split()) <= _LONGEST_NAME and text[0].isalpha() for text in texts)
        if len(texts) == len(cards) and is_a_name:
            for opening in openings:
                opening[place].attrib.update({"role": "heading", "aria-level": "6"})
            return


def _opening(card: Element, styles: Styles) -> Iterator[tuple[tuple[str, int], Element]]:
    """Its texts before its price, by tag and depth. None where it has a heading of its own."""
    if next(card.iter(*_HEADINGS), None) is not None or (card.text or "").strip():
        return
    texts = (each for each in card.iterdescendants() if (each.text or "").strip() and not styles.hides(each))
    for element in islice(texts, _NAME_WITHIN):
        if PRICE.search((element.text or "").strip()) or (element.tail or "").strip():
            return
        yield (f"{element.tag} {element.get('class', '').partition(' ')[0]}", _depth(element, card)), element


def _depth(element: Element, card: Element) -> int:
    return next(number for number, each in enumerate(element.iterancestors()) if each is card)
