"""Did the quote or the value drop something that governs the figure?"""

from collections.abc import Iterator
from typing import NamedTuple

from trustladder.messages import message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.period import looks_back
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.known import period_named, read_label
from trustladder.rules.verdict import Flag, Guard, Score
from trustladder.text.figures import Quantity
from trustladder.text.matching import Match
from trustladder.text.passage import Cue, Passage
from trustladder.text.place import Place
from trustladder.text.wording import content_words, negation_of, where_said

# The cues with which a value, field or scope states each thing itself.
_STATED_BY = {
    "negation": ("negation", "denial"),
    "denial": ("negation", "denial"),
    "upper_bound": ("upper_bound", "upper_after", "limit"),
    "lower_bound": ("lower_bound", "lower_after", "limit", "from"),
    "condition": ("condition", "first_few"),
    "forecast": ("forecast",),
    "former": ("former", "earlier", "from", "past"),
    "struck": ("former",),
    "loss": ("loss", "down"),
}
_LABEL_KINDS = ("upper_bound", "lower_bound", "forecast", "former")


class _Governor(NamedTuple):
    kind: str
    passage: Passage
    tokens: range


def clipped(fact: GroundedFact, value: Passage, place: Place, match: Match) -> Score | None:
    labels = [read_label(label) for label in (fact.field, fact.scope, fact.period) if label]
    for governor in _governors(fact, place):
        in_page = governor.passage.in_page(governor.tokens)
        quoted = governor.passage is not place.sentence or any(span.overlaps(in_page) for span in match)
        if not any(_states(label, governor, place) for label in labels + [value] * quoted):
            words = excerpt(governor.passage.quote(governor.tokens))
            return Score(
                Guard.VALUE, 0.65, message(f"reasons.clipped.{governor.kind}", source=words), Flag.CLIPPED
            )
    return None


def is_former(place: Place) -> bool:
    """Whether the figure is the old one in "tăng từ 50.000đ lên 66.000đ"."""
    return place.is_struck or place.sentence.changes_from(place.tokens.start)


def _states(label: Passage, governor: _Governor, place: Place) -> bool:
    if label.cues_of(*_STATED_BY[governor.kind]):
        return True
    if governor.kind == "negation" and place.figure and getattr(place.figure, "amount", 1) == 0:
        return False
    words = content_words(governor.passage, governor.tokens) if governor.kind == "condition" else []
    said = [index for index in words if where_said(governor.passage.tokens[index], label, range(len(label)))]
    numbers_kept = all(index in said for index in words if governor.passage.is_number(index))
    return bool(words) and numbers_kept and 2 * len(said) >= len(words)


def _governors(fact: GroundedFact, place: Place) -> Iterator[_Governor]:
    sentence = place.sentence
    if sentence.cues:
        found = [*_denials(place), *_forecasts(place)]
        if isinstance(place.figure, Quantity):
            found += [*_bounds(place), *_conditions(place, place.figure), *_losses(fact, place, place.figure)]
            # With a period of its own, an earlier figure is just history, and the subject guard checks when.
            found += [] if period_named(fact.period) and _is_dated(place) else _formers(place, place.figure)
        yield from (_Governor(kind, sentence, tokens) for kind, tokens in found)
    if place.figure is None:
        return
    if place.is_struck:
        yield _Governor("struck", sentence, place.tokens)
    for label in place.labels:
        for cue in label.cues_of(*_LABEL_KINDS):
            kind = next(kind for kind in _LABEL_KINDS if kind in cue.meaning)
            if "bound" not in kind or "far_reaching" in cue.meaning:
                yield _Governor(kind, label, cue.tokens)


def _run_up(place: Place) -> range:
    """The words before the figure in its clause, back to the previous figure."""
    earlier = [hit.stop for hit in place.sentence.amounts if hit.stop <= place.tokens.start]
    return range(max([place.clause.start, *earlier]), place.tokens.start)


def _run_on(place: Place, reach: int) -> range:
    """The words after the figure in its clause, if no other figure follows for them to go with."""
    stop = min(place.clause.stop, place.tokens.stop + reach)
    later = any(place.tokens.stop <= hit.start < place.clause.stop for hit in place.sentence.amounts)
    return range(0) if later else range(place.tokens.stop, stop)


def _denials(place: Place) -> Iterator[tuple[str, range]]:
    sentence, at = place.sentence, place.tokens
    last = range(at[-1], at.stop) if place.figure is None else at
    cue = negation_of(sentence, last)
    # "không thu phí" is a figure of its own, and negates only an amount that follows at once.
    if cue and not any(cue.start in hit.tokens and hit.stop < at.start for hit in sentence.amounts):
        yield "negation", cue.tokens
    for cue in sentence.cues_of("denial"):
        if cue.start < at.start:
            between = range(cue.stop, at.start + 1)
            parted = any("," in sentence.gap(index) for index in between) or sentence.cues_of(
                "contrast", within=between
            )
        else:
            clause = sentence.clause_at(cue.start)
            parted = any(at.stop <= hit.start < clause.stop for hit in sentence.amounts) or not (
                clause == place.clause or sentence.opens_with(clause, "contrast", "relative")
            )
        if not parted:
            yield "denial", cue.tokens


def _forecasts(place: Place) -> Iterator[tuple[str, range]]:
    """A forecast reaches along a list ("dự kiến A và B"), but not past another statement."""
    sentence = place.sentence
    if not sentence.has_cue("forecast"):
        return
    number = sentence.clause_number(place.tokens.start)
    start = place.clause.start
    for clause, following in reversed(
        list(zip(sentence.clauses[:number], sentence.clauses[1:], strict=False))
    ):
        has_figure = any(hit.start in clause for hit in sentence.amounts)
        new_verb = sentence.cues_of("copula", "level", within=following) and not sentence.opens_with(
            following, "joiner"
        )
        if sentence.opens_with(following, "contrast", "turn", "comparison") or (has_figure and new_verb):
            break
        if sentence.opens_with(clause, "comparison", "relative", "contrast"):
            break
        start = clause.start
    after = (
        range(place.tokens.stop, place.tokens.stop + 1)
        if "(" in sentence.gap(place.tokens.stop)
        else range(0)
    )
    for within in (range(start, place.tokens.start), after):
        yield from (("forecast", cue.tokens) for cue in sentence.cues_of("forecast", within=within))


def _bounds(place: Place) -> Iterator[tuple[str, range]]:
    sentence, at = place.sentence, place.tokens
    if isinstance(place.figure, Quantity) and place.figure.upper is not None:
        return
    for kind in ("upper_bound", "lower_bound"):
        for cue in sentence.cues_of(kind, within=_run_up(place)):
            if "far_reaching" in cue.meaning or at.start - cue.stop <= bool(
                sentence.cue_before(at.start, "approximate", "over", "level")
            ):
                yield kind, cue.tokens
        after = sentence.cues_of(kind.replace("bound", "after"), within=_run_on(place, 4))
        yield from ((kind, cue.tokens) for cue in after)
    origin = sentence.cue_before(at.start, "from")
    if origin and getattr(place.figure, "is_price", False) and not sentence.changes_from(at.start):
        yield "lower_bound", origin.tokens


def _conditions(place: Place, figure: Quantity) -> Iterator[tuple[str, range]]:
    if not figure.is_price:
        return
    sentence = place.sentence
    for cue in sentence.cues_of("condition", "first_few", "threshold"):
        clause = sentence.clause_at(cue.start)
        counted = "first_few" in cue.meaning and any(
            hit.stop in (cue.start, cue.start + 1) for hit in sentence.amounts
        )
        stop = (
            place.tokens.start if cue.start < place.tokens.start and clause == place.clause else clause.stop
        )
        tokens = range(cue.start - counted, min(max(stop, cue.stop), cue.stop + 8))
        if _is_a_condition(place, cue, tokens, counted) and _reaches(place, cue, clause):
            yield "condition", tokens


def _is_a_condition(place: Place, cue: Cue, tokens: range, counted: bool) -> bool:
    sentence = place.sentence
    if any(hit.start < cue.stop and cue.start < hit.stop for hit in sentence.periods):
        return False  # "6 tháng đầu năm"
    if "condition" in cue.meaning:
        return True
    if "first_few" in cue.meaning:
        return counted or cue.start > place.tokens.start
    return any(hit.start in tokens and hit.tokens != place.tokens for hit in sentence.amounts)


def _reaches(place: Place, cue: Cue, clause: range) -> bool:
    """From the figure's own clause, or from a neighbouring one that is only the condition."""
    sentence = place.sentence
    prices = [
        hit for hit in sentence.amounts if hit.start in clause and getattr(hit.meaning, "is_price", False)
    ]
    if clause == place.clause:
        return not any(place.tokens.start < hit.start < cue.start for hit in prices) or place.figure is None
    if place.clause.start not in (clause.stop,) and clause.start != place.clause.stop:
        return False
    if sentence.opens_with(clause, "contrast", "turn", "joiner") and clause.start > place.clause.start:
        return not prices and sentence.opens_with(clause, "contrast")
    opens = cue.start - clause.start <= 1
    return (
        not prices
        or (opens and "threshold" in cue.meaning and len(prices) == 1)
        or (opens and prices[0].start - cue.stop > 0 and _is_a_threshold(sentence, prices[0].start))
    )


def _is_a_threshold(sentence: Passage, index: int) -> bool:
    return bool(sentence.cue_before(index, "over", "from", "lower_bound", "upper_bound"))


def _formers(place: Place, figure: Quantity) -> list[tuple[str, range]]:
    sentence, at = place.sentence, place.tokens
    found = [cue.tokens for cue in sentence.cues_of("former", within=_run_up(place))]
    found += [cue.tokens for cue in sentence.cues_of("former", within=_run_on(place, 3))]
    number = sentence.clause_number(at.start)
    if number and len(opener := sentence.clauses[number - 1]) <= 3:  # "Trước đây, phí là…"
        found += [cue.tokens for cue in sentence.cues_of("former", within=opener)]
    goes_on = sentence.cues_of("level", within=range(at.stop, at.stop + 6))
    if sentence.changes_from(at.start) and (figure.is_price or goes_on or number):
        found.append(range(max(place.clause.start, at.start - 2), at.stop))
    now_follows = sentence.cues_of("now", within=range(at.stop, len(sentence)))
    if now_follows and (past := sentence.cue_before(at.start, "past")):
        found.append(past.tokens)
    if sentence.opens_with(place.clause, "comparison") and (earlier := looks_back(place)):
        found.append(earlier.tokens)
    return [("former", tokens) for tokens in found]


def _is_dated(place: Place) -> bool:
    return bool(looks_back(place)) or any(
        hit.start in place.clause and hit.start > place.tokens.start for hit in place.sentence.periods
    )


def _losses(fact: GroundedFact, place: Place, figure: Quantity) -> Iterator[tuple[str, range]]:
    """A loss filed as a profit, or a fall as growth."""
    if (
        figure.trend != "down"
        or not fact.field
        or any(getattr(hit.meaning, "amount", 0) < 0 for hit in read_label(fact.value).figures)
    ):
        return
    field = read_label(fact.field)
    kinds = ("loss",) * bool(field.cues_of("gain")) + ("down",) * bool(field.cues_of("up"))
    yield from (("loss", cue.tokens) for cue in place.sentence.cues_of(*kinds, within=place.clause)[-1:])
