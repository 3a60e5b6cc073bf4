"""The figure's own words that the fact does not have. Each may be what makes it another figure."""

from collections import defaultdict

from trustladder.figures.glossary import sort_of, unlike
from trustladder.figures.labelled import NEAR, Label, LabelledFigure, kind_of
from trustladder.figures.terms import Term
from trustladder.rules.binding.naming import is_said, sort_of_word
from trustladder.rules.binding.question import Doubts, Question
from trustladder.text.dates import number_named

_MOST = 3  # of a sort; a long clause is no worse than one of middling length
_IN_ITS_GROUP = 0.72
_ANYTHING = frozenset(("person", "incident", "case"))
_ALL = frozenset(("total", "consolidated"))
_WHOLE = _ALL | {"national", "global", "cumulative", "average"}


def leftovers(question: Question, figure: LabelledFigure) -> Doubts:
    found: dict[str, float] = defaultdict(float)
    for term, label in figure.own_terms:
        if is_said(term, question.keys) or number_named(term.words[0]):
            continue
        if term.concepts & _WHOLE:
            is_the_total = figure.place.table and term.concepts & _ALL and not question.fact.scope
            found["whole_for_a_part" if question.fact.scope else "whole"] += not is_the_total
        elif figure.place.table:
            found["in_a_header"] += not term.is_generic
        else:
            found["kind" if _tells_apart(term) else sort_of_word(term)] += 1
        found["beside_ours"] += not term.is_generic and _narrows(question, term, label)
    if figure.place.table:
        over = (term for near, term, _ in figure.terms if _IN_ITS_GROUP <= near < NEAR and term.senses)
        found["in_its_group"] = (
            sum(not (term.is_generic or is_said(term, question.keys)) for term in over) / 2
        )
        found["of_a_segment"] = _is_of_a_segment(question, figure)
        measures = [term for term in question.read(question.fact.field).terms if term.is_specific]
        own = {key for term, _ in figure.own_terms for key in term.keys}
        is_only_its_groups = measures and not any(is_said(term, own) for term in measures)
        found["a_part"] = bool(is_only_its_groups and found["in_a_header"])  # "Products" under "Net sales"
    found["an_aside"] = _is_an_aside(figure)
    if noun := figure.counted:
        named = question.read(question.fact.field).keys | question.read(question.fact.scope).keys
        is_specific = bool(noun.senses) and noun.concepts.isdisjoint(_ANYTHING)
        found["counts_another" if is_specific else "counts_unsaid"] = not is_said(noun, named)
    return {f"field.leftover_{name}": min(count, _MOST) for name, count in found.items()}


def _tells_apart(term: Term) -> bool:
    kinds = (concept for concept in term.concepts if sort_of(concept) != "measures")
    return any(map(unlike, kinds))


def _narrows(question: Question, term: Term, label: Label) -> bool:
    """As "foreign" does in "foreign visitors", for a fact about visitors."""
    wording = label.wording
    head = term.start - 1 if wording.passage.language.noun_first else term.stop
    if not 0 <= head < len(wording.passage) or wording.passage.gap(max(head, term.start)).strip():
        return False
    return wording.term_at[head].is_label and is_said(wording.term_at[head], question.label_keys)


def _is_an_aside(figure: LabelledFigure) -> bool:
    """As the second sum of "$96 ($8 per month)" is."""
    own, start = figure.labels[0].wording, figure.tokens.start
    earlier = (hit for hit in own.amounts if hit.stop <= start)
    is_second = any(kind_of(hit.meaning) == kind_of(figure.place.figure) for hit in earlier)
    return is_second and start < len(own.passage) and "(" in own.passage.gap(start)


def _is_of_a_segment(question: Question, figure: LabelledFigure) -> bool:
    """Where several groups have a row of its name, the group says whose it is. The fact must say so too."""
    place = figure.place
    if not (place.table and place.row and place.group_labels):
        return False
    title = place.group_labels[0]
    terms = question.figures.wording(title.in_page(range(len(title)))).labels if len(title) else []
    if not terms or any(
        term.is_measure or term.concepts & _ALL or is_said(term, question.keys) for term in terms
    ):
        return False
    return place.table.times_named(place.row, place.page.text) > 1
