"""No part of a number goes unread. A row is a quote, the values that it holds and those that it doesn't."""

import pytest

from trustladder import verify, verify_fact

URL = "https://brindle.example/facts"

IN_WORDS = [
    ("Tiền cọc là ba triệu không trăm bảy mươi nghìn đồng", ["3.070.000đ"], ["3.000.000đ", "70.000đ"]),
    ("Tiền cọc là bốn triệu năm trăm nghìn đồng", ["4.500.000đ", "4,5 triệu"], ["4.000.000đ", "500.000đ"]),
    ("Tổng cộng một tỷ hai trăm linh năm triệu ba trăm nghìn đồng", ["1.205.300.000đ"], ["1.205.000.000đ"]),
    ("Số dư là sáu triệu không trăm lẻ tám nghìn chín trăm đồng", ["6.008.900đ"], ["6.008.000đ", "900đ"]),
    ("Số dư là năm triệu không nghìn hai trăm đồng", ["5.000.200đ"], ["5.000.000đ", "5.200.000đ"]),
    ("Chuỗi có một nghìn lẻ năm cửa hàng", ["1.005"], ["1.000", "1.500"]),
    ("Chuỗi có hai nghìn không trăm mười bốn cửa hàng", ["2.014"], ["2.000", "14"]),
    ("Vốn điều lệ là một nghìn hai trăm tỷ đồng", ["1.200 tỷ đồng"], ["200 tỷ đồng", "1.000"]),
    ("Chiếc ghế có giá ba triệu mốt", ["3.100.000đ"], ["3.000.000đ"]),
    ("Chiếc ghế có giá 3 triệu tư", ["3.400.000đ"], ["3.000.000đ"]),
    ("Chiếc ghế có giá ba triệu hai cho khách quen", ["3.200.000đ"], ["3.000.000đ"]),
    ("Chiếc ghế có giá ba triệu năm", ["3.500.000đ"], ["3.000.000đ"]),
    ("Chiếc ghế có giá ba triệu sáu trăm", ["3.600.000đ"], ["3.000.000đ", "600"]),
    ("Chiếc ghế có giá ba triệu hai lăm", ["3.250.000đ"], ["3.000.000đ"]),
    ("Chiếc ghế có giá 3 triệu 600", ["3.600.000đ"], ["3.000.000đ", "600"]),
    ("Căn nhà có giá 1 tỷ 200 triệu 500 nghìn đồng", ["1.200.500.000đ"], ["1.200.000.000đ"]),
    ("Tiền thuê là bốn triệu tám một tháng", ["4.800.000đ/tháng"], ["4.000.000đ", "4.800.000đ/năm"]),
    ("Tiền thuê là bốn triệu một tháng", ["4.000.000đ/tháng"], ["4.100.000đ"]),
    ("Vé có giá hai trăm tư", ["240"], ["204", "200"]),
    ("Vé có giá hai trăm rưỡi nghìn đồng", ["250.000đ"], ["200.000đ", "200.500đ"]),
    ("Vé có giá 2 trăm nghìn đồng", ["200.000đ"], ["2", "2đ"]),
    ("Lớp có ba mốt học viên", ["31"], ["3"]),
    ("Lớp có bốn mươi mốt học viên", ["41"], ["40"]),
    ("Hợp đồng kéo dài mười một tháng", ["11 tháng"], ["10"]),
    ("Hợp đồng kéo dài hai mươi năm", ["20 năm"], ["25"]),
    ("Hợp đồng kéo dài hai năm rưỡi", ["2,5 năm", "30 tháng"], ["2 năm"]),
    ("Hợp đồng kéo dài 3 năm 6 tháng", ["3 năm 6 tháng", "42 tháng"], ["3 năm", "6 tháng"]),
    ("Ứng dụng có hai phẩy năm triệu người dùng", ["2,5 triệu"], ["5 triệu", "2"]),
    ("Mức phí là không phẩy năm phần trăm", ["0,5%"], ["5%"]),
    ("Ứng dụng có hai mươi mấy nghìn người dùng", ["hai mươi mấy nghìn"], ["20"]),
    ("Công ty lãi 5 tỷ hai năm trước", ["5 tỷ đồng"], ["5,2 tỷ đồng"]),
    ("Công ty lãi 5 tỷ năm 2024", ["5 tỷ đồng"], ["5,5 tỷ đồng"]),
    ("It sold two million five hundred thousand kettles", ["2,500,000"], ["2,000,000", "500,000"]),
    ("It runs one thousand and five shops", ["1,005"], ["1,000", "5"]),
    ("It has three point two five million users", ["3.25 million"], ["5 million", "3"]),
    ("It had five million two years ago", ["5,000,000"], ["5,000,002"]),
    ("It has 3 dozen vans", ["36"], ["3"]),
]
SHORT_FORMS = [
    ("Kênh này có 27 N người theo dõi", ["27.000"], ["27"]),
    ("Bài viết đã có 4,6 N bình luận", ["4.600"], ["4,6"]),
    ("Video có 1,8 Tr lượt xem", ["1.800.000"], ["1,8"]),
    ("Video có 1,8 T lượt xem", ["1,8 T lượt xem"], ["1,8", "1,8 nghìn tỷ"]),
    ("The latch opens under a force of 12 N", ["12 N"], ["12,000"]),
    ("Phí gửi xe là 25 ng.đ", ["25.000đ", "25 ng.đ"], ["25đ", "25", "$25,000"]),
    ("Phí gửi xe là 25 ngđ mỗi lượt", ["25.000đ"], ["25đ", "$25,000"]),
    ("Học phí là 18 tr.đồng", ["18.000.000đ"], ["18đ", "$18 million"]),
    ("Học phí là 18 trđ", ["18 triệu đồng"], ["$18 million"]),
    ("Tour 3N2Đ có giá 2 triệu", ["2 triệu"], ["3.200đ"]),
    ("Each stamp costs 85c", ["$0.85", "85 cents"], ["$85", "85"]),
    ("Each stamp costs 2 dollars and 15 cents", ["$2.15"], ["$2", "$0.15"]),
    ("Brindle raised Rs. 62 cr last spring", ["₹620 million"], ["₹62", "$620 million"]),
    ("The van costs ₹12 L on the road", ["₹1.2 million", "12 lakh"], ["₹12"]),
    ("The van costs ₹12.5 lacs", ["₹1,250,000"], ["₹12.5"]),
    ("The channel has 12 M followers", ["12 million"], ["12"]),
    ("Turnover came to 2.9m", ["2.9 million", "2.9m"], ["2.9"]),
    ("Cánh cửa cao 2m15", ["2,15 m", "215 cm"], ["2 m"]),
]
UNKNOWN_TO_US = [
    ("Sales came to €7 Mrd in the year", ["€7 Mrd"], ["€7", "7", "€7 million"]),
    ("The lease is worth $40 grand", ["$40 grand"], ["$40"]),
    ("The crate holds 12qt", ["12 qt"], ["12", "12 litres"]),
    ("The shelf is 2½ metres long", ["2½ metres"], ["2 metres"]),
    ("The shelf is 2 1/2 metres long", ["2 1/2 metres"], ["2", "2 metres"]),
    ("The index holds 1.5e6 pages", ["1.5e6"], ["1.5"]),
    ("The index holds 3 x 10^6 pages", ["3 x 10^6"], ["3"]),
    ("The index holds 3 × 10⁶ pages", ["3 × 10⁶"], ["3"]),
    ("Sales came to $4.5 (million) in all", ["$4.5 (million)"], ["$4.5"]),
    ("The plan costs $5 vs $7 elsewhere", ["$5"], ["$6"]),
    ("The ship carries 900 TEU", ["900", "900 TEU"], ["900 tonnes", "900 DWT", "$900"]),
    ("The ship carries 900 tonnes", ["900"], ["900 TEU"]),
    ("The bell weighs 14 stone", ["14", "14 stone"], ["14 kg"]),
    ("The fine was 5 million taka", ["5 million"], ["$5 million"]),
    ("Tỉnh có 500 DN mới", ["500", "500 doanh nghiệp"], ["500 tấn"]),
    ("Công ty lãi 5 tỷ nhờ bán đất", ["5 tỷ đồng"], ["5 tỷ USD"]),
    ("Brindle came 3rd in the survey", ["3"], ["4"]),
    ("Brindle sold 40 T-shirts and 7 e-bikes", ["40", "7"], ["40 trillion"]),
]
MEASURES = [
    ("The crate weighs 55 pounds", ["55 lb", "55 pounds"], ["55 kg", "55 oz"]),
    ("The crate weighs 55 lbs", ["55 pounds"], ["55 kg", "£55"]),
    ("The crate costs 55 pounds", ["£55"], ["$55"]),
    ("The hall covers 800 sq ft", ["800 square feet"], ["800 m²", "800 feet"]),
    ("The farm covers 30 km²", ["30 square kilometres"], ["30 km", "30 ha", "30 acres"]),
    ("The tank holds 60 gallons", ["60 gal"], ["60 litres", "60 barrels"]),
    ("The battery stores 200 MWh", ["200,000 kWh"], ["200 MW", "200 kWh", "200 GWh"]),
    ("The battery stores 200 megawatt-hours", ["200 MWh"], ["200 MW"]),
    ("The link carries 10 Gb", ["10 gigabits"], ["10 GB", "10 GiB"]),
    ("The link runs at 100 Mbps", ["100 Mbit/s"], ["100 MBps", "100 MB", "100 Gbps"]),
    ("Copper sells at $4 per pound", ["$4/lb"], ["$4/kg"]),
    ("Vườn thu được 7 tạ cam", ["700 kg"], ["7 tấn", "7 kg"]),
    ("Vườn rộng 6 sào", ["6 sào"], ["6 ha"]),
]
TWO_FORMS = [
    ("Sales fell $7 million, or 4%, to $168 million", ["-4%", "4%", "-$7 million"], ["+4%", "-$168 million"]),
    ("Sales fell 4% ($7 million) in the year", ["-$7 million"], ["up $7 million"]),
    ("Sales rose by $7 million, or about 4%", ["+4%"], ["-4%", "down 4%"]),
    ("Brindle saw a $7 million, or 4%, decline in sales", ["-4%", "-$7 million"], ["+4%"]),
    ("Margin narrowed and fell 50 basis points (2%)", ["-2%"], ["+2%"]),
    ("Brindle made a net loss of $7 million, or $0.30 per share", ["-$0.30"], ["profit of $0.30"]),
    ("Costs fell $7 million, or 4% of sales", ["4%"], ["-4%"]),
    ("Costs fell to $7 million, or 4%", ["4%"], ["-4%"]),
    ("Doanh thu giảm 12 tỷ đồng, tương đương 6%", ["-6%", "giảm 6%"], ["tăng 6%"]),
    ("Chỉ số giảm 15 điểm (1,2%) trong phiên", ["-1,2%"], ["+1,2%"]),
]
ROWS = IN_WORDS + SHORT_FORMS + UNKNOWN_TO_US + MEASURES + TWO_FORMS


def status(quote, value, **about):
    return verify_fact({"quote": quote, "value": value, "source_url": URL, **about}, {URL: f"{quote}."})


@pytest.mark.parametrize(("quote", "value"), [(quote, value) for quote, held, _ in ROWS for value in held])
def test_the_whole_number_is_held(quote, value):
    assert status(quote, value) == "OK"


@pytest.mark.parametrize(("quote", "value"), [(quote, value) for quote, _, other in ROWS for value in other])
def test_a_part_of_it_is_not(quote, value):
    assert status(quote, value) == "VALUE_NOT_IN_QUOTE"


@pytest.mark.parametrize("field", ["free cash flow", "tax-free reserves", "credit balance", "sale proceeds"])
def test_a_word_of_offers_in_the_field_excuses_no_lost_minus(field):
    assert status(f"Brindle's {field} came to -$3 million", "$3 million", field=field) == "VALUE_NOT_IN_QUOTE"


def test_a_discount_needs_no_minus():
    assert status("Student discount: -15%", "15%", field="student discount") == "OK"


def test_the_reason_shows_the_word_that_was_not_read():
    quote = "Sales came to €7 Mrd in the year"
    facts = [{"quote": quote, "value": "€7", "source_url": URL}]
    run = verify(facts, sources=[{"url": URL, "text": quote}], offline=True).to_dict()
    assert "“€7 Mrd”" in run["facts"][0]["reason"]
