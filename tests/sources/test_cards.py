"""Price cards and grids that are built from plain boxes. The pages are model-written."""

import pytest

from trustladder import verify

URL = "https://norvik.example/pricing"
POLICY = {"entities": {"Norvik": {"official": ["norvik.example"]}}}


def checked(body, quote, value, **labels):
    fact = {"value": value, "quote": quote, "source_url": URL, "entity": "Norvik", **labels}
    source = {"url": URL, "html": f"<html><body><h1>Plans</h1>{body}</body></html>"}
    return verify([fact], [source], POLICY, offline=True).to_dict()["facts"][0]


def card(name, price, *features, badge=""):
    listed = "".join(f"<div class=feature>{each}</div>" for each in features)
    return f"<div class=card>{badge}<div class=name>{name}</div><div class=price>{price}</div>{listed}</div>"


CARDS = "<div>{}{}</div>".format(
    card("Solo", "<span>$</span><span>9</span><span>/month</span>", "Email Support", "3 projects"),
    card(
        "Studio",
        "<span>$</span><span>24</span><span>/month</span>",
        *("Everything in Solo", "Priority Support", "40 projects"),
        badge="<div class=badge>Most Popular</div>",
    ),
)
SWITCH = "<div>{}{}</div>".format(
    card("Solo", "<p class=monthly>$9/month</p><p class=yearly hidden>$7/month</p>"),
    card("Studio", "<p class=monthly>$24/month</p><p class=yearly hidden>$19/month</p>"),
)
PRICE_FIRST = "".join(
    f"<div><div>{price} per month</div><h4>{name}</h4><p>{size} GB SSD</p></div>"
    for name, price, size in (("Solo", "$9", 25), ("Studio", "$24", 60), ("Agency", "$80", 90))
)
TWO_TERMS = "".join(
    f"<div><h2>{name}</h2><p>{yearly}/month</p><p>billed annually or {monthly} month-to-month</p></div>"
    for name, yearly, monthly in (("Solo", "$7", "$9"), ("Studio", "$19", "$24"))
)


def tabs(*panels):
    """Each is a label and the prices of Solo and Studio, which are set as headings."""
    labels = "".join(f"<button role=tab id=t{at}>{label}</button>" for at, (label, *_) in enumerate(panels))
    plans = "<div><h4>Solo</h4><h1>{}/mo</h1><p>5 users</p></div>"
    plans += "<div><h4>Studio</h4><h1>{}/mo</h1><p>40 users</p></div>"
    shown = "".join(
        f"<div role=tabpanel aria-labelledby=t{at}>{plans.format(*prices)}</div>"
        for at, (_, *prices) in enumerate(panels)
    )
    return f"<div role=tablist>{labels}</div><div>{shown}</div>"


BILLING_TABS = tabs(("Pay monthly", "$9", "$24"), ("Pay yearly (save 20%)", "$7", "$19"))
SPLIT = "<div>{}{}</div>".format(
    *(
        card(name, f"<div>$</div><div>{price}</div><div>per seat</div><div>/ month</div>", "Growing teams")
        for name, price in (("Solo", 9), ("Studio", 24))
    )
)
GRID = """<div class=compare><h2>Compare plans</h2>
<div class=row><div></div><div>Solo</div><div>Studio</div></div>
<div class=row><div>Storage</div><div>5 GB</div><div>80 GB</div></div>
<div class=row><div>Audit log</div><div><svg aria-label="Not included"></svg></div>
  <div><img src=tick.svg alt="Included"></div></div>
</div>"""

COLUMNS = "<div>{}<div>Usage</div>{}{}</div>".format(
    *(
        "<div class='grid grid-cols-3'><div>{}</div><div>{}</div><div>{}</div></div>".format(*cells)
        for cells in (("", "Solo", "Studio"), ("Storage", "5 GB", "80 GB"), ("Seats", "1", "12"))
    )
)


@pytest.mark.parametrize(
    ("body", "quote", "value", "field"),
    [
        (CARDS, "$24/month", "$24/month", "price"),
        (CARDS, "40 projects", "40", "projects"),
        (SWITCH, "$24/month", "$24/month", "price"),
        (SWITCH, "$19/month", "$19/month billed annually", "price"),
        (BILLING_TABS, "$19/mo", "$19/month billed annually", "price"),
        (BILLING_TABS, "40 users", "40", "users"),
        (SPLIT, "$24 per seat / month", "$24 per seat/month", "price"),
        (COLUMNS, "Storage 5 GB 80 GB", "80 GB", "storage"),
        (PRICE_FIRST, "$24 per month", "$24/month", "price"),
        (TWO_TERMS, "$19/month", "$19/month billed annually", "price"),
        (TWO_TERMS, "$24 month-to-month", "$24/month billed monthly", "price"),
        (GRID, "Storage 5 GB 80 GB", "80 GB", "storage"),
    ],
)
def test_a_figure_belongs_to_its_cards_plan(body, quote, value, field):
    right, slip = (checked(body, quote, value, field=field, scope=plan) for plan in ("Studio", "Solo"))
    assert (right["grade"], right["needs_review"]) == ("MEDIUM", False), right["reason"]
    assert "WRONG_SUBJECT" in slip["flags"], slip["reason"]


@pytest.mark.parametrize(
    ("body", "quote", "value"),
    [
        (SPLIT, "$24 per seat / month", "$24 per seat per year"),
        (SWITCH, "$19/month", "$19/month"),
        (SWITCH, "$24/month", "$24/month billed annually"),
        (BILLING_TABS, "$19/mo", "$19/month"),
        (TWO_TERMS, "$24 month-to-month", "$24/month billed annually"),
        ("<h3>Studio</h3><p>$19/month</p><p>billed annually</p>", "$19/month", "$19/month"),
    ],
)
def test_a_yearly_price_is_not_the_monthly_one(body, quote, value):
    assert checked(body, quote, value, field="price", scope="Studio")["needs_review"]


def test_a_quote_may_run_over_both_sides_of_a_switch():
    fact = checked(SWITCH, "Studio $24/month $19/month", "$24/month", field="price", scope="Studio")
    assert not fact["needs_review"], fact["reason"]


def test_an_icon_is_read_by_its_label():
    assert checked(GRID, "Audit log Not included Included", "Included")["status"] == "OK"


def test_a_figure_belongs_to_the_vendor_of_its_section():
    review = "".join(
        f"<h2>{name}</h2><h3>Best Tool For Small Teams</h3><ul><li>Price: {price} per month</li></ul>"
        for name, price in (("Castell", "$15"), ("Oxlark", "$31"))
    )
    right, slip = (
        checked(review, "Price: $31 per month", "$31", entity=name, field="price")
        for name in ("Oxlark", "Castell")
    )
    assert (right["needs_review"], slip["needs_review"]) == (False, True)


def test_a_price_is_for_the_customers_of_its_tab():
    page = tabs(("Individual", "$9", "$24"), ("Family (5 adults)", "$15", "$39"))
    right, slip = (
        checked(page, "$39/mo", "$39/month", field="price", scope=f"Studio, {who}")
        for who in ("family", "individual")
    )
    assert (right["needs_review"], slip["needs_review"]) == (False, True), right["reason"]


@pytest.mark.parametrize(
    ("body", "quote", "value", "field", "right", "wrong"),
    [
        (
            "<p>The Basic plan is $9. Standard costs $12 and includes 250 automations.</p>",
            *("includes 250 automations", "250", "automations", "Standard", "Basic"),
        ),
        (
            "<p>Couple (20 devices)</p><p>$22/month</p><p>Family (50 devices)</p><p>$32/month</p>",
            *("50 devices", "50", "devices", "Family", "Couple"),
        ),
        (
            "<ul><li>Solo – $9/mo – For one.</li><li>Studio – $24/mo – For a few.</li></ul>",
            *("Studio – $24/mo", "$24/month", "price", "Studio", "Solo"),
        ),
    ],
)
def test_the_plan_before_does_not_carry_over(body, quote, value, field, right, wrong):
    results = [checked(body, quote, value, field=field, scope=plan) for plan in (right, wrong)]
    assert [each["needs_review"] for each in results] == [False, True], results[0]["reason"]


def test_a_price_for_several_users_is_not_one_users():
    page = "<p>Price: $11 / 25 users / month</p>"
    assert (
        "WRONG_SUBJECT"
        in checked(page, "$11 / 25 users / month", "$11 per user/month", field="price")["flags"]
    )


def test_a_hidden_quote_is_no_evidence_and_the_reason_says_why():
    fact = checked(
        f'{CARDS}<div style="display:none"><p>Agency: $200 a month</p></div>', "Agency: $200", "$200"
    )
    assert fact["status"] == "QUOTE_KHONG_KHOP" and "hides" in fact["reason"]


def test_a_price_is_for_the_term_over_its_row_of_cards():
    page = "".join(
        f"<div>{term} plans</div><div>{card('Solo', solo)}{card('Studio', studio)}</div>"
        for term, solo, studio in (("1-year", "$4/mo", "$6/mo"), ("1-month", "$11/mo", "$14/mo"))
    )
    right, slip = (
        checked(page, "$6/mo", "$6/month", field="price", scope=f"Studio, {term} plan")
        for term in ("1-year", "1-month")
    )
    assert (right["needs_review"], slip["needs_review"]) == (False, True), right["reason"]


def test_a_vendor_does_not_own_its_rivals_sections_of_its_own_blog():
    page = (
        "<h2>1. Norvik</h2><p>A 14-day free trial.</p><h2>2. Oxlark</h2><ul><li>30-day free trial</li></ul>"
    )
    results = [
        checked(page, f"{days}-day free trial", f"{days} days", field="free trial") for days in (14, 30)
    ]
    assert [each["needs_review"] for each in results] == [False, True]
