"""Words that make a figure an earlier one."""

import re

from trustladder.text.cued import Cue
from trustladder.text.figures import Quantity, is_large_sum, is_price, is_tariff
from trustladder.text.governors.reach import Found, Kind, run_on, run_up
from trustladder.text.place import Place
from trustladder.text.wording import content_words, where_said

_ONCE_REACH = 5  # words
_ARROW = re.compile(r"[→⇒➔➡]|[-=]>")


def formers(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    number = sentence.clause_number(at.start)
    first = sentence.clauses[0]
    opener = first if number == 1 and len(first) <= 4 else range(0)  # "Trước đây, …"
    around = (run_up(place), run_on(place, 3), opener)
    cues = [cue for within in around for cue in sentence.cues_of("former", within=within)]
    cues = [cue for cue in cues if not _has_a_successor(place, cue)]
    if is_large_sum(place.figure):  # "Trước đó, công ty đã gọi vốn 20 triệu USD" still holds
        cues = [cue for cue in cues if cue.start in place.clause]
    if sentence.has_cue("list_price") and sum(is_price(hit.meaning) for hit in sentence.amounts) > 1:
        cues += sentence.cues_of("list_price", within=run_up(place))
    if (past := sentence.cue_before(at.start, "past")) and (sentence.has_cue("now") or _is_superseded(place)):
        cues.append(past)
    once = sentence.cues_of("once", within=run_up(place)[-_ONCE_REACH:])
    cues += [
        cue for cue in once if cue.start and cue.stop < at.start and sentence.bases[cue.stop].endswith("ed")
    ]
    # Whatever words compare the two: "12 million, twice the 6 million of last year".
    is_compared = sentence.opens_with(place.clause, "comparison") or sentence.amounts_in(
        range(place.clause.start)
    )
    if is_compared and (earlier := looks_back(place)):
        cues.append(earlier)
    yield from ((Kind.FORMER, cue.tokens) for cue in cues)
    if _ARROW.search(sentence.gap(at.stop)) and sentence.amounts_in(range(at.stop, at.stop + 1)):
        yield Kind.FORMER, range(at.start, min(len(sentence), at.stop + len(at)))
    goes_on = sentence.cues_of("level", within=range(at.stop, at.stop + 6))
    is_a_range = isinstance(place.figure, Quantity) and place.figure.upper is not None and not goes_on
    if sentence.changes_from(at.start) and not is_a_range and (is_price(place.figure) or goes_on or number):
        yield Kind.FORMER, range(max(place.clause.start, at.start - 2), at.stop)
    elif goes_on and is_tariff(place.figure):
        yield from _changes(place, goes_on[0])


def _has_a_successor(place: Place, cue: Cue) -> bool:
    """The figure is the new one in "replaced its plan with a $39 one"."""
    between = range(cue.stop, place.tokens.start)
    return "replacing" in cue.meaning and bool(place.sentence.cues_of("successor", within=between))


def _changes(place: Place, level: Cue) -> Found:
    """Whether the 5 of "hạ phí 5.000đ xuống 3.000đ" is the old fee or the cut, it is not the fee."""
    sentence = place.sentence
    verbs = sentence.cues_of("up", "down", "change", "level", within=run_up(place))
    leads_on = level.start == place.tokens.stop and sentence.amounts_in(range(level.stop, level.stop + 1))
    if leads_on and verbs and "level" not in verbs[-1].meaning:
        yield Kind.CHANGE, range(verbs[-1].start, leads_on[0].stop)


def _is_superseded(place: Place) -> bool:
    """For "The plan was $49": whether it says until when, or is followed by "It is now $39."."""
    if not is_tariff(place.figure) or place.sentence.periods:
        return False
    if place.sentence.opens_with(place.sentence.clauses[0], "until"):
        return True
    following = place.next_sentence()
    if not (following and following.has_cue("now") and following.amounts):
        return False
    cued = {index for cue in following.cues for index in cue.tokens}
    subject = [i for i in content_words(following, range(following.amounts[0].start)) if i not in cued]
    everything = range(len(place.sentence))
    return is_price(following.amounts[0].meaning) and all(
        where_said(following.tokens[index], place.sentence, everything) for index in subject
    )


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
