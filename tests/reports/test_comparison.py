"""Who is lowest and highest, and what may not be said."""

from decimal import Decimal

import pytest

from reports.vendors import said, verified
from trustladder.rules.comparison.competitors import comparisons, rows
from trustladder.rules.comparison.entries import entries_of
from trustladder.rules.comparison.next_checks import next_checks
from trustladder.rules.comparison.periods import movement, over_periods
from trustladder.rules.finding import Grade


def entries(*facts, **policy):
    run = verified(*facts, **policy)
    return entries_of(run.findings, run.policy)


def compared(*facts, **policy):
    return comparisons(entries(*facts, **policy))


def names(some):
    return "".join(each.finding.entity[0] for each in some)


def reasons(comparison):
    return {each.entry.finding.entity: each.reasons for each in comparison.apart}


def test_the_cheapest_paid_plans_meet_under_any_names():
    [one] = compared(
        said("Acme", "Giá hàng tháng", "$12", "Pro"),
        said("Acme", "Monthly price", "$30", "Business"),
        said("Acme", "price", "$0/month", "Starter"),
        said("Bolt", "Price per month", "$9", "Team"),
    )
    assert [(each.subject.plan_name, each.value) for each in one.ranked] == [("Team", "$9"), ("Pro", "$12")]
    assert (names(one.lowest), names(one.highest), one.apart) == ("B", "A", ())


def test_a_yearly_price_is_set_by_the_month_against_others_billed_yearly():
    [one] = compared(
        said("Acme", "price", "$96/year", "Pro"),
        said("Bolt", "price", "$9/month billed annually", "Team"),
        said("Cirro", "price", "$5/month", "Team"),
    )
    assert [(each.amount.stated, each.is_worked_out) for each in one.ranked] == [(8, True), (9, False)]
    assert reasons(one) == {"Cirro": ("billing",)}


@pytest.mark.parametrize(
    ("field", "ours", "theirs", "reason"),
    [
        ("price", ["$9/month"], ["€5/month"], "unit"),
        ("price", ["$9/month"], ["$5 per user/month"], "per"),
        ("price", ["$9/month"], ["$5/week"], "time"),
        ("withdrawal fee", ["$2"], ["1%"], "unit"),
        ("revenue", ["$9 million", "", "2025"], ["$5 million", "", "2024"], "period"),
        ("revenue", ["$9 million", "", "2025"], ["$5 million", "", "Q4 2025"], "period"),
        ("revenue", ["$9 million", "Asia"], ["$5 million", "Europe"], "scope"),
        ("withdrawal fee", ["$2"], ["$1 plus 2%"], "no_figure"),
        ("revenue", ["$9 million"], ["expected to be $5 million"], "no_figure"),
        ("price", ["$9/month"], ["$5/month for new customers"], "no_figure"),
    ],
)
def test_what_is_unlike_is_not_ranked_and_says_why(field, ours, theirs, reason):
    [one] = compared(said("Acme", field, *ours), said("Bolt", field, *theirs))
    assert not (one.compares or one.lowest or one.highest)
    assert [*reasons(one).values()] == [(reason,)]


@pytest.mark.parametrize(
    ("field", "values", "lowest", "highest"),
    [
        ("price", ["$9/month", "$12/month", "$20/month"], "A", "C"),
        ("price", ["from $9/month", "$12/month", "$20/month"], "", ""),
        ("price", ["$9/month", "$12/month", "từ $20/month"], "A", "C"),
        ("price", ["from $9/month", "from $9/month"], "", ""),
        ("price", ["$9/month", "$9/month", "$20/month"], "AB", "C"),
        ("price", ["$9-$15/month", "$12/month", "$20/month"], "", "C"),
        ("cashback", ["up to 9%", "3%", "12%"], "", "C"),
        ("daily limit", ["up to $900", "$300"], "B", "A"),
        ("stores", ["500+", "700"], "", ""),
        ("revenue", ["$2 billion", "$2.3 billion", "$9 billion"], "", "C"),
        ("revenue", ["$2.1 billion", "$2.3 billion"], "A", "B"),
        ("withdrawal fee", ["free", "$2"], "A", "B"),
        ("profit", ["a loss of $90 million", "$20 million"], "A", "B"),
        ("net loss", ["a loss of $90 million", "$20 million"], "B", "A"),
    ],
)
def test_an_end_is_named_only_where_it_is_sure(field, values, lowest, highest):
    [one] = compared(*(said(name, field, each) for name, each in zip(("Acme", "Bolt", "Cirro"), values)))  # noqa: B905
    assert (len(one.ranked), names(one.lowest), names(one.highest)) == (len(values), lowest, highest)


@pytest.mark.parametrize(
    ("reason", "facts"),
    [
        ("rejected", [said("Cirro", "withdrawal fee", "$1", reads="$7")]),
        ("flagged", [said("Cirro", "withdrawal fee", "$1", reads="up to $1")]),
        ("outdated", [said("Cirro", "withdrawal fee", "$1", published="2020-01-01")]),
        (
            "disputed",
            [said("Cirro", "withdrawal fee", "$1"), said("Cirro", "withdrawal fee", "$7", site="b.example")],
        ),
    ],
)
def test_a_figure_in_doubt_has_no_value_to_state(reason, facts):
    [one] = compared(said("Acme", "withdrawal fee", "$2"), said("Bolt", "withdrawal fee", "$3"), *facts)
    assert (names(one.lowest), reasons(one), one.apart[0].entry.value) == ("A", {"Cirro": (reason,)}, None)


def test_a_comparison_has_the_grade_of_its_weakest_figure_even_in_the_middle():
    fees = [("Acme", "$2", None), ("Bolt", "$3", "blog.example"), ("Cirro", "$4", None)]
    [one] = compared(*(said(name, "withdrawal fee", fee, site=site) for name, fee, site in fees))
    assert (names(one.lowest), names(one.highest), one.grade) == ("A", "C", Grade.LOW)


@pytest.mark.parametrize(("doubted", "highest"), [("$5", ""), ("$50", "B")])
def test_nobody_is_dearest_whose_cheaper_plan_is_only_in_doubt(doubted, highest):
    [one] = compared(
        said("Acme", "price", "$9/month", "Team"),
        said("Bolt", "price", "$30/month", "Business"),
        said("Bolt", "price", f"{doubted}/month", "Basic", published="2020-01-01"),
    )
    assert names(one.highest) == highest


def test_every_measure_has_its_turn_before_an_earlier_period():
    topics = [("revenue", "2024"), ("revenue", "2025"), ("debt", "2025")]
    facts = (
        said(name, field, "$5 million", period=year) for name in ("Acme", "Bolt") for field, year in topics
    )
    assert [(one.lead.finding.field, one.lead.finding.period) for one in compared(*facts)] == [
        *topics[1:],
        topics[0],
    ]


def test_fields_that_a_reviewer_told_apart_do_not_meet():
    facts = said("Acme", "revenue", "$9 million"), said("Bolt", "doanh thu", "$5 million")
    assert len(rows(entries(*facts))) == 1
    assert not rows(entries(*facts, fields={"revenue": {"distinct": ["doanh thu"]}}))


def test_a_series_has_periods_of_one_length_and_one_currency():
    figures = {"2025": "$9.0 million", "2023": "$4.0 million", "Q1 2026": "$3 million", "2024": "€7 million"}
    [series] = over_periods(
        entries(*(said("Acme", "revenue", figures[each], period=each) for each in figures))
    )
    assert [each.amount.stated for each in series] == [Decimal(4_000_000), Decimal(9_000_000)]
    assert (movement(*series), movement(*series[::-1])) == ("rose", "fell")


def test_a_rounding_is_no_rise():
    facts = (
        said("Acme", "revenue", "$2 billion", period="2024"),
        said("Acme", "revenue", "$2.3 billion", period="2025"),
    )
    assert movement(*over_periods(entries(*facts))[0]) == "unclear"


def test_the_next_checks_are_counted_by_what_each_would_raise():
    run = verified(
        *(said("Acme", field, "$5 million") for field in ("revenue", "profit", "debt")),
        *(said("Bolt", field, "$5 million", site="blog.example") for field in ("revenue", "profit")),
        said("Cirro", "revenue", "$5 million", published="2020-01-01"),
        said("Cirro", "debt", "$5 million", reads="unknown"),  # nothing says that any check would raise it
    )
    checks = next_checks(run.findings, 4)
    assert [(*each.task, len(each.findings)) for each in checks] == [
        ("second", "Acme", 3),
        ("official", "Bolt", 2),
        ("fresh", "cirro.example", 1),
    ]
