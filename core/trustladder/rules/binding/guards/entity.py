"""Is the figure about the fact's entity? The nearest name that could own it decides."""

import re
from collections.abc import Iterator, Sequence

from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure
from trustladder.figures.terms import Term
from trustladder.rules.binding.naming import excluding, is_distinct, is_said, naming, terms_of
from trustladder.rules.binding.numbering import lacks_its_letter, other_number
from trustladder.rules.binding.owners import Names, is_another_entity, is_described
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.policy import Tier
from trustladder.rules.snapshot import Medium
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Result
from trustladder.text.words import name_key

_ENOUGH = 0.65  # of a long name's words
_COVER = 1000  # characters
_IN_BRACKETS = re.compile(r"(.+?)\s*\((.+)\)\s*")


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    ours = question.fact.entity
    if not ours or not name_key(ours):
        return None
    namings = [naming(question, figure, terms) for terms in _forms(question)]
    found = max(namings, key=lambda each: (each.share >= _ENOUGH, each.closeness))
    owns_the_page = _owns_the_page(question)
    names, is_a_thing = Names(question, figure, found, owns_the_page), is_described(question.read(ours))
    doubts = {**names.doubts, **(found.doubts if is_a_thing else {})}
    if other := names.owner:
        is_known = _is_on_the_page(question, found.terms)
        is_sure = names.is_listed(other) or is_distinct(question, "entity", (other.span,))
        is_sure |= other.terms[0].marked("everyone")
        is_sure |= other.closeness >= NEAR and is_known and (names.is_tabled_apart or not owns_the_page)
        result = Result.CONTRADICTED if is_sure else Result.UNKNOWN
        return Fit(result, ours, (other.span,), doubts, is_a_question=not (is_sure or is_known))
    if other_model := other_number(question, figure, "entity"):
        return Fit(Result.CONTRADICTED, ours, (other_model,), doubts)
    if span := names.other_section or names.in_passing:
        return Fit(Result.UNKNOWN, ours, (span,), doubts, reason=None if names.other_section else "loose")
    is_named_here = not owns_the_page and any(said.closeness >= NEAR for said in found.said)
    if is_named_here and lacks_its_letter(question, figure, "entity"):
        return Fit(Result.UNKNOWN, ours, found.spans, doubts, is_a_question=bool(found.spans))
    if _is_shared(figure, names):
        return Fit(Result.CONTRADICTED, ours, (names.ours[0].span,), doubts, reason="together")
    if _value_names_another(question):
        return Fit(Result.CONTRADICTED, ours, found.spans, doubts, reason="value")
    if is_a_thing and (span := excluding(question, figure, found)):
        return Fit(Result.CONTRADICTED, ours, (span,), doubts)
    if (
        owns_the_page
        or found.share >= _ENOUGH
        or any(_is_on_the_page(question, each.terms) for each in namings)
    ):
        return Fit(Result.CONFIRMED, ours, found.spans, doubts)
    return Fit(Result.UNKNOWN, ours, doubts=doubts)


def _is_shared(figure: LabelledFigure, names: Names) -> bool:
    """ "A and B have 4 million users between them" gives neither's."""
    together = figure.said.get("+together")
    is_joined = bool(names.ours) and names.ours[0].is_joined and names.ours[0].closeness > CARRIED
    return is_joined and together is not None and together.closeness >= NEAR


def _value_names_another(question: Question) -> bool:
    value = question.read(question.fact.value)
    opening = (name for name in value.names if not name.start and question.claimed)
    return any(is_another_entity(question, value.passage.quote(name)) for name in opening)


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


def _is_on_the_page(question: Question, terms: Sequence[Term]) -> bool:
    title = {key for term in question.read(question.snapshot.title).terms for key in term.keys}
    said = [is_said(term, question.figures.keys) or is_said(term, title) for term in terms]
    return bool(said) and sum(said) >= 0.8 * len(said)


def _owns_the_page(question: Question) -> bool:
    url, entity = question.snapshot.final_url, question.policy.entity_name(question.fact.entity or "")
    in_host = name_key(entity).replace(" ", "") in re.split(r"[.-]", host_of(url))[:-1]
    if owners := question.policy.site_of(url):
        return entity in owners or in_host
    cover = question.figures.page.text[:_COVER] if question.snapshot.medium is Medium.PDF else ""
    title = question.read(question.snapshot.title).keys | question.read(cover).keys
    in_title = any(all(is_said(term, title) for term in terms) for terms in _forms(question))
    return in_host or (in_title and question.policy.tier(url, entity) is Tier.OFFICIAL)
