"""Another word stands where the fact's would: a withdrawal fee is no setup fee, nor "in Oslo" "in Bergen"."""

from collections.abc import Iterator
from typing import NamedTuple

from trustladder.figures.glossary import stem
from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.rules.binding.naming import Naming, is_said, times_said
from trustladder.rules.binding.question import Question
from trustladder.text.dates import number_named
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


def other_name(question: Question, figure: LabelledFigure) -> OtherKind | None:
    """A name in the figure's clause, with the word beside it that the fact's field has beside its own."""
    ours, own = question.read(question.fact.field), figure.labels[0]
    if figure.place.table or not (ours.names and own.wording.names):
        return None
    near = [name for name in own.wording.names if own.at(name.start) >= NEAR]
    for name in ours.names:
        terms, slots = ours.term_at[name.start : name.stop], set(_slots(ours, name))
        said = [each for each in near if any(_says(own.wording, each, term) for term in terms)]
        if any(slots.intersection(_slots(own.wording, each)) for each in said):
            continue
        for other in near:
            theirs = own.wording.term_at[other.start : other.stop]
            shared = slots.intersection(_slots(own.wording, other))
            if said:  # "Oslo staff commute from Bergen" has the name, but not in front of "staff"
                shared = {slot for slot in shared if slot[0] == "before"}
            if shared and not any(is_said(term, question.keys) for term in theirs):
                is_elsewhere = all(times_said(each, question.figures.keys) for each in terms)
                return (span := own.span(other)) and OtherKind(span, is_elsewhere)
    return None


def _says(wording: Wording, name: range, term: Term) -> bool:
    return is_said(term, {key for each in wording.term_at[name.start : name.stop] for key in each.keys})


def _slots(wording: Wording, name: range) -> Iterator[tuple[str, str]]:
    """The preposition that a name comes after, and the noun that it comes before."""
    passage = wording.passage
    if number_named(passage.tokens[name.start]) or wording.is_a_currency(name):
        return
    if wording.marked(name.start - 1, "place"):
        yield "after", ""
    is_joined = name.stop < len(passage) and passage.gap(name.stop) == " "
    if is_joined and not passage.language.noun_first and wording.term_at[name.stop].senses:
        yield "before", stem(passage.tokens[name.stop])


def _kind(wording: Wording, measure: Term) -> Term | None:
    passage = wording.passage
    at = measure.stop if passage.language.noun_first or not passage.text.isascii() else measure.start - 1
    if not 0 <= at < len(passage) or passage.gap(max(at, measure.start)).strip():
        return None
    term = wording.term_at[at]
    return term if term in wording.labels and not term.is_generic else None
