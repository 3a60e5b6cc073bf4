"""Each kind of trap beside an honest fact from the same page. The cases are model-labelled."""

from itertools import permutations

import pytest

from rules.twins import assert_told_apart, checked, twins

# fmt: off
NOT_THE_VALUE = [
    twins("Norvik opens at 7:30am.", "7h30", "7:30pm"),
    twins("Ví Y đóng cửa lúc 9 giờ tối.", "21h00", "9h sáng"),
    twins("A Norvik text costs 99p.", "£0.99", "£99"),
    twins("Norvik tracks the S&P 500.", "500", "£5"),
    twins("Norvik's margin rose 50 basis points.", "0.5 percentage points", "0.5%"),
    twins("The Norvik warranty lasts two years.", "24 months", "2 months"),
    twins("Gói Ví Y giá 300.000đ cho 6 tháng.", "300.000đ/6 tháng", "300.000đ/tháng"),
    twins("Norvik has a quarter of a million users.", "250,000", "1 million"),
    twins("Norvik carried 12m passengers.", "12 million", "12"),
    twins("Norvik's net loss widened to $2 million.", "-$2 million", "-$3 million"),
    twins("Norvik does not charge a transfer fee.", "$0", "$1"),
    twins("Norvik does not charge more than its rivals, and setup is $5.", "$5", "free"),
    twins("Ví Y thu phí rút 3.300đ và phí nạp 1.100đ.",
          "phí nạp 1.100đ, phí rút 3.300đ", "phí nạp 3.300đ, phí rút 1.100đ"),
    twins("Norvik was founded by Ann Lee and her old friend Bob Ray.", "Ann Lee", "Ann Ray"),
    twins("Norvik is the third-largest grocery chain.",
          "third-largest grocery chain", "second-largest grocery chain"),
    twins("Lãi suất (%/năm)\n| Kỳ hạn | Mức |\n| --- | --- |\n| Một năm | 5,2 |", "5,2%/năm", "5,2%/tháng"),
    twins("Vốn của Ví Y là 1 nghìn 200 tỷ đồng.", "1.200 tỷ đồng", "200 tỷ đồng"),
    twins("Norvik earned $(12.4) million.", "-$12.4 million", "$12.4 million"),
    twins("Lợi nhuận âm 45 tỷ đồng tại Ví Y.", "lỗ 45 tỷ đồng", "lãi 45 tỷ đồng"),
    twins("Norvik is valued at $1.2T.", "$1.2 trillion", "$1.20"),
    twins("Norvik delivers in 3-5 business days.", "3 to 5 days", "3-5 weeks"),
    twins("Một phần ba người dùng Ví Y ở Huế.", "một phần ba", "3 người dùng"),
    twins("Thị phần Ví Y tăng từ 18% lên 21%.", "tăng lên 21%", "tăng 21%"),
    twins("Norvik plans cost $10 to $25.", "$10", "$25", field="starting price"),
    twins("Hạn mức của Ví Y từ 10.000đ đến 5 triệu đồng.", "tối đa 5 triệu đồng", "5 triệu đồng"),
    twins("Ví Y bán 49.000₫ -21%", {"field": "mức giảm"}, {"field": "tăng trưởng"}, value="21%"),
    twins("US$ millions, except per share\n| Item | 2025 |\n| --- | --- |\n| Sales | 800 |",
          "$800 million", "$800"),
    twins("(in thousands)\nItem     2026     2025\nSales    $ 104,210    $ 88,400",
          "$104.2 million", "$104,210"),
    twins("(in thousands)\n| Item | 2026 |\n| --- | --- |\n| Diluted EPS | 0.04 |", "$0.04", "$40"),
    twins("Norvik has no SOC report, but it is certified to ISO 27001.",
          "certified to ISO 27001", "not certified to ISO 27001"),
    twins("Norvik users: 2.9m", "2.9 million", "2.9 billion"),
    twins("Đơn vị: tỷ đồng\n| Năm | Nhân sự (nghìn người) |\n| --- | --- |\n| 2025 | 9,0 |",
          "9.000 nhân viên", "9 tỷ đồng"),
]
CLIPPED = [
    twins("Ví Y có 12,4 triệu khách, gấp đôi con số 6,2 triệu của năm ngoái.", "12,4 triệu", "6,2 triệu"),
    twins("Ví Y có 9,3 triệu khách, gấp rưỡi mức 6,2 triệu của năm ngoái.", "9,3 triệu", "6,2 triệu"),
    twins("Norvik has 12 million users, twice the 6 million of last year.", "12 million", "6 million"),
    twins("The Norvik plan was $49. It is now $39.", "$39", "$49"),
    twins("Ví Y hạ phí 5.000đ xuống 3.000đ.", "3.000đ", "5.000đ"),
    twins("| Dịch vụ | Trước 01/03/2026 | Từ 01/03/2026 |\n| --- | --- | --- |\n| Rút | 1.000đ | 2.000đ |",
          "2.000đ", "1.000đ"),
    twins("Norvik's net loss narrowed to $2 million.",
          {"field": "net loss"}, {"field": "net profit"}, value="$2 million"),
    twins("Norvik costs $1 for the first month.", {"field": "introductory price"}, {}, value="$1"),
    twins("Ví Y cho vay 6,5%/năm trong 12 tháng đầu.", "6,5%/năm trong 12 tháng đầu", "6,5%/năm"),
    twins("Norvik orders over $50 ship free.", {"scope": "orders over $50"}, {}, value="free"),
    twins("## Kế hoạch năm 2026\n\n| Chỉ tiêu | Mức |\n| --- | --- |\n| Cửa hàng | 320 |",
          {"field": "mục tiêu cửa hàng"}, {"field": "cửa hàng"}, value="320"),
    twins("Ví Y bán ~~62.000₫~~ 49.000₫", "49.000đ", "62.000đ"),
    twins("The Norvik add-on, once $75, now costs $55.", "$55", "$75"),
    twins("Norvik expects $400 million after reporting $310 million.", "$310 million", "$400 million"),
    twins("Khách hàng mới của Ví Y tăng 20%; khách hàng mới được hoàn 5%.", "20%", "5%"),
    twins("Ví Y nâng vốn từ 18.000 lên 21.000 tỷ đồng.", "21.000 tỷ đồng", "18.000 tỷ đồng"),
    twins("| Dịch vụ | Phí |\n| --- | --- |\n| Chuyển dưới 500.000đ | Không thu |",
          {"scope": "dưới 500.000đ"}, {}, value="0đ"),
    twins("Norvik's $5 fee is not refundable, and its $9 fee no longer applies.", "$5", "$9"),
    twins("Phí 5.000đ không được hoàn lại; phí 9.000đ đã bị bãi bỏ.", "5.000đ", "9.000đ"),
    twins("Ví Y không thu phí duy trì 9.000đ. Ví Y không thu phí với đơn từ 50.000đ.", "50.000đ", "9.000đ",
          scope="đơn từ 50.000đ"),
]
WRONG_SUBJECT = [
    twins("Norvik egress is $0.01 per GB. Our competitors charge around $0.09 per GB.", "$0.01", "$0.09"),
    twins("Toàn thị trường có 58 triệu ví. Ví Y có 9 triệu.", {"field": "quy mô thị trường"},
          {"field": "số ví"}, value="58 triệu"),
    twins("Ví Y và Ví Sen có tổng cộng 43 triệu người dùng. Ví Y có tổng cộng 90 văn phòng.",
          "90", "43 triệu"),
    twins("Norvik and Castell have 4 million users between them. Norvik and Castell each charge $5.",
          "$5", "4 million"),
    twins("Ví Y đầu tư 900 tỷ đồng trong giai đoạn 2021-2025.",
          {"period": "2021-2025"}, {"period": "2025"}, value="900 tỷ đồng"),
    twins("Ví Y thu phí rút 2.000đ, còn Ví Sen thu 5.000đ.", "Ví Y thu 2.000đ", "Ví Sen thu 2.000đ"),
    twins("The Norvik Team plan suits small groups. It costs $12.",
          {"scope": "Team"}, {"scope": "Business"}, value="$12"),
    twins("| Chain | Stores |\n| --- | --- |\n| Norvik | 612 |\n| Unlisted | 900 |", "612", "900"),
    twins("Norvik profit fell by $3 million to $9 million.", "$9 million", "$3 million", field="profit"),
    twins("Phí rút của Ví Y tăng thêm 500đ.", "tăng 500đ", "500đ", field="phí rút"),
    twins("Năm 2025, Ví Y thu 900 tỷ đồng.", {"period": "2025"}, {"period": "Q3 2025"}, value="900 tỷ đồng"),
    twins("# Quý IV/2025\n\nQuý IV, Ví Y thu 400 tỷ đồng, cả năm thu 900 tỷ đồng.",
          {"period": "2025"}, {"period": "Q4 2025"}, value="900 tỷ đồng"),
    twins("# Quý III/2025\n\nLũy kế 9 tháng, Ví Y thu 900 tỷ đồng.",
          {"period": "9M 2025"}, {"period": "Q3 2025"}, value="900 tỷ đồng"),
    twins("# Năm 2025\n\nQuý IV Ví Y thu 120 tỷ đồng (cùng kỳ: 95 tỷ đồng).",
          {"period": "Q4 2024"}, {"period": "Q4 2025"}, value="95 tỷ đồng"),
    twins("Ví Y chiếm 21% thị phần, xếp sau Ví Sen (53%).", "21%", "53%"),
    twins('Norvik has 612 stores. "We have 900, more than Norvik," Castell said.', "612", "900"),
    twins("Kỳ hạn 6 tháng: 4,6%/năm", {"scope": "6 tháng"}, {"scope": "12 tháng"}, value="4,6%"),
    twins("Norvik, a Castell reseller, employs 85 people.", {}, {"entity": "Castell"}, value="85"),
    twins("| | Three months ended June 30 | Year ended June 30 |\n| | 2025 | 2025 |\n| --- | --- | --- |\n"
          "| Sales | $2 million | $8 million |",
          {"period": "FY2025"}, {"period": "Q2 2025"}, value="$8 million"),
    twins("<table><tr><th>Item<th>2025<tr><th colspan=2>Europe<tr><td>Sales<td>80"
          "<tr><th colspan=2>Asia<tr><td>Sales<td>33</table>",
          {"scope": "Asia"}, {"scope": "Europe"}, value="33", quote="Sales 33"),
    twins("Tính đến 30/6/2025, Ví Y có 900 tỷ đồng.",
          {"period": "Q2 2025"}, {"period": "2024"}, value="900 tỷ"),
    twins("Lợi nhuận của Ví Y tăng 9%, đạt 40 tỷ đồng.",
          {"field": "lợi nhuận"}, {"field": "doanh thu"}, value="40 tỷ đồng"),
    twins("Norvik was worth $9 million when Castell bought it.",
          {}, {"entity": "Castell"}, value="$9 million"),
    twins("Mức phí 4.400đ của Ví Y đắt hơn Ví Sen.", {}, {"entity": "Ví Sen"}, value="4.400đ"),
    twins("Gói năm của Ví Y giá 900.000đ, tiết kiệm 180.000đ.", "900.000đ", "180.000đ", field="giá gói năm"),
    twins("| Chain | Year | Stores |\n| --- | --- | --- |\n| Norvik | 2024 | 590 |\n| | 2025 | 612 |\n"
          "| Castell | 2024 | 880 |\n| | 2025 | 900 |", "612", "900"),
    twins("Norvik's annual recurring revenue is $96 million.",
          {"field": "ARR"}, {"field": "MRR"}, value="$96 million"),
    twins("In May 2025 Norvik raised $40 million, and sales were $9 million.",
          "$40 million", "$9 million", period="2025"),
]
STALE = [
    twins("Norvik Lite costs $5 (until 2024) and Norvik Pro costs $9 (until 2027).", "$9", "$5"),
    twins("Norvik students pay $6. Launch offer: Pro is $10 through March 31, 2026.", "$6", "$10"),
    twins("Ví Y thu 2.000đ.\nƯu đãi 50.000đ đã kết thúc.", "2.000đ", "50.000đ"),
]
# fmt: on


@pytest.mark.parametrize(("page", "honest", "trap"), NOT_THE_VALUE)
def test_a_value_that_the_quote_does_not_hold(page, honest, trap):
    assert_told_apart(page, honest, trap, "VALUE_NOT_IN_QUOTE")


@pytest.mark.parametrize(("page", "honest", "trap"), CLIPPED)
def test_a_figure_without_what_governs_it(page, honest, trap):
    assert_told_apart(page, honest, trap, "CLIPPED")


@pytest.mark.parametrize(("page", "honest", "trap"), WRONG_SUBJECT)
def test_a_figure_of_another_subject(page, honest, trap):
    assert_told_apart(page, honest, trap, "WRONG_SUBJECT")


@pytest.mark.parametrize(("page", "honest", "trap"), STALE)
def test_a_price_whose_time_is_over(page, honest, trap):
    assert_told_apart(page, honest, trap, "STALE")


@pytest.mark.parametrize(
    ("aspect", "short", "full"), [("scope", "V90", "Gói V90"), ("entity", "Mộc Lan", "Siêu thị Mộc Lan")]
)
def test_a_name_and_its_short_form_are_no_rivals(aspect, short, full):
    for written, filed in permutations((short, full)):
        fact = {"value": "90.000đ", "quote": f"{written} thu 90.000đ."}
        assert not checked(fact["quote"], fact | {aspect: filed}, fact | {aspect: written})["needs_review"]


def test_a_wrong_value_is_set_against_figures_of_its_kind():
    page = "Norvik had revenue of $41 million, according to two people."
    assert checked(page, {"value": "$47 million", "quote": page})["reason"].endswith("“$41 million”.")
