"""Words that make a figure a plan or a forecast."""

from itertools import pairwise

from trustladder.text.cued import Cue
from trustladder.text.figures import ANY_COUNT, Quantity, is_large_sum
from trustladder.text.governors.reach import Found, Kind, run_on, run_up
from trustladder.text.place import Place


def forecasts(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    if not sentence.has_cue("forecast", "forecast_after", "will", "foresees"):
        return
    figure = place.figure
    is_a_tally = isinstance(figure, Quantity) and figure.unit_kind == "count" and figure.unit != ANY_COUNT
    kinds = ("forecast", "will") if is_a_tally or is_large_sum(figure) else ("forecast",)
    done = [cue.stop for cue in sentence.cues_of("done", within=range(place.clause.start, at.start))]
    for cue in sentence.cues_of(*kinds, within=range(max([_start_of_statement(place), *done]), at.start)):
        is_met = any(
            hit.stop == cue.start and getattr(hit.meaning, "unit", None) == "%" for hit in sentence.amounts
        )
        is_an_aside = (
            "will" in cue.meaning and sentence.cue_before(cue.start, "relative") and at.start - cue.stop > 6
        )
        if not (is_met or is_an_aside or _is_only_compared(place, cue)):
            yield Kind.FORECAST, cue.tokens
    for cue in sentence.cues_of("foresees", within=run_up(place)) if sentence.has_cue("foresees") else ():
        # "Acme projects revenue of"
        has_a_subject = cue.start > 0 and not sentence.tokens[cue.start - 1].islower()
        if has_a_subject and not sentence.cues_of("copula", within=range(cue.stop, at.start)):
            yield Kind.FORECAST, cue.tokens
    after = sentence.cues_of("forecast_after", within=run_on(place, 4)) if place.figure else []
    if "(" in sentence.gap(at.stop):
        after += sentence.cues_of("forecast", within=range(at.stop, at.stop + 1))
    yield from ((Kind.FORECAST, cue.tokens) for cue in after)


def _is_only_compared(place: Place, forecast: Cue) -> bool:
    """9 is a result in "beat its target with 9", but not in "target of 9" or "raised its target to 9"."""
    sentence, at = place.sentence, place.tokens.start
    verbs = sentence.cues_of("achieved", within=range(max(0, forecast.start - 4), forecast.start))
    at -= len(rough.tokens) if (rough := sentence.cue_before(at, "approximate", "over")) else 0
    link = sentence.cue_before(at, "of")
    if not verbs or not link:
        return bool(verbs) and forecast.stop != at
    if "level" not in link.meaning:
        return forecast.stop != link.start
    is_revised = not verbs[-1].meaning.isdisjoint(("up", "down"))
    return not is_revised or bool(sentence.cues_of("subordinate", within=range(forecast.stop, at)))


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
