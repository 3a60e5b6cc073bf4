"""The words in a source that govern a figure: a negation, a bound, a condition, a forecast, "formerly"."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from trustladder.text.figures import Figure, Quantity, is_large_sum, is_price
from trustladder.text.passage import Cue, Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.wording import negation_of

_LONGEST_CONDITION = 8  # words after its cue
_ARROW = re.compile(r"[→⇒➔➡]|[-=]>")
_ESTIMATE_COLUMN = re.compile(r"(?:FY ?)?(?:20)?\d\d ?[EFP]")


class Kind(StrEnum):
    NEGATION = auto()
    DENIAL = auto()
    UPPER_BOUND = auto()
    LOWER_BOUND = auto()
    CONDITION = auto()
    FORECAST = auto()
    FORMER = auto()
    STRUCK = auto()
    LOSS = auto()


class Governor(NamedTuple):
    kind: Kind
    passage: Passage
    tokens: range


Found = Iterator[tuple[Kind, range]]


def governors(place: Place) -> Iterator[Governor]:
    finders = [_negations, _denials, _forecasts]
    if isinstance(place.figure, Quantity):
        finders += [_bounds, _conditions, _allowances, _formers]
    for find in finders:
        yield from (Governor(kind, place.sentence, tokens) for kind, tokens in find(place))
    if place.figure is None:
        return
    if place.is_struck:
        yield Governor(Kind.STRUCK, place.sentence, place.tokens)
    for label in [*place.labels, *filter(None, [place.lead_in])]:
        yield from (Governor(kind, label, tokens) for kind, tokens in _in_label(label, place))


def _in_label(label: Passage, place: Place) -> Found:
    """A column "Phí tối đa" or "2026E", a row "Rút tiền (3 lần đầu)", a lead-in "We do not charge:"."""
    everything = range(len(label))
    if _ESTIMATE_COLUMN.fullmatch(label.text):
        yield Kind.FORECAST, everything
    for cue in label.cues:
        if cue.meaning & {"condition", "first_few"} and is_price(place.figure):
            yield Kind.CONDITION, range(max(0, cue.start - 1), min(len(label), cue.stop + _LONGEST_CONDITION))
        if label.amounts_in(range(cue.stop, len(label))):
            continue  # "up to 5 users" bounds its own figure
        if "negation" in cue.meaning and label.text.rstrip().endswith(":"):
            yield Kind.NEGATION, cue.tokens
        if cue.stop == len(label) and "from" in cue.meaning and len(label) > 1:
            yield Kind.LOWER_BOUND, cue.tokens
        if cue.tokens == everything and "past" in cue.meaning:
            yield Kind.FORMER, cue.tokens
        for kind in (Kind.UPPER_BOUND, Kind.LOWER_BOUND, Kind.FORECAST, Kind.FORMER):
            is_loose_bound = "bound" in kind and "far_reaching" not in cue.meaning and cue.stop < len(label)
            yield from [(kind, cue.tokens)] if kind in cue.meaning and not is_loose_bound else []


def looks_back(place: Place) -> Cue | None:
    """The "năm ngoái" or "a year earlier" that dates a figure, and is not just what it is up on."""
    sentence = place.sentence
    is_change = isinstance(place.figure, Quantity) and place.figure.trend in ("up", "down")
    if is_change or any(hit.start in place.clause for hit in sentence.periods):
        return None
    for cue in sentence.cues_of("earlier", within=place.clause):
        if cue.start < place.tokens.start:
            return cue
        between = range(place.tokens.stop, cue.start)
        if not sentence.cues_of("since", "up", "down", within=between) and not sentence.amounts_in(between):
            return cue
    return None


def _run_up(place: Place) -> range:
    """The words before the figure in its clause, back to the previous figure."""
    earlier = place.sentence.amounts_in(range(place.clause.start, place.tokens.start))
    return range(earlier[-1].stop if earlier else place.clause.start, place.tokens.start)


def _run_on(place: Place, reach: int) -> range:
    """The words after the figure in its clause, if no other figure follows for them to go with."""
    rest = range(place.tokens.stop, place.clause.stop)
    return range(0) if place.sentence.amounts_in(rest) else rest[:reach]


def _negations(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    cue = negation_of(sentence, at if place.figure else at[-1:])
    # "không thu phí" is a figure of its own, and negates only an amount that follows at once.
    if cue and not any(cue.start in hit.tokens and hit.stop < at.start for hit in sentence.amounts):
        yield Kind.NEGATION, cue.tokens


def _denials(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    if place.figure and sentence.text.rstrip().endswith("?"):
        yield Kind.DENIAL, range(len(sentence))  # a question asserts nothing
    for cue in sentence.cues_of("denial"):
        if cue.start < at.start:
            between = range(cue.stop, at.start + 1)
            comma = any("," in sentence.gap(index) for index in between)
            reported = sentence.cues_of("that", within=between[:4])
            parted = comma or sentence.cues_of("joiner", within=between)
            aside_in_report = reported and "," in sentence.gap(
                reported[-1].stop
            )  # "denied that, last year, …"
            reaches = (not parted or aside_in_report or (reported and not comma)) and not sentence.cues_of(
                "contrast", "saying", within=between
            )
        else:  # "…, but the company denies it"
            clause = sentence.clause_at(cue.start)
            follows_on = (
                clause == place.clause
                or sentence.opens_with(clause, "contrast", "relative")
                or ";" in sentence.gap(clause.start)
            )
            reaches = follows_on and not sentence.amounts_in(range(at.stop, clause.stop))
        if reaches:
            yield Kind.DENIAL, cue.tokens


def _forecasts(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    if not sentence.has_cue("forecast", "forecast_after", "will"):
        return
    is_a_result = is_large_sum(place.figure) or (
        isinstance(place.figure, Quantity) and place.figure.unit_kind == "count"
    )
    kinds = ("forecast", "will") if is_a_result else ("forecast",)
    for cue in sentence.cues_of(*kinds, within=range(_start_of_statement(place), at.start)):
        if not sentence.cues_of("achieved", within=range(max(0, cue.start - 4), cue.start)):
            yield Kind.FORECAST, cue.tokens
    after = sentence.cues_of("forecast_after", within=_run_on(place, 4)) if place.figure else []
    if "(" in sentence.gap(at.stop):
        after += sentence.cues_of("forecast", within=range(at.stop, at.stop + 1))
    yield from ((Kind.FORECAST, cue.tokens) for cue in after)


def _start_of_statement(place: Place) -> int:
    """A forecast reaches along a list ("dự kiến A và B"), but not into a clause with a verb of its own."""
    sentence = place.sentence
    clauses = sentence.clauses[: sentence.clause_number(place.tokens.start) + 1]
    for clause, following in reversed(list(pairwise(clauses))):
        new_verb = sentence.cues_of("copula", "level", "saying", within=following)
        if (
            sentence.opens_with(following, "contrast", "turn", "comparison")
            or sentence.opens_with(clause, "comparison", "relative", "contrast")
            or (sentence.amounts_in(clause) and new_verb and not sentence.opens_with(following, "joiner"))
        ):
            return following.start
    return 0


def _bounds(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    if isinstance(place.figure, Quantity) and place.figure.upper is not None:
        return  # a range states its own bounds
    for kind, after in ((Kind.UPPER_BOUND, "upper_after"), (Kind.LOWER_BOUND, "lower_after")):
        for cue in sentence.cues_of(kind, within=_run_up(place)):
            if "far_reaching" in cue.meaning or at.start - cue.stop <= 2:
                yield kind, cue.tokens
        yield from ((kind, cue.tokens) for cue in sentence.cues_of(after, within=_run_on(place, 4)))
    origin = sentence.cue_before(at.start, "from")
    if origin and is_price(place.figure) and not sentence.changes_from(at.start):  # "giá từ 99k"
        yield Kind.LOWER_BOUND, origin.tokens


def _conditions(place: Place) -> Found:
    figure = place.figure
    if (
        not isinstance(figure, Quantity)
        or is_large_sum(figure)
        or not (is_price(figure) or figure.unit_kind == "measure")
    ):
        return  # in "2 triệu khách hàng mới", the new customers are what is counted
    sentence, at = place.sentence, place.tokens
    for cue in sentence.cues_of("condition", "first_few", "threshold"):
        clause = sentence.clause_at(cue.start)
        counted = "first_few" in cue.meaning and bool(sentence.amounts_in(range(cue.start - 1, cue.start)))
        stop = at.start if cue.start < at.start and clause == place.clause else clause.stop
        tokens = range(cue.start - counted, min(max(stop, cue.stop), cue.stop + _LONGEST_CONDITION))
        if any(hit.start < cue.stop and cue.start < hit.stop for hit in sentence.periods):
            continue  # "6 tháng đầu năm"
        if "first_few" in cue.meaning and not counted and cue.start < at.start:
            continue  # "lần đầu đạt 1.000 tỷ"
        if cue.start <= at.start < tokens.stop + (not is_price(figure)) and not is_price(figure):
            continue  # the three months of "for the first three months" are the condition itself
        if "threshold" in cue.meaning and figure.written and not sentence.amounts_in(tokens):
            continue  # "khi rút tiền" says what the fee is for; "khi rút trên 2 triệu" limits it
        if _condition_reaches(place, cue, clause):
            yield Kind.CONDITION, tokens


def _allowances(place: Place) -> Found:
    """A price that holds only for so many times or so long: "miễn phí 3 lần", "$1, then $12"."""
    sentence, figure = place.sentence, place.figure
    rest = range(place.tokens.stop, place.clause.stop)
    if isinstance(figure, Quantity) and is_price(figure) and not figure.number:
        for hit in sentence.amounts_in(rest)[:1]:
            if not is_price(hit.meaning) or sentence.cue_before(hit.start, "upper_bound"):
                yield Kind.CONDITION, range(hit.start, min(rest.stop, hit.stop + 3))
    following = (
        sentence.clause_at(place.clause.stop) if is_price(figure) and not is_large_sum(figure) else range(0)
    )
    if (
        following.start == rest.stop
        and sentence.opens_with(following, "thereafter")
        and sentence.amounts_in(following)
    ):
        yield Kind.CONDITION, range(min(rest.start, following.start), following.stop)


def _condition_reaches(place: Place, cue: Cue, clause: range) -> bool:
    """From the figure's own clause, or from a neighbouring one that is only the condition."""
    sentence, own = place.sentence, place.clause
    prices = [hit for hit in sentence.amounts_in(clause) if _is_a_charge(sentence, hit)]
    if clause == own:
        return not any(place.tokens.start < hit.start < cue.start for hit in prices)
    if clause.stop == own.start:
        sets_the_scene = cue.start == clause.start and not sentence.cues_of("copula", within=clause)
        carries_on = ";" not in sentence.gap(own.start) and not sentence.opens_with(own, "contrast", "turn")
        return carries_on and (not prices or (sets_the_scene and not sentence.opens_with(own, "joiner")))
    if clause.start == own.stop:
        carries_on = ";" not in sentence.gap(clause.start) and not sentence.opens_with(
            clause, "turn", "joiner"
        )
        return carries_on and not prices
    return False


def _is_a_charge(sentence: Passage, hit: Hit[Figure]) -> bool:
    """A price of its own, and not the threshold in "orders over $50"."""
    return is_price(hit.meaning) and not sentence.cue_before(hit.start, "over", "from", "lower_bound")


def _formers(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    number = sentence.clause_number(at.start)
    opener = (
        sentence.clauses[0] if number == 1 and len(sentence.clauses[0]) <= 3 else range(0)
    )  # "Trước đây, …"
    around = (_run_up(place), _run_on(place, 3), opener)
    cues = [cue for within in around for cue in sentence.cues_of("former", within=within)]
    if is_large_sum(place.figure):  # "Trước đó, công ty đã gọi vốn 20 triệu USD" still holds
        cues = [cue for cue in cues if cue.start in place.clause]
    if sentence.has_cue("now") and (past := sentence.cue_before(at.start, "past")):
        cues.append(past)
    if sentence.opens_with(place.clause, "comparison") and (earlier := looks_back(place)):
        cues.append(earlier)
    yield from ((Kind.FORMER, cue.tokens) for cue in cues)
    if _ARROW.search(sentence.gap(at.stop)) and sentence.amounts_in(range(at.stop, at.stop + 1)):
        yield Kind.FORMER, range(at.start, min(len(sentence), at.stop + len(at)))
    goes_on = sentence.cues_of("level", within=range(at.stop, at.stop + 6))
    if sentence.changes_from(at.start) and (is_price(place.figure) or goes_on or number):
        yield Kind.FORMER, range(max(place.clause.start, at.start - 2), at.stop)
