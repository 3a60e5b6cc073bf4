"""Governors outside a figure's sentence: in its row, its column or the line that leads in to it."""

import re

from trustladder.text.figures import is_tariff
from trustladder.text.governors.conditions import LONGEST_CONDITION, is_chargeable, thresholds_in
from trustladder.text.governors.reach import Found, Kind
from trustladder.text.passage import Passage
from trustladder.text.place import Place
from trustladder.text.unit_notes import has_exception

_ESTIMATE_COLUMN = re.compile(r"(?:FY ?)?(?:20)?\d\d ?[EFP]|KH ?(?:năm )?20\d\d")


def in_label(label: Passage, place: Place) -> Found:
    """A column "Phí tối đa" or "2026E", a row "Rút tiền (3 lần đầu)", a lead-in "We do not charge:"."""
    everything = range(len(label))
    if _ESTIMATE_COLUMN.fullmatch(label.text):
        yield Kind.FORECAST, everything
    if is_chargeable(place.figure):
        yield from ((Kind.CONDITION, tokens) for tokens in thresholds_in(label, everything))
    for cue in () if has_exception(label) else label.cues:
        if cue.meaning & {"condition", "first_few"} and is_chargeable(place.figure):
            yield Kind.CONDITION, range(max(0, cue.start - 1), min(len(label), cue.stop + LONGEST_CONDITION))
        if label.amounts_in(range(cue.stop, len(label))):
            continue  # "up to 5 users" bounds its own figure
        if (
            "negation" in cue.meaning
            and label.text.rstrip().endswith(":")
            and label not in place.group_labels
        ):
            yield Kind.NEGATION, cue.tokens
        if cue.stop == len(label) and "from" in cue.meaning and len(label) > 1:
            yield Kind.LOWER_BOUND, cue.tokens
        is_dated = (
            "until" in cue.meaning and cue.start <= 2 and label.periods and label in place.column_labels
        )
        if (cue.tokens == everything and "past" in cue.meaning) or (is_dated and is_tariff(place.figure)):
            yield Kind.FORMER, cue.tokens
        for kind in (Kind.UPPER_BOUND, Kind.LOWER_BOUND, Kind.FORECAST, Kind.FORMER):
            is_loose_bound = "bound" in kind and "far_reaching" not in cue.meaning and cue.stop < len(label)
            yield from [(kind, cue.tokens)] if kind in cue.meaning and not is_loose_bound else []
