"""A page is asked for its fact's figure again. No network and no store: two readings of one page."""

from dataclasses import replace

import pytest

from trustladder import pipeline
from trustladder.figures.page import Figures
from trustladder.inputs.facts import to_facts
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.rules.binding import lookup
from trustladder.rules.binding.question import Question
from trustladder.rules.verdict import Flag, Status
from trustladder.text.page import Page

URL = "https://acme.example/pricing"
POLICY = to_policy({"entities": {"Acme": {"official": ["acme.example"]}}})
TEAM, BUSINESS = "The Team plan costs $30 per month.", "The Business plan costs $45 per month."
PLANS = f"{TEAM}\n\n{BUSINESS}"
CARDS = "## Team\n\n$19\n\nper month\n\n## Business\n\n$49\n\nper month"
FEE, PHI = "The fee is $34.", "Acme thu phí rút 2.000đ mỗi lần."
# The page at first, and its fact.
STUDIES = {
    "plans": (PLANS, {"value": "$30/month", "quote": TEAM, "scope": "Team"}),
    "cards": (CARDS, {"value": "$19", "quote": "$19", "scope": "Team"}),
    "fee": (FEE, {"value": "$34", "quote": FEE, "field": "fee"}),
    "phí": (PHI, {"value": "2.000đ", "quote": PHI, "field": "phí rút"}),
}


def read(text):
    return to_snapshots({URL: f"# Acme\n\n{text}\n\n## Help\n\nOur desk is open all week."})


def fact_of(labels):
    return to_facts([{"entity": "Acme", "field": "price", "source_url": URL} | labels])[0]


def rechecked(name, *texts):
    first, labels = STUDIES[name]
    pages = read(first)
    checked = pipeline.check([fact_of(labels)], pages, POLICY)
    assert (checked[0].verdict.status, checked[0].verdict.flags) == (Status.OK, ())
    for text in texts:
        earlier, pages = pipeline.Earlier(checked, pages), read(text)
        checked = pipeline.check([checked[0].fact], pages, POLICY, earlier=earlier)
    return checked[0]


@pytest.mark.parametrize(
    ("name", "text", "new"),
    [
        ("plans", PLANS.replace("45", "60").replace("30", "45"), "$45/month"),
        ("plans", f"{BUSINESS}\n\nFor $35 a month you get the Team plan.", "$35/month"),
        ("plans", "## Team\n\n$35/month\n\n## Business\n\n$45/month", "$35/month"),
        ("plans", PLANS.replace("$30", "~~$30~~ $25"), "$25/month"),
        ("plans", f"{PLANS}\n\nFrom 1 December the Team plan will cost $44 per month.", "$44"),
        ("cards", CARDS.replace("$19", "~~$19~~ $25"), "$25"),
        ("plans", f"{PLANS}\n\nThe price of the Team plan rises from $30 to $44.", "$44"),
        ("fee", f"{FEE} From 1 December the fee is $44.", "$44"),
        ("phí", f"{PHI}\n\nTừ ngày 1/12, phí rút là 3.000đ.", "3.000đ"),
    ],
)
def test_a_new_figure_is_named_and_offered_and_passes_when_taken(name, text, new):
    checked = rechecked(name, text, f"{text}\n\nFollow our blog.")  # it lasts through a further edit
    [reason] = [str(each.reason) for each in checked.verdict.scores if each.flag is Flag.SOURCE_CHANGED]
    assert checked.fact.value in reason
    assert new in reason
    offer, pages = checked.verdict.suggestion, read(text)
    assert new in offer.value
    taken = pipeline.check([replace(checked.fact, value=offer.value, quote=offer.quote)], pages, POLICY)
    earlier = pipeline.Earlier(taken, pages)
    [later] = pipeline.check([taken[0].fact], read(f"{text}\n\nWin $500."), POLICY, earlier=earlier)
    assert (later.verdict.status, later.verdict.flags) == (Status.OK, ())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plans", PLANS.replace("45", "50")),
        ("plans", f"{PLANS}\n\nThe Scale plan costs $99 per month."),
        ("plans", f"{PLANS}\n\nFrom 1 December the fee is $54."),
        ("plans", f"{TEAM}\n\nFrom 1 December the Business plan is $54.\n\n{BUSINESS}"),
        ("plans", f"{TEAM}\n\nFrom 1 December the setup fee is $100.\n\n{BUSINESS}"),
        ("plans", f"{TEAM} It used to cost $20 per month.\n\n{BUSINESS}"),
        ("cards", f"{CARDS}\n\n## Scale\n\n$99"),
        ("cards", CARDS.replace("per month", "per month\n\nSave $20", 1)),
        ("phí", f"{PHI} Hạn mức rút là 5.000.000đ mỗi ngày."),
    ],
)
def test_another_figure_flags_nothing(name, text):
    assert rechecked(name, text).verdict.flags == ()


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("fee", f"{FEE}\n\nFrom 1 December the fee is $44.\n\nFrom 1 March the fee is $54.", "$44 / $54"),
        ("cards", CARDS.replace("per month", "per month\n\nFrom 1 December the fee is $44.", 1), "$44"),
    ],
    ids=["two fit alike", "its labels are unsaid"],
)
def test_a_notice_that_would_not_pass_is_named_but_not_offered(name, text, named):
    verdict = rechecked(name, text).verdict
    assert (verdict.flags, verdict.new_figure, verdict.suggestion) == ((Flag.SOURCE_CHANGED,), named, None)


def test_a_dropped_plan_is_not_given_its_neighbours_price():
    verdict = rechecked("plans", BUSINESS).verdict
    assert (verdict.flags, verdict.suggestion) == ((Flag.SOURCE_CHANGED,), None)


def test_a_notice_that_is_taken_down_takes_its_flag_along():
    assert rechecked("fee", f"{FEE} From 1 December the fee is $44.", FEE).verdict.flags == ()


def best(text, **labels):
    [snapshot] = read(text).values()
    fact = fact_of({"value": "", "quote": ""} | labels)
    question = Question(fact, None, Figures(Page(snapshot.text)), snapshot, POLICY)
    found = lookup.clear_best(lookup.fitting_figures(question))
    return found and found.place.span.of(snapshot.text)


def test_the_best_figure_is_confirmed_and_has_no_equal():
    assert [best(CARDS, scope=plan) for plan in ("Team", "Business", "Scale", None)] == [
        "$19",
        "$49",
        None,
        None,
    ]


def test_a_long_filing_is_not_ranked_whole(monkeypatch):
    rows = [f"| Deposits at branch {number} | ${number}1 | ${number}2 |" for number in range(1, 600)]
    rows.insert(400, "| Net income | $7,001 | $7,002 |")
    seen, ranked = [], lookup.ranked
    monkeypatch.setattr(lookup, "ranked", lambda *args: seen.append(args) or ranked(*args))
    table = "\n".join(["| | 2025 | 2024 |", "| --- | --- | --- |", *rows])
    assert best(table, field="net income", period="2024") == "$7,002"
    assert len(seen) < 100
