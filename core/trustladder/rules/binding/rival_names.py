"""How near a figure the fact's entity is named, and which other names stand nearer."""

from collections.abc import Sequence

from trustladder.figures.glossary import bare_stem, unlike
from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure
from trustladder.figures.subjects import Mention, mentions
from trustladder.figures.terms import Term
from trustladder.rules.binding.naming import Naming, is_said
from trustladder.rules.binding.question import Doubts, Question

_OWNER = CARRIED + 0.2  # how near a page's owner is to all that it says


def rival_names(question: Question, figure: LabelledFigure, found: Naming, owns_the_page: bool) -> Doubts:
    """A name left unsaid matters little until another stands nearer, or unless the page is about others."""
    proper = [
        at
        for at, term in enumerate(found.terms)
        if not term.words[0].islower() and _is_proper(question, term)
    ]
    ours = min((found.said[at].closeness for at in proper), default=found.closeness)
    others = []
    for each in mentions(figure):
        if _is_ours(question, each):
            ours = max(ours, each.closeness)
        elif not each.speaks and not all(is_said(term, question.keys) for term in each.terms):
            others.append(each)
    ours = max(ours, _OWNER * owns_the_page)
    far = 0 if owns_the_page else max(0, NEAR - ours)
    times = min((found.times[at] for at in proper), default=min(filter(None, found.times), default=1))

    def lead(names: Sequence[Mention]) -> float:
        return max([0, *(each.closeness - ours for each in names)])

    return {
        "outside": 0 if owns_the_page else min(1, max(0, (0.95 - ours) / 0.25)),
        "far": far,
        "displaced": float(lead([each for each in others if each.closeness >= NEAR]) > 0),
        "aside": far / max(1, times),
        "rivalled": lead(others),
        "owned": lead([each for each in others if each.owns]),
        "sibling": lead([each for each in others if _is_a_sibling(question, each)]),
    }


def is_described(question: Question) -> bool:
    """Whether the entity is a thing or an event, as "dầu diesel", and not just a name, as "Công ty Acme"."""
    entity = question.read(question.fact.entity)
    words = [term for term in entity.terms if term.is_label and not term.marked("company", "person")]
    return (
        bool(words)
        and any(word.islower() for term in words[:2] for word in term.words[:2])
        and (
            words[0].words[0].islower()
            or not any(words[0].start in name and len(name) > 1 for name in entity.names)
        )
    )


def is_initials(terms: Sequence[Term], question: Question) -> bool:
    """As "FCP" is of "Final Cut Pro"."""
    written = "".join(word for term in terms for word in term.words)
    initials = ("".join(word[0] for word in name.passage.bases) for name in question.names("entity"))
    return written.isupper() and len(written) > 2 and any(bare_stem(written) in each for each in initials)


def _is_proper(question: Question, term: Term) -> bool:
    return term.start > 0 or not is_described(question)


def _is_ours(question: Question, mention: Mention) -> bool:
    """All of it is in one of the entity's names: "Hà" may be Trần Minh Hà, and "Minh Hải" may not."""
    names = question.names("entity")
    said = (all(is_said(term, name.keys) for term in mention.terms) for name in names)
    return any(said) or is_initials(mention.terms, question)


def _is_a_sibling(question: Question, mention: Mention) -> bool:
    """Another of its sort: a province for a province, a person for a person."""
    entity = question.read(question.fact.entity)
    ours = {concept for term in entity.terms for concept in term.concepts}
    if any(not ours.isdisjoint(unlike(concept)) for term in mention.terms for concept in term.concepts):
        return True
    sorts = (term for term in (mention.after, mention.terms[0]) if term and term.is_label)
    return any(is_said(term, entity.keys) for term in sorts)
