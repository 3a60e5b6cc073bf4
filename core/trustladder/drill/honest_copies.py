"""Honest copies, which no layer should stop. Code chose the originals, so it is tried on their retellings."""

import re
import unicodedata
from random import Random

from trustladder.drill.originals import Copy, Original
from trustladder.drill.planted_errors import Plant
from trustladder.rules.urls import web_address


def unchanged(original: Original, rng: Random) -> Copy | None:
    return Copy(original.fact)


def retyped(original: Original, rng: Random) -> Copy | None:
    """The fact retyped in another case, spacing and Unicode form, without its commas."""
    quote = re.sub(r"(?<=[^\W\d]), ", " ", original.fact.quote).replace(" ", rng.choice(["  ", "\u00a0"]))
    return original.copy(quote=unicodedata.normalize("NFD", rng.choice([quote.lower(), quote.upper()])))


def no_diacritics(original: Original, rng: Random) -> Copy | None:
    letters = unicodedata.normalize("NFD", original.fact.quote.replace("đ", "d").replace("Đ", "D"))
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    return None if bare == original.fact.quote else original.copy(quote=bare)


def other_separators(original: Original, rng: Random) -> Copy | None:
    """The value's number as the other language writes it, where that cannot be misread."""
    if original.number is None or not re.fullmatch(
        r"\d+[.,]\d\d?|[1-9]\d{0,2}([.,])\d{3}(\1\d{3})+", digits := original.value.tokens[original.number]
    ):
        return None
    swapped = digits.translate(str.maketrans(".,", ",."))
    return original.copy(value=original.value.text.replace(digits, swapped, 1))


def tracked_url(original: Original, rng: Random) -> Copy | None:
    url = (web_address(original.fact.source_url) or "").partition("#")[0]
    return original.copy(source_url=f"{url}{'&' if '?' in url else '?'}utm_source=newsletter#top")


def true_claim(original: Original, rng: Random) -> Copy | None:
    """The twin of the claims that only a judge can see through."""
    return original.copy(claim=f"{original.statement()}.")


HONEST: tuple[Plant, ...] = (unchanged, retyped, no_diacritics, other_separators, tracked_url, true_claim)
