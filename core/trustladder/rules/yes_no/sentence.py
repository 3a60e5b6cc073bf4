"""A sentence or a list's item that says whether something is had."""

import re
from itertools import islice
from typing import NamedTuple

from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.rules.binding.naming import is_said
from trustladder.rules.binding.question import Question
from trustladder.rules.yes_no.answer_words import (
    CROSSES,
    TICKS,
    Says,
    cues_of,
    is_hedged,
    said_by,
    telling_terms,
)
from trustladder.text.figures import is_tariff
from trustladder.text.language import keys_of
from trustladder.text.matching import Match
from trustladder.text.passage import Passage
from trustladder.text.place import Place
from trustladder.text.span import Span
from trustladder.text.words import name_key

_BULLET = re.compile(rf"\s*(?:[-•*] |[{TICKS}{CROSSES}])")
_LONGEST_ITEM, _LONGEST_LISTED = 10, 5  # words


class FieldMention(NamedTuple):
    place: Place  # the field's words
    says: Says
    other_plan: Span | None = None  # that it is said of, in a sentence that also names the fact's


def statement_in(question: Question, sentence: Passage, quoted: range, match: Match) -> FieldMention | None:
    """None where the quoted words do not name the field."""
    wording = question.figures.wording(sentence.whole)
    if (tokens := _naming(question, wording, quoted)) is None:
        return None
    place = Place(question.figures.page, sentence, tokens)
    return FieldMention(place, _says(question, place, match), _other_plan(question, wording, place))


def _naming(question: Question, wording: Wording, quoted: range) -> range | None:
    """The shortest stretch of one clause that says all of the field."""
    terms = [term for term in wording.terms if term.start in quoted]
    found = []
    for name in question.names("field"):
        if name.passage.has_cue("negation"):
            continue
        wanted = (
            telling_terms(name, "support") if cues_of(wording.passage, "supports") else telling_terms(name)
        )
        for first, term in enumerate(terms):
            keys: set[str] = set()
            for last in terms[first : first + 2 * len(name.passage) + 1]:
                keys.update(last.keys)
                if wanted and all(is_said(each, keys) for each in wanted):
                    found.append(range(term.start, last.stop))
                    break
    whole = (each for each in found if not any("," in wording.passage.gap(index) for index in each[1:]))
    return min(whole, key=len, default=None)


def _says(question: Question, place: Place, match: Match) -> Says:
    sentence, page, tokens = place.sentence, place.page, place.tokens
    if place.is_struck or sentence.has_cue("denial"):
        return Says.UNCLEAR
    if "?" in sentence.gap(len(sentence)):
        reply = place.next_sentence()
        is_quoted = reply and any(span.overlaps(reply.in_page(range(1))) for span in match)
        return (
            said_by(question, reply)
            if reply and is_quoted and not sentence.has_cue("negation")
            else Says.UNCLEAR
        )
    part = _part_around(sentence, tokens.start)
    if is_hedged(question, Passage(sentence.quote(part), sentence.language)):
        return Says.UNCLEAR
    if ":" in sentence.gap(tokens.stop):  # "Free trial: no"
        colon = sentence.offset + sentence.text.index(":", sentence.end(tokens[-1]))
        return said_by(question, page.passage(Span(colon + 1, sentence.offset + len(sentence.text))))
    if cues_of(sentence, "partly", within=part) or cues_of(sentence, "against", within=place.clause):
        return Says.UNCLEAR
    after = (hit.meaning for hit in sentence.amounts_in(range(tokens.stop, place.clause.stop)))
    if any(is_tariff(each) and each.written for each in after):
        return Says.UNCLEAR  # at a price of its own
    negations = [cue for cue in sentence.cues_of("negation", within=part) if cue.start not in tokens]
    if not negations:
        return _affirmed(question, place, part)
    return Says.NO if len(negations) == 1 and _denies(place, negations[0].tokens) else Says.UNCLEAR


def _part_around(sentence: Passage, index: int) -> range:
    """As far as a "but" or a semicolon on either side."""
    turns = {cue.start for cue in sentence.cues_of("contrast")} | set(sentence.after_marks(re.compile(";")))
    conceding = (cue.start for cue in cues_of(sentence, "conceding"))  # "While it lacks A, it has B"
    commas = sentence.after_marks(re.compile(","))
    turns |= {next((at for at in commas if at > start), 0) for start in conceding}
    start = max((at for at in turns if at <= index), default=0)
    return range(start, min((at for at in turns if at > index), default=len(sentence)))


def _affirmed(question: Question, place: Place, part: range) -> Says:
    """To mention a thing is not to have it. A verb must say so, or a list of what is had."""
    layout, text = place.page.layout, place.page.text
    line = layout.line_at(place.span.start).of(text)
    if any(mark in line for mark in CROSSES):
        return Says.UNCLEAR if any(mark in line for mark in TICKS) else Says.NO
    if not (_BULLET.match(line) and len(line.split()) <= _LONGEST_ITEM):
        return Says.YES if _is_had(place, part) else Says.UNCLEAR
    above = (each for each in layout.lines_above(place.span.start) if each.of(text).strip())
    heads = islice((each for each in above if not _BULLET.match(each.of(text))), 1)
    for head in map(place.page.passage, heads):
        is_a_title = len(head) <= _LONGEST_LISTED or head.text.endswith(":")
        if is_a_title and (head.has_cue("negation") or is_hedged(question, head) or cues_of(head, "lacking")):
            return Says.UNCLEAR
    return Says.YES


def _is_had(place: Place, part: range) -> bool:
    """As the object of a verb of having, alone or in a list, or in "SSO is included"."""
    sentence, tokens = place.sentence, place.tokens
    wording = Wording(sentence, 0)
    for cue in cues_of(sentence, "had", within=range(tokens.stop, part.stop))[:1]:
        if sentence.cues_of("copula", within=range(tokens.stop, cue.start)) or cue.start == tokens.stop:
            return not any(wording.marked(at, "preposition") for at in range(place.clause.start, cue.start))
    verbs = cues_of(sentence, "has", within=range(part.start, tokens.start))
    if not verbs:
        return False
    start = max(verbs[-1].stop, place.clause.start)
    lead = range(start + (start == verbs[-1].stop and wording.marked(start, "preposition")), tokens.start)
    passed = [clause for clause in sentence.clauses if verbs[-1].stop <= clause.start < place.clause.start]
    is_its_object = not any(
        wording.marked(at, "preposition") or sentence.cues_of("copula", within=range(at, at + 1))
        for at in lead
    )
    return is_its_object and all(len(each) <= _LONGEST_LISTED for each in (lead, *passed))


def _denies(place: Place, negation: range) -> bool:
    """Whether only a verb of having, and other members of a list, stand between the two."""
    sentence, tokens = place.sentence, place.tokens
    verbs = {index for cue in cues_of(sentence, "has", "no") for index in cue.tokens}
    wording = Wording(sentence, 0)

    def says_nothing(between: range) -> bool:
        return all(index in verbs or not wording.term_at[index].is_label for index in between)

    if negation.start >= tokens.stop:  # "SSO is not available"
        follows = range(negation.start, negation.stop + 2)
        return says_nothing(range(tokens.stop, negation.start)) and not verbs.isdisjoint(follows)
    goes_on = tokens.stop in place.clause and wording.term_at[tokens.stop].is_label  # "no API limits"
    if goes_on and not cues_of(sentence, "optional", "support", within=range(tokens.stop, tokens.stop + 1)):
        return False
    if negation.start in place.clause:
        return says_nothing(range(negation.stop, tokens.start))
    listed = range(sentence.clause_at(negation.start).stop, place.clause.stop)
    members = [clause for clause in sentence.clauses if clause.start in listed]
    is_a_list = verbs.isdisjoint(listed) and all(len(each) <= _LONGEST_LISTED for each in members[:-1])
    is_lacked = not verbs.isdisjoint(range(negation.start, negation.stop + 1))
    return is_a_list and is_lacked and says_nothing(range(place.clause.start, tokens.start))


def _other_plan(question: Question, wording: Wording, place: Place) -> Span | None:
    """Of several plans in a sentence, a thing is had by those of its clause, or else the last before it."""
    sentence, scopes = place.sentence, question.names("scope")
    ours = {key for name in scopes for term in name.terms if not term.marked("scope") for key in term.keys}

    def is_a_plan(term: Term) -> bool:
        is_known = name_key(" ".join(term.words)) in keys_of("plan_names") or is_said(term, ours)
        return (
            term.words[0][0].isupper()
            and term.start not in place.tokens
            and (is_known or wording.marked(term.stop, "scope") or wording.marked(term.start - 1, "scope"))
            and not term.marked("function", "scope")
        )

    runs: list[list[Term]] = []
    for term in filter(is_a_plan, wording.terms if scopes else ()):
        between = range(runs[-1][-1].stop, term.start) if runs else None
        if between is not None and all(wording.marked(at, "joiner", "scope") for at in between):
            runs[-1].append(term)
        else:
            runs.append([term])
    own = [run for run in runs if any(term.start in place.clause for term in run)]
    owners = own or [run for run in runs if run[0].start < place.tokens.start][-1:]
    others = (run for run in owners if not any(is_said(term, ours) for term in run))
    return next((sentence.in_page(run[0].tokens) for run in others), None)
