"""How a news story is written: bylines, asides, deals and numbered things. The cases are model-labelled."""

import pytest

from rules.twins import checked

STORY = (
    "# Brindle widens its lead\n\n{}\n\nBrindle opened in four more towns in May, and has more to come.\n\n"
    "The chain now has 215 stores."
)

# A row is: sentence, the true fact, and what the wrong one has instead.
# fmt: off
TOLD_APART = [
    ("Brindle sells the Kestrel 300 at a price of $420.",
     {"entity": "Kestrel 300", "field": "price", "value": "$420"}, {"entity": "Kestrel 500"}),
    ("The Kestrel has a price of $420 in the U.S. this week.",
     {"entity": "Kestrel", "field": "price", "value": "$420"}, {"entity": "Kestrel U"}),
    ("Brindle closed a Series B round of $15 million.",
     {"field": "Series B round", "value": "$15 million"}, {"field": "Series A round"}),
    ("Brindle put the cost of the second phase at $40 million.",
     {"field": "cost of phase 2", "value": "$40 million"}, {"field": "cost of the first phase"}),
    ("Brindle had revenue of $9 million in Tromvik. It also sells in Aldmouth.",
     {"field": "revenue in Tromvik", "value": "$9 million"}, {"field": "revenue in Aldmouth"}),
    ("Brindle has a price of USD 40 in Tromvik.",
     {"field": "price in USD", "value": "USD 40"}, {"field": "price in Aldmouth"}),
    ("Many of Brindle's 900 Tromvik employees commute from Aldmouth.",
     {"field": "Tromvik employees", "value": "900"}, {"field": "Aldmouth employees"}),
    ("Brindle operates 400 care centers, including hospitals.",
     {"field": "care centers", "value": "400"}, {"field": "hospitals"}),
    ("Oxlark acquired Brindle for $900 million. Revenue was not given.",
     {"field": "acquisition price", "value": "$900 million"}, {"field": "revenue"}),
    ("Brindle is growing. The startup raised $15 million, led by Oxlark.",
     {"field": "funding", "value": "$15 million"}, {"entity": "Oxlark"}),
    ("Brindle is new. It costs more than the Oxlark, at a price of $60.",
     {"field": "price", "value": "$60"}, {"entity": "Oxlark"}),
    ("Brindle's partner stores number 70.",
     {"field": "partner stores", "value": "70"}, {"field": "stores"}),
    ("Retailers like Brindle charge a fee of $5, more than Oxlark.",
     {"field": "fee", "value": "$5"}, {"entity": "Oxlark"}),
    ("Brindle, which once employed 700 workers, has 90 workers.",
     {"field": "employees", "value": "90"}, {"value": "700"}),
    ("Brindle has 80 stores, and a merger would give it 300 stores.",
     {"field": "stores", "value": "80"}, {"value": "300"}),
    ("In 2025 Brindle's revenue went from $16 million the previous year to $18 million.",
     {"field": "revenue", "period": "2025", "value": "$18 million"}, {"value": "$16 million"}),
    ("In 2021 Brindle had revenue of $4 million. The following year it paid a fine of $2 million.",
     {"field": "fine", "value": "$2 million"}, {"period": "2021"}),
    ("Brindle prices range from $30 to $90.",
     {"field": "lowest price", "value": "$30"}, {"field": "highest price"}),
]
# fmt: on


def is_trusted(page, fact):
    verdict = checked(page, {"entity": "Brindle", "quote": page} | fact)
    return verdict["status"] == "OK" and not verdict["needs_review"]


@pytest.mark.parametrize(("page", "true", "instead"), TOLD_APART, ids=[row[0][:50] for row in TOLD_APART])
def test_the_true_fact_of_a_sentence_passes_and_the_wrong_one_does_not(page, true, instead):
    assert is_trusted(page, true)
    assert not is_trusted(page, true | instead)


@pytest.mark.parametrize(
    ("line", "is_furniture"),
    [("By Anna Verity", True), ("Anna Verity", True), ("## Oxlark", False)],
)
def test_a_byline_owns_no_figure_under_it_as_a_heading_does(line, is_furniture):
    fact = {"field": "stores", "value": "215", "quote": "The chain now has 215 stores."}
    assert is_trusted(STORY.format(line), fact) == is_furniture
