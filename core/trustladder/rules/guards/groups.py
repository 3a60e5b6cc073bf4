"""A figure that belongs to a whole market, or to several companies together, is none of theirs alone."""

from trustladder.rules.fact import GroundedFact
from trustladder.rules.known import Known, read_label
from trustladder.text.place import Place
from trustladder.text.wording import content_words, where_said

_WORDS_BEFORE = 2  # "Most of our competitors" has one that counts


def group_meant(fact: GroundedFact, place: Place, known: Known) -> str | None:
    """The words that name the group, unless the fact is about it."""
    sentence = place.sentence
    if not (place.figure and sentence.has_cue("everyone", "together")):
        return None
    group = _everyone(fact, place, known) or _together(fact, place, known)
    return sentence.quote(group) if group else None


def _everyone(fact: GroundedFact, place: Place, known: Known) -> range | None:
    """As the subject of "Our competitors charge $9", in a sentence that names no one."""
    sentence, start = place.sentence, place.clause.start
    cues = sentence.cues_of("everyone", within=range(start, place.tokens.start))
    if not cues or known.entities.mentions(sentence) or sentence.cue_before(cues[0].start, "aside"):
        return None
    labels = [read_label(label) for label in (fact.entity, fact.field, fact.scope) if label]
    words = [sentence.tokens[index] for index in cues[0].tokens]
    if any(where_said(word, label, range(len(label))) for word in words for label in labels):
        return None
    opens = len(content_words(sentence, range(start, cues[0].start))) < _WORDS_BEFORE
    return cues[0].tokens if opens else None


def _together(fact: GroundedFact, place: Place, known: Known) -> range | None:
    """The list in "A and B have a combined 4 million users"."""
    sentence, clause = place.sentence, place.clause
    names = [hit for hit in known.entities.proper_mentions(sentence) if hit.start < place.tokens.start]
    if len(names) < 2 or read_label(fact.entity or "").has_cue("joiner"):
        return None
    first, second = names[-2:]
    joiner = sentence.cue_before(second.start, "joiner")
    listed = joiner and joiner.start == first.stop and first.meaning != second.meaning
    summed = sentence.cues_of("together", within=range(second.stop, clause.stop))
    alone = len(sentence.amounts_in(range(second.stop, len(sentence)))) == 1
    return range(first.start, second.stop) if listed and summed and alone else None
