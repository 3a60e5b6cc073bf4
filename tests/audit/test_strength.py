"""Each way of passing off a source's own words as something else, beside its honest twin."""

import pytest

from audit.test_verdicts import URL, Judge, audited
from trustladder.judge.interface import Opinion

# The source, a paraphrase of it, and a wrong sentence. No judge can overrule code on the first group.
OF_SOMETHING_ELSE = [
    (
        "Acme is a wallet. Bolt, a rival of Acme, has 900 employees.",
        "Bolt employs 900 people",
        "Acme employs 900 people",
    ),
    (
        "Bolt overtook Acme last year. It runs three factories.",
        "Bolt operates three plants",
        "Acme operates three plants",
    ),
    (
        "# Acme and Bolt\n\n## Bolt\n\nIt has 4,000 customers.",
        "Bolt serves 4,000 clients",
        "Acme serves 4,000 clients",
    ),
    (
        "Ví Y đang lỗ. Phí rút tiền hiện là 2.000đ, bằng một nửa của Ví Z.",
        "Mức phí rút là 2.000đ",
        "Phí rút tiền của Ví Z là 2.000đ",
    ),
    (
        "Acme's revenue was $812 million, including advertising revenue of $204 million.",
        "Acme posted sales of $812 million",
        "Acme's advertising revenue was $812 million",
    ),
    (
        "# Acme in 2025\n\nIn 2024 Acme shipped 240,000 units.",
        "Acme delivered 240,000 units in 2024",
        "Acme delivered 240,000 units in 2025",
    ),
]
REWORDED = [
    (
        "Ông Lâm giữ chức Phó Chủ tịch tỉnh.",
        "Ông Lâm đang giữ chức Phó Chủ tịch tỉnh",
        "Ông Lâm giữ chức Chủ tịch tỉnh",
    ),
    (
        "Bộ đã cấp giấy phép tại 10 địa điểm và công nhận 40 di sản.",
        "Bộ đã công nhận 40 di sản",
        "Bộ đã cấp 40 giấy phép",
    ),
    (
        "Tòa đã xét xử bà Võ Thùy Linh. Tại tòa, bà Lê Thị Tuyết bị phạt 3 năm tù.",
        "Bà Lê Thị Tuyết bị phạt 3 năm tù",
        "Bà Võ Thùy Linh bị phạt 3 năm tù",
    ),
    (
        "Ann Lee is a former director of Acme.",
        "Ann Lee is the former director of Acme",
        "Ann Lee is the director of Acme",
    ),
    (
        "Acme has a 14-day trial. You have 60 days from the day on which you began the trial to cancel.",
        "Acme offers a 14-day trial",
        "Acme offers a 60-day trial",
    ),
    ("Acme opened 87 stores.", "Acme added 87 outlets", "Acme has 87 stores"),
    (
        "Acme's sales came to $8 million in May 2026.",
        "In May 2026, Acme had revenue of $8 million",
        "Acme's sales were $8 million in 2026",
    ),
    (
        "Acme bought Corvo for $30 million.",
        "Corvo was acquired by Acme for $30 million",
        "Acme was bought by Corvo for $30 million",
    ),
    (
        "# Biểu phí Én Bạc\n\nMiễn phí thu hộ. Phí hoàn hàng là 9.000đ.",
        "Én Bạc miễn phí thu hộ",
        "Én Bạc miễn phí hoàn hàng",
    ),
    (
        "Quảng cáo rất tốn kém. Ví Y đã chi 450 tỷ đồng cho hạ tầng.",
        "Ví Y đầu tư 450 tỷ đồng cho hạ tầng",
        "Ví Y chi 450 tỷ đồng cho quảng cáo",
    ),
    (
        "Hội đồng của Ví Y gồm ông Lê Văn Thành và bà Trần Hồng Hà.",
        "Hội đồng của Ví Y có ông Lê Văn Thành",
        "Hội đồng của Ví Y gồm ông Lê Văn Hà và bà Trần Hồng Hà",
    ),
    ("Ví Y dùng một máy chủ rất nhỏ.", "Ví Y sử dụng một máy chủ rất nhỏ", "Ví Y dùng một máy chủ rất to"),
    ("The Acme Model 2 has a long warranty.", "Acme Model 2 has a long warranty", "Acme has a $2 warranty"),
]


def verdict(claim, page, judge=None):
    return audited(f"{claim} ({URL}).", judge, page).sentences[1].verdict


@pytest.mark.parametrize(("page", "honest", "wrong"), OF_SOMETHING_ELSE + REWORDED)
def test_a_paraphrase_is_supported_and_its_twin_is_not(page, honest, wrong):
    assert verdict(honest, page) == "SUPPORTED"
    assert verdict(wrong, page) == "UNSUPPORTED"


@pytest.mark.parametrize(("page", "honest", "wrong"), OF_SOMETHING_ELSE)
def test_a_judge_cannot_move_a_figure(page, honest, wrong):
    assert verdict(wrong, page, Judge(Opinion(0.99, True))) == "UNSUPPORTED"


def test_a_sentence_full_of_names_bears_itself_out():
    said = "Ngân hàng Trung ương châu Âu (ECB) tăng lãi suất thêm 0,5% và nâng mức lãi suất lên 3,5%"
    assert verdict(said, f"Cục Dự trữ Liên bang Mỹ chưa họp. {said}.") == "SUPPORTED"
