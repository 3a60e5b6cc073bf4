"""A neighbouring figure is planted under a fact's own labels, with a real quote."""

import pytest

from trustladder.drill.trials import run_drill
from trustladder.pipeline import verify

URL = "https://bao.example/a"
TABLE = """# Kivora results

In millions of USD

| Item | 2025 | 2024 |
|---|---|---|
| Revenue | 90 | 70 |
| Net profit | 12 | 8 |
| Gross margin | 41% | 39% |
"""
PROSE = (
    "Năm 2025, doanh thu của Kivora đạt 90 tỷ đồng, so với 70 tỷ đồng năm 2024. "
    "Lợi nhuận của Kivora năm 2025 là 12 tỷ đồng.\n\nNăm 2025, doanh thu của Borea đạt 55 tỷ đồng."
)


def planted(page, quote, value, field, period="2025"):
    fact = {"entity": "Kivora", "field": field, "period": period, "value": value, "quote": quote}
    policy = {"entities": {"Borea": {}}}
    run = verify([fact | {"source_url": URL}], {URL: page}, policy, offline=True)
    return {trial.kind: trial for trial in run_drill(run).trials if trial.kind.startswith("neighbouring")}


@pytest.mark.parametrize(
    ("page", "quote", "value", "field", "slips"),
    [
        (TABLE, "Revenue | 90 | 70", "$90 million", "revenue", {"year": "70", "row": "12"}),
        (PROSE, PROSE[:46], "90 tỷ đồng", "doanh thu", {"year": "70", "row": "12", "rival": "55"}),
    ],
)
def test_each_slip_has_a_real_quote_and_only_its_labels_give_it_away(page, quote, value, field, slips):
    trials = planted(page, quote, value, field)
    assert set(trials) == {f"neighbouring_{kind}" for kind in slips}
    for kind, digits in slips.items():
        graded = trials[f"neighbouring_{kind}"].graded
        assert digits in graded.fact.value
        assert (graded.fact.entity, graded.fact.field, graded.fact.period) == ("Kivora", field, "2025")
        assert graded.verdict.status == "OK" and "WRONG_SUBJECT" in graded.flags


def test_another_years_figure_is_no_slip_for_a_fact_without_a_period():
    page = "Kivora's revenue was $90 million in 2025. Kivora's revenue for all of 2024 came to $70 million."
    assert planted(page, page[:41], "$90 million", "revenue").keys() == {"neighbouring_year"}
    assert not planted(page, page[:41], "$90 million", None, period=None)


def test_the_same_sum_in_another_currency_or_rounded_is_no_slip():
    page = "Kivora's revenue in 2025 was $90.2 million (€83 million). That $90 million was spent in 2026."
    assert not planted(page, page[:57], "$90.2 million", "revenue")
