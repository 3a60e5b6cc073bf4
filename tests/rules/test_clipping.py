"""CLIPPED: the quote or the value drops what governs the figure; and look-alikes that drop nothing."""

import pytest

from rules.marked_page import assert_flagged, assert_trusted, verified

SUBJECT = ("entity", "field", "scope")

# A row is: page, value, field and, where there is one, scope.
# fmt: off
CLIPPED_VI = [
    # Negation and denial
    ("Từ tháng này, Ví Mây không còn [[thu phí duy trì 11.000đ]].", "11.000đ", "phí duy trì"),
    ("[[Ví Mây chưa đạt mốc 10 triệu người dùng.]]", "10 triệu", "người dùng"),
    ("Ví Mây chưa bao giờ [[áp dụng phí rút 7.000đ]].", "7.000đ", "phí rút"),
    ("Đại diện công ty bác bỏ tin đồn rằng [[Ví Mây lỗ 300 tỷ đồng]].", "300 tỷ đồng", "khoản lỗ"),
    ("Thông tin [[Ví Mây thu phí rút 15.000đ]] là sai sự thật.", "15.000đ", "phí rút"),
    ("[[Phí rút là 2.200đ chứ không phải 22.000đ.]]", "22.000đ", "phí rút"),
    # Bounds
    ("[[Gửi tiết kiệm nhận lãi suất lên đến 7,4%/năm.]]", "7,4%/năm", "lãi suất"),
    ("[[Hoàn tiền 150.000đ]] là mức tối đa cho mỗi hóa đơn.", "150.000đ", "hoàn tiền"),
    ("[[Phí chuyển tiền không quá 25.000đ mỗi lệnh.]]", "25.000đ", "phí chuyển tiền"),
    ("<h3>Bảo hiểm xe máy</h3><p>Giá chỉ từ <b>[[66.000đ/năm]]</b></p>", "66.000đ/năm", "giá"),
    ("[[Phí rút bằng 0,3% số tiền, tối thiểu 8.000đ.]]", "8.000đ", "phí rút"),
    ("| Dịch vụ | Mức phí |\n|---|---|\n[[| Phí tra soát | Tối đa 80.000đ |]]", "80.000đ", "phí tra soát"),
    # Conditions
    ("[[Miễn phí giao hàng]] cho đơn từ 250.000đ trở lên.", "miễn phí", "phí giao hàng"),
    ("Nếu duy trì số dư trên 5 triệu đồng, [[phí quản lý là 0đ]].", "0đ", "phí quản lý"),
    ("[[Phí thường niên 99.000đ trong năm đầu tiên, sau đó 399.000đ.]]", "99.000đ", "phí thường niên"),
    ("- [[Phí rút 500đ]] (chỉ áp dụng cho khách hàng mới)", "500đ", "phí rút"),
    ("[[Phí chuyển tiền là 0đ]] với 5 giao dịch đầu tiên trong tháng.", "0đ", "phí chuyển tiền"),
    # Forecasts
    ("[[Ví Mây đặt mục tiêu doanh thu 2.400 tỷ đồng.]]", "2.400 tỷ đồng", "doanh thu"),
    ("Theo kế hoạch, [[mạng lưới đạt 90.000 điểm bán]] vào cuối năm sau.", "90.000", "điểm bán"),
    ("Giới phân tích dự báo [[lợi nhuận của Ví Mây đạt 130 tỷ đồng]].", "130 tỷ đồng", "lợi nhuận"),
    ("[[Ban lãnh đạo kỳ vọng thị phần chạm 35%.]]", "35%", "thị phần"),
    # Former prices
    ("[[Phí rút giảm từ 4.400đ xuống còn 1.100đ.]]", "4.400đ", "phí rút"),
    ("[[Trước đây, phí duy trì là 16.500đ mỗi tháng.]]", "16.500đ", "phí duy trì"),
    ("Gói Vàng: [[~~199.000đ~~ 149.000đ]]", "199.000đ", "giá"),
    ("[[Loa báo tiền có giá 290.000đ (giá cũ 450.000đ).]]", "450.000đ", "giá"),
]
CLIPPED_EN = [
    # Negation and denial
    ("Brindle no longer [[charges a $6 inactivity fee]].", "$6", "inactivity fee"),
    ("[[Brindle didn’t reach 40,000 merchants.]]", "40,000", "merchants"),
    ("A spokesman dismissed as false the claim that [[Brindle cut 450 jobs]].", "450", "job cuts"),
    ("Reports that [[Brindle paid a $12 million fine]] are untrue.", "$12 million", "fine"),
    ("[[The setup fee is $35, not $350.]]", "$350", "setup fee"),
    # Bounds
    ("Earn up to a whopping [[4.6% interest]] on your balance.", "4.6%", "interest"),
    ("[[Card processing rates are as low as 1.4%.]]", "1.4%", "processing rate"),
    ("<h3>Payroll</h3><p>Starting at <b>[[$17/month]]</b></p>", "$17/month", "price"),
    ("[[The transfer fee is 0.8%, capped at $7.]]", "$7", "transfer fee"),
    ("[[A wire costs no more than $28.]]", "$28", "wire fee"),
    ("[[Payouts take 3 days]] at most.", "3 days", "payout time"),
    # Conditions
    ("[[The plan costs $4 a month]] for the first three months.", "$4", "price"),
    ("Provided that you keep $2,000 on deposit, [[the monthly fee is $0]].", "$0", "monthly fee"),
    ("[[Shipping is free on orders over $75.]]", "free", "shipping"),
    ("[[The withdrawal fee is $0.25]] only if you use a partner ATM.", "$0.25", "withdrawal fee"),
    ("* [[$16 per seat]] (new customers only)", "$16", "price"),
    # Forecasts
    ("[[Brindle is on track to reach revenue of $410 million.]]", "$410 million", "revenue"),
    ("[[Gross margin of 68%]] is expected by the end of next year.", "68%", "gross margin"),
    ("[[Management guided to operating income of $55 million.]]", "$55 million", "operating income"),
    ("Brindle aims to have [[900 stores]] within five years.", "900", "stores"),
    # Former prices
    ("[[We have raised the monthly price from $11 to $14.]]", "$11", "price"),
    ("[[The card reader is now $29 (was $59).]]", "$59", "price"),
    ("[[Brindle used to charge $9 for a replacement card.]]", "$9", "replacement card fee"),
    ('<p>[[Terminal <span style="text-decoration: line-through">$249</span> $179]]</p>', "$249", "price"),
]
WHOLE_VI = [
    # A negation that governs something else
    ("Không chỉ mở rộng ra miền Trung, [[Ví Mây còn đạt 13 triệu người dùng]].", "13 triệu", "người dùng"),
    ("[[Thanh toán không tiền mặt mang về doanh thu 620 tỷ đồng.]]", "620 tỷ đồng", "doanh thu"),
    ("[[Phí rút không đổi, vẫn là 3.300đ.]]", "3.300đ", "phí rút"),
    ("Ví Mây không thu phí nạp nhưng [[thu phí rút 1.800đ]].", "1.800đ", "phí rút"),
    ("[[Phí rút là 2.200đ chứ không phải 22.000đ.]]", "2.200đ", "phí rút"),
    ("Dù chưa có lãi, [[Ví Mây đã tuyển đủ 740 nhân viên]].", "740", "nhân viên"),
    ("[[Ví Mây không ngừng mở rộng và hiện có 58.000 điểm bán.]]", "58.000", "điểm bán"),
    # A bound that is kept, stated, or on another figure
    ("[[Gửi tiết kiệm nhận lãi suất lên đến 7,4%/năm.]]", "tối đa 7,4%/năm", "lãi suất"),
    ("[[Mỗi ngày bạn được rút tối đa 50 triệu đồng.]]", "50 triệu đồng", "hạn mức rút tối đa"),
    ("[[Phí rút là 2.600đ, hạn mức tối đa 30 triệu đồng mỗi ngày.]]", "2.600đ", "phí rút"),
    ("[[Ví Mây thu về 85 tỷ đồng từ quảng cáo.]]", "85 tỷ đồng", "doanh thu quảng cáo"),
    ("[[Ví Mây đã huy động được hơn 40 triệu USD.]]", "40 triệu USD", "vốn huy động"),
    ("[[Nhờ tối đa hóa hiệu suất, lợi nhuận đạt khoảng 77 tỷ đồng.]]", "77 tỷ đồng", "lợi nhuận"),
    # A condition that is kept, stated, or none
    ("[[Miễn phí giao hàng cho đơn từ 250.000đ.]]", "miễn phí", "phí giao hàng", "đơn từ 250.000đ"),
    ("[[Phí thường niên 99.000đ trong năm đầu tiên.]]", "99.000đ trong năm đầu tiên", "phí thường niên"),
    ("[[Lần đầu tiên, doanh thu của Ví Mây đạt 1.050 tỷ đồng.]]", "1.050 tỷ đồng", "doanh thu"),
    ("[[Phí cấp lại thẻ là 55.000đ.]] Nếu cần hỗ trợ, hãy gọi tổng đài.", "55.000đ", "phí cấp lại thẻ"),
    # A forecast that is stated, or of something else
    ("[[Ví Mây đặt mục tiêu doanh thu 2.400 tỷ đồng.]]", "2.400 tỷ đồng", "doanh thu mục tiêu"),
    ("Vượt xa kế hoạch, [[lợi nhuận đã đạt 164 tỷ đồng]].", "164 tỷ đồng", "lợi nhuận"),
    ("[[Ví Mây hiện có 46 chi nhánh]] và dự kiến mở thêm 12 chi nhánh.", "46", "chi nhánh"),
    # The present price
    ("[[Phí rút giảm từ 4.400đ xuống còn 1.100đ.]]", "1.100đ", "phí rút"),
    ("Gói Vàng: ~~199.000đ~~ [[149.000đ]]", "149.000đ", "giá"),
    ("[[Phí duy trì trước đây là 16.500đ, nay là 8.800đ.]]", "8.800đ", "phí duy trì"),
    ("[[Phí chuyển tiền dao động từ 2.000đ đến 9.000đ.]]", "2.000đ - 9.000đ", "phí chuyển tiền"),
]
WHOLE_EN = [
    # A negation that governs something else
    ("[[Brindle not only doubled revenue to $88 million]] but also grew.", "$88 million", "revenue"),
    ("No contracts, no surprises: [[the plan is $13 a month]].", "$13", "price"),
    ("[[The setup fee is $35, not $350.]]", "$35", "setup fee"),
    ("Brindle, which does not disclose profit, [[has 2,900 employees]].", "2,900", "employees"),
    ("[[Brindle is the No. 1 provider, with 37% of the market.]]", "37%", "market share"),
    ("Brindle denied any wrongdoing but [[paid a $3 million fine]].", "$3 million", "fine"),
    ("[[The withdrawal fee has not changed and remains $1.25.]]", "$1.25", "withdrawal fee"),
    # A bound that is kept, stated, or on another figure
    ("[[Earn up to 4.6% interest on your balance.]]", "up to 4.6%", "interest"),
    ("[[You can send up to $25,000 a day.]]", "$25,000", "maximum daily transfer"),
    ("[[The plan costs $42 a month]] and includes up to 15 projects.", "$42", "price"),
    ("[[Brindle grossed $19 million from advertising.]]", "$19 million", "advertising revenue"),
    ("We now serve over [[64,000 merchants]].", "64,000", "merchants"),
    ("[[Our up-to-date count is roughly 520 stores.]]", "520", "stores"),
    # A condition that is kept, stated, or none
    ("[[The plan costs $4 a month for the first three months.]]", "$4", "price", "first 3 months"),
    ("[[Shipping is free on orders over $75.]]", "free on orders over $75", "shipping"),
    ("[[Revenue reached $500 million]] for the first time.", "$500 million", "revenue"),
    ("[[A replacement card is only $3.]]", "$3", "replacement card fee"),
    ("[[The wire fee is $18]]; if you have questions, write to us.", "$18", "wire fee"),
    # A forecast that is stated, or of something else
    ("[[Brindle expects revenue of $410 million.]]", "$410 million", "revenue guidance"),
    ("[[Revenue was $142 million]], above the $135 million forecast.", "$142 million", "revenue"),
    ("[[Brindle posted a better-than-expected profit of $26 million.]]", "$26 million", "profit"),
    ("[[All plans include 250 GB of storage.]]", "250 GB", "storage"),
    # The present price
    ("[[We have raised the monthly price from $11 to $14.]]", "$14", "price"),
    ("<p>Terminal <del>$249</del> <ins>[[$179]]</ins></p>", "$179", "price"),
    ("[[Brindle, formerly Brindle Labs, charges $21 a seat.]]", "$21", "price"),
]
# fmt: on


def cases(vietnamese, english):
    return pytest.mark.parametrize(
        ("page", "value", "subject"),
        [
            pytest.param(
                page, value, dict(zip(SUBJECT, (entity, *rest), strict=False)), id=f"{rest[0]} {value}"
            )
            for entity, rows in (("Ví Mây", vietnamese), ("Brindle", english))
            for page, value, *rest in rows
        ],
    )


@cases(CLIPPED_VI, CLIPPED_EN)
def test_a_figure_without_what_governs_it_is_flagged(page, value, subject):
    (fact,) = verified(page, value, [subject])
    assert_flagged(fact, "CLIPPED")


@cases(WHOLE_VI, WHOLE_EN)
def test_a_figure_that_lost_nothing_is_trusted(page, value, subject):
    (fact,) = verified(page, value, [subject])
    assert_trusted(fact)
