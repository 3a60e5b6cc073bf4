"""What a figure must show beyond fitting best, since the page may not hold the finding's figure at all.

The ranker is fitted to quoted figures, where somebody has already pointed at one. Asked of a page that lacks
the figure, it often offers the next row or plan. benchmarks/second_sources.py measures these rules.
"""

import re
from datetime import date

from trustladder.corroborate.wanted import Wanted
from trustladder.figures.glossary import sort_of, unlike
from trustladder.figures.labelled import IN_ITS_SENTENCE, NEAR, LabelledFigure, Said
from trustladder.figures.terms import Term
from trustladder.rules.binding.lookup import amount_of
from trustladder.rules.binding.naming import best_naming, is_said
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.ranking import Ranked
from trustladder.text.figures import TIMES, Quantity, agree, is_tariff
from trustladder.text.language import keys_of
from trustladder.text.words import name_key

_A_HEADING, _OVER_ITS_CARD = 0.56, 0.5  # in closeness; an earlier sentence is further than a heading
_LOOSEST, _LOOSEST_PRICE = 4, 14  # in the ranker's log odds; a plan's name tells its price by itself
# Words of its own that make it a part, a whole or a special case of what is asked.
_NARROWING = ("beside_ours", "of_a_segment", "counts_another")
_NARROWING_UNLESS_A_PRICE = ("in_a_header", "kind", "whole_for_a_part")  # "average monthly cost for teams"
_AS_NEAR = 0.05
_OFTEN = {"monthly": "month", "billed_monthly": "month", "yearly": "year", "billed_yearly": "year"}
_CUSTOMERS = frozenset(("company", "individual"))
_PLUS_AFTER, _PLUS_BEFORE = re.compile(r"\S* ?\+ ?\W?\d"), re.compile(r"\d\S* ?\+ ?$")


def is_named(question: Question, wanted: Wanted, figure: LabelledFigure) -> bool:
    """Whether each word of the field and the scope stands near it. This is quick, so it is asked first."""
    if question.fact.scope:
        scope = best_naming(question, figure, "scope", "scope")
        pairs = zip(scope.terms, scope.said, strict=True)
        if not all(_has_word_of_scope(term, said, figure, wanted) for term, said in pairs):
            return False
    if wanted.is_a_plans_price:  # which goes without saying, under whatever name
        return True
    field = best_naming(question, figure, "field")
    pairs = zip(field.terms, field.said, strict=True)
    return all(term.is_generic or said.closeness >= _A_HEADING for term, said in pairs)


def is_sure(question: Question, wanted: Wanted, best: Ranked, today: date) -> bool:
    loosest = _LOOSEST_PRICE if wanted.is_a_plans_price else _LOOSEST
    narrowing = [*_NARROWING, *(() if wanted.is_a_plans_price else _NARROWING_UNLESS_A_PRICE)]
    if not (wanted.is_a_plans_price and _only_adds_how_often(question, best.figure)):
        narrowing.append("a_part")
    return (
        best.cost("against") - best.cost("against", "scope") <= loosest
        and not any(f"field.leftover_{each}" in best.doubts for each in narrowing)
        and round(NEAR - best.doubts.get("entity.far", 0), 2) >= _A_HEADING
        and not _takes_a_longer_term(question, best.figure)
        and _is_stated_outright(question, best.figure)
        and (wanted.is_a_plans_price or not _is_for_some_only(question, best.figure))
        and _has_the_unit(question, best.figure, wanted.unit)
        and _has_the_time(best.figure, wanted.unit)
        and (bool(question.fact.period) or _is_current(question, best.figure, today))
    )


def _has_word_of_scope(term: Term, said: Said, figure: LabelledFigure, wanted: Wanted) -> bool:
    """A plan goes by its very name: neither "Enterprise" nor "for large businesses" is the Business plan."""
    ours = name_key(" ".join(term.words))
    is_a_plan = wanted.is_a_plans_price or ours in keys_of("plan_names")
    if not (is_a_plan and term.words[0].istitle()):
        return term.is_generic or said.closeness >= _OVER_ITS_CARD
    theirs = said.span.of(figure.place.page.text) if said.span else ""
    return said.closeness >= _A_HEADING and name_key(theirs) == ours and not theirs.islower()


def _only_adds_how_often(question: Question, figure: LabelledFigure) -> bool:
    """Under a plan, the row "Monthly billing" has its price, and the row "Extra seat" has not."""
    others = (term for term, _ in figure.own_terms if not (term.is_generic or is_said(term, question.keys)))
    return all(term.concepts & _OFTEN.keys() for term in others)


def _takes_a_longer_term(question: Question, figure: LabelledFigure) -> bool:
    """The month's share of a "two-year price" is neither billed monthly nor yearly."""
    near = (hit.meaning for closeness, hit, _ in figure.amounts if closeness >= NEAR)
    lengths = (each for each in near if each.unit in ("month", "year") and each.number > 1)
    asked = [
        hit.meaning
        for each in (question.fact.field, question.fact.scope)
        for hit in question.read(each).amounts
    ]
    return is_tariff(figure.place.figure) and any(
        not any(agree(each, ours) for ours in asked) for each in lengths
    )


def _is_stated_outright(question: Question, figure: LabelledFigure) -> bool:
    """Not as a question, as something to come, or as one part of "$1 + 2%"."""
    place, own = figure.place, figure.labels[0]
    start, end = (at - place.sentence.offset for at in place.span)
    text = place.sentence.text
    will = any(
        {"function", "plan"} <= term.marks and own.at(term.start) >= NEAR for term in own.wording.terms
    )
    is_coming = will and not question.says("forecast", "plan")
    return not ("?" in text or is_coming or _PLUS_AFTER.match(text, end) or _PLUS_BEFORE.search(text[:start]))


def _is_for_some_only(question: Question, figure: LabelledFigure) -> bool:
    """Whether a charge's sentence or heading names a country, say, or a kind of customer."""
    near = (term for closeness, term, _ in figure.terms if closeness >= _A_HEADING)
    others = (term for term in near if not is_said(term, question.keys))
    kinds = {each for term in others for each in term.concepts if sort_of(each) != "measures"}
    return is_tariff(figure.place.figure) and any(each in _CUSTOMERS or unlike(each) for each in kinds)


def _has_the_unit(question: Question, figure: LabelledFigure, unit: Quantity) -> bool:
    """A bare number is a sum only in a table that has sums in that currency, and past its row's number."""
    place = figure.place
    if amount_of(figure).unit or unit.unit_kind in (None, "count"):
        return True
    cells = question.figures.wording(place.table.span).amounts if place.table and place.column else []
    return any(isinstance(hit.meaning, Quantity) and hit.meaning.unit == unit.unit for hit in cells)


def _has_the_time(figure: LabelledFigure, unit: Quantity) -> bool:
    """One with no rate of its own takes the nearest. A "monthly cost of the annual plan" is not a year's."""
    ours = TIMES.intersection(unit.per)
    if not ours or not ours.isdisjoint(amount_of(figure).per):
        return True
    headers = figure.terms if figure.place.table else []  # on a card, "annual" is how it is billed
    said = [(near, _OFTEN[each]) for near, term, _ in headers for each in term.concepts & _OFTEN.keys()]
    said += [
        (label.at(hit.start), time)
        for label in figure.labels
        for hit in label.wording.passage.terms
        if (time := hit.meaning.get("rate") or hit.meaning.get("measure")) in TIMES
    ]
    closeness = {time: near for near, time in sorted(said)}
    if "year" in ours and closeness.get("month", 0) >= IN_ITS_SENTENCE:
        return False
    least = max(_OVER_ITS_CARD, max(closeness.values(), default=0) - _AS_NEAR)
    return all(closeness.get(time, 0) >= least for time in ours)


def _is_current(question: Question, figure: LabelledFigure, today: date) -> bool:
    """A finding with no period is about now, and "In 2019 the fee was…" is not."""
    since = (question.snapshot.published or today).year  # a title may have been brought up to date since
    years = (None, question.figures.this_year, *range(since, today.year + 1))
    return all(each.when.period.year in years for each in figure.periods if each.closeness >= _A_HEADING)
