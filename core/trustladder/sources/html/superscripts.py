"""What a superscript means: a footnote, a power, a price's cents, or just small print."""

import re
from itertools import islice

from lxml.etree import _Element as Element

from trustladder.sources.html.styles import inline_style, names_of

_MOST_PARTS = 30
_CURRENCY = r"(?:[$€£¥₫đ]|USD|EUR|VN[DĐ])"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MARKER = re.compile(r"[\[(]?(\d{1,3}(?:[,–-]\d{1,3})*|[*†‡§]{1,3}|[a-z]|note\d{1,3})[\])]?,?")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcdm]?m|ft)$")
_PRICE = re.compile(rf"{_CURRENCY} ?(\d+(?:[.,]\d{{3}})*)$")
_CENTS_CLASS = re.compile(r"(?<![a-z])(?:cents?|decimals?|fraction)(?![a-z])")
_FOOTNOTE_CLASS = re.compile(r"foot-?note|noteref|fn-?ref")


def raised_text(element: Element, before: str) -> str | None:
    """How to write `element` after the text `before`, or None where it is ordinary text."""
    if element.tag not in ("sup", "span", "a", "small"):
        return None
    names = names_of(element)
    is_raised = element.tag == "sup" or "vertical-align:super" in inline_style(element)
    is_cents = _CENTS_CLASS.search(names)
    is_note = element.get("role") == "doc-noteref" or _FOOTNOTE_CLASS.search(names)
    if not (is_raised or is_cents or is_note) or len(element) > 5:
        return None
    if next(islice(element.iter(), _MOST_PARTS, None), None) is not None:  # left open, it holds all the rest
        return None
    text = "".join("".join(map(str, element.itertext())).split())
    if not is_note and next(element.iter("a"), None) is None:
        if number := _part_of_number(text, before, element.tail or "", bool(is_cents)):
            return number
        if not is_raised or (text.isalpha() and (text in "kđ" or before[-1:].isdigit())):
            return None
    marker = _MARKER.fullmatch(text)
    return f"[^{marker[1]}]" if marker else None


def _part_of_number(text: str, before: str, after: str, is_cents: bool) -> str | None:
    if text in ("2", "3") and _UNIT.search(before):
        return text.translate(_RAISED)
    if re.fullmatch(r"\d\d|000", text) and re.search(r"\d[.,]$", before):
        # After a full stop it may as well be a footnote, but a page seldom has so many.
        return text if is_cents or not 10 <= int(text) < 25 else None
    if not before[-1:].isdigit():
        return None
    in_money = is_cents or _PRICE.search(before) or re.match(rf"\d+ ?{_CURRENCY}(?!\w)", text + after[:5])
    if in_money and re.fullmatch(rf"(?:\d\d|000){_CURRENCY}?", text):
        uses_comma = re.search(r"\d\.\d{3}$", before) and not text.startswith("000")
        return f"{',' if uses_comma else '.'}{text}"
    if text.isdecimal() and re.search(r"[x×*] ?10$", before):
        return text.translate(_RAISED)
    return None
