"""Which figure of a page fits a fact's labels, where no quote says where to look?

A long filing has thousands of figures, so only those that stand nearest to the labels' words are read.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import islice
from math import log

from trustladder.figures.labelled import LabelledFigure, kind_of
from trustladder.figures.terms import terms_in
from trustladder.rules.binding.binding import SURE_ENOUGH
from trustladder.rules.binding.question import Question
from trustladder.rules.binding.ranking import Ranked, ranked
from trustladder.text.figures import TIMES, Quantity, agree, period_of
from trustladder.text.governors import Kind
from trustladder.text.page import Page
from trustladder.text.place import figures_quoted
from trustladder.text.span import Span

NUMBER = re.compile(r"\d[\d.,]*")
_MOST_NUMBERS, _MOST_FIGURES = 300, 48  # that are looked at, and that are ranked
_HALF_AS_NEAR = 200  # characters after a word
_CLEAR_LEAD = 1.0  # in the ranker's log odds: about three to one
_NOT_SO = frozenset((Kind.NEGATION, Kind.DENIAL, Kind.STRUCK))


def fitting_figures(
    question: Question, also_in: Sequence[Span] = (), only: Callable[[LabelledFigure], bool] | None = None
) -> list[Ranked]:
    """The figures for which every label is confirmed, best first. None is denied or a former value.

    Where the question has a claimed figure, they are in its unit, whatever their amount. The passages
    `also_in` are read even if no word of the labels stands near them. `only` is a quick test that spares
    ranking the figures which fail it.
    """
    named = (each for span in _likeliest(question) for each in figures_in(question, span))
    given = (each for span in also_in for each in figures_in(question, span))
    figures = dict.fromkeys([*islice(given, _MOST_FIGURES), *islice(named, _MOST_FIGURES)])
    found = (ranked(question, each) for each in filter(only, figures) if _is_in_force(question, each))
    return sorted((each for each in found if each.is_confirmed), key=lambda each: each.cost("against"))


def clear_best(fitting: Sequence[Ranked]) -> LabelledFigure | None:
    """The first of figures in the order of `fitting_figures`, unless it fits loosely or has an equal."""
    if not fitting or (best := fitting[0]).chance_alone < SURE_ENOUGH:
        return None
    rivals = (each for each in fitting if not agree(amount_of(each.figure), amount_of(best.figure)))
    is_close = any(each.cost("against") - best.cost("against") < _CLEAR_LEAD for each in rivals)
    return None if is_close else best.figure


def amount_of(figure: LabelledFigure) -> Quantity:
    """Of one that this module found."""
    assert isinstance(figure.place.figure, Quantity)
    return figure.place.figure


def _likeliest(question: Question) -> list[Span]:
    """Numbers by how closely they follow the words of the labels. Rare words count most."""
    if not (names := [*question.names("field"), *question.names("scope")]):
        return []
    names += question.names("entity")  # a comparison has the same field and plans under each vendor
    numbers, places = _index(question.figures.page)
    keys = sorted({key for name in names for term in name.terms for key in term.keys} & places.keys())
    scores = [0.0] * len(numbers)
    for said in (places[key] for key in keys if not key.startswith("+")):
        rarity = log(1 + len(numbers) / len(said))
        for index, number in enumerate(numbers):
            if before := bisect_right(said, number.end + _HALF_AS_NEAR // 8):  # or "20 devices"
                scores[index] += rarity / (1 + abs(number.start - said[before - 1]) / _HALF_AS_NEAR)
    return [numbers[index] for index in nlargest(_MOST_NUMBERS, range(len(numbers)), scores.__getitem__)]


@lru_cache(maxsize=2)  # a page, and its earlier reading
def _index(page: Page) -> tuple[list[Span], dict[str, list[int]]]:
    """Its numbers, and where it says each key of a term."""
    places = defaultdict(list)
    for term in terms_in(page, page.language):
        for key in term.keys:
            places[key].append(page.start(term.start))
    return [Span(*found.span()) for found in NUMBER.finditer(page.text)], dict(places)


def figures_in(question: Question, span: Span) -> Iterator[LabelledFigure]:
    """The amounts of a passage, in its order. Where a figure is claimed, only those in its unit."""
    page = question.figures.page
    quoted = [(sentence, range(len(sentence))) for sentence in page.statements(span)]
    for place in figures_quoted(page, quoted):
        is_an_amount = isinstance(place.figure, Quantity) and not period_of(place.figure)
        if is_an_amount and place.span.overlaps(span) and not (place.row and place.row.header):
            figure = question.figures.at(place)
            if not isinstance(question.claimed, Quantity) or _could_replace(figure, question.claimed):
                yield figure


def _could_replace(figure: LabelledFigure, claimed: Quantity) -> bool:
    stated = amount_of(figure)
    if _differ(TIMES.intersection(stated.per), TIMES.intersection(claimed.per)):
        return False
    if figure.place.table and stated.unit is None:  # statements write "$" only in a first and a last row
        return kind_of(claimed) != "ratio"
    return kind_of(stated) == kind_of(claimed) and not _differ([stated.unit], [claimed.unit])


def _differ(one: Iterable[str | None], other: Iterable[str | None]) -> bool:
    ours, theirs = set(one) - {None}, set(other) - {None}
    return bool(ours and theirs and ours != theirs)


def _is_in_force(question: Question, figure: LabelledFigure) -> bool:
    is_former = figure.place.is_former or Kind.FORMER in figure.governed_by
    asks_for_one = bool(question.fact.period) or question.says("former")
    return figure.governed_by.isdisjoint(_NOT_SO) and (asks_for_one or not is_former)
