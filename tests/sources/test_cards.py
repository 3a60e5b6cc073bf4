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
GRID = """<div class=compare>
<div class=row><div></div><div>Solo</div><div>Studio</div></div>
<div class=row><div>Storage</div><div>5 GB</div><div>80 GB</div></div>
<div class=row><div>Audit log</div><div><svg aria-label="Not included"></svg></div>
  <div><img src=tick.svg alt="Included"></div></div>
</div>"""


@pytest.mark.parametrize(
    ("body", "quote", "value", "field"),
    [
        (CARDS, "$24/month", "$24/month", "price"),
        (CARDS, "40 projects", "40", "projects"),
        (SWITCH, "$24/month", "$24/month", "price"),
        (SWITCH, "$19/month", "$19/month billed annually", "price"),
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
        (SWITCH, "$19/month", "$19/month"),
        (SWITCH, "$24/month", "$24/month billed annually"),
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
