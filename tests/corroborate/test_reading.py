"""What is added without a model. Each page is a newspaper's, and the run has only the company's word."""

from datetime import date

import pytest

from trustladder import services, verify
from trustladder.corroborate import second_sources
from trustladder.services.corroborate import corroborate, could_gain
from trustladder.store import Store

POLICY = {
    "press": ["bao.example"],
    "entities": {"Ví Y": {"official": ["y.example"], "aliases": ["YPay"]}, "Ví Z": {}},
    "fields": {
        "phí rút": {"aliases": ["withdrawal fee"]},
        "doanh thu": {"aliases": ["revenue"]},
        "phí nạp": {},
    },
}
FEE = {"field": "phí rút", "value": "2.000đ", "quote": "Phí rút là 2.000đ."}
REVENUE = {
    "field": "doanh thu",
    "period": "2025",
    "value": "900 tỷ đồng",
    "quote": "Doanh thu năm 2025 đạt 900 tỷ đồng.",
}
GOLD = {**FEE, "scope": "Gói Vàng"}
TABLE = "Đơn vị: tỷ đồng\n| Ví Y | {} | 2024 |\n| --- | --- | --- |\n| Doanh thu | 950 | 700 |"


def taken(fact, text):
    row = {"entity": "Ví Y", "source_url": "https://y.example/a", **fact}
    sources = {"https://y.example/a": fact["quote"], "https://bao.example/b": text}
    with Store() as store:
        services.save_run(store, verify([row], sources, POLICY, True, date(2026, 6, 30)), label="test")
        return [each.fact.fact.value for each in corroborate(store, None, None, None).added]


@pytest.mark.parametrize(
    ("fact", "text", "value"),
    [
        (FEE, "Ví Y thu phí rút 2.000đ mỗi giao dịch.", "2.000đ"),
        (FEE, "Phí rút của Ví Y hiện là 3.000 đồng.", "3.000 đồng"),
        (FEE, "Ví Z thu phí rút 1.000đ, còn Ví Y thu phí rút 2.500đ.", "2.500đ"),
        (FEE, "YPay charges a withdrawal fee of VND 2,000.", "VND 2,000"),
        (
            FEE,
            "| Ví | Phí nạp | Phí rút |\n| --- | --- | --- |\n| Ví Z | 1đ | 2đ |\n| Ví Y | 500đ | 2.200đ |",
            "2.200đ",
        ),
        (GOLD, "Với Gói Vàng, Ví Y thu phí rút 1.000đ.", "1.000đ"),
        (REVENUE, "Năm 2025, doanh thu của Ví Y đạt 900 tỷ đồng, tăng 30% so với năm 2024.", "900 tỷ đồng"),
        (REVENUE, "YPay reported revenue of VND 880 billion for 2025.", "VND 880 billion"),
        (REVENUE, TABLE.format(2025), "950 tỷ VND"),
    ],
)
def test_a_confirmed_figure_is_taken(fact, text, value):
    assert taken(fact, text) == [value]


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        (FEE, "Ví Y ra mắt từ lâu. Ví Z thu phí rút 2.000đ."),
        (FEE, "Ví Y có một đối thủ mới. Ví Lạ thu phí rút 2.000đ."),
        (FEE, "Ví Y có một đối thủ mới.\n\nPhí rút là 2.000đ."),
        (FEE, "Ví Y thu phí nạp 2.000đ."),
        (FEE, "Ví Y thu phí rút quốc tế 2.000đ."),
        (FEE, "Ví Y thu phí rút tối đa 2.000đ."),
        (FEE, "Ví Y không thu phí rút 2.000đ."),
        (FEE, "Ví Y sẽ thu phí rút 2.000đ."),
        (FEE, "Ví Y từng thu phí rút 2.000đ."),
        (FEE, "Ví Y thu phí rút 2.000đ?"),
        (FEE, "Ví Y thu phí rút 2.000đ mỗi tháng."),
        (FEE, "Ví Y thu phí rút 2.000đ + 0,5%."),
        (FEE, "Năm 2019, Ví Y thu phí rút 2.000đ."),
        (FEE, "Tại Thái Lan, Ví Y thu phí rút 2.000đ."),
        (FEE, "Tại Lào Ví Z thu 1.000đ, còn Ví Y thu phí rút 2.000đ."),
        (FEE, "Theo tin đồn, Ví Y thu phí rút 2.000đ."),
        (FEE, "Theo kế hoạch, Ví Y thu phí rút 2.000đ."),
        (FEE, "Ví Y thu phí rút 2.000đ, áp dụng cho doanh nghiệp."),
        (FEE, "## Khách hàng doanh nghiệp\n\nVí Y thu phí rút 2.000đ."),
        (FEE, "## Năm 2019\n\nVí Y thu phí rút 2.000đ."),
        (FEE, "Ví Y thu phí rút 2.000đ.\n\nVí Y thu phí rút 5.000đ."),
        (FEE, "YPay charges a withdrawal fee of $2."),
        (FEE, "If YPay charges a withdrawal fee of VND 2,000, users will leave."),
        (GOLD, "Ví Y thu phí rút 2.000đ."),
        (GOLD, "Với Gói Bạc, Ví Y thu phí rút 2.000đ."),
        (REVENUE, "Doanh thu của Ví Y đạt 900 tỷ đồng."),
        (REVENUE, "Quý IV/2025, doanh thu của Ví Y đạt 900 tỷ đồng."),
        (REVENUE, "Năm 2025, doanh thu quảng cáo của Ví Y đạt 900 tỷ đồng."),
        (REVENUE, "Năm 2025, doanh thu của Ví Y tăng 900 tỷ đồng."),
        (REVENUE, "YPay had revenue of VND 90,000 per user in 2025."),
        (REVENUE, TABLE.format("Kế hoạch 2025")),
    ],
)
def test_anything_less_is_left_alone(fact, text):
    assert taken(fact, text) == []


COMPARISON = """# The best team tools

## Acme

- Starter – $5/mo (annual) – For freelancers.
- Team – $8/mo (annual) – For small groups.
- Enterprise – $30/mo (annual) – For large businesses.

## Bolt

- Team – $9/mo (annual) – For small groups.
"""
GRID = """# Acme

| Plan | Billed monthly | Billed annually |
| --- | --- | --- |
| Team | $10/month | $8/month |
"""


def study(store, page, *prices):
    """Acme's own page gives each price, which is its field, scope and value."""
    rows = [
        {
            "entity": "Acme",
            "field": field,
            "scope": scope,
            "value": value,
            "source_url": f"https://acme.example/{n}",
        }
        | {"source_url": f"https://acme.example/{n}", "quote": f"The {field} of {scope} is {value}."}
        for n, (field, scope, value) in enumerate(prices)
    ]
    sources = {row["source_url"]: row["quote"] for row in rows} | {"https://bao.example/b": page}
    policy = {"entities": {"Acme": {"official": ["acme.example"]}}}
    return services.save_run(store, verify(rows, sources, policy, True, date(2026, 6, 30)), label="test")


def prices_taken(page, *prices):
    with Store() as store:
        found = corroborate(store, study(store, page, *prices), None, None)
    return [(each.before.value, each.fact.fact.value, len(each.after.facts)) for each in found.added]


@pytest.mark.parametrize("amount", ["$8", "$5", "$9", "$30"])
def test_a_findings_own_amount_plays_no_part(amount):
    ours = f"{amount}/month billed annually"
    assert prices_taken(COMPARISON, ("price", "Team", ours)) == [(ours, "$8/month billed annually", 2)]


@pytest.mark.parametrize(
    "price",
    [
        ("price", "Business", "$30/month billed annually"),
        ("price", "Growth", "$8/month billed annually"),
        ("price", "Team", "$8/month billed monthly"),
        ("price", "Team", "$8/year"),
        ("setup fee", "Team", "$8/month billed annually"),
    ],
)
def test_a_comparison_without_the_price_adds_nothing(price):
    assert prices_taken(COMPARISON, price) == []


@pytest.mark.parametrize(("row", "count"), [("Team", 1), ("Team, two-year price", 0)])
def test_a_longer_commitment_is_another_price(row, count):
    page = f"# Acme\n\n| Plan | Price |\n| --- | --- |\n| {row} | $4/month |"
    assert len(prices_taken(page, ("price", "Team", "$8/month"))) == count


def test_each_billing_term_gets_its_own_price():
    monthly, yearly = "$11/month billed monthly", "$7/month billed annually"
    assert prices_taken(GRID, ("price", "Team", monthly), ("price", "Team", yearly)) == [
        (monthly, "$10/month billed monthly", 2),
        (yearly, "$8/month billed annually", 2),
    ]


@pytest.mark.parametrize(("ours", "theirs"), [("$1/month", "$14"), ("$1/year", "$132")])
def test_a_grid_whose_rows_say_how_often_is_read(ours, theirs):
    rows = ("Acme plans and pricing | Solo | Team", "--- | --- | ---", "Monthly billing | $7 | $14")
    rows += ("Annual billing | $60 | $132", "Average monthly cost for annual plans | $5 | $11")
    page = "## Acme\n\n" + "\n".join(f"| {row} |" for row in rows)
    assert prices_taken(page, ("price", "Team", ours)) == [(ours, ours.replace("$1", theirs), 2)]


def test_another_row_under_the_plan_is_not_its_price():
    page = (
        "## Acme pricing\n\n| | Solo | Team |\n| --- | --- | --- |\n| Extra storage | $2/month | $4/month |"
    )
    assert prices_taken(page, ("price", "Team", "$4/month")) == []


def test_a_finding_of_two_wordings_gains_one_fact():
    ours = "$8/month billed annually"
    assert prices_taken(COMPARISON, ("cost", "Team plan", ours), ("price", "Team", ours)) == [
        (ours, "$8/month billed annually", 3)
    ]


@pytest.mark.parametrize(("name", "is_read"), [("Acme", True), ("Acmeology", False)])
def test_only_a_page_that_names_the_competitor_is_offered_and_read(name, is_read, monkeypatch):
    read, reader = [], second_sources.Reader
    monkeypatch.setattr(second_sources, "Reader", lambda *given: read.append(given) or reader(*given))
    with Store() as store:
        run = study(store, COMPARISON.replace("Acme", name), ("price", "Team", "$8/month"))
        corroborate(store, run, None, None)
        assert (could_gain(store, run), bool(read)) == (is_read, is_read)


def test_a_job_that_is_cancelled_while_reading_leaves_no_run():
    def cancel(stage, done, total):
        raise KeyboardInterrupt(stage)

    with Store() as store:
        run = study(store, COMPARISON, ("price", "Team", "$8/month billed annually"))
        with pytest.raises(KeyboardInterrupt, match="read"):
            corroborate(store, run, None, None, progress=cancel)
        assert services.run_info(store).id == run
