"""What is added without a model. Each page is a newspaper's, and the run has only the company's word."""

from datetime import date

import pytest

from trustladder import services, verify
from trustladder.services.corroborate import corroborate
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
        (REVENUE, TABLE.format(2025), "950 tỷ đồng"),
    ],
)
def test_a_plain_statement_is_taken(fact, text, value):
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
