"""The words in a source that govern a figure: a negation, a bound, a condition, a forecast, "formerly"."""

from collections.abc import Iterator

from trustladder.text.figures import Quantity
from trustladder.text.governors.bounds import bounds
from trustladder.text.governors.conditions import allowances, conditions, thresholds
from trustladder.text.governors.denials import denials, negations, revocations
from trustladder.text.governors.forecasts import forecasts
from trustladder.text.governors.formers import formers, looks_back
from trustladder.text.governors.labels import in_label
from trustladder.text.governors.reach import Governor, Kind
from trustladder.text.place import Place

__all__ = ["Governor", "Kind", "governors", "looks_back"]


def governors(place: Place) -> Iterator[Governor]:
    finders = [negations, denials, forecasts]
    if isinstance(place.figure, Quantity):
        finders += [revocations, bounds, conditions, thresholds, allowances, formers]
    for find in finders if place.sentence.cues or place.figure else ():
        yield from (Governor(kind, place.sentence, tokens) for kind, tokens in find(place))
    if place.figure is None:
        return
    if place.is_struck:
        yield Governor(Kind.STRUCK, place.sentence, place.tokens)
    for label in [*place.labels, *filter(None, [place.lead_in, place.table_title])]:
        yield from (Governor(kind, label, tokens) for kind, tokens in in_label(label, place))
