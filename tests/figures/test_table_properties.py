"""A table's figures belong to their headers, not their places. The examples are the same on each run."""

from datetime import date
from itertools import product
from typing import NamedTuple

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from trustladder import verify

URL = "https://brindle.example/report"
# Shrinking would take minutes, and the tables are small as they are.
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=10, phases=[Phase.generate])
VERDICT = ("status", "flags", "grade", "needs_review", "binding")


class Wording(NamedTuple):
    entity: str
    corner: str
    money: str
    axes: dict[str, list[str]]  # the headers that a table may have, by the label that they give a fact


YEARS = ["2022", "2023", "2024", "2025"]
WORDINGS = {
    "en": Wording(
        "Brindle",
        "Item",
        "${},{:03}",
        {
            "field": ["Revenue", "Net income", "Gross profit", "Total assets", "Interest expense"],
            "period": YEARS,
            "scope": ["Europe", "Asia", "Retail", "Wholesale"],
        },
    ),
    "vi": Wording(
        "Ví Mây",
        "Chỉ tiêu",
        "{}.{:03} tỷ đồng",
        {
            "field": ["Doanh thu", "Lợi nhuận sau thuế", "Lợi nhuận gộp", "Tổng tài sản", "Chi phí lãi vay"],
            "period": [f"Năm {year}" for year in YEARS],
            "scope": ["Miền Bắc", "Miền Nam", "Bán lẻ", "Bán buôn"],
        },
    ),
}
each_form = pytest.mark.parametrize(("language", "kind"), list(product(WORDINGS, ["text", "html"])))


class Table(NamedTuple):
    wording: Wording
    labels: tuple[str, str]  # what its rows and its columns name
    rows: list[str]
    columns: list[str]
    figures: dict[tuple[str, str], str]


@st.composite
def tables(draw, language):
    wording = WORDINGS[language]
    labels = draw(st.permutations(["field", draw(st.sampled_from(["period", "scope"]))]))
    rows, columns = (
        draw(st.lists(st.sampled_from(wording.axes[label]), min_size=2, max_size=3, unique=True))
        for label in labels
    )
    places = list(product(rows, columns))
    sums = draw(st.lists(st.integers(3000, 999_999), min_size=len(places), max_size=len(places), unique=True))
    figures = [wording.money.format(*divmod(each, 1000)) for each in sums]
    return Table(wording, labels, rows, columns, dict(zip(places, figures, strict=True)))


def verdicts(table, kind, claimed):
    """Of each (row, column, figure), quoted by the row in which that figure stands."""
    header = [table.wording.corner, *table.columns]
    body = [[row, *(table.figures[row, column] for column in table.columns)] for row in table.rows]
    if kind == "html":
        lines = ["<tr><th>" + "<th>".join(header), *("<tr><td>" + "<td>".join(cells) for cells in body)]
        page = f"<h1>{table.wording.entity}</h1><table>{''.join(lines)}</table>"
    else:
        lines = [f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *body]]
        page = "\n".join([f"# {table.wording.entity}", "", *lines])
    facts = [
        {"entity": table.wording.entity, "value": figure, "source_url": URL}
        | {"quote": next(" ".join(cells) for cells in body if figure in cells)}
        | dict(zip(table.labels, place, strict=True))
        for *place, figure in claimed
    ]
    run = verify(facts, sources=[{"url": URL, kind: page}], offline=True, as_of=date(2026, 6, 30))
    return [{key: fact[key] for key in VERDICT} for fact in run.to_dict()["facts"]]


def is_confirmed(verdict):
    return verdict["status"] == "OK" and not verdict["needs_review"]


@each_form
@seeded
@given(data=st.data())
def test_reordering_rows_or_columns_changes_no_verdict(language, kind, data):
    table = data.draw(tables(language))
    rows, columns = data.draw(st.permutations(table.rows)), data.draw(st.permutations(table.columns))
    figure = data.draw(st.sampled_from(list(table.figures.values())))
    true = [(*place, own) for place, own in table.figures.items()]
    wrong = [(*place, figure) for place, own in table.figures.items() if own != figure]
    before = verdicts(table, kind, true + wrong)
    assert verdicts(table._replace(rows=rows, columns=columns), kind, true + wrong) == before
    assert all(map(is_confirmed, before[: len(true)]))  # or doubting everything would pass


@each_form
@seeded
@given(data=st.data())
def test_swapped_figures_are_never_confirmed(language, kind, data):
    table = data.draw(tables(language))
    one, *others = data.draw(st.permutations(list(table.figures)))
    for other in others[:3]:
        swapped = [(*one, table.figures[other]), (*other, table.figures[one])]
        assert not any(map(is_confirmed, verdicts(table, kind, swapped))), swapped
