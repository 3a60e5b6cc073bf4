"""A figure in a table, read with the scale and unit that its headers give it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from trustladder.text.figures import TIMES, Quantity, is_price
from trustladder.text.passage import Passage
from trustladder.text.place import Place
from trustladder.text.unit_notes import StatedUnit, has_exception, stated_for, stated_in

_TOP_ROWS = 6
_LINES_ABOVE = 8
_LINES_BELOW = 2


def in_its_table(quantity: Quantity, place: Place) -> Quantity:
    """Parentheses make it negative, and the nearest header that states a scale or unit lends it."""
    cell = place.sentence
    if not place.table:
        return _after_a_label(quantity, place)
    if re.fullmatch(r"[\s*]*[$€£]? ?\([^()]+\) ?%?[\s*]*", cell.text) and len(cell.figures) == 1:
        # A payment in brackets is as well told by its size. "Income (expense)" can go either way.
        is_paid = any(
            label.has_cue("outflow") and not label.has_cue("inflow", "gain") for label in place.row_labels[:1]
        )
        quantity = (
            replace(quantity, trend="down") if is_paid else replace(quantity, number=-abs(quantity.number))
        )
        if quantity.unit is None and "%" in cell.text:  # "(9)%"
            quantity = replace(quantity, unit="%", unit_kind="measure")
    rates = {rate for label in place.labels if not has_exception(label) for rate in _rates(label)}
    if TIMES.isdisjoint(rates) and quantity.unit in (None, "%"):  # under the title "Lãi suất (%/năm)"
        titles = (title for title in place.headings if "%/" in title.text and not title.amounts)
        rates.update(*map(_rates, islice(titles, 1)))
    if is_price(quantity) or quantity.unit is None:
        lent = rates if TIMES.isdisjoint(quantity.per) else rates - TIMES
        quantity = replace(quantity, per=tuple(sorted({*quantity.per, *lent})))
    if quantity.unit_kind not in (None, "currency") or not quantity.written:
        return quantity
    per_share = "share" in rates or any(_is_per_share(title) for title in place.group_labels[:1])
    if quantity.unit is None and _is_of_a_hundred(place):
        return replace(quantity, unit="%", unit_kind="measure")
    return _lent(quantity, _stated_for(place, per_share))


def _is_per_share(title: Passage) -> bool:
    """ "Earnings per share" is, and "Shares used in earnings per share" is not."""
    return "share" in _rates(title) and not any(
        term.start == 0 and "securities" in term.meaning for term in title.terms
    )


def _is_of_a_hundred(place: Place) -> bool:
    """A column that opens with "100.0 %" writes the sign only there."""
    table, row = place.table, place.row
    assert table is not None
    first = next((each for each in table.rows[:_TOP_ROWS] if not (each.header or each.is_title)), None)
    if first is None or row is None or place.column >= len(first.cells):
        return False
    return bool(re.fullmatch(r"100(?:[.,]0+)?[ |]*%", first.cells[place.column].of(place.page.text)))


def _after_a_label(quantity: Quantity, place: Place) -> Quantity:
    """A line such as "Doanh thu (tỷ đồng): 900" is a table of one row."""
    sentence, at = place.sentence, place.tokens
    if not (
        quantity.is_bare and quantity.written and ":" in sentence.gap(at.start) and at.stop == len(sentence)
    ):
        return quantity
    notes = [note for note in place.notes if any("unit_note" in term.meaning for term in note.terms[:1])]
    found = (stated_in(passage) for passage in (sentence, *notes))
    return _lent(quantity, next(filter(any, found), StatedUnit()))


def _lent(quantity: Quantity, stated: StatedUnit) -> Quantity:
    scale, unit = stated
    if unit and quantity.unit is None:
        quantity = replace(quantity, unit=unit[0], unit_kind=unit[1])
    if scale and quantity.scale == 1:
        quantity = replace(quantity, scale=scale, upper=quantity.upper and quantity.upper * scale)
    return quantity


def _stated_for(place: Place, per_share: bool) -> StatedUnit:
    scale = unit = None
    for label in (*place.column_labels, *place.row_labels):
        stated = stated_in(label, is_label=True)
        if has_exception(label):
            continue  # it is read below, as a note of the whole table
        if stated.unit and stated.unit[0] == "%" and _is_the_next_cells(label, place):
            continue
        scale, unit = scale or stated.scale, unit or stated.unit
        is_a_count = stated.scale and any("count" in term.meaning for term in label.terms)
        # "(%)", "(đồng)" and "(nghìn người)" override the table's "tỷ đồng".
        if (stated.unit or is_a_count) and (scale or not _is_a_sign(label)):
            return StatedUnit(scale, unit)
    labels = [*place.row_labels, *place.group_labels, *place.column_labels]
    has_currency = any("currency" in term.meaning for term in place.sentence.terms)
    for note in _notes(place):
        found = stated_for(note, labels, has_currency)
        if found is None:
            break
        scale, unit = scale or (None if per_share else found.scale), unit or found.unit
        if found.scale:
            break
    return StatedUnit(scale, unit)


def _is_the_next_cells(header: Passage, place: Place) -> bool:
    """A header's "%" that spans a sum and its share is the share's, which writes the sign itself."""
    assert place.table is not None and place.row is not None
    column = place.column + 1
    tops = (cell for row in place.table.headers_above(place.row) for cell in row.cells[column : column + 1])
    following = (cell.of(place.page.text) for cell in place.row.cells[column : column + 1])
    return any(top.start == header.offset for top in tops) and any("%" in each for each in following)


def _is_a_sign(label: Passage) -> bool:
    """A column headed "$" stands beside one headed "%", and is still in the table's thousands."""
    return label.text.strip("() ") in ("$", "€", "£")


def _notes(place: Place) -> Iterator[Passage]:
    """All that may state the unit of a whole table, the surest first."""
    page, table = place.page, place.table
    assert table is not None
    yield from place.group_labels
    yield from filter(has_exception, place.column_labels)
    yield from (page.passage(row.cells[0]) for row in table.rows[:_TOP_ROWS] if row.header and row.cells)
    # A note is written once, in whichever cell, and may have a row to itself.
    for row in table.rows[:_TOP_ROWS]:
        filled = list(dict.fromkeys(cell for cell in row.cells if cell.start < cell.end))
        scaled = [note for note in map(page.passage, filled) if stated_in(note).scale and not note.amounts]
        if len(scaled) == 1 and (len(filled) == 1 or (row.header and _is_only_a_note(scaled[0]))):
            yield scaled[0]
    above = islice(page.layout.lines_above(table.span.start), _LINES_ABOVE)
    below = islice(page.layout.lines_below(table.span.end), _LINES_BELOW)
    for lines in (above, below):
        for line in takewhile(lambda each: not page.layout.table_at(each.start), lines):
            sentences = [
                each
                for each in page.statements(line)
                if lines is above or each.text[:1] == "(" or len(each) < 12
            ]
            yield from reversed(sentences[-_LINES_ABOVE:])
    yield from (*place.headings, *place.notes)


def _is_only_a_note(cell: Passage) -> bool:
    """As "(In millions)" is, and "Revenue ($ million)" is not."""
    return cell.text.startswith("(") or any("unit_note" in term.meaning for term in cell.terms[:1])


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
