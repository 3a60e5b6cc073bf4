"""Words that say a figure is not so."""

from trustladder.text.cued import Cue
from trustladder.text.governors.conditions import is_chargeable
from trustladder.text.governors.reach import Found, Kind, run_on
from trustladder.text.language import spellings_in
from trustladder.text.negation import negation_of
from trustladder.text.place import Place
from trustladder.text.wording import content_words
from trustladder.text.words import spelling

_LONGEST_NAME = 4  # words
_PASSIVES = spellings_in("passives")


def negations(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    cue = negation_of(sentence, at if place.figure else at[-1:])
    if not cue or ("down" in cue.meaning and _is_a_fall(place)):
        return
    # "không thu phí" is a figure of its own. It negates the fee that it names, but no threshold.
    zero = next((hit for hit in sentence.amounts if cue.start in hit.tokens), None)
    name = range(zero.stop if zero else at.start, at.start)
    is_named = len(content_words(sentence, name)) == len(name) <= _LONGEST_NAME and is_chargeable(
        place.figure
    )
    if not name or (is_named and not sentence.cue_before(at.start, "over", "upper_bound", "level", "copula")):
        yield Kind.NEGATION, cue.tokens


def _is_a_fall(place: Place) -> bool:
    """As in "dropped a further 5%". In "dropped a 5% fee" and "dropped a fee of 5%", something has ended."""
    sentence, at = place.sentence, place.tokens
    is_named = content_words(sentence, run_on(place, 1)) or sentence.cue_before(at.start, "of")
    return getattr(place.figure, "unit", None) == "%" and not is_named


def revocations(place: Place) -> Found:
    """What follows a fee may undo it: "the $5 fee no longer applies", "phí 5.000đ đã bị bãi bỏ"."""
    sentence, rest = place.sentence, range(place.tokens.stop, place.clause.stop)
    if not is_chargeable(place.figure) or sentence.has_cue("offer"):  # an offer that is over is stale
        return
    for cue in sentence.cues_of("applies", "revoked", within=rest):
        between = range(rest.start, cue.start)
        asides = sentence.cues_of("relative", "condition", "threshold", within=between)
        if asides or sentence.amounts_in(between):
            return
        if "revoked" in cue.meaning and spelling(sentence.tokens[cue.start - 1]) in _PASSIVES:
            yield Kind.NEGATION, cue.tokens
        for negation in sentence.cues_of("negation", within=between[-3:]) if "applies" in cue.meaning else ():
            yield Kind.NEGATION, range(negation.start, cue.stop)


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
