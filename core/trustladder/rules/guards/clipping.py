"""Did the quote or the value drop something that governs the figure?"""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import chain

from trustladder.figures.terms import terms_in
from trustladder.messages import message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.quote import excerpt
from trustladder.rules.labels import period_named, read_label
from trustladder.rules.verdict import Flag, Guard, Score
from trustladder.text.figures import Quantity, agree
from trustladder.text.governors import Governor, Kind, governors, looks_back
from trustladder.text.matching import Match
from trustladder.text.passage import Passage
from trustladder.text.place import Place
from trustladder.text.wording import content_words, where_said

# The cues with which a value, field or scope states each thing itself.
_STATED_BY = {
    Kind.NEGATION: ("negation", "denial"),
    Kind.DENIAL: ("negation", "denial"),
    Kind.UPPER_BOUND: ("upper_bound", "upper_after", "limit", "highest"),
    Kind.LOWER_BOUND: ("lower_bound", "lower_after", "limit", "lowest"),
    Kind.FORECAST: ("forecast", "forecast_after", "will", "estimate"),
    Kind.FORMER: ("former", "earlier", "past", "replacing", "until"),
    Kind.CHANGE: ("up", "down", "former", "replacing", "offer"),
    Kind.STRUCK: ("former", "replacing", "list_price"),
    Kind.LOSS: ("loss", "down"),
}
_OPPOSITE = {Kind.UPPER_BOUND: "lower_bound", Kind.LOWER_BOUND: "upper_bound"}


def clipped(
    fact: GroundedFact, value: Passage, place: Place, match: Match, allowed: Container[Kind] = ()
) -> Score | None:
    for governor in chain(governors(place), _losses(fact, value, place)):
        if governor.kind in allowed or (governor.kind is Kind.FORMER and _is_history(fact, place)):
            continue
        labels = [read_label(label) for label in (fact.field, fact.scope, fact.period) if label]
        in_page = governor.passage.in_page(governor.tokens)
        if governor.passage is not place.sentence or any(span.overlaps(in_page) for span in match):
            labels.append(value)  # the quote kept it, so it is enough that the value does too
        if not any(_states(label, governor) for label in labels):
            words = excerpt(governor.passage.quote(governor.tokens))
            reason = message(f"reasons.clipped.{governor.kind}", source=words)
            return Score(Guard.VALUE, 0.65, reason, Flag.CLIPPED)
    return None


def _states(label: Passage, governor: Governor) -> bool:
    if governor.kind is Kind.CONDITION:
        return _states_condition(label, governor)
    if label.has_cue(_OPPOSITE.get(governor.kind, "")) and not label.has_cue(governor.kind):
        return False
    # "từ" speaks of a figure in "từ 99k", but not in "phí chuyển từ ví".
    from_a_figure = any(label.cue_before(hit.start, "from") for hit in label.amounts)
    return label.has_cue(*_STATED_BY[governor.kind]) or (
        from_a_figure and governor.kind in (Kind.LOWER_BOUND, Kind.FORMER)
    )


def _states_condition(label: Passage, governor: Governor) -> bool:
    """This very condition: its numbers if it has any, else most of its words."""
    source = governor.passage
    if label.has_cue("introductory"):
        return True
    if _names_its_billing(label, governor):
        return True
    for cue in source.cues_of("thereafter", within=governor.tokens)[:1]:
        until = range(governor.tokens.start, cue.start)  # "first year", before the price that follows it
        if content_words(source, until) and _states_condition(label, Governor(governor.kind, source, until)):
            return True
    if amounts := source.amounts_in(governor.tokens)[:1]:
        number = (
            replace(amounts[0].meaning, unit=None, unit_kind=None, per=())
            if isinstance(amounts[0].meaning, Quantity)
            else amounts[0].meaning
        )
        return any(agree(hit.meaning, number) for hit in label.amounts)
    if label.language != source.language and label.has_cue("condition", "first_few"):
        return True
    words = content_words(source, governor.tokens)
    said = [index for index in words if where_said(source.tokens[index], label, range(len(label)))]
    return bool(said) and (2 * len(said) >= len(words) or label.has_cue("condition", "first_few"))


def _names_its_billing(label: Passage, governor: Governor) -> bool:
    """A "yearly cost" is "paid annually", in any language."""
    terms = terms_in(governor.passage, governor.passage.language)
    theirs = {each for term in terms if term.start in governor.tokens for each in term.concepts}
    ours = {each for term in terms_in(label, label.language) for each in term.concepts}
    return theirs == {"billed_yearly"} and not ours.isdisjoint(("billed_yearly", "yearly"))


def _is_history(fact: GroundedFact, place: Place) -> bool:
    """An earlier figure filed under its own period is no former price. The subject guard checks when."""
    dated = any(
        hit.start in place.clause and hit.start > place.tokens.start for hit in place.sentence.periods
    )
    return period_named(fact.period) is not None and (dated or looks_back(place) is not None)


def _losses(fact: GroundedFact, value: Passage, place: Place) -> Iterator[Governor]:
    """A loss filed as a profit, or a fall as growth."""
    figure = place.figure
    if not (fact.field and isinstance(figure, Quantity) and place.sentence.has_cue("down", "loss")):
        return
    if any(isinstance(hit.meaning, Quantity) and hit.meaning.amount < 0 for hit in value.figures):
        return
    field = read_label(fact.field)
    opposites = [theirs for ours, theirs in (("gain", "loss"), ("up", "down")) if field.has_cue(ours)]
    cues = place.sentence.cues_of(*opposites, within=place.clause) if figure.trend in ("down", "loss") else []
    if "loss" in opposites and figure.unit_kind == "currency" and (word := place.loss_word):
        cues = [word]
    yield from (Governor(Kind.LOSS, place.sentence, cue.tokens) for cue in cues[-1:])
