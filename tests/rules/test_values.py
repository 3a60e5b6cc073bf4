"""Does the quote hold the value? A row is a quote, the values that it holds and those that it doesn't."""

from datetime import date

import pytest

from trustladder import verify, verify_fact

URL = "https://brindle.example/facts"

MONEY = [
    (
        "Phí chuyển khoản là 7.700đ mỗi lần",
        ["7,700 VND", "7,7k", "7700", "₫7.700"],
        ["7,7đ", "77.000đ", "$7,700"],
    ),
    ("Gói Gia đình có giá 1tr250", ["1.250.000đ", "1,25 triệu"], ["1.000.250đ", "250"]),
    ("Phí giao hàng chỉ 2k5 cho đơn nội thành", ["2.500đ"], ["2.000đ", "25.000đ"]),
    (
        "Tổng tài sản đạt 1.250 tỷ đồng",
        ["1,25 nghìn tỷ đồng", "VND 1.25 trillion"],
        ["1,25 tỷ đồng", "1.250 triệu đồng"],
    ),
    ("Căn hộ được chào bán 2 tỷ 300 triệu đồng", ["2,3 tỷ đồng"], ["300 triệu đồng", "2 tỷ đồng"]),
    ("Ví Mây huy động được 15 triệu USD", ["$15M", "15 triệu đô la"], ["15 triệu đồng", "15 USD"]),
    ("Khách hàng được miễn phí chuyển tiền", ["0đ", "free"], ["1.000đ"]),
    (
        "Brindle raised $2.5bn from investors",
        ["USD 2,500 million", "2,5 tỷ USD"],
        ["$2.5m", "€2.5bn", "$25bn"],
    ),
    ("The add-on costs S$40 in Singapore", ["SGD 40", "40"], ["US$40"]),
    ("Each message costs 5 cents to send", ["$0.05"], ["$5"]),
    ("The charge is £19.90 for a card", ["GBP 19.9"], ["£1,990", "£19", "£20"]),
]
NUMBER_WORDS = [
    ("Ứng dụng có hai mươi lăm nghìn cửa hàng", ["25.000"], ["20.000", "5.000"]),
    ("Mức phạt là một triệu rưỡi", ["1,5 triệu"], ["1 triệu"]),
    ("Ví Mây có nửa triệu người dùng", ["500.000"], ["1 triệu"]),
    ("Năm nay công ty mở thêm ba chi nhánh", ["3 chi nhánh"], ["5"]),
    ("The chain runs two hundred and forty shops", ["240"], ["200", "40"]),
    ("It has shipped half a million units", ["500,000"], ["1 million"]),
    ("The trial lasts twenty-one days", ["21 days"], ["20 days", "1 day"]),
]
RANGES = [
    (
        "Thu nhập của tài xế từ 8 đến 12 triệu đồng",
        ["8-12 triệu đồng", "8.000.000đ – 12.000.000đ"],
        ["10 triệu đồng", "8-15 triệu đồng"],
    ),
    ("Lãi suất dao động 4,5-5,2%/năm", ["4.5% to 5.2%"], ["-5,2%", "4,5-5,5%"]),
    ("Contracts are worth between $3 and $5 million", ["$3m-$5m"], ["$4 million", "$3"]),
]
DATES = [
    (
        "Biểu phí có hiệu lực từ ngày 03/06/2026",
        ["2026-06-03", "June 3, 2026", "ngày 3 tháng 6 năm 2026"],
        ["2026-03-06", "03/06/2025"],
    ),
    (
        "The new terms took effect on 03/06/2026 for all users",
        ["March 6, 2026", "03/06/2026"],
        ["3 June 2026"],
    ),
    ("Brindle listed on Sept. 21st, 2024", ["21/09/2024", "2024"], ["12 September 2024", "21 October 2024"]),
    ("Nhà máy vận hành từ quý III/2025", ["Q3 2025"], ["Q2 2025"]),
]
SIGNS = [
    ("Biên lợi nhuận ở mức âm 3,4%", ["-3,4%"], ["+3,4%"]),
    ("Phí thường niên - 199.000đ", ["199.000đ"], ["-199.000đ"]),
    ("Operating income was -$12 million", ["−12 million USD"], ["$12 million"]),
    ("The setup fee ($45) is charged once", ["$45"], ["-$45"]),
]
UNITS = [
    ("Lãi suất tăng 0,5 điểm phần trăm", ["0.5 percentage points"], ["0,5%"]),
    (
        "Gói cước giá 90.000đ/tháng",
        ["90k mỗi tháng", "90,000 VND per month", "90.000đ"],
        ["90.000đ/năm"],
    ),
    ("Lãi vay là 1,5% một tháng", ["1,5%/tháng"], ["1,5%/năm", "15%"]),
    ("Thời gian hoàn tiền là 7 ngày", ["7 days"], ["7 tháng", "7%"]),
    ("Churn fell to 3.1 per cent", ["3.1%"], ["3.1 percentage points", "$3.1"]),
    (
        "The Team plan is $29 per user per month",
        ["$29/mo", "$29/user/month"],
        ["$29/user/year", "$29 annually"],
    ),
    ("Every account includes 50 GB of storage", ["50GB"], ["50 TB"]),
    ("The parcel weighs 2.750 kg and is sent by air", ["2.75 kg"], ["2750 kg"]),
    ("Lô hàng nặng 2.750 kg và được gửi bằng đường bộ", ["2750 kg"], ["2,75 kg"]),
]
ROUNDING = [
    (
        "Ứng dụng có 3.462.118 người dùng",
        ["3,5 triệu", "khoảng 3.460.000"],
        ["3,4 triệu", "3 triệu", "3.462.000"],
    ),
    (
        "Revenue came to $148,730,000",
        ["$149 million", "$148.7M"],
        ["$148 million", "$0.1 billion", "$148,700,000"],
    ),
]
WORDS = [
    (
        "Bà Lê Thu Hạnh được bổ nhiệm làm tổng giám đốc",
        ["Lê Thu Hạnh", "Le Thu Hanh"],
        ["Lê Thu Hằng", "Trần Thu Hạnh"],
    ),
    (
        "Ví Mây chưa hỗ trợ thanh toán quốc tế",
        ["không hỗ trợ thanh toán quốc tế"],
        ["Ví Mây hỗ trợ thanh toán quốc tế"],
    ),
    ("Ví Mây hỗ trợ mua vé hàng không nội địa", ["hỗ trợ mua vé nội địa"], ["không hỗ trợ mua vé nội địa"]),
    (
        "Phí rút là 3.300đ, phí nạp là 1.100đ",
        ["Phí rút 3.300đ và phí nạp 1.100đ"],
        ["Phí rút 3.300đ và phí nạp 2.200đ"],
    ),
    (
        "Brindle acquired Oakhaven Labs, a maker of sensors",
        ["Brindle has acquired Oakhaven Labs"],
        ["Brindle acquired Oakhaven Systems", "Brindle closed its loss-making factories"],
    ),
    (
        "The Solo plan doesn't include phone support",
        ["Solo plan does not include phone support"],
        ["The Solo plan includes phone support"],
    ),
    (
        "Brindle not only builds sensors but also repairs them",
        ["Brindle builds sensors"],
        ["Brindle never builds sensors"],
    ),
]

ROWS = MONEY + NUMBER_WORDS + RANGES + DATES + SIGNS + UNITS + ROUNDING + WORDS


def status(quote, value, **about):
    return verify_fact({"quote": quote, "value": value, "source_url": URL, **about}, {URL: f"{quote}."})


@pytest.mark.parametrize(("quote", "value"), [(quote, value) for quote, held, _ in ROWS for value in held])
def test_the_quote_holds_the_value(quote, value):
    assert status(quote, value) == "OK"


@pytest.mark.parametrize(("quote", "value"), [(quote, value) for quote, _, other in ROWS for value in other])
def test_the_quote_does_not_hold_the_value(quote, value):
    assert status(quote, value) == "VALUE_NOT_IN_QUOTE"


@pytest.mark.parametrize(
    ("quote", "value", "about"),
    [
        ("Doanh thu đạt 820 tỷ đồng", "Doanh thu năm 2025 đạt 820 tỷ đồng", {"period": "2025"}),
        ("The plan costs $12", "Studio 54 charges $12", {"entity": "Studio 54"}),
        ("Lãi suất là 5,1%", "5,1% cho kỳ hạn 12 tháng", {"scope": "kỳ hạn 12 tháng"}),
    ],
)
def test_a_figure_that_repeats_the_subject_need_not_be_quoted(quote, value, about):
    assert (status(quote, value, **about), status(quote, value)) == ("OK", "VALUE_NOT_IN_QUOTE")


RESULTS = """<h1>Kết quả kinh doanh</h1><p>Đơn vị: tỷ đồng</p><table>
<tr><th>Chỉ tiêu</th><th>2025</th></tr><tr><td>Doanh thu thuần</td><td>4.180</td></tr>
<tr><td>Lợi nhuận khác</td><td>(36)</td></tr><tr><td>Biên lãi gộp</td><td>18,5%</td></tr></table>
<p>Đến cuối năm, công ty có 215 cửa hàng.</p>"""

ACCOUNTS = """<h1>Accounts</h1><table><caption>Summary (USD, in thousands, except per share data)</caption>
<tr><th>Item</th><th>2025</th></tr><tr><td>Net sales</td><td>92,400</td></tr>
<tr><td>Net income</td><td>(1,750)</td></tr><tr><td>Dividend per share</td><td>0.42</td></tr></table>"""

COLUMNS = """<h1>Segments</h1><table><tr><th>Segment</th><th>Sales (€m)</th><th>Staff</th></tr>
<tr><td>Retail</td><td>64</td><td>910</td></tr></table>"""


@pytest.mark.parametrize(
    ("html", "quote", "right", "wrong"),
    [
        (RESULTS, "Doanh thu thuần | 4.180", "4.180 tỷ đồng", "4.180 triệu đồng"),
        (RESULTS, "Doanh thu thuần | 4.180", "4,18 nghìn tỷ đồng", "4.180đ"),
        (RESULTS, "Lợi nhuận khác (36)", "-36 tỷ đồng", "36 tỷ đồng"),
        (RESULTS, "Biên lãi gộp 18,5%", "18,5%", "18,5 tỷ đồng"),
        (RESULTS, "công ty có 215 cửa hàng", "215", "215 tỷ đồng"),
        (ACCOUNTS, "Net sales 92,400", "$92.4 million", "$92,400"),
        (ACCOUNTS, "Net income (1,750)", "-$1.75 million", "$1.75 million"),
        (ACCOUNTS, "Dividend per share 0.42", "$0.42", "$420"),
        (COLUMNS, "Retail | 64 | 910", "€64 million", "€910 million"),
        (COLUMNS, "Retail | 64 | 910", "910", "$64 million"),
    ],
)
def test_a_figure_in_a_table_takes_its_headers_unit(html, quote, right, wrong):
    facts = [{"quote": quote, "value": value, "source_url": URL} for value in (right, wrong)]
    run = verify(facts, sources=[{"url": URL, "html": html}], offline=True, as_of=date(2026, 6, 30))
    assert [fact["status"] for fact in run.to_dict()["facts"]] == ["OK", "VALUE_NOT_IN_QUOTE"]


@pytest.mark.parametrize(
    ("quote", "value"),
    [
        ("Chuyển tiền quốc tế không được miễn phí", "miễn phí"),
        ("Phí rút không phải là 5.000đ như tin đồn", "5.000đ"),
        ("Returns are no longer free", "$0"),
        ("Brindle denied that it had raised $40 million", "$40 million"),
    ],
)
def test_a_figure_that_the_quote_denies_goes_to_review(quote, value):
    fact = {"quote": quote, "value": value, "source_url": URL}
    assert verify([fact], sources={URL: f"{quote}."}, offline=True).to_dict()["facts"][0]["needs_review"]


def test_an_endless_value_goes_to_review_unchecked():
    text = "Brindle sells sensors. " * 200
    fact = {"value": text, "quote": text, "source_url": URL}
    (result,) = verify([fact], {URL: text}, offline=True).to_dict()["facts"]
    assert (result["status"], "longer than" in result["reason"]) == ("VALUE_NOT_IN_QUOTE", True)
