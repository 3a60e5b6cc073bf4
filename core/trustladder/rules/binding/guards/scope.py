"""Is the figure for the fact's plan, region or kind of customer?"""

from trustladder.figures.labelled import IN_ITS_SENTENCE, NEAR, LabelledFigure
from trustladder.figures.mentions import mentions
from trustladder.figures.terms import Term
from trustladder.rules.binding.guards.period import period_fit
from trustladder.rules.binding.naming import (
    Naming,
    best_naming,
    excluding,
    is_distinct,
    is_said,
    their_name,
)
from trustladder.rules.binding.numbering import lacks_its_letter, other_number
from trustladder.rules.binding.question import Fit, Question
from trustladder.rules.binding.siblings import named_for_a_sibling
from trustladder.rules.verdict import Result
from trustladder.text.figures import TIMES, Quantity, agree
from trustladder.text.governors import Kind, governors
from trustladder.text.language import keys_of
from trustladder.text.passage import Passage
from trustladder.text.span import Span
from trustladder.text.words import name_key

_ENOUGH = 0.75
_STATED = 0.5
_OVER_ITS_CARD = 0.555
_AFTER_A_NAME = frozenset("(:–—")


def fit(question: Question, figure: LabelledFigure) -> Fit | None:
    ours = question.fact.scope
    if not ours or not name_key(ours):
        return None
    found = best_naming(question, figure, "scope", "scope")
    if other := (
        excluding(question, figure, found)
        or named_for_a_sibling(question, figure, "scope")
        or _other_size(question, figure)
        or other_number(question, figure, "scope")
        or _other_side(question, figure)
        or _other_plan(question, figure, found)
        or _other_tier(question, figure, found)
    ):
        return Fit(Result.CONTRADICTED, ours, (other,), found.doubts)
    theirs = their_name(question, figure, "scope")
    if is_distinct(question, "scope", theirs):
        return Fit(Result.CONTRADICTED, ours, theirs, found.doubts)
    if condition := _condition(question, figure):
        return Fit(Result.CONFIRMED, ours, (condition,))
    if not found.terms and (when := period_fit(question, figure, ours)):
        return when
    if found.share < _ENOUGH or lacks_its_letter(question, figure, "scope"):
        return Fit(Result.UNKNOWN, ours, theirs, found.doubts, is_a_question=bool(theirs))
    return Fit(Result.CONFIRMED, ours, found.spans, found.doubts)


def _sizes(question: Question) -> list[Quantity]:
    figures = (hit.meaning for hit in question.read(question.fact.scope).amounts)
    return [each for each in figures if isinstance(each, Quantity) and each.unit]


def _other_size(question: Question, figure: LabelledFigure) -> Span | None:
    """A term of "6 tháng", where the fact's is "12 tháng"."""
    for ours in _sizes(question):
        # Over a card or a column, a year and a month are two terms. In a sentence they may be two things.
        units = TIMES if ours.unit in TIMES and (figure.card or figure.place.table) else {ours.unit}
        least = _OVER_ITS_CARD if figure.card else NEAR
        alike = [
            (hit, label) for near, hit, label in figure.amounts if near >= least and hit.meaning.unit in units
        ]
        if alike and ours.unit_kind == "measure" and not any(agree(ours, hit.meaning) for hit, _ in alike):
            return alike[0][1].span(alike[0][0].tokens)
    return None


def _other_side(question: Question, figure: LabelledFigure) -> Span | None:
    """ "Up to $500", where the fact says "over $500"."""
    scope = question.read(question.fact.scope)
    for ours in scope.amounts:
        for near, hit, label in figure.amounts:
            sides = {_side(scope.passage, ours.start), _side(label.wording.passage, hit.start)}
            if (
                near >= NEAR
                and sides == {-1, 1}
                and getattr(ours.meaning, "amount", None) == hit.meaning.amount
            ):
                return label.span(range(max(0, hit.start - 2), hit.stop))
    return None


def _side(passage: Passage, index: int) -> int:
    above, below = ("over", "lower_bound"), ("under", "upper_bound")
    return bool(passage.cue_before(index, *above)) - bool(passage.cue_before(index, *below))


def _condition(question: Question, figure: LabelledFigure) -> Span | None:
    """The "orders over $50" that the figure holds for, whose sum is then no figure in its own right."""
    for ours in _sizes(question):
        for governor in governors(figure.place):
            stated = governor.passage.amounts_in(governor.tokens) if governor.kind is Kind.CONDITION else []
            keys = figure.labels[0].wording.keys
            terms = question.read(question.fact.scope).labels
            if any(agree(ours, hit.meaning) for hit in stated) and all(is_said(term, keys) for term in terms):
                return governor.passage.in_page(governor.tokens)
    return None


def _other_plan(question: Question, figure: LabelledFigure, found: Naming) -> Span | None:
    """The heading or "Team plan" that it stands under, where the fact names another."""
    first = found.terms[0] if found.terms else None
    if first is None or not (name := " ".join(first.words)).istitle():
        return None
    page, own = question.figures.page, figure.labels[0].wording
    headings = list(page.layout.headings_above(figure.place.span.start))
    if name in question.figures.headings and headings and not figure.place.table:
        # "Everything in Team" does not make a card Team's, and no more is a "Business" the "Enterprise".
        texts = (own.passage.text, *(each.of(page.text) for each in headings))
        is_ours = any(name in text or name.upper() in text for text in texts)
        return None if is_ours else page.layout.marked_heading_at(figure.place.span.start) or headings[0]
    if (span := found.said[-1].span) and question.fact.scope:
        has_a_plus = page.text[span.end : span.end + 1] == "+"  # "One+" is not "One"
        if has_a_plus != question.fact.scope.endswith("+") and f"{span.of(page.text)}+" in page.text:
            return span
    if not found.missing or len(found.terms) > 1:
        return None
    named = (each for each in mentions(figure, question.figures.common_words) if each.closeness >= _STATED)
    return next((each.span for each in named if each.is_a_plan), None)


def _other_tier(question: Question, figure: LabelledFigure, found: Naming) -> Span | None:
    """ "Standard includes 250 automations" is not about the Basic of the sentence before it."""
    own, tiers = figure.labels[0], keys_of("plan_names")

    def is_a_tier(term: Term) -> bool:
        return term.words[0].istitle() and name_key(" ".join(term.words)) in tiers

    ours = [said.closeness for term, said in zip(found.terms, found.said, strict=True) if is_a_tier(term)]
    if not ours or figure.place.table or any(is_said(term, own.wording.keys) for term in found.terms):
        return None
    passage, is_far = own.wording.passage, max(ours) < IN_ITS_SENTENCE and not figure.card
    for term in own.wording.terms:
        if is_a_tier(term) and not is_said(term, question.keys) and own.at(term.start) >= IN_ITS_SENTENCE:
            # "Premium support" may be a line of any card, and "Premium: $9" is Premium's.
            heads_its_line = not term.start and not _AFTER_A_NAME.isdisjoint(passage.gap(term.stop))
            if heads_its_line or (is_far and not passage.cue_before(term.start, "aside")):
                return own.span(term.tokens)
    return None
