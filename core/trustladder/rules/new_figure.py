"""Asking a page that has changed for a fact's figure again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from trustladder.figures.labelled import LabelledFigure
from trustladder.figures.terms import Term
from trustladder.rules.binding.binding import SURE_ENOUGH
from trustladder.rules.binding.lookup import amount_of, clear_best, figures_in, fitting_figures
from trustladder.rules.binding.naming import is_said
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.ranking import Ranked, ranked
from trustladder.rules.binding.suggestion import suggestions
from trustladder.rules.check import passes, stated_figures
from trustladder.rules.verdict import Flag, Status, Suggestion, Verdict
from trustladder.text.figures import Figure, Quantity, agree, is_tariff
from trustladder.text.governors import Kind
from trustladder.text.span import Span

_MOST_TRIED = 4
_PRICE = frozenset(("price", "fee"))  # concepts of the glossary
_AS_GOOD, _AS_GOOD_FOR_A_NOTICE = 1.5, 5  # in the ranker's log odds
_RIGHT_AFTER = 400  # characters from a price to a notice that need not name it again


class NewFigure(NamedTuple):
    value: str  # several where they fit alike
    suggestion: Suggestion | None  # None where they do, or where no quote of it would pass


def own_figure(verdict: Verdict) -> Quantity | None:
    """The one amount that a fact stood for. Only such a fact can be asked for again."""
    if verdict.status is not Status.OK or Flag.WRONG_SUBJECT in verdict.flags or len(verdict.figures) != 1:
        return None
    return verdict.figures[0] if isinstance(verdict.figures[0], Quantity) else None


def other_figures(question: Question, verdict: Verdict) -> tuple[Quantity, ...]:
    """Those of a page that fit the fact's labels beside its own, and that are therefore no news later."""
    others = (*_fitting(question, verdict), *_notices(question, _quoted(question, verdict)))
    return tuple(dict.fromkeys(amount_of(each.figure) for each in others))


def new_figure(question: Question, now: Verdict, known: Sequence[Quantity]) -> NewFigure | None:
    """What the page gives for the labels, other than the claimed figure and the `known` ones."""
    fitting, quoted = _fitting(question, now), _quoted(question, now)
    notices = [each for each in _notices(question, quoted) if not _is_among(each, known)]
    new = [each for each in fitting if not _is_among(each, known) and each.chance_alone >= SURE_ENOUGH]
    if quoted:
        # Where another figure that fitted has gone, a new one may be that one's successor.
        are_all_there = all(any(_is_among(each, [old]) for each in fitting) for old in known)
        new = [
            each
            for each in new
            if each in notices
            or _is_its_successor(question, each)
            or ((are_all_there or _is_announced(each)) and _vies_with(question, quoted, each))
        ]
    offers = {each.figure: offer for each in new[:_MOST_TRIED] if (offer := _offer(question, each.figure))}
    passing = [each for each in new if each.figure in offers]
    near = now.nearest.passage if now.nearest else Span(0, 0)
    in_its_place = [each for each in passing if near.holds(each.figure.place.span)]
    if best := clear_best(in_its_place) or clear_best(passing):
        return NewFigure(offers[best].value, offers[best])
    named = sorted(each.figure.place.span for each in passing or [*filter(_is_announced, new), *notices])
    written = dict.fromkeys(" ".join(span.of(question.snapshot.text).split()) for span in named)
    return NewFigure(" / ".join(written), None) if written else None


def _fitting(question: Question, verdict: Verdict) -> list[Ranked]:
    """Without the claimed amount."""
    layout = question.figures.page.layout
    passages = verdict.passages or ([verdict.nearest.passage] if verdict.nearest else [])
    lines = [Span(layout.line_at(each.start).start, layout.line_at(each.end - 1).end) for each in passages]
    return [each for each in fitting_figures(question, lines) if not _is_among(each, [question.claimed])]


def _quoted(question: Question, verdict: Verdict) -> Ranked | None:
    """The fact's own figure, if the page still gives it as the present one."""
    found = (ranked(question, each) for span in verdict.value_at for each in figures_in(question, span))
    return next((each for each in found if not (each.is_contradicted or each.figure.place.is_former)), None)


def _notices(question: Question, quoted: Ranked | None) -> list[Ranked]:
    """The coming prices right after the fact's: "From 1 December the fee is $44"."""
    if quoted is None:
        return []
    page, own = question.figures.page, quoted.figure.place
    end = min(own.span.end + _RIGHT_AFTER, page.layout.section_at(own.span.start).end)
    following = (ranked(question, each) for each in figures_in(question, Span(own.span.end, end)))
    others = (each for each in following if not _is_among(each, [question.claimed]))
    announced = (each for each in takewhile(_is_announced, others) if not each.is_contradicted)
    return [each for each in announced if _names_nothing_else(question, quoted, each)]


def _is_its_successor(question: Question, other: Ranked) -> bool:
    """It follows the claimed figure as a former one, or a notice gives it under the fact's own names."""
    place, words = other.figure.place, _own_words(other)
    before = figures_in(question, Span(place.sentence.offset, place.span.start))
    if any(each.place.is_former and _is_among(ranked(question, each), [question.claimed]) for each in before):
        return True
    labels = [question.read(each).keys for each in (question.fact.field, question.fact.scope) if each]
    is_named = bool(labels) and all(any(is_said(term, keys) for term in words) for keys in labels)
    return is_named and _is_announced(other)


def _vies_with(question: Question, quoted: Ranked, other: Ranked) -> bool:
    """While the fact's own figure stands, another must fit about as well to be a change of it."""
    behind = other.cost("against") - quoted.cost("against")
    is_named = any(is_said(term, question.label_keys) for term in _own_words(other))
    is_close = behind <= (_AS_GOOD_FOR_A_NOTICE if _is_announced(other) else _AS_GOOD)
    return is_close and (is_named or _names_nothing_else(question, quoted, other))


def _names_nothing_else(question: Question, quoted: Ranked, other: Ranked) -> bool:
    """A notice may say "the fee" for short, but "the setup fee" is another."""
    ours = {*question.keys, *quoted.figure.labels[0].wording.keys, *amount_of(other.figure).per}
    foreign = (term for term in _own_words(other) if not (term.is_generic or is_said(term, ours)))
    return all(term.concepts and term.concepts <= _PRICE for term in foreign)


def _own_words(other: Ranked) -> list[Term]:
    """Those of its clause, without its date."""
    own = other.figure.labels[0]
    dates = {at for when in own.wording.periods for at in when.tokens}
    return [term for term, label in other.figure.own_terms if label is own and term.start not in dates]


def _is_announced(other: Ranked) -> bool:
    place = other.figure.place
    is_dated = any(not hit.meaning.is_year for hit in place.sentence.periods)
    return is_tariff(place.figure) and (is_dated or Kind.FORECAST in other.figure.governed_by)


def _is_among(other: Ranked, figures: Sequence[Figure | None]) -> bool:
    return any(each and agree(amount_of(other.figure), each) for each in figures)


def _offer(question: Question, figure: LabelledFigure) -> Suggestion | None:
    """The figure as a value and a quote that would pass."""
    return next((each for each in _wordings(question, figure) if passes(question, each)), None)


def _wordings(question: Question, figure: LabelledFigure) -> Iterator[Suggestion]:
    fact, place, new = question.fact, figure.place, amount_of(figure)
    claimed = stated_figures(fact)
    plain = list(suggestions(figure, fact.source_url, claimed))
    # The fact's own words keep its terms: "up to", "billed annually".
    if len(claimed) == 1 and isinstance(old := claimed[0], Quantity) and old.written and new.written:
        value, count = re.subn(rf"(?<![\d.,]){re.escape(old.written)}(?![.,]?\d)", new.written, fact.value)
        if count == 1 and old.scale == new.scale:
            yield replace(plain[0], value=value)
    yield from plain
    if Kind.FORECAST in figure.governed_by and not place.table:  # the value must say "will" too
        yield replace(plain[0], value=place.sentence.quote(place.clause))
