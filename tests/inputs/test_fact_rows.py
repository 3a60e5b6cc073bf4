from dataclasses import asdict
from datetime import date

import pandas as pd
import pytest

from trustladder.inputs.facts import to_facts
from trustladder.rules.fact import GroundedFact


def test_ids_count_from_one_and_given_ones_are_kept():
    rows = [
        {"value": "a"},
        GroundedFact("b", "", "", id="x"),
        GroundedFact("c", "", ""),
        {"value": "d", "id": 0},
    ]
    assert [fact.id for fact in to_facts(iter(rows))] == ["1", "x", "3", "0"]


def test_a_fact_comes_back_the_same_with_its_unknown_columns():
    [fact] = to_facts(
        [{"value": "5", "url": "a.example", "quote": "q", "seen": date(2026, 5, 1), "tags": ("a",)}]
    )
    assert fact.extra == {"seen": "2026-05-01", "tags": ["a"]}
    assert to_facts([fact]) == to_facts([asdict(fact)]) == [fact]


def test_the_records_of_a_data_frame():
    frame = pd.DataFrame(
        {"value": [1.375, 0.1 + 0.2], "period": [2025, None], "quote": ["q", None], "seen": [pd.NaT, pd.NaT]}
    )
    assert to_facts(frame.to_dict("records")) == [
        GroundedFact("1.3750", "", "q", "1", period="2025"),
        GroundedFact("0.3", "", "", "2"),
    ]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("facts.csv", "not a str"),
        ({"value": "5"}, "not a dict"),
        (None, "not a NoneType"),
        ([{"value": "5"}, "6"], "row 2: expected an object"),
        ([{"vaule": "5", "quote": "q"}], "row 1: there is no “value”"),
        ([{"value": "5", "id": "2"}, {"value": "6", "id": 2}], "row 2: the id “2” is already used by row 1"),
        ([{"value": {"amount": 5}}], "“value” holds a list or an object"),
    ],
)
def test_what_is_no_list_of_facts_is_refused(refused, rows, words):
    assert words in refused(to_facts, rows)
