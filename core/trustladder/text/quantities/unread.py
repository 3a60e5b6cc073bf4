"""The word after a number that may change what the number means, though no language file says how."""

import re

from trustladder.languages import listed
from trustladder.text.figures import TIMES, Quantity, Unread, period_of
from trustladder.text.quantities.cursor import Cursor
from trustladder.text.words import spelling

_ABBREVIATION = re.compile(r"(?i:[b-df-hj-np-tv-xz]{1,4})")  # no word is without a vowel
_SYMBOL = re.compile(r"[A-Z]{2,5}|[a-zA-Z]?[a-z][A-Z][a-zA-Z]{0,2}|[A-Z]{2,3}[a-z]{1,2}")  # TEU, kVA, MWp
_TAIL = re.compile(r"[¼-¾⅐-⅞]|[1-7]/[2348](?![\d/])|(?<=\d)[eE][-+]?\d+\b|(?:x ?)?10(?:\^\d+|[⁴-⁹²³])")


def unread_after(number: Cursor, end: Cursor, quantity: Quantity, *, in_words: bool) -> Unread | None:
    """`number` stands just past the number and its scale, and `end` past its unit, if one was read."""
    if number.at >= len(number.words) or period_of(quantity):
        return None
    token = number.words.tokens[number.at]
    word = spelling(token)
    if tail := _tail(number, quantity):
        return Unread(tail, "scale")
    if number.gap not in ("", " ", "-"):
        return None
    if _may_be_a_scale(number, end, quantity, in_words):
        return Unread(word, "scale")
    if quantity.unit or number.at in number.terms or not token.isalpha() or number.is_function_word:
        return None
    return (
        None if _ends_an_ordinal(number) else Unread(word, "symbol" if _SYMBOL.fullmatch(token) else "word")
    )


def _tail(number: Cursor, quantity: Quantity) -> str | None:
    """More of the number, in a notation that is not read: a fraction, a power, a scale in brackets."""
    if number.gap == " (":
        term = number.terms.get(number.at)
        return term.meaning.get("scale") if term and quantity.scale == 1 else None
    found = _TAIL.match(number.words.text, number.words.start(number.at))
    return found[0] if found and number.gap.strip() in ("", "×") else None


def _may_be_a_scale(number: Cursor, end: Cursor, quantity: Quantity, in_words: bool) -> bool:
    token = number.words.tokens[number.at]
    if number.opens_a_name or _ends_an_ordinal(number):
        return False
    if number.peek("unclear") is not None:
        return True
    if end.at > number.at:  # a letter was read as a measure, but "$45 L" is none, and "2.9m" may be none
        is_letter = number.peek("measure") and token.lower() in ("m", "l") and end.at == number.at + 1
        is_short_for_million = not (number.gap or number.language.noun_first) and token == "m"
        return bool(is_letter) and (quantity.unit_kind == "currency" or is_short_for_million)
    if in_words and number.peek("number") and number.peek("per_word") is None:  # "hai triệu hai người"
        return number.next.peek("measure") not in TIMES
    if quantity.scale > 1 or number.is_function_word or not (token.isascii() and token.isalpha()):
        return False
    if number.at in number.terms and not number.peek("money_scale"):
        return False
    if not number.gap and len(token) <= 3:
        return True
    # Capitals abbreviate nouns: "500 DN", "20 PCs".
    return bool(_ABBREVIATION.fullmatch(token)) and number.gap != "-" and not _SYMBOL.fullmatch(token)


def _ends_an_ordinal(number: Cursor) -> bool:
    endings = listed(",".join(number.language.entries("ordinal_endings"))) if not number.gap else []
    return number.words.tokens[number.at].lower() in endings
