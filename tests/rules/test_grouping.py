"""Names that surely mean the same form one finding, and no others do."""

import pytest

from trustladder import verify
from trustladder.inputs.facts import to_facts
from trustladder.inputs.policy import to_policy
from trustladder.rules.check import stated_figures
from trustladder.rules.finding import CheckedFact
from trustladder.rules.grouping import findings_among
from trustladder.rules.verdict import Status, Verdict


def groups(*rows, policy=None):
    """Each row is "field | scope | value", or the first of those. Returns the rows' places by finding."""
    given = []
    for row in rows:
        field, scope, value, *_ = (*map(str.strip, row.split("|")), "", "")
        about = {"entity": "Acme", "field": field, "scope": scope}
        given.append({**about, "value": value or "$9", "quote": "", "source_url": ""})
    checked = [
        CheckedFact(fact, Verdict(Status.OK, (), figures=stated_figures(fact))) for fact in to_facts(given)
    ]
    return [[checked.index(each) for each in group] for group in findings_among(checked, to_policy(policy))]


@pytest.mark.parametrize(
    "rows",
    [
        ("revenue", "doanh thu", "Total revenue", "Acme revenue", "sales"),
        ("net revenue", "doanh thu thuần", "Net sales"),
        ("phí rút", "withdrawal fee", "phi rut", "fee for withdrawal", "phí rút tiền"),
        ("phí rút | | 2.000đ", "withdrawal fee | | 3.000đ/giao dịch"),
        ("lãi suất | | 5%/năm", "interest rate | | 6%"),
        ("number of stores", "số lượng cửa hàng", "stores"),
        ("monthly active users", "MAU"),
        ("daily limit", "hạn mức ngày", "limit per day"),
        ("storage | Free", "Free plan storage"),
        ("users | Việt Nam", "người dùng | Vietnam"),
        (
            *("Monthly price | Team | $9", "Price per month | Team plan | $12", "Giá gói Team hàng tháng"),
            *(
                "Team price | | $10/month",
                "price_per_month | team",
                "pricePerMonth | Team",
                "Giá/tháng | gói Team",
            ),
            *(
                "monthly cost | Team",
                "phí thuê bao tháng | Team",
                "price (USD/month) | Team",
                "price/mo | Team",
            ),
            *(
                "price | Team | $11 per user per month",
                "price | Team | $12/month billed monthly",
                "giá | Team | $13",
            ),
            "price | | $14 a month on the Team plan",
            "giá khi thanh toán hàng tháng | Team | $9/tháng",
        ),
        (
            *("Annual price | Team | $8/month", "price | Team (annual) | $7/month"),
            *("price | Team | $8 a month, billed annually", "Price per month, billed yearly | Team | $8"),
        ),
        ("price | Team | $8/month billed annually", "price | Team | $8 per month"),  # it only says less
        ("phí | | 10.000đ/tháng", "phí | | 10.000đ/năm"),  # a conflict, as the labels are the same
        ("price | Team | $9", "price | Team | 200.000đ"),
        ("price | Team | $9/month", "price | Team | $9/year"),
        ("price | Team | $9/month billed annually", "price | Team | $12"),
        ("annual price | Team | $8/month", "annual price | Team | $120/year", "annual price | Team | $10"),
        ("giá gói | | 90.000đ/tháng", "giá gói | | Gói Premium giá 120.000đ/tháng"),
        (
            "phí duy trì | | 10.000đ/tháng",
            "phí duy trì | | 50.000đ/năm",
            "maintenance fee | | 10,000 VND/month",
        ),
    ],
)
def test_names_that_meet(rows):
    assert groups(*rows) == groups(*reversed(rows)) == [list(range(len(rows)))]


@pytest.mark.parametrize(
    "rows",
    [
        ("revenue", "Cost of revenue", "net revenue", "revenue growth", "deferred revenue", "annual revenue"),
        ("revenue 2024", "revenue 2025", "revenue per employee", "revenue per user", "employees per revenue"),
        (
            "price | Business",
            "price | Enterprise",
            "price | Pro",
            "price | Pro+",
            "Professional price",
            "price",
        ),
        ("price | Plan A", "price | Plan B", "price | Plan"),
        ("price | Team", "giảm giá | Team", "list price | Team", "setup fee | Team", "price per GB | Team"),
        ("Monthly price | Team | $9", "Annual price | Team | $90", "price | Team | $7/month billed annually"),
        ("price | Team | $10/month billed monthly", "price | Team | $8/month billed annually"),
        ("price per user per month | Team", "price per GB per month | Team"),
        ("Monthly price | Team | $9", "Giá hàng tháng | Team | 200.000đ"),
        ("profit | | $9", "lợi nhuận | | 9%"),
        ("phí giao dịch trên 5 triệu", "phí giao dịch dưới 5 triệu", "phí giao dịch"),
        ("phí chuyển | từ Huế đến Vinh", "phí chuyển | từ Vinh đến Huế"),
        ("profit before tax", "profit after tax", "non-GAAP profit", "GAAP profit", "profit"),
        ("tiền vào", "tiền ra", "vốn vay", "cho vay", "call duration", "call count", "total price", "price"),
        ("lãi suất USD", "lãi suất VND", "transfer fee in USD", "transfer fee in EUR"),
        (
            "fee | USD to EUR",
            "fee | USD to GBP",
            "fee | Region 1",
            "fee | Tier 1",
            "debt/equity",
            "equity/debt",
        ),
        ("giá vé | Huế - Vinh", "giá vé | Vinh - Huế", "giá vé | Huế đi Vinh", "giá vé | Vinh đi Huế"),
        ("phí | iPhone 15", "giá | iPhone 15"),
        ("price | Team | $10/month", "price | Team | $100/year"),
        ("delivery days", "daily delivery", "transaction value", "transaction count"),
        ("quy mô thị trường", "quy mô"),
    ],
)
def test_names_that_do_not(rows):
    assert groups(*rows) == [[place] for place in range(len(rows))]


def test_a_fact_on_other_terms_does_not_dissolve_a_conflict():
    assert groups("price | Team | $10/month", "price | Team | $12", "price | Team plan | $100/year") == [
        [0, 1],
        [2],
    ]


def test_the_policy_keeps_two_names_apart_and_a_third_still_meets_one():
    policy = {"fields": {"revenue": {"distinct": ["doanh số"]}}}
    assert groups("revenue", "doanh số", "doanh thu", policy=policy) == [[0, 2], [1]]


def test_two_prices_under_other_names_are_a_conflict_and_two_spellings_are_one_company():
    pages = {
        "https://giaomau.example/gia": "# Giao Mau pricing\n\nThe Team plan costs $9 per month.",
        "https://bao.example/a": "Giao Mau's Team plan costs $12 per month.",
    }
    names = [("GiaoMau", "Monthly price", "Team", "$9"), ("Giao Mau", "Price per month", "Team plan", "$12")]
    facts = [
        dict(
            zip(("entity", "field", "scope", "value"), row, strict=True),
            source_url=url,
            quote=text.split("\n")[-1],
        )
        for row, (url, text) in zip(names, pages.items(), strict=True)
    ]
    policy = {"entities": {"Giao Mau": {"official": ["giaomau.example"]}}}
    [finding] = verify(facts, pages, policy, offline=True).to_dict()["findings"]
    assert (finding["cross_check"], finding["resolved_by"], finding["value"]) == (
        "CONFLICT",
        "official",
        "$9",
    )
    run = verify(facts, pages, offline=True).to_dict()
    assert [each["binding"]["entity"] for each in run["facts"]] == ["confirmed", "confirmed"]
    assert [each["cross_check"] for each in run["findings"]] == ["CONFLICT"]
