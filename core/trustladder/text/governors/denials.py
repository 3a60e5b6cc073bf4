"""Words that say a figure is not so."""

from trustladder.text.governors.reach import Found, Kind
from trustladder.text.passage import Cue
from trustladder.text.place import Place
from trustladder.text.wording import negation_of


def negations(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    cue = negation_of(sentence, at if place.figure else at[-1:])
    # "không thu phí" is a figure of its own, and negates only an amount that follows at once.
    if cue and not any(cue.start in hit.tokens and hit.stop < at.start for hit in sentence.amounts):
        yield Kind.NEGATION, cue.tokens


def denials(place: Place) -> Found:
    sentence = place.sentence
    if place.figure and sentence.text.rstrip().endswith("?"):
        yield Kind.DENIAL, range(len(sentence))  # a question asserts nothing
    for cue in sentence.cues_of("denial"):
        if (
            _denies_what_follows(place, cue)
            if cue.start < place.tokens.start
            else _denies_it_after(place, cue)
        ):
            yield Kind.DENIAL, cue.tokens


def _denies_what_follows(place: Place, cue: Cue) -> bool:
    sentence, between = place.sentence, range(cue.stop, place.tokens.start + 1)
    if sentence.cues_of("contrast", "saying", within=between):
        return False
    if "hearsay" in cue.meaning:
        return True
    comma = any("," in sentence.gap(index) for index in between)
    if reported := sentence.cues_of("that", within=between[:4]):
        return not comma or "," in sentence.gap(reported[-1].stop)  # "denied that, last year, it lost…"
    return not comma and not sentence.cues_of("joiner", within=between)  # not "denied it and paid $4"


def _denies_it_after(place: Place, cue: Cue) -> bool:
    """As in "…, but the company denies it"."""
    sentence = place.sentence
    clause = sentence.clause_at(cue.start)
    answers = sentence.opens_with(clause, "contrast", "relative") or ";" in sentence.gap(clause.start)
    return (clause == place.clause or answers) and not sentence.amounts_in(
        range(place.tokens.stop, clause.stop)
    )
