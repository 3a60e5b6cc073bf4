"""One figure of a source in the words that are about it, without the figures that it could be taken for."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby

from trustladder.figures.labelled import CARRIED, NEAR, LabelledFigure
from trustladder.figures.page import Figures
from trustladder.rules.snapshot import Snapshot
from trustladder.text.page import Page
from trustladder.text.place import Place
from trustladder.text.span import Span


def figure_at(snapshot: Snapshot, span: Span) -> LabelledFigure | None:
    figures = _figures(snapshot.text, snapshot.published)
    for sentence in figures.page.statements(span):
        for hit in sentence.amounts:
            if sentence.in_page(hit.tokens).overlaps(span):
                return figures.at(Place(figures.page, sentence, hit.tokens, hit.meaning))
    return None


def own_words(figure: LabelledFigure) -> str:
    """A cell after all that stands over it and names its row; or a sentence less the other figures' parts."""
    place, text = figure.place, figure.place.page.text
    if not (place.table and place.row and place.row.cells):
        return _own_part(figure)
    # The corner cell often names the measure, or its unit.
    above = (*place.table.titles_above(place.row), *place.table.headers_above(place.row))
    groups = [row.cells[0].of(text) for row in reversed(above) if row.cells]
    headers = [each.text for each in (*place.row_labels, *reversed(place.column_labels))]
    named = ", ".join(dict.fromkeys(name for each in (*groups, *headers) if (name := each.strip(" :"))))
    cell = place.row.cells[place.column].of(text)
    return f"{named}: {cell}" if named else cell


def _own_part(figure: LabelledFigure) -> str:
    """Its clause, with the name, measure and period that it takes from the rest of the sentence."""
    place, label = figure.place, figure.labels[0]
    sentence, wording = place.sentence, label.wording
    others = {at for hit in wording.amounts if hit.start not in place.tokens for at in hit.tokens}
    if not others or figure.governed_by:
        return sentence.text  # a denial, a bound or a forecast may stand anywhere in it
    kept = {at for at in range(len(sentence)) if label.at(at) >= NEAR}
    measures = [term.tokens for term in wording.labels if term.is_specific]
    for runs in (wording.names, measures):
        if not any(run.start in kept for run in runs):
            kept.update(_nearest(runs, label.at))
    periods = [when.tokens for when in wording.periods]
    kept = kept.difference(others, *periods).union(place.tokens)
    kept.update(_nearest(periods, lambda at: label.periods.get(at, label.at(at))))
    stretches = ([*run] for is_kept, run in groupby(range(len(sentence)), kept.__contains__) if is_kept)
    return " ".join(sentence.span(range(run[0], run[-1] + 1)).of(sentence.text) for run in stretches)


def _nearest(runs: Sequence[range], closeness: Callable[[int], float]) -> range:
    carried = (run for run in runs if closeness(run.start) >= CARRIED)
    return max(carried, key=lambda run: closeness(run.start), default=range(0))


@lru_cache(maxsize=8)
def _figures(text: str, published: date | None) -> Figures:
    return Figures(Page(text), published)
