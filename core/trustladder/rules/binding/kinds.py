"""The word beside a measure says which one it is: a withdrawal fee is no setup fee."""

from typing import NamedTuple

from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.rules.binding.naming import Naming, is_said
from trustladder.rules.binding.question import Question
from trustladder.text.span import Span

_STATED = 0.5


class OtherKind(NamedTuple):
    span: Span
    is_elsewhere: bool  # the page has the fact's kind too, so that the two are no names of one thing


def other_kind(question: Question, figure: LabelledFigure, found: Naming) -> OtherKind | None:
    """The source's name for the fact's measure, where it has another word beside it than the fact has."""
    field = question.read(question.fact.field)
    for measure in (term for term in found.terms if term.is_specific and term in field.terms):
        kind = _kind(field, measure)
        if kind not in found.terms or found.said[at := found.terms.index(kind)].closeness >= CARRIED:
            continue
        named = [each for each in figure.terms if each[0] >= _STATED and is_said(measure, each[1].keys)]
        if not named:
            continue
        closeness, term, label = max(named, key=lambda each: each[0])
        theirs = _kind(label.wording, term)
        if theirs and (theirs.senses or closeness >= NEAR) and not is_said(theirs, question.keys):
            span = label.span(range(min(term.start, theirs.start), max(term.stop, theirs.stop)))
            return span and OtherKind(span, bool(found.times[at] and found.terms[at].senses))
    return None


def _kind(wording: Wording, measure: Term) -> Term | None:
    passage = wording.passage
    at = measure.stop if passage.language.noun_first or not passage.text.isascii() else measure.start - 1
    if not 0 <= at < len(passage) or passage.gap(max(at, measure.start)).strip():
        return None
    term = wording.term_at[at]
    return term if term in wording.labels and not term.is_generic else None
