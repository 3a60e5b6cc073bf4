"""A figure in a table, read with the scale and unit that its headers give it."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from trustladder.text.figures import RATIOS, TIMES, Quantity, UnitKind, is_price
from trustladder.text.passage import Passage
from trustladder.text.place import Place


class _Stated(NamedTuple):
    scale: Decimal | None
    unit: tuple[str, UnitKind] | None


def in_its_table(quantity: Quantity, place: Place) -> Quantity:
    """Parentheses make it negative, and the nearest header that states a scale or unit lends it."""
    cell = place.sentence
    if not place.table:
        return _after_a_label(quantity, place)
    if re.fullmatch(r"[\s*]*[$€£]? ?\([^()]+\) ?%?[\s*]*", cell.text) and len(cell.figures) == 1:
        quantity = replace(quantity, number=-abs(quantity.number))
    rates = {rate for label in place.labels for rate in _rates(label)}
    if TIMES.isdisjoint(rates) and quantity.unit in (None, "%"):  # under the title "Lãi suất (%/năm)"
        titles = (title for title in place.headings if "%/" in title.text and not title.amounts)
        rates.update(*map(_rates, islice(titles, 1)))
    if is_price(quantity) or quantity.unit is None:
        lent = rates if TIMES.isdisjoint(quantity.per) else rates - TIMES
        quantity = replace(quantity, per=tuple(sorted({*quantity.per, *lent})))
    if quantity.unit_kind not in (None, "currency") or not quantity.written:
        return quantity
    return _lent(quantity, _stated_for(place, per_share="share" in rates))


def _after_a_label(quantity: Quantity, place: Place) -> Quantity:
    """A line such as "Doanh thu (tỷ đồng): 900" is a table of one row."""
    sentence, at = place.sentence, place.tokens
    if not (
        quantity.is_bare and quantity.written and ":" in sentence.gap(at.start) and at.stop == len(sentence)
    ):
        return quantity
    notes = [note for note in place.notes if any("unit_note" in term.meaning for term in note.terms[:1])]
    found = (_stated_in(passage, is_label=False) for passage in (sentence, *notes))
    return _lent(quantity, next(filter(any, found), _Stated(None, None)))


def _lent(quantity: Quantity, stated: _Stated) -> Quantity:
    scale, unit = stated
    if unit and quantity.unit is None:
        quantity = replace(quantity, unit=unit[0], unit_kind=unit[1])
    if scale and quantity.scale == 1:
        quantity = replace(quantity, scale=scale, upper=quantity.upper and quantity.upper * scale)
    return quantity


def _stated_for(place: Place, per_share: bool) -> _Stated:
    scale = unit = None
    near = [(label, True) for label in (*place.column_labels, *place.row_labels)]
    far = [(note, False) for note in (*place.headings, *place.notes)]
    for passage, is_label in near + far:
        stated = _stated_in(passage, is_label)
        scale = scale or (stated.scale if is_label or not per_share else None)
        unit = unit or stated.unit
        if stated.unit and (is_label or stated.scale):  # "(%)" or "(đồng)" overrides the table's "tỷ đồng"
            break
        if is_label and stated.scale and any("count" in term.meaning for term in passage.terms):
            break  # and so does "(nghìn người)"
    return _Stated(scale, unit)


def _stated_in(passage: Passage, is_label: bool) -> _Stated:
    """Unit words that belong to no figure: in brackets, after "in" or "Đơn vị", or anywhere in a label."""
    if multiple := _multiple_in(passage):
        return multiple
    taken = {index for hit in passage.amounts for index in hit.tokens}
    scale: Decimal | None = Decimal(1000) if re.search(r"['’$]000s?\b|\b000s\b", passage.text) else None
    unit: tuple[str, UnitKind] | None = None
    announced = is_label
    for term in passage.terms:
        bracketed = passage.text.count("(", 0, passage.start(term.start)) > passage.text.count(
            ")", 0, passage.start(term.start)
        )
        opens = term.start == 0 and (
            "scale" in term.meaning or "currency" in term.meaning
        )  # "US$ millions, …"
        announced |= opens or "unit_note" in term.meaning
        if term.start in taken or not (announced or bracketed or len(passage) <= 4):
            continue
        beside_money = any("currency" in other.meaning for other in passage.terms)
        if word := term.meaning.get("scale") or (beside_money and term.meaning.get("money_scale")):
            scale = ((scale or 1) * Decimal(word)).quantize(Decimal(1)) if (scale or 1) < 10**9 else scale
        if "currency" in term.meaning:
            unit = unit or (term.meaning["currency"], "currency")
        elif term.meaning.get("measure") in RATIOS:
            unit = unit or (term.meaning["measure"], "measure")
    return _Stated(scale, unit)


def _multiple_in(note: Passage) -> _Stated | None:
    """A unit given as an amount: "Đơn vị tính: 1.000 đồng"."""
    announced = {term.stop for term in note.terms if "unit_note" in term.meaning}
    for hit in note.amounts:
        unit = hit.meaning
        if hit.start in announced and isinstance(unit, Quantity) and unit.amount in (10**3, 10**6, 10**9):
            return _Stated(unit.amount, (unit.unit, unit.unit_kind) if unit.unit and unit.unit_kind else None)
    return None


def _rates(label: Passage) -> list[str]:
    """What a header says that its figures are per: "Price per month", "Phí/giao dịch", "Monthly"."""
    rates = []
    per_ends = {term.stop for term in label.terms if "per_word" in term.meaning}
    for term in label.terms:
        if "rate" in term.meaning and len(label) <= 4:
            rates.append(term.meaning["rate"])
        elif term.start in per_ends or (term.start and label.gap(term.start).strip() == "/"):
            rate = term.meaning.get("each") or term.meaning.get("measure")
            rates += [rate] if rate and ("each" in term.meaning or rate in TIMES) else []
    return rates
