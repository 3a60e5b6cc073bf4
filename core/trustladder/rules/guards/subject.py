"""Is the figure about this fact's entity, field, period and scope? Where code can't tell, it says nothing."""

from collections.abc import Iterable, Iterator
from itertools import chain

from trustladder.messages import Message, message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.binding import Mention, in_passages, in_sentence
from trustladder.rules.guards.period import other_period
from trustladder.rules.known import Known, Names, kind_of, read_label
from trustladder.rules.verdict import Flag, Guard, Score
from trustladder.text.alignment import occurrences
from trustladder.text.language import concepts
from trustladder.text.page import Page
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.wording import content_words, where_said
from trustladder.text.words import name_key

SUBJECT_FITS = Score(Guard.SUBJECT, 0.02, message("reasons.subject.fits"))

_WORDS_BESIDE_A_TITLE = 3  # "Gói Vàng" heads a scope; a headline that mentions it does not


def wrong_subject(fact: GroundedFact, place: Place, known: Known) -> Score | None:
    checks = (
        ("entity", _other_entity),
        ("period", other_period),
        ("field", _other_field),
        ("scope", _other_scope),
    )
    for aspect, check in checks:
        ours = getattr(fact, aspect)
        if ours and name_key(ours) and (theirs := check(fact, place, known)):
            return _flagged(message(f"reasons.subject.{aspect}", source=theirs, fact=ours))
    return None


def entity_unnamed(fact: GroundedFact, page: Page, title: str | None, known: Known) -> Score | None:
    """For a page that is not official: it must name the entity somewhere."""
    names = known.entities.names.get(_entity(fact, known), [])
    pages = [page, Page(title)] if title else [page]
    labels = [label for label in map(read_label, names) if label]
    if not labels or any(
        any(occurrences(label, range(len(label)), each)) for label in labels for each in pages
    ):
        return None
    return _flagged(message("reasons.subject.unnamed", fact=fact.entity or ""))


def _flagged(reason: Message) -> Score:
    return Score(Guard.SUBJECT, 0.75, reason, Flag.WRONG_SUBJECT)


def _rival(ours: str, levels: Iterable[list[Mention[str]]]) -> str | None:
    """The nearest level that names anything decides."""
    for mentions in levels:
        if mentions:
            return None if any(mention.meaning == ours for mention in mentions) else mentions[0].words
    return None


def _entity(fact: GroundedFact, known: Known) -> str:
    return name_key(known.policy.entity_name(fact.entity or ""))


def _other_entity(fact: GroundedFact, place: Place, known: Known) -> str | None:
    ours = _entity(fact, known)
    in_value = (
        {hit.meaning for hit in known.entities.mentions(read_label(fact.value))}
        if not place.figure
        else set()
    )

    def subjects(passage: Passage) -> list[Hit[str]]:
        """Not a rival named in passing ("cheaper than Ví Sen"), nor the partner that the value names."""
        hits = known.entities.proper_mentions(passage)
        named = [hit for hit in hits if hit.meaning == ours or hit.meaning not in in_value]
        in_passing = [hit for hit in named if passage.cue_before(hit.start, "aside")]
        # Its own name in passing still counts when no other name is there to own the figure.
        return [hit for hit in named if hit not in in_passing] or [
            hit for hit in in_passing if hit.meaning == ours
        ]

    def earlier() -> Iterator[list[Mention[str]]]:
        for sentence in place.earlier_sentences():
            yield in_passages([sentence], subjects)

    def further() -> Iterator[list[Mention[str]]]:
        yield in_passages(
            [place.sentence], lambda passage: [h for h in subjects(passage) if h.meaning == ours]
        )
        yield in_passages(place.labels, subjects)
        yield from earlier()
        for heading in place.headings:
            yield in_passages([heading], subjects)

    return _rival(ours, chain(in_sentence(place, subjects, shared=True), further()))


def _other_scope(fact: GroundedFact, place: Place, known: Known) -> str | None:
    ours = name_key(fact.scope or "")

    def scopes(passage: Passage) -> list[Hit[str]]:
        hits = known.scopes.proper_mentions(passage)
        return [Hit(ours, *hit[1:]) if _is_part_of(hit.meaning, ours) else hit for hit in hits]

    titles = (in_passages([title], scopes) for title in _titles(place, known.scopes))
    labels = in_passages(place.labels, scopes)
    return _rival(ours, chain(in_sentence(place, scopes, shared=False), [labels], titles))


def _other_field(fact: GroundedFact, place: Place, known: Known) -> str | None:
    if place.figure is None:
        return None
    ours = name_key(known.policy.field_name(fact.field or ""))
    kind = kind_of(place.figure)

    def fields(passage: Passage) -> list[Hit[str]]:
        hits = known.fields.mentions(passage)
        return [
            Hit(ours, *hit[1:]) if _is_another_name(hit.meaning, ours, place, known) else hit
            for hit in hits
            if hit.meaning == ours or (_takes(hit.meaning, kind, known) and not _is_a_rate(passage, hit))
        ]

    titles = (in_passages([title], fields) for title in _titles(place, known.fields))
    rival = _rival(
        ours, chain(in_sentence(place, fields, shared=False), [in_passages(place.labels, fields)], titles)
    )
    return rival if rival and not _worded_loosely(fact, place, read_label(rival)) else None


def _titles(place: Place, names: Names) -> Iterator[Passage]:
    for heading in place.headings:
        if any(len(heading) - len(hit.tokens) <= _WORDS_BESIDE_A_TITLE for hit in names.mentions(heading)):
            yield heading


def _is_part_of(part: str, whole: str) -> bool:
    return set(part.split()) <= set(whole.split()) and ("+" in part) == ("+" in whole)


def _takes(field: str, kind: str, known: Known) -> bool:
    """A field whose facts are counts is no rival for a price: "khách hàng trả 2.000đ"."""
    kinds = known.kinds_of(field)
    if kind == "money" and concepts().get(field) not in (None, "revenue", "price", "profit"):
        return False
    return not kinds or kind in kinds or (kind != "ratio" and "bare" in {kind, *kinds})


def _is_a_rate(passage: Passage, hit: Hit[str]) -> bool:
    """The "user" of "$12 per user"."""
    after_per = any(term.stop == hit.start and "per_word" in term.meaning for term in passage.terms)
    return after_per or passage.gap(hit.start).strip() == "/"


def _is_another_name(theirs: str, ours: str, place: Place, known: Known) -> bool:
    """Agents name one field in many ways, and only the policy can say that two are different."""
    if theirs == ours or _is_part_of(theirs, ours):
        return True
    labels = [read_label(known.fields.names[field][0]) for field in (theirs, ours)]
    if all(known.policy.field_name(label.text) in known.policy.fields for label in labels):
        return False
    if _is_part_of(
        ours, theirs
    ):  # "doanh thu" beside "doanh thu thuần": two things only if the page has both
        return sum(1 for _ in occurrences(labels[1], range(len(labels[1])), place.page)) <= sum(
            1 for _ in occurrences(labels[0], range(len(labels[0])), place.page)
        )
    concept = _concept(theirs, whole=True)
    translated = all(name.isascii() != labels[0].text.isascii() for name in known.fields.names[ours])
    if concept and (our_concept := _concept(ours, whole=False)):
        return concept == our_concept
    return translated


def _concept(field: str, *, whole: bool) -> str | None:
    if whole or field in concepts():
        return concepts().get(field)
    return next((concept for name, concept in concepts().items() if f" {name} " in f" {field} "), None)


def _worded_loosely(fact: GroundedFact, place: Place, rival: Passage) -> bool:
    """Whether the figure's own clause or labels have all the words of the field, in another order."""
    field = read_label(fact.field or "")
    around = [(place.sentence, place.clause), *((label, range(len(label))) for label in place.labels)]
    if _is_part_of(" ".join(field.bases), " ".join(rival.bases)):
        return False
    return all(
        any(where_said(field.tokens[index], *each) for each in around) for index in content_words(field)
    )
