"""The side of a price list's switch, or the tab, that a figure stands on."""

import re
from collections.abc import Iterator

from trustladder.figures.terms import terms_in
from trustladder.text.passage import Passage
from trustladder.text.place import Place
from trustladder.text.span import Span

_MARKER = re.compile(r"\[\^([^\W\d]{3,20})\]")
_REACH = 200  # characters
_BILLING = {
    f"{prefix}{term}": f"#billed_{term}" for term in ("monthly", "yearly") for prefix in ("", "billed_")
}


def sides(place: Place) -> Iterator[tuple[str, Span]]:
    """The keys that the markers before it on its line say, and where they stand."""
    text, start = place.page.text, place.span.start
    for marker in _MARKER.finditer(text, max(place.page.layout.line_at(start).start, start - _REACH), start):
        name, span = Passage(marker[1].replace("_", " ")), Span(*marker.span(1))
        terms = list(terms_in(name, name.language))
        billing = [_BILLING[concept] for term in terms for concept in term.concepts if concept in _BILLING]
        if not billing:
            yield from ((key, span) for term in terms for key in term.keys if key[0] != "+")
        elif not re.search(r"\d", text[marker.end() : start]):  # both sides' prices may share a line
            yield billing[0], span
