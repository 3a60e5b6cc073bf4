"""Asking a cited page for the figure that a sentence's labels name."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import lru_cache

from trustladder.figures.labelled import IN_ITS_SENTENCE
from trustladder.figures.page import Figures
from trustladder.monitor.coverage import indexed
from trustladder.rules.binding.lookup import NUMBER, amount_of, clear_best, figures_in, fitting_figures
from trustladder.rules.binding.naming import best_naming
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.ranking import Ranked, ranked, rivals_of
from trustladder.rules.binding.suggestion import suggestions
from trustladder.rules.check import passes, stated_figures
from trustladder.rules.derived.recipe import Growth, recipe_of
from trustladder.rules.fact import GroundedFact
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Result, Suggestion
from trustladder.text.figures import Quantity, agree
from trustladder.text.span import Span

_MOST_QUOTES = 3
_A_FAIR_CHANCE = 0.1
_MOST_ALIKE = 40  # numbers with the claimed digits
_A_HEADING = 0.56  # in closeness
_ABOUT = Decimal("0.15")  # how far off an approximation may be, and not be called wrong
# Words of a figure's own that make it a part or a special case of what is asked.
_NARROWING = ("beside_ours", "of_a_segment", "counts_another", "a_part", "kind", "whole_for_a_part")


def question_of(fact: GroundedFact, claimed: Quantity | None, snapshot: Snapshot, policy: Policy) -> Question:
    return Question(fact, claimed, _figures(snapshot.text, snapshot.published), snapshot, policy)


def amount_claimed(fact: GroundedFact) -> Quantity | None:
    """The one amount of its value."""
    claimed = stated_figures(fact)
    return claimed[0] if len(claimed) == 1 and isinstance(claimed[0], Quantity) else None


def quotes_by_labels(question: Question) -> list[str]:
    """The rows and sentences that have the claimed amount, best fit first; then that of the best figure."""
    having = _with_its_digits(question)
    found = [each for each in having[:_MOST_QUOTES] if not each.is_contradicted] or having[:1]
    if isinstance(recipe := recipe_of(question.fact.field or ""), Growth):  # its row has both periods
        measure = replace(question.fact, field=recipe.measure)
        found += fitting_figures(replace(question, fact=measure, claimed=None))[:_MOST_QUOTES]
    return [next(suggestions(each.figure, "")).quote for each in found]


@lru_cache(maxsize=256)
def other_figure(fact: GroundedFact, snapshot: Snapshot) -> Suggestion | None:
    """What the page surely gives for the fact's labels, where that is not the claimed amount."""
    if not (claimed := amount_claimed(fact)):
        return None
    question = question_of(fact, claimed, snapshot, Policy())
    having = _with_its_digits(question)
    best = _beside(question, having[0]) if having else None
    if best is None:
        fitting = fitting_figures(question, [each.figure.place.span for each in having])
        best = fitting[0] if clear_best(fitting) and not _is_narrower(fitting[0]) else None
    if best is None or not _is_named(question, best) or _could_mean(claimed, amount_of(best.figure)):
        return None
    # The sentence may be a loose way of saying what the page says of the claimed amount.
    same = (each for each in having if agree(amount_of(each.figure), claimed) and not each.is_contradicted)
    if any(each.chance_against(best) > _A_FAIR_CHANCE for each in same):
        return None
    ways = suggestions(best.figure, fact.source_url, (claimed,))
    return next((each for each in ways if passes(question, each)), None)


def is_stated(fact: GroundedFact, snapshot: Snapshot) -> bool:
    """Whether the page gives the claimed amount for anything that the field may mean."""
    claimed = amount_claimed(fact)
    having = _with_its_digits(question_of(fact, claimed, snapshot, Policy())) if claimed else []
    fits = (each.fits.get("field") for each in having if claimed and agree(amount_of(each.figure), claimed))
    return any(fit is None or fit.result is not Result.CONTRADICTED for fit in fits)


def _beside(question: Question, own: Ranked) -> Ranked | None:
    """Most wrong figures are the next cell's or clause's, or have the right digits at another scale."""
    near = (own, *rivals_of(question, own, lambda rival: rival.is_confirmed, only_beside=True))
    fitting = sorted((each for each in near if each.is_confirmed), key=lambda each: each.cost("against"))
    return fitting[0] if clear_best(fitting) and _is_named(question, fitting[0]) else None


@lru_cache(maxsize=2)
def _figures(text: str, published: date | None) -> Figures:
    return Figures(indexed(text), published)


@lru_cache(maxsize=2)
def _numbers(figures: Figures) -> list[tuple[str, Span]]:
    return [(_digits(found[0]), Span(*found.span())) for found in NUMBER.finditer(figures.page.text)]


def _digits(number: str) -> str:
    return "".join(filter(str.isdecimal, number)).strip("0")


def _spans_with_its_digits(question: Question) -> list[Span]:
    """Or with digits that round to them, at any scale."""
    assert isinstance(question.claimed, Quantity)
    ours = _digits(question.claimed.written)

    def rounds(theirs: str) -> bool:
        return len(theirs) > len(ours) and (int(theirs[: len(ours) + 1]) + 5) // 10 == int(ours)

    numbers = _numbers(question.figures) if ours else []
    rounded = [span for digits, span in numbers if rounds(digits)] if question.claimed.leeway else []
    return [*(span for digits, span in numbers if digits == ours), *rounded][:_MOST_ALIKE]


def _with_its_digits(question: Question) -> list[Ranked]:
    """Best fit first."""
    figures = dict.fromkeys(
        each for span in _spans_with_its_digits(question) for each in figures_in(question, span)
    )
    return sorted(
        (ranked(question, each) for each in figures),
        key=lambda each: (not each.is_confirmed, each.cost("against")),
    )


def _is_named(question: Question, best: Ranked) -> bool:
    """Asked of a page that lacks the figure, the ranker often offers the next row or plan."""
    least = _A_HEADING if best.figure.place.table or best.figure.card else IN_ITS_SENTENCE
    labels = [best_naming(question, best.figure, each) for each in ("field", "scope") if question.names(each)]
    said = (pair for found in labels for pair in zip(found.terms, found.said, strict=True))
    return bool(labels) and all(term.is_generic or each.closeness >= least for term, each in said)


def _is_narrower(best: Ranked) -> bool:
    return any(f"field.leftover_{each}" in best.doubts for each in _NARROWING)


def _could_mean(claimed: Quantity, stated: Quantity) -> bool:
    """ "More than 1,400" is true of 1,900, and "about 30%" is no falsehood for 32%."""
    if agree(claimed, stated) or claimed.bound or claimed.upper or stated.bound or stated.upper:
        return True
    ours, theirs = abs(claimed.amount), abs(stated.amount)
    if (claimed.rounding == "over" and theirs >= ours) or (stated.rounding == "over" and ours >= theirs):
        return True
    return {claimed.rounding, stated.rounding} != {"exact"} and abs(ours - theirs) <= _ABOUT * theirs
