"""The fact names the next row, column or card, and not the figure's own.

The ranker only sees this where that one has a figure. It may as well hold a dash or "Contact us".
"""

from collections.abc import Iterator

from trustladder.figures.labelled import NEAR, LabelledFigure, kind_of
from trustladder.figures.wording import Wording
from trustladder.rules.binding.naming import is_said, naming
from trustladder.rules.binding.question import Question
from trustladder.text.span import Span
from trustladder.text.tables import Row

_MOST_COLUMNS = 30


def named_for_a_sibling(question: Question, figure: LabelledFigure, label: str) -> Span | None:
    """The name of the figure's own row, column or card, where the fact's `label` has a sibling's instead."""
    ours = {key for name in question.names(label) for key in name.keys}
    read = question.figures.wording
    for own, siblings in _names(figure):
        for sibling in map(read, siblings):
            if not sibling.keys.isdisjoint(ours) and _prefers(
                question, figure, ours, sibling, [*map(read, own)]
            ):
                return own[0]
    return None


def _prefers(
    question: Question, figure: LabelledFigure, ours: set[str], sibling: Wording, own: list[Wording]
) -> bool:
    """Only the words that tell the two apart count: "Gold card" and "Silver card" share one."""
    own_keys = {key for name in own for key in name.keys}
    theirs = [term for term in sibling.labels if not (is_said(term, own_keys) or term.marked("scope"))]
    if not theirs or not all(is_said(term, ours) for term in theirs):
        return False
    terms = [term for name in own for term in name.labels]
    telling = [term for term in terms if not (is_said(term, sibling.keys) or term.marked("scope"))]
    telling = [term for term in telling if term.concepts != {"total"}]  # a bare total may go by its parts
    if not telling or any(is_said(term, question.keys) for term in telling):
        return False
    return any(said.closeness < NEAR for said in naming(question, figure, theirs).said)


def _names(figure: LabelledFigure) -> Iterator[tuple[list[Span], list[Span]]]:
    """For its row, each of its headers and its card: its own names, and those of the others."""
    place = figure.place
    if place.table and place.row and not place.row.header:
        if own := [each.whole for each in place.row_labels if len(each)]:
            rows = (row for row in place.table.rows_near(place.row) if not (row.header or row.is_title))
            yield own, [row.cells[0] for row in rows if row.cells and not _is_its_base(figure, row)]
        for header in place.table.headers_above(place.row):
            if 0 < place.column < len(header.cells):
                yield [header.cells[place.column]], list(header.cells[1:_MOST_COLUMNS])
    elif figure.card and (heading := place.page.layout.marked_heading_at(place.span.start)):
        yield [heading], place.page.layout.headings_beside(place.span.start)


def _is_its_base(figure: LabelledFigure, row: Row) -> bool:
    """A "Margin" of 12% may be named for the row of sums that it is worked out from."""
    place = figure.place
    cell = "".join(each.of(place.page.text) for each in row.cells[place.column : place.column + 2])
    return kind_of(place.figure) == "ratio" and "%" not in cell and any(map(str.isdecimal, cell))
