"""Is the figure about the fact's entity? The nearest name that could own it decides."""

import re
from collections.abc import Iterator, Sequence

from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure
from trustladder.figures.subjects import Subject, is_in_passing, subjects_of
from trustladder.figures.terms import Term
from trustladder.rules.binding.naming import Naming, excluding, is_distinct, is_said, naming, terms_of
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.binding.rival_names import is_described, is_initials, rival_names
from trustladder.rules.policy import Tier
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Result
from trustladder.text.words import name_key

_ENOUGH = 0.65  # of a long name's words
_IN_BRACKETS = re.compile(r"(.+?)\s*\((.+)\)\s*")


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    ours = question.fact.entity
    if not ours or not name_key(ours):
        return None
    namings = [naming(question, figure, terms) for terms in _forms(question)]
    found = max(namings, key=lambda each: (each.share >= _ENOUGH, each.closeness))
    owns_the_page = _owns_the_page(question)
    doubts = {
        **rival_names(question, figure, found, owns_the_page),
        **(found.doubts if is_described(question) else {}),
    }
    if other := _other_subject(question, figure, found, owns_the_page):
        is_sure = _is_listed(question, other) or is_distinct(question, "entity", (other.span,))
        is_sure |= other.closeness >= NEAR and not owns_the_page and _is_on_the_page(question, found.terms)
        result = Result.CONTRADICTED if is_sure else Result.UNKNOWN
        return Fit(
            result,
            ours,
            (other.span,),
            doubts,
            is_a_question=not is_sure and not _is_on_the_page(question, found.terms),
        )
    if not _is_a_name(question) and (span := excluding(question, figure, found)):
        return Fit(Result.CONTRADICTED, ours, (span,), doubts)
    if (
        owns_the_page
        or found.share >= _ENOUGH
        or any(_is_on_the_page(question, each.terms) for each in namings)
    ):
        return Fit(Result.CONFIRMED, ours, found.spans, doubts)
    return Fit(Result.UNKNOWN, ours, doubts=doubts)


def is_named(question: Question) -> bool:
    """Whether the page or its title names the entity anywhere."""
    figures = question.figures
    for name in question.names("entity"):
        if figures.has_name(name.passage):
            return True
    for terms in _forms(question):
        words = question.read(" ".join(word for term in terms for word in term.words)).passage
        if any(word.isdecimal() for word in words.tokens):  # "Công ty 565" is not every 565
            if not words.text.isdecimal() and figures.has_name(words):
                return True
        elif _is_on_the_page(question, terms):
            return True
    return False


def _forms(question: Question) -> Iterator[list[Term]]:
    """Each of its names, without "Inc." or "Công ty". "Federal Reserve (Fed)" is two."""
    for name in question.names("entity"):
        parts = _IN_BRACKETS.fullmatch(name.passage.text)
        for each in map(question.read, parts.groups()) if parts else [name]:
            yield terms_of(each, "company", "person") or each.terms


def _is_a_name(question: Question) -> bool:
    entity = question.read(question.fact.entity)
    first = next((term for term in entity.terms if not term.marked("company", "person")), None)
    return first is None or not first.words[0].islower()


def _is_on_the_page(question: Question, terms: Sequence[Term]) -> bool:
    title = {key for term in question.read(question.snapshot.title).terms for key in term.keys}
    said = [is_said(term, question.figures.keys) or is_said(term, title) for term in terms]
    return bool(said) and sum(said) >= 0.8 * len(said)


def _owns_the_page(question: Question) -> bool:
    url, entity = question.snapshot.final_url, question.policy.entity_name(question.fact.entity or "")
    in_host = name_key(entity).replace(" ", "") in re.split(r"[.-]", host_of(url))[:-1]
    if owners := question.policy.site_of(url):
        return entity in owners or in_host
    title = question.read(question.snapshot.title).keys
    in_title = any(all(is_said(term, title) for term in terms) for terms in _forms(question))
    return in_host or (in_title and question.policy.tier(url, entity) is Tier.OFFICIAL)


def _is_listed(question: Question, subject: Subject) -> bool:
    """Whether the policy knows it as another entity."""
    own = question.policy.entity_name
    named = own(subject.span.of(question.figures.page.text))
    return named in question.policy.entities and named != own(question.fact.entity or "")


def _other_subject(question: Question, figure: LabelledFigure, found: Naming, owns: bool) -> Subject | None:
    """The name that stands nearer to the figure than the entity does, and that the fact does not account for."""
    ours = _closeness(figure, found)
    for subject in subjects_of(figure, question.figures.common_words):
        if subject.closeness <= ours:
            return None
        if _is_listed(question, subject):
            return subject
        if subject.is_certain and not any(is_said(term, question.keys) for term in subject.terms):
            if is_initials(subject.terms, question):
                return None
            if subject.closeness >= (NEAR if owns else 0.5) and not is_described(question):
                return subject
    return None


def _closeness(figure: LabelledFigure, found: Naming) -> float:
    """How near the entity is named, other than in passing as in "unlike Acme"."""
    nearest = max(
        (said for term, said in zip(found.terms, found.said) if not term.is_generic),
        key=lambda said: said.closeness,
        default=None,
    )
    if not nearest or found.share < _ENOUGH:
        return 0
    if nearest.span and is_in_passing(figure, nearest.span):
        return CARRIED
    return (nearest.closeness + found.closeness) / 2 + 0.06
