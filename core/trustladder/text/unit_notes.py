"""What a header, a caption or a lead-in says of the scale and unit of a table's figures."""

import re
from decimal import Decimal
from typing import NamedTuple

from trustladder.text.figures import RATIOS, Quantity, UnitKind
from trustladder.text.passage import Passage
from trustladder.text.wording import content_words, where_said

_THOUSANDS = re.compile(r"(?:['’$€£]|\b[A-Z]{2,3} ?)000s?\b|\b000s\b")
_ENDS_IN_A_UNIT = re.compile(r", \S+(?: \S+)?$")  # "Revenue by region, $ million"
_SHORT = 4  # words; a text this short is all about the unit
_ANNOUNCED_WITHIN = 4  # words after "in", as in "in thousands of US dollars"


class StatedUnit(NamedTuple):
    scale: Decimal | None = None
    unit: tuple[str, UnitKind] | None = None


def stated_in(note: Passage, is_label: bool = False, within: range | None = None) -> StatedUnit:
    """Unit words that belong to no figure: in brackets, after "in" or "Đơn vị", or anywhere in a label."""
    if multiple := _multiple_in(note):
        return multiple
    taken = {index for hit in note.amounts for index in hit.tokens}
    scale: Decimal | None = Decimal(1000) if _THOUSANDS.search(note.text) else None
    unit: tuple[str, UnitKind] | None = None
    reach = len(note) if is_label or len(note) <= _SHORT else -1
    beside_money = any("currency" in term.meaning for term in note.terms)
    tail = _ENDS_IN_A_UNIT.search(note.text)
    for term in note.terms:
        opens = term.start == 0 and not {"scale", "currency"}.isdisjoint(term.meaning)  # "US$ millions, …"
        if opens or "unit_note" in term.meaning:
            reach = max(reach, term.stop + _ANNOUNCED_WITHIN)
        before = note.text[: note.start(term.start)]
        is_announced = term.start <= reach or before.count("(") > before.count(")")
        is_announced |= tail is not None and len(before) >= tail.start()
        if term.start in taken or not is_announced or (within is not None and term.start not in within):
            continue
        if word := term.meaning.get("scale") or (beside_money and term.meaning.get("money_scale")):
            is_compound = scale and note.terms_in([term.start - 1]) and scale < 10**9  # "nghìn tỷ"
            scale = (Decimal(word) * (scale if scale and is_compound else 1)).quantize(Decimal(1))
        if "currency" in term.meaning:
            unit = unit or (term.meaning["currency"], "currency")
        elif term.meaning.get("measure") in RATIOS:
            unit = unit or (term.meaning["measure"], "measure")
    return StatedUnit(scale, unit)


def stated_for(note: Passage, row: list[Passage], has_currency: bool) -> StatedUnit | None:
    """For the row with these labels, under "in millions, except shares, which are in thousands".

    None where the note sets the row apart and gives it no scale.
    """
    start = next((term.start for term in note.terms if "unit_exception" in term.meaning), None)
    start = _between_scales(note) if start is None else start
    rule, exception = stated_in(note, within=range(start)), range(start + 1, len(note))
    if not (rule.scale and _is_excepted(note, exception, row, has_currency)):
        return rule
    scale = stated_in(note, within=exception).scale
    return StatedUnit(scale) if scale else None


def _between_scales(note: Passage) -> int:
    """The "and" of "income in millions and shares in thousands", else the note's end."""
    scales = [term.start for term in note.terms if "scale" in term.meaning]
    joiners = note.cues_of("joiner", within=range(scales[0], scales[-1])) if scales else []
    return joiners[0].start if joiners else len(note)


def has_exception(label: Passage) -> bool:
    """As "in millions, except per share" has. Such a header says nothing of any one figure."""
    return any("unit_exception" in term.meaning for term in label.terms) and any(stated_in(label))


def _is_excepted(note: Passage, exception: range, row: list[Passage], has_currency: bool) -> bool:
    if has_currency or not exception:
        return False
    per_ends = {term.stop for term in note.terms if "per_word" in term.meaning}
    if any("securities" in term.meaning and term.start not in per_ends for term in note.terms_in(exception)):
        # "Share-based compensation" is money.
        counted = (
            term
            for label in row
            for term in label.terms
            if "securities" in term.meaning and "-" not in label.gap(term.stop)
        )
        if any(counted):
            return True
    units = {index for term in note.terms for index in term.tokens if "count" not in term.meaning}
    words = [note.tokens[index] for index in content_words(note, exception) if index not in units]
    return any(where_said(word, label, range(len(label))) for word in words for label in row[:1])


def _multiple_in(note: Passage) -> StatedUnit | None:
    """A unit given as an amount: "Đơn vị tính: 1.000 đồng"."""
    announced = {term.stop for term in note.terms if "unit_note" in term.meaning}
    for hit in note.amounts:
        unit = hit.meaning
        if hit.start in announced and isinstance(unit, Quantity) and unit.amount in (10**3, 10**6, 10**9):
            return StatedUnit(
                unit.amount, (unit.unit, unit.unit_kind) if unit.unit and unit.unit_kind else None
            )
    return None
