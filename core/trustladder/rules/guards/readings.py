"""The fair ways to read a figure of the source and one of the value, before they are compared."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from trustladder.figures.terms import terms_in
from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import read_label
from trustladder.text.figures import Figure, Period, Quantity
from trustladder.text.numerals import is_ambiguous
from trustladder.text.passage import Passage
from trustladder.text.place import Place
from trustladder.text.table_units import in_its_table
from trustladder.text.words import Words, base


def readings(
    fact: GroundedFact, claimed: Figure, quote: Words, place: Place
) -> Iterator[tuple[Figure, Figure]]:
    """The fair ways to understand the source's figure and the value's, as pairs in that order."""
    found = place.figure
    assert found is not None
    if isinstance(found, Period) or isinstance(claimed, Period):
        yield found, found if claimed.written == found.written else claimed
        return
    if _writes_it_alike(fact, claimed, found, quote, place.sentence):
        claimed = replace(claimed, number=found.number.copy_sign(claimed.number))
    in_table = in_its_table(found, place)
    if in_table.number < 0 and f"({claimed.written}" in fact.value.replace("$", ""):
        claimed = replace(claimed, number=-abs(claimed.number))
    yield in_table, claimed
    yield from _as_losses(fact, place, in_table, claimed)
    if "m" in (found.unit, claimed.unit) and 10**6 in (found.scale, claimed.scale):
        yield _in_millions(in_table), _in_millions(claimed)
    if in_table.upper is not None and claimed.upper is None:
        yield from (
            (end, claimed) for end in (*_ends_meant(fact, in_table), *_side_meant(fact, place, in_table))
        )
    # A bare value takes the scale of its table, or one that its field states: "doanh thu (tỷ đồng)".
    if claimed.is_bare and (found.scale == 1 or found.scale in _scales_in(fact.field)):
        yield in_table, replace(claimed, scale=in_table.scale)
    # A table in "tỷ đồng" may have a row that counts shops.
    if claimed.unit_kind in ("count", "measure") and found.is_bare and in_table.unit_kind == "currency":
        units = {term.meaning.get(claimed.unit_kind) for label in place.labels for term in label.terms}
        if claimed.unit in units:
            yield replace(found, number=in_table.number), claimed


def _as_losses(
    fact: GroundedFact, place: Place, found: Quantity, claimed: Quantity
) -> Iterator[tuple[Quantity, Quantity]]:
    """A loss or a discount may be told by a sign on one side, and by a word on the other."""
    if claimed.amount < 0 and place.loss_word:
        yield replace(found, trend="loss"), claimed
    if found.amount < 0 and (field := read_label(fact.field or "")).has_cue("loss", "down", "deduction"):
        yield found, claimed if field.has_cue("gain", "up") else replace(claimed, trend="loss")


def _in_millions(quantity: Quantity) -> Quantity:
    """Nothing in a bare "2.9m" says that it is not metres."""
    if quantity.unit != "m" or quantity.scale > 1 or quantity.upper:
        return quantity
    return replace(quantity, scale=Decimal(10**6), unit=None, unit_kind=None, unread=None)


def _ends_meant(fact: GroundedFact, span: Quantity) -> Iterator[Quantity]:
    """One end of a range stands alone only in a fact that calls it a minimum or a maximum."""
    labels = [read_label(label) for label in (fact.value, fact.field) if label]
    if any(label.has_cue("lower_bound", "lowest") for label in labels) or labels[0].has_cue("from"):
        yield replace(span, upper=None, bound="lower")
    if span.upper and any(label.has_cue("upper_bound", "highest") for label in labels):
        yield replace(span, number=span.upper / span.scale, upper=None, bound="upper")


def _side_meant(fact: GroundedFact, place: Place, pair: Quantity) -> Iterator[Quantity]:
    """Dealers write two prices as one: "81-83 triệu đồng (mua - bán)"."""
    sentence, field = place.sentence, read_label(fact.field or "")
    ours = {side for term in terms_in(field, field.language) for side in term.concepts & {"buy", "sell"}}
    is_paired = any(re.search("[-–/]", sentence.quote(cue.tokens)) for cue in sentence.cues_of("buy_sell"))
    if is_paired and pair.upper and len(ours) == 1:
        yield replace(pair, number=pair.number if "buy" in ours else pair.upper / pair.scale, upper=None)


def _writes_it_alike(
    fact: GroundedFact, claimed: Quantity, found: Quantity, quote: Words, found_in: Passage
) -> bool:
    """Whether a value's ambiguous 2.750 must mean what the source's figure does."""
    if not is_ambiguous(claimed.written) or base(claimed.written) != base(found.written).replace(" ", ""):
        return False
    as_quoted = claimed.written in quote.tokens and found.written not in quote.tokens
    has_no_decimals = found.scale == 1 and (found.unit == "VND" or found.unit_kind == "count")
    # "1.500 USD" is "$1,500" in a fact whose field is in Vietnamese.
    is_a_whole_sum = (
        claimed.unit_kind == "currency" and claimed.scale == found.scale == 1 and found.number >= 1000
    )
    is_alike = claimed.written == found.written or as_quoted or (claimed.is_bare and has_no_decimals)
    return is_alike or (
        is_a_whole_sum
        and read_label(fact.field or "").language.code not in (None, "", found_in.language.code)
    )


def _scales_in(field: str | None) -> list[Decimal]:
    terms = read_label(field).terms if field else []
    return [Decimal(term.meaning["scale"]) for term in terms if "scale" in term.meaning]
