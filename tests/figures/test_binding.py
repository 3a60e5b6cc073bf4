"""Each label of a fact is confirmed, contradicted or unknown. The cases are model-labelled."""

import pytest

from trustladder import verify

URL = "https://filings.example/page"


def checked(page, value, quote=None, published=None, **labels):
    fact = {"value": value, "quote": quote or page.splitlines()[-1], "source_url": URL, **labels}
    source = {"url": URL, "text": page, "published": published}
    run = verify([fact], [source], {"official": ["filings.example"], "fresh_days": 36500}, offline=True)
    return run.to_dict()["facts"][0]


def table(*rows):
    return "\n".join(f"| {row} |" for row in rows)


# fmt: off
# A page, the labels of a fact, its figure, and a neighbouring one.
PROSE = [
    ("Services made up 40% of revenue. Services revenue grew 12%.",
     {"field": "services revenue growth"}, "12%", "40%"),
    ("# Norvik\nCompeting services charge $9 a month. We charge $7 a month.",
     {"entity": "Norvik", "field": "price"}, "$7", "$9"),
    ("# Ví Mây\nCác ví khác thu phí rút 5.000đ. Ví Mây thu phí rút 2.000đ.",
     {"entity": "Ví Mây", "field": "phí rút"}, "2.000đ", "5.000đ"),
    ("# Ví Mây\nNơi khác thu phí rút 5.000đ. Phí rút ở đây là 2.000đ.",
     {"entity": "Ví Mây", "field": "phí rút"}, "2.000đ", "5.000đ"),
    ("In the first nine months of 2025 and 2024, cash from operations was $171 million and $139 million.",
     {"field": "cash from operations", "period": "9M 2024"}, "$139 million", "$171 million"),
    ("The company raised its Plus plan from $27 to $33 a month. The Basic plan is $9 a month.",
     {"field": "price", "scope": "Plus"}, "$33", "$9"),
    ("Sales were $41 million, $37 million and $30 million in 2025, 2024 and 2023, respectively.",
     {"field": "revenue", "period": "2024"}, "$37 million", "$41 million"),
    ("Sales were $41 million and $37 million in 2025 and 2024, and costs were $9 million and $8 million.",
     {"field": "costs", "period": "2024"}, "$8 million", "$9 million"),
    ("Revenue rose by $6 million to $52 million.", {"field": "revenue"}, "$52 million", "$6 million"),
    ("Revenue rose by $6 million to $52 million.",
     {"field": "increase in revenue"}, "$6 million", "$52 million"),
    ("Net income was $7 million in 2025, compared with $4 million in 2024.",
     {"field": "net profit", "period": "2025"}, "$7 million", "$4 million"),
    ("Norvik earned a net profit of $4 million on revenue of $90 million.",
     {"field": "revenue"}, "$90 million", "$4 million"),
    ("Norvik, Castell and Oxlark run 120, 340 and 75 stores, respectively.",
     {"entity": "Castell", "field": "stores"}, "340", "120"),
    ("Doanh thu của Ví Mây đạt 900 tỷ đồng, lợi nhuận sau thuế đạt 120 tỷ đồng.",
     {"entity": "Ví Mây", "field": "net profit"}, "120 tỷ đồng", "900 tỷ đồng"),
    ("Tỉnh có 410 hợp tác xã, trong đó 96 hợp tác xã nông nghiệp.",
     {"field": "số hợp tác xã", "scope": "nông nghiệp"}, "96", "410"),
    ("Giá gạo tăng 500 đồng/kg, lên 18.500 đồng/kg.", {"field": "giá gạo"}, "18.500 đồng/kg", "500 đồng/kg"),
    ("Giai đoạn 1 có vốn đầu tư 300 tỷ đồng, giai đoạn 2 có vốn đầu tư 450 tỷ đồng.",
     {"field": "vốn đầu tư", "scope": "giai đoạn 2"}, "450 tỷ đồng", "300 tỷ đồng"),
    ("Ông Lê Văn Tám (58 tuổi) đi cùng ông Đỗ Minh Khoa (41 tuổi).",
     {"entity": "Đỗ Minh Khoa", "field": "tuổi"}, "41 tuổi", "58 tuổi"),
    ("Norvik costs $12 per seat on Starter and $31 per seat on Growth.",
     {"field": "price", "scope": "Growth"}, "$31", "$12"),
]
TABLES = [
    (table(" | Year ended | ", " | 2025 | 2024", "Sales | 810 | 640"),
     {"field": "sales", "period": "2024"}, "640", "810"),
    (table("Item | Europe | ⇠ | Asia | ⇠", "⇡ | 2025 | 2024 | 2025 | 2024", "--- | --- | --- | --- | ---",
           "Sales | 81 | 64 | 33 | 27"),
     {"field": "sales", "period": "2025", "scope": "Asia"}, "33", "81"),
    (table("Item | 2025 | 2024 | Change", "Sales | 810 | 640 | 170"),
     {"field": "change in sales"}, "170", "810"),
    (table("Item | 2025 | | 2024 | ", "Net income | $ | 75 | $ | 62"),
     {"field": "lợi nhuận sau thuế", "period": "2024"}, "62", "75"),
]
UNKNOWN = [
    ("Acme's marketing budget was $40 million.", "$40 million", {"field": "headcount cost ratio"}, "field"),
    ("The chargeback fee is $15.", "$15", {"field": "statement fee"}, "field"),
    ("Alpha charges a fee.\n\nThe revenue of Alpha was $315 million.", "$315 million",
     {"field": "fee"}, "field"),
    ("Revenue was $40 million.", "$40 million", {"field": "revenue", "period": "2019"}, "period"),
    ("Revenue was $40 million.", "$40 million", {"field": "revenue", "scope": "Brazil"}, "scope"),
    ("The plan costs $9.", "$9", {"field": "price", "scope": "Growth"}, "scope"),
    ("The plan costs $9 a month.", "$9 a month billed annually", {"field": "price"}, "terms"),
    (table("Item | North | South", "Stores | 112 | 340"), "340", {"field": "stores"}, "field"),
]
UNITS = [
    (table("(In millions) | 2025", "Sales | $810"), "$810 million"),
    (table("Sales by region, $ million | 2025", "Asia | 810"), "$810 million"),
    (table(" | 2025 | 2024", " | (in thousands) | ", "Sales | $900 | $810"), "$810 thousand"),
    ("Amounts are in millions of dollars:\n\n" + table("Item | 2025", "Sales | 810"), "$810 million"),
    (table("(In millions, except per share) | 2025", "Earnings per share | $8.10"), "$8.10"),
    ("Đơn vị tính: 1.000 đồng\n\n" + table("Chỉ tiêu | 2025", "Doanh thu | 810"), "810 nghìn đồng"),
]
# A page, its one figure, and the field that it has. The other field has no figure to rival it.
WITHOUT_A_FIGURE = [
    (table("Item | 2025", "--- | ---", "Widgets | —", "Gadgets | 5,000"), "5,000", "gadgets", "widgets"),
    (table("Revenue | Nordics | Benelux", "--- | --- | ---", "Hardware | n/a | $6,000"),
     "$6,000", "Benelux hardware revenue", "Nordics hardware revenue"),
    (table("Plan | Team | Enterprise", "--- | --- | ---", "Price | $12 | Contact us"),
     "$12", "Team price", "Enterprise price"),
    ("# Pricing\n## Enterprise\nContact us\n## Team\n$12 per month", "$12", "Team price", "Enterprise price"),
    (table("Phí | Thẻ Chuẩn | Thẻ Vàng", "--- | --- | ---", "Phí thường niên | Không áp dụng | 200.000đ"),
     "200.000đ", "phí thường niên thẻ Vàng", "phí thường niên thẻ Chuẩn"),
]
# fmt: on


@pytest.mark.parametrize(("page", "value", "own", "other"), WITHOUT_A_FIGURE)
def test_a_row_column_or_card_with_no_figure_does_not_take_its_neighbours(page, value, own, other):
    assert not checked(page, value, field=own)["needs_review"]
    assert "WRONG_SUBJECT" in checked(page, value, field=other)["flags"]


def test_a_list_that_lacks_a_figure_does_not_give_the_other_to_both_years():
    page = "Legal costs were immaterial and $9 million in 2025 and 2024, respectively."
    assert checked(page, "$9 million", field="legal costs", period="2025")["needs_review"]


def test_what_a_company_earned_is_not_taken_for_its_revenue():
    assert checked("The retailer earned $3 billion.", "$3 billion", field="revenue")["needs_review"]


def test_a_change_from_the_current_figure_is_no_range():
    page = "The bill raises the income limit from the current $150,000 to $220,000."
    assert not checked(page, "$220,000", field="income limit")["needs_review"]
    assert checked(page, "$150,000", field="income limit")["needs_review"]


def test_a_suggestion_keeps_the_word_that_makes_it_inexact():
    page = "Norvik has 90 stores, while Castell has more than 300 stores."
    assert (
        checked(page, "90", entity="Castell", field="stores")["suggestion"]["value"] == "more than 300 stores"
    )


def test_a_row_with_no_name_answers_nothing():
    assert checked("| | SSO 5", "yes", "SSO 5", field="SSO", scope="Pro")["status"] == "VALUE_NOT_IN_QUOTE"


@pytest.mark.parametrize(("page", "labels", "true", "wrong"), PROSE + TABLES)
def test_the_labels_pick_one_figure(page, labels, true, wrong):
    right, slip = checked(page, true, **labels), checked(page, wrong, **labels)
    assert not right["needs_review"], right["reason"]
    assert set(right["binding"].values()) == {"confirmed"}
    assert "WRONG_SUBJECT" in slip["flags"], slip["reason"]


@pytest.mark.parametrize(("page", "labels", "true", "wrong"), PROSE[:6] + TABLES)
def test_the_figure_that_fits_is_suggested_and_passes(page, labels, true, wrong):
    suggestion = checked(page, wrong, **labels)["suggestion"]
    assert true in suggestion["value"]
    assert not checked(page, suggestion["value"], suggestion["quote"], **labels)["needs_review"]


@pytest.mark.parametrize(("page", "value", "labels", "label"), UNKNOWN)
def test_what_the_source_does_not_say_is_not_confirmed(page, value, labels, label):
    fact = checked(page, value, **labels)
    assert fact["binding"][label] == "unknown"
    assert ("UNCONFIRMED" in fact["flags"], fact["grade"], fact["needs_review"]) == (True, "LOW", True)


def test_a_budget_filed_as_revenue_is_not_trusted():
    fact = checked("Acme's marketing budget was $40 million.", "$40 million", entity="Acme", field="revenue")
    assert (fact["grade"], fact["needs_review"]) == ("LOW", True)


def test_a_subject_carries_over_from_the_sentence_before():
    page = "Castell runs 90 depots.\n\nOxlark went public in May. It has 87 warehouses."
    ours, theirs = (
        checked(page, "87", "It has 87 warehouses.", entity=name, field="warehouses")
        for name in ("Oxlark", "Castell")
    )
    assert (ours["needs_review"], theirs["needs_review"]) == (False, True)


@pytest.mark.parametrize(
    "page", ["Last year revenue was $40 million.", "Năm ngoái, doanh thu đạt 40 triệu USD."]
)
def test_last_year_counts_from_the_date_of_the_page(page):
    results = [
        checked(page, "$40 million", published=day, field="revenue", period="2024")["binding"]["period"]
        for day in ("2025-03-01", "2026-03-01", None)
    ]
    assert results == ["confirmed", "contradicted", "unknown"]


def test_a_fact_without_labels_has_none_to_confirm():
    fact = checked("Revenue was $40 million.", "$40 million")
    assert (fact["binding"], fact["needs_review"]) == ({}, False)


@pytest.mark.parametrize(("page", "value"), UNITS)
def test_a_table_lends_its_unit_wherever_it_is_stated(page, value):
    other = value.replace("million", "billion").replace("thousand", "million").replace("nghìn", "triệu")
    assert checked(page, value)["status"] == "OK"
    assert checked(page, other if other != value else f"{value} million")["status"] == "VALUE_NOT_IN_QUOTE"


def test_a_dealers_two_prices_are_told_apart():
    page = "Vàng miếng được niêm yết ở mức 80,5-83,5 triệu đồng/lượng (mua - bán)."
    values = ("83,5 triệu đồng/lượng", "80,5 triệu đồng/lượng")
    assert [checked(page, each, field="giá bán")["status"] for each in values] == ["OK", "VALUE_NOT_IN_QUOTE"]


def test_a_row_may_give_a_class_before_the_name():
    page = table("Class | Carrier | Flights", "--- | --- | ---", "LCC | Oxlark | 63", "FSC | Castell | 49")
    results = [checked(page, "49", entity=name, field="flights") for name in ("Castell", "Oxlark")]
    assert [each["needs_review"] for each in results] == [False, True]


TERMS = table("Tier | 1 month | 1 year", "Standard | $12 | $5/mo", "Ultra | $16 | $7/mo")
RELEASE = "Fourth Quarter 2025 Highlights\n\nFree cash flow was $41 million.\n\nFull Year 2025 Highlights\n\n"


@pytest.mark.parametrize(
    ("page", "value", "labels", "label", "wrong"),
    [
        (TERMS, "$7/month", {"field": "price", "scope": "Ultra, 1 year"}, "scope", "Ultra, 1 month"),
        (
            RELEASE + "Revenue was $792 million.",
            "$792 million",
            {"field": "revenue", "period": "2025"},
            "period",
            "Q4 2025",
        ),
        (
            "Non-GAAP operating income was $32 million.",
            "$32 million",
            {"field": "adjusted operating income"},
            "field",
            "GAAP operating income",
        ),
        (
            table(
                "Plan | Starter | Growth | Business",
                "--- | --- | --- | ---",
                "Storage | 5 GB | 50 GB | 90 GB",
            ),
            "50 GB",
            {"field": "storage", "scope": "Growth"},
            "scope",
            "Business",
        ),
        (
            "The fee is 2% for limits up to £25,000.",
            "2%",
            {"field": "fee", "scope": "limits up to £25,000"},
            "scope",
            "limits above £25,000",
        ),
    ],
)
def test_one_changed_label_stops_a_fact(page, value, labels, label, wrong):
    right, slip = checked(page, value, **labels), checked(page, value, **labels | {label: wrong})
    assert (right["needs_review"], slip["binding"][label]) == (False, "contradicted"), right["reason"]


def test_a_sum_is_no_fee_where_the_sentence_before_gives_the_fee():
    fact = checked(
        "Alpha charges a fee of $3.50.\n\nThe revenue of Alpha was $315 million.", "$315 million", field="fee"
    )
    assert (fact["binding"]["field"], fact["suggestion"]["value"]) == ("contradicted", "$3.50")
