"""Is the figure about this fact's entity, field, period and scope? Where code can't tell, it says nothing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.binding import (
    Finder,
    Mention,
    in_passages,
    in_sentence,
    in_titles,
    is_part_of,
    rival,
)
from trustladder.rules.guards.field import other_field
from trustladder.rules.guards.groups import group_meant
from trustladder.rules.guards.period import other_period
from trustladder.rules.known import Known, Names, count_in, read_label
from trustladder.rules.verdict import Flag, Guard, Score
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.words import name_key

SUBJECT_FITS = Score(Guard.SUBJECT, 0.02, message("reasons.subject.fits"))


def wrong_subject(fact: GroundedFact, place: Place, known: Known) -> Score | None:
    for aspect, ours, find_other in (
        ("entity", fact.entity, _other_entity),
        ("entity", fact.entity, group_meant),
        ("period", fact.period, other_period),
        ("field", fact.field, other_field),
        ("scope", fact.scope, _other_scope),
    ):
        if ours and name_key(ours) and (theirs := find_other(fact, place, known)):
            return _flagged(message(f"reasons.subject.{aspect}", source=theirs, fact=ours))
    if (named := _subject_of_value(fact, place, known)) and (
        theirs := _other_entity(replace(fact, entity=named), place, known)
    ):
        return _flagged(message("reasons.subject.entity", source=theirs, fact=named))
    return None


def entity_unnamed(fact: GroundedFact, page: Page, title: str | None, known: Known) -> Score | None:
    """For a page that is not official: it must name the entity somewhere."""
    names = known.entities.names.get(_entity(fact, known), [])
    if not names or any(count_in(page, name) or (title and count_in(Page(title), name)) for name in names):
        return None
    return _flagged(message("reasons.subject.unnamed", fact=fact.entity or ""))


def _flagged(reason: Message) -> Score:
    return Score(Guard.SUBJECT, 0.75, reason, Flag.WRONG_SUBJECT)


def _entity(fact: GroundedFact, known: Known) -> str:
    return known.entities.thing_named(known.policy.entity_name(fact.entity or ""))


def _subject_of_value(fact: GroundedFact, place: Place, known: Known) -> str | None:
    """The other entity that a value opens with: "Ví Sen thu 2.000đ"."""
    if not (place.figure and known.entities.names and fact.value[:1].isupper()):
        return None
    value = read_label(fact.value)
    hits = known.entities.mentions(value)
    opens = hits and hits[0].start == 0 and all(hit.meaning != _entity(fact, known) for hit in hits)
    return value.quote(hits[0].tokens) if opens else None


def _in_another_cell(ours: str, names: Names, place: Place, find: Finder[str]) -> str | None:
    """Whoever the rest of a table is about, the figure is not in our row or column."""
    keys = {name_key(name) for name in names.names.get(ours, ())} if place.table else ()
    theirs = keys and place.label_instead_of(keys)
    if not theirs:
        return None
    named = in_passages([place.sentence, *place.labels], find)
    return None if any(each.meaning == ours for each in named) else theirs


def _other_entity(fact: GroundedFact, place: Place, known: Known) -> str | None:
    ours = _entity(fact, known)
    if not known.entities.has_other_than(ours, place.page):
        return _in_another_cell(ours, known.entities, place, known.entities.mentions)
    # A value may well be another company's name: a partner, an owner.
    in_value = (
        set() if place.figure else {hit.meaning for hit in known.entities.mentions(read_label(fact.value))}
    )

    def subjects(passage: Passage) -> list[Hit[str]]:
        return [
            hit
            for hit in known.entities.proper_mentions(passage)
            if not _in_passing(passage, hit)
            and (
                hit.meaning == ours or not (hit.meaning in in_value or passage.cue_before(hit.start, "route"))
            )
        ]

    def beyond_the_sentence() -> Iterator[list[Mention[str]]]:
        named = [
            each for each in in_passages([place.sentence], known.entities.mentions) if each.meaning == ours
        ]
        yield (named and in_passages([place.sentence], subjects)) or named  # it may be named only in passing
        row = next(filter(None, (in_passages([label], subjects) for label in place.row_labels)), [])
        yield row + in_passages(place.column_labels, subjects)
        for passage in chain(place.earlier_sentences(), place.headings):
            yield in_passages([passage], subjects)

    attached = _attached(place, known.entities.proper_mentions(place.sentence))
    return rival(ours, chain([attached], in_sentence(place, subjects, shared=True), beyond_the_sentence()))


def _attached(place: Place, hits: list[Hit[str]]) -> list[Mention[str]]:
    """A name that owns the figure whatever else is said: "X's 900", "X (900 stores)", "X, which has 900"."""
    sentence, clause = place.sentence, place.clause
    is_bound = "(" in sentence.gap(clause.start) or sentence.opens_with(clause, "relative")
    hangs_on = "(" in sentence.gap(clause.start) or sentence.opens_with(clause, "apposition")
    describes = hangs_on and not any(hit.start in clause for hit in hits)
    return [
        Mention(hit.meaning, sentence.quote(hit.tokens))
        for hit in hits
        if (
            describes
            and hit.stop == clause.start
            and (is_bound or not sentence.opens_with(sentence.clause_at(hit.start), "aside"))
        )
        or (hit.stop + 1 == place.tokens.start and sentence.bases[hit.stop] == "s")
    ]


def _in_passing(passage: Passage, hit: Hit[str]) -> bool:
    """Named only for comparison: "cheaper than X", "đối thủ lớn nhất của X", "X's rival"."""
    if passage.cue_before(hit.start, "aside"):
        return True
    if passage.cue_before(hit.start, "of"):
        return bool(passage.cues_of("rival", within=range(max(0, hit.start - 6), hit.start)))
    possessive = passage.bases[hit.stop : hit.stop + 1] == ["s"]
    if passage.language.noun_first or "," in passage.gap(hit.stop):
        return False
    return bool(passage.cues_of("rival", within=range(hit.stop, hit.stop + (3 if possessive else 1))))


def _other_scope(fact: GroundedFact, place: Place, known: Known) -> str | None:
    ours = known.scopes.thing_named(fact.scope or "")

    def scopes(passage: Passage) -> list[Hit[str]]:
        hits = [
            hit for hit in known.scopes.proper_mentions(passage) if not passage.cue_before(hit.start, "aside")
        ]
        named = any(hit.meaning == ours for hit in hits)  # then "Pro" beside "Pro Plus" is another plan
        return [
            hit._replace(meaning=ours) if is_part_of(hit.meaning, ours) and not named else hit for hit in hits
        ]

    nearby = chain(in_sentence(place, scopes, shared=False), [in_passages(place.labels, scopes)])
    # "The Team plan suits small groups. It costs $12."
    refers_back = place.sentence.cues_of("pronoun", within=range(min(4, place.tokens.start)))
    before = (in_passages([each], scopes) for each in islice(place.earlier_sentences(), bool(refers_back)))
    theirs = rival(ours, chain(nearby, before, in_titles(place, scopes)))
    return theirs or _in_another_cell(ours, known.scopes, place, scopes)
