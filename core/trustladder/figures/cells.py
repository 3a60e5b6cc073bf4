"""The labels of a figure in a table: its row, its group rows, its column's headers and the other rows."""

from collections.abc import Callable, Iterator

from trustladder.figures.labelled import OWN, Change, Label
from trustladder.figures.periods import UNDATED_YEAR
from trustladder.figures.prose import compared_with
from trustladder.figures.wording import Wording
from trustladder.text.language import keys_of
from trustladder.text.passage import Passage
from trustladder.text.place import Place
from trustladder.text.span import Span
from trustladder.text.tables import Row, Table
from trustladder.text.words import name_key

_HEADER = 0.95
_BESIDE = 0.78  # the cells between a row's name and the figure
_GROUP = 0.75
_CORNER = 0.65  # the header of the rows' names, and the caption
_ROW_ABOVE = 0.45  # for "% of revenue", or a total
_OTHER_ROW = 0.2
_CHANGE = ("growth", "up", "down", "change")
TOTAL = Wording(Passage("total"), UNDATED_YEAR)  # what a last row with no name says


def cell_labels(place: Place, table: Table, row: Row, read: Callable[[Span], Wording]) -> Iterator[Label]:
    def label(span: Span, closeness: float) -> Label:
        return Label(read(span), closeness, periods=dict.fromkeys(compared_with(read(span)), 0.0))

    names = [each.in_page(range(len(each))) for each in place.row_labels if len(each)]
    named = [each for each in place.row_labels if read(each.whole).labels][:1]
    yield from (
        label(each.whole, _BESIDE if named and each.offset > named[0].offset else OWN)
        for each in place.row_labels
    )
    yield from (label(each.whole, _HEADER - at / 100) for at, each in enumerate(place.column_labels))
    yield from (label(each, _HEADER - 0.05) for each in _changed_to(place, table, row, read))
    number = table.number_of(row)
    if not names and number and not table.rows[number - 1].header:
        yield Label(TOTAL, OWN, is_written=False)
    titles, near = table.titles_above(row), table.rows_near(row)
    since = [each for each in near if titles and titles[0].span.start < each.span.start < row.span.start]
    has_ended = any(_is_a_total(each, read) for each in since) or _sums_up_more(row, titles, read)
    for depth, title in enumerate(titles):
        is_its_name = not depth and _is_only_a_total(row, read)
        yield label(
            title.cells[0], _ROW_ABOVE if has_ended else _HEADER if is_its_name else _GROUP - depth / 20
        )
    corners = dict.fromkeys(each.cells[0] for each in table.headers_above(row) if each.cells)
    yield from (label(corner, _CORNER) for corner in corners)
    is_repeated = table.times_named(row, place.page.text) > 1  # then it belongs to the row above it
    for other in near:
        if other is not row and not other.header and other.cells and other not in titles:
            wording = read(other.cells[0])
            is_whole = other.is_title or _is_a_total(other, read)
            closeness = _OTHER_ROW + is_whole / 8
            if other is table.rows[number - 1]:
                closeness = _GROUP if is_repeated and len(titles) < 2 else _ROW_ABOVE
            yield Label(wording, closeness, periods={when.tokens.start: 0.0 for when in wording.periods})


def _changed_to(place: Place, table: Table, row: Row, read: Callable[[Span], Wording]) -> list[Span]:
    """An undated column of changes has the period of the later of the two columns before it."""
    own = [read(each.whole) for each in place.column_labels]
    if any(each.periods for each in own) or not any(each.has(*_CHANGE) for each in own):
        return []
    headers = [each for each in table.headers_above(row) if not each.is_title]
    columns = (
        [cell for each in headers for cell in each.cells[column : column + 1] if read(cell).periods]
        for column in range(place.column - 1, max(0, place.column - 4), -1)
    )

    def year(cells: list[Span]) -> int:
        return max(when.period.year or 0 for cell in cells for when in read(cell).periods)

    pair = list(filter(None, columns))[:2]
    return max(pair, key=year) if len(pair) == 2 and year(pair[0]) != year(pair[1]) else []


def compares_plans(place: Place) -> bool:
    """Between "Starter" and "Business", a column headed "Growth" holds no changes."""
    headers = place.table.headers_above(place.row)[:1] if place.table and place.row else []
    names = {name_key(cell.of(place.page.text)) for row in headers for cell in row.cells}
    return len(names & keys_of("plan_names")) > 1


def change_in_cell(labels: list[Label]) -> Change:
    """A column headed "Change" or "2025 vs 2024" holds changes. A row may be named for one."""
    marks = (*_CHANGE, "comparison")
    if any(each.closeness == _GROUP and each.wording.marked(0, "changes") for each in labels):
        return Change.YES
    headers = [each.wording for each in labels if _HEADER - 0.1 < each.closeness <= _HEADER]
    for header in headers:
        if header.has(*marks):
            return Change.YES if len(header.labels) < 2 else Change.MAYBE
        if header.periods:
            break
    return (
        Change.MAYBE
        if any(each.wording.has(*marks) for each in labels if each.closeness >= _CORNER)
        else Change.NO
    )


def _is_a_total(row: Row, read: Callable[[Span], Wording]) -> bool:
    terms = read(row.cells[0]).terms if row.cells else []
    return not terms or "total" in terms[0].concepts


def _sums_up_more(row: Row, titles: list[Row], read: Callable[[Span], Wording]) -> bool:
    """As "Net cash from operations" does, though it follows the rows of "Changes in working capital"."""
    terms = read(row.cells[0]).labels
    if not (titles and terms and terms[0].concepts & {"total", "net", "cash_flow"}):
        return False
    group = read(titles[0].cells[0])
    return group.marked(0, "changes") and any(term.is_specific for term in terms)


def _is_only_a_total(row: Row, read: Callable[[Span], Wording]) -> bool:
    return _is_a_total(row, read) and len(read(row.cells[0]).labels) < 2
