"""Words that limit when, for whom or for how long a price holds."""

from collections.abc import Iterator

from trustladder.text.cued import Cue
from trustladder.text.figures import Figure, Quantity, is_large_sum, is_price, is_tariff
from trustladder.text.governors.reach import Found, Kind
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place

LONGEST_CONDITION = 8  # words after its cue


def conditions(place: Place) -> Found:
    figure = place.figure
    is_a_size = isinstance(figure, Quantity) and figure.unit_kind == "measure" and not is_price(figure)
    if not (figure and (is_chargeable(figure) or is_a_size)):
        return  # in "2 triệu khách hàng mới", the new customers are what is counted
    sentence, at = place.sentence, place.tokens
    for cue in sentence.cues_of("condition", "first_few", "threshold"):
        clause = sentence.clause_at(cue.start)
        counted = "first_few" in cue.meaning and bool(sentence.amounts_in(range(cue.start - 1, cue.start)))
        stop = at.start if cue.start < at.start and clause == place.clause else clause.stop
        tokens = range(cue.start - counted, min(max(stop, cue.stop), cue.stop + LONGEST_CONDITION))
        if any(hit.start < cue.stop and cue.start < hit.stop for hit in sentence.periods):
            continue  # "6 tháng đầu năm"
        if "first_few" in cue.meaning and not counted and cue.start < at.start:
            continue  # "lần đầu đạt 1.000 tỷ"
        if not is_price(figure) and cue.start <= at.start <= tokens.stop:
            continue  # the three months of "for the first three months" are the condition itself
        opens = cue.start == clause.start or "(" in sentence.gap(cue.start)
        if "exception" in cue.meaning and (not opens or cue.stop == at.start):
            continue  # "ví trừ phí 2.000đ" deducts it
        if "past" in cue.meaning and sentence.has_cue("now"):
            continue  # "once $75, now $55"
        if "threshold" in cue.meaning and figure.written and not sentence.amounts_in(tokens):
            continue  # "khi rút tiền" says what the fee is for; "khi rút trên 2 triệu" limits it
        if _condition_reaches(place, cue, clause):
            yield Kind.CONDITION, tokens


def allowances(place: Place) -> Found:
    """A price that holds only for so many times or so long: "miễn phí 3 lần", "$1, then $12"."""
    sentence, figure = place.sentence, place.figure
    rest = range(place.tokens.stop, place.clause.stop)
    if isinstance(figure, Quantity) and is_price(figure) and not figure.number:
        for hit in sentence.amounts_in(rest)[:1]:
            if not is_price(hit.meaning) or sentence.cue_before(hit.start, "upper_bound"):
                yield Kind.CONDITION, range(hit.start, min(rest.stop, hit.stop + 3))
    if sentence.has_cue("thereafter") and is_price(figure) and not is_large_sum(figure):
        following = sentence.clause_at(rest.stop)
        if following != place.clause and sentence.opens_with(following, "thereafter"):
            yield from (
                [(Kind.CONDITION, range(rest.start, following.stop))]
                if sentence.amounts_in(following)
                else []
            )


def thresholds(place: Place) -> Found:
    """A sum that a purchase must reach or stay under: "Orders over $50 ship free"."""
    sentence, at = place.sentence, place.tokens
    for tokens in thresholds_in(sentence, place.clause) if is_chargeable(place.figure) else ():
        between = range(min(tokens.stop, at.stop), max(tokens.start, at.start))
        if at.start not in tokens and not sentence.cues_of("level", "turn", within=between):
            yield Kind.CONDITION, tokens


def thresholds_in(passage: Passage, within: range) -> Iterator[range]:
    for hit in passage.amounts_in(within):
        if not is_tariff(hit.meaning) or passage.changes_from(hit.start):
            continue
        after = passage.cues_of("lower_after", "upper_after", within=range(hit.stop, hit.stop + 1))
        if before := passage.cue_before(hit.start, "over", "from", "under"):
            yield range(before.start, hit.stop)
        elif after and "far_reaching" not in after[0].meaning:  # "trở lên", but not "tối đa"
            yield range(hit.start, after[0].stop)


def is_chargeable(figure: Figure | None) -> bool:
    """A fee or a rate, and not a company's result or its growth."""
    if not isinstance(figure, Quantity) or is_large_sum(figure):
        return False
    return is_price(figure) and not (figure.unit == "%" and figure.trend == "up")


def _condition_reaches(place: Place, cue: Cue, clause: range) -> bool:
    """From the figure's own clause, or from a neighbouring one that is only the condition."""
    sentence, own = place.sentence, place.clause
    prices = [hit for hit in sentence.amounts_in(clause) if _is_a_charge(sentence, hit)]
    if sentence.cues_of("restating", within=range(cue.stop, cue.stop + 1)) and cue.stop < place.tokens.start:
        return False  # "billed annually or $14 month to month"
    if clause == own:
        return not any(place.tokens.start < hit.start < cue.start for hit in prices)
    if clause.stop == own.start:
        sets_the_scene = cue.start == clause.start and not sentence.cues_of("copula", within=clause)
        carries_on = ";" not in sentence.gap(own.start) and not sentence.opens_with(
            own, "contrast", "turn", "thereafter"
        )
        is_another_offer = sentence.opens_with(own, "joiner") and (
            bool(prices) or "," in sentence.gap(own.start)
        )
        return carries_on and not is_another_offer and (not prices or sets_the_scene)
    if clause.start == own.stop:
        return not (
            prices or ";" in sentence.gap(clause.start) or sentence.opens_with(clause, "turn", "joiner")
        )
    return False


def _is_a_charge(sentence: Passage, hit: Hit[Figure]) -> bool:
    """A price of its own, and not the threshold in "orders over $50"."""
    return is_price(hit.meaning) and not sentence.cue_before(hit.start, "over", "from", "lower_bound")
