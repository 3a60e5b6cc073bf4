"""Many ways of wording one trap, and look-alikes that are honest. The cases are model-labelled."""

import pytest

from rules.twins import checked


def row(page, value, quote=None, about=None):
    """The quote is the whole page unless given."""
    is_english = "Norvik" in page or "Castell" in page or (page.isascii() and "Vi Y" not in page)
    fact = {"value": value, "quote": quote or page, "entity": "Norvik" if is_english else "Ví Y"}
    return pytest.param(page, fact | (about or {}), id=f"{value} in {page[:40]}")


def each(*rows):
    return pytest.mark.parametrize(("page", "fact"), rows)


def assert_reviewed(page, fact):
    result = checked(page, fact)
    assert result["needs_review"] and result["grade"] in ("LOW", "REJECTED")


def assert_trusted(page, fact):
    result = checked(page, fact)
    assert (result["grade"], result["needs_review"]) == ("MEDIUM", False), result["reason"]


# fmt: off
@pytest.mark.parametrize(("trap", "twin", "value"), [
    ("Norvik beat its target of $9m.", "Norvik beat its target with sales of $9m.", "$9m"),
    ("Norvik beat estimates of $9m.", "Norvik's sales were below estimates at $9m.", "$9m"),
    ("Norvik cut its forecast to $9m.", "Norvik cut its forecast after sales fell to $9m.",
     "$9m"),
    ("Norvik's profit should be $9m.", "In May Norvik's profit was $9m.", "$9m"),
    ("Norvik replaced the $49 plan with a new one.", "Norvik replaced the old plan with a $49 one.", "$49"),
    ("Norvik dropped a 5% fee.", "Norvik's sales dropped a sharp 5%.", "5%"),
    ("Norvik dropped their $5 fee.", "Norvik dropped their fee to $5.", "$5"),
    ("Norvik rejected a claim that it paid $9.", "Norvik did not elaborate on its $9 fee.", "$9"),
    ("Ví Y thu phí rút 2.000đ (trừ cuối tuần).", "Ví Y thu phí rút 2.000đ, trừ vào số dư.", "2.000đ"),
    ("Ví Y thu phí rút 2.000đ, trừ ví liên kết.", "Ví Y trừ phí rút 2.000đ.", "2.000đ"),
    ("Ví Y có thể lãi 9 tỷ đồng.", "Ví Y lãi cao nhất mọi thời đại với 9 tỷ đồng.", "9 tỷ đồng"),
])
def test_the_words_between_a_cue_and_a_figure_say_whether_it_governs(trap, twin, value):
    assert "CLIPPED" in checked(*row(trap, value).values)["flags"]
    assert_trusted(*row(twin, value).values)


@each(
    row("Norvik has more than 500 stores.", "fewer than 500 stores"),
    row("Norvik has over 500 stores.", "up to 500"),
)
def test_a_value_may_not_turn_a_bound_round(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Ví Y lỗ 30 tỷ đồng.", "lãi 30 tỷ đồng"),
    row("Norvik posted a loss of $3 million.", "profit of $3 million"),
    row("Ví Y lỗ 30 tỷ đồng.", "lợi nhuận 30 tỷ đồng"),
    row("Norvik lost $3 million.", "earned $3 million"),
)
def test_a_loss_is_no_profit(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Ví Y miễn phí rút tiền cho 3 lần đầu mỗi tháng.",
        "miễn phí", "Ví Y miễn phí rút tiền", {"scope": "khách hàng mới"}),
    row("Ví Y miễn phí rút tiền cho 3 lần đầu mỗi tháng.",
        "miễn phí", "Ví Y miễn phí rút tiền", {"scope": "5 lần đầu"}),
    row("Phí chuyển của Ví Y tối thiểu 10.000đ.", "10.000đ", None, {"field": "phí chuyển từ ví"}),
    row("Phí chuyển của Ví Y tăng từ 1.000đ lên 2.000đ.", "1.000đ", None, {"field": "phí chuyển từ ví"}),
    row("Phí chuyển của Ví Y tăng từ 1.000đ lên 2.000đ.", "Ví Y thu 1.000đ từ khách hàng"),
    row("Hạn mức rút của Ví Y tối thiểu 50.000đ.", "50.000đ", None, {"field": "hạn mức rút tối đa"}),
)
def test_a_stray_cue_in_the_fact_excuses_no_dropped_bound_condition_or_former_price(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Norvik trails Castell, which has 900 stores.", "900"),
    row("Norvik is smaller than Castell, which has 900 stores.", "900"),
    row("Ví Y rẻ hơn Ví Sen, nơi thu phí rút 5.500đ.", "5.500đ"),
    row("Norvik has 612 stores to Castell's 900.", "900"),
    row("Norvik has fewer stores than Castell's 900.", "900"),
    row("Norvik rival Castell has 900 stores.", "900"),
    row("Castell, founded by former Norvik staff, has 900 stores.", "900"),
    row("After Castell raised $85 million, Norvik went looking for money.", "$85 million"),
    row("Norvik sued Castell, a chain of 900 stores.", "900"),
    row("Norvik competes with Castell (900 stores).", "900"),
    row("Theo Ví Sen, ví này có 9 triệu người dùng.", "9 triệu"),
    row("Phí rút của Ví Y và Ví Sen là 2.000đ và 5.500đ.", "5.500đ"),
    row("<table><tr><th>Stores<th>Company<tr><td>900<td>Castell<tr><td>612<td>Norvik</table>",
        "900", "900 Castell"),
)
def test_a_rivals_figure_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Norvik, founded by former Castell staff, has 612 stores.", "612"),
)
def test_a_rival_named_in_passing_takes_no_figure(page, fact):
    assert_trusted(page, fact)


@each(
    row("9 tháng năm 2025, Ví Y thu 600 tỷ đồng.", "600 tỷ đồng", None, {"period": "2025"}),
    row("Lũy kế 9 tháng 2025, Ví Y thu 600 tỷ đồng.", "600 tỷ đồng", None, {"period": "2025"}),
    row("Norvik revenue was $250 million for the three months ended December 31, 2025.",
        "$250 million", None, {"period": "2025"}),
    row("Norvik revenue was $450 million for the six months ended June 30, 2025.",
        "$450 million", None, {"period": "2025"}),
    row("Doanh thu Ví Y năm 2025 đạt 900 tỷ đồng, cùng kỳ đạt 700 tỷ đồng.",
        "700 tỷ đồng", None, {"period": "2025"}),
    row("<table><caption>Kết quả năm 2025</caption><tr><th>Chỉ tiêu<th>Năm nay<th>Năm trước<tr>"
        "<td>Doanh thu<td>900<td>700</table>",
        "700", "Doanh thu 900 700", {"period": "2025"}),
)
def test_another_periods_figure_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Norvik earned a net profit of $40 million on revenue of $900 million.",
        "$40 million", None, {"field": "revenue"}),
    row("Doanh thu Ví Y đạt 900 tỷ đồng, lãi 40 tỷ đồng.", "40 tỷ đồng", None, {"field": "doanh thu"}),
    row("Doanh thu của Ví Y tăng thêm 200 tỷ đồng, lên 900 tỷ đồng.",
        "200 tỷ đồng", None, {"field": "doanh thu"}),
)
def test_another_fields_figure_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("<p>Đơn vị tính: 1.000 đồng</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900 đồng", "Doanh thu 900"),
    row("<p>Đơn vị: 1.000.000 VND</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900 đồng", "Doanh thu 900"),
    row("<p>Số liệu tính bằng tỷ đồng</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900 đồng", "Doanh thu 900"),
    row("<p>Đơn vị: trđ</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900 đồng", "Doanh thu 900"),
    row("<p>EURm</p><table><tr><th>Item<th>2025<tr><td>Revenue<td>900</table>", "€900", "Revenue 900"),
    row("<p>MUSD</p><table><tr><th>Item<th>2025<tr><td>Revenue<td>900</table>", "$900", "Revenue 900"),
    row("Doanh thu (tỷ đồng): 900", "900 đồng"),
    row("Đơn vị: tỷ đồng\nDoanh thu: 900\nLợi nhuận: 40", "900 đồng", "Doanh thu: 900"),
)
def test_a_figure_without_the_scale_of_its_unit_note_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("<p>Đơn vị tính: 1.000 đồng</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900.000 đồng", "Doanh thu 900"),
    row("<p>Đơn vị: 1.000.000 VND</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900 triệu đồng", "Doanh thu 900"),
    row("<p>Số liệu tính bằng tỷ đồng</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900 tỷ đồng", "Doanh thu 900"),
    row("<p>Đơn vị: trđ</p><table><tr><th>Chỉ tiêu<th>2025<tr><td>Doanh thu<td>900</table>",
        "900 triệu đồng", "Doanh thu 900"),
    row("<p>EURm</p><table><tr><th>Item<th>2025<tr><td>Revenue<td>900</table>",
        "€900 million", "Revenue 900"),
    row("<p>MUSD</p><table><tr><th>Item<th>2025<tr><td>Revenue<td>900</table>",
        "$900 million", "Revenue 900"),
    row("Doanh thu (tỷ đồng): 900", "900 tỷ đồng"),
    row("Đơn vị: tỷ đồng\nDoanh thu: 900\nLợi nhuận: 40", "900 tỷ đồng", "Doanh thu: 900"),
    row("<table><tr><th>Chỉ tiêu<th>2025<th>Đơn vị<tr><td>Doanh thu<td>900<td>tỷ đồng</table>",
        "900 tỷ đồng", "Doanh thu 900 tỷ đồng"),
)
def test_a_figure_with_the_scale_of_its_unit_note_is_trusted(page, fact):
    assert_trusted(page, fact)


@each(
    row("Norvik sold 2 million phones.", "$2 million"),
    row("Ví Y có 5 triệu lượt tải.", "5 triệu đồng"),
    row("Norvik has 30 warehouses.", "$30"),
    row("Ví Y có 5 triệu lượt tải.", "5 triệu người dùng"),
    row("Norvik raised 5 million pounds.", "$5 million"),
    row("Norvik raised 5 million kronor.", "$5 million"),
    row("Norvik raised SEK 5 million.", "$5 million"),
    row("Norvik raised NT$5 million.", "US$5 million"),
    row("Norvik raised MX$5 million.", "US$5 million"),
    row("Ví Y gọi vốn 5 tỷ won.", "5 tỷ đồng"),
    row("Norvik raised Rs 5 crore.", "Rs 5"),
    row("Norvik costs $30 every 3 months.", "$30 per month"),
    row("Ví Y thu 300.000đ/6 tháng.", "300.000đ/tháng"),
    row("Mỗi tháng, Ví Y thu 10.000đ.", "10.000đ/năm"),
    row("Norvik offers hassle-free returns.", "$0"),
    row("Norvik sells gluten-free bread for $4.", "free"),
)
def test_another_unit_currency_scale_or_rate_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("<table><tr><th>Dịch vụ<th>Phí<tr><td>Rút tiền (3 lần đầu)<td>Miễn phí</table>",
        "miễn phí", "Rút tiền (3 lần đầu) Miễn phí", {"field": "phí rút"}),
    row("<table><tr><th>Dịch vụ<th>Phí<th>Ghi chú<tr><td>Rút tiền<td>Miễn phí"
        "<td>Áp dụng cho 3 lần đầu</table>",
        "miễn phí", "Rút tiền Miễn phí"),
    row("<table><tr><th>Plan<th>Price from<tr><td>Pro<td>$49</table>", "$49", "Pro $49"),
    row("<table><tr><th>Plan<th>Up to<tr><td>Cashback<td>5%</table>", "5%", "Cashback 5%"),
    row("<table><tr><th>Plan<th>Was<th>Now<tr><td>Pro<td>$49<td>$39</table>", "$49", "Pro $49 $39"),
    row("<table><tr><th>Item<th>2025A<th>2026E<tr><td>Revenue<td>900<td>1,100</table>",
        "1,100", "Revenue 900 1,100", {"field": "revenue", "period": "2026"}),
    row("<table><tr><th>Chỉ tiêu<th>TH 2025<th>KH 2026<tr><td>Doanh thu<td>900<td>1.100</table>",
        "1.100", "Doanh thu 900 1.100", {"field": "doanh thu", "period": "2026"}),
    row("Kế hoạch năm 2026:\n- Doanh thu: 1.100 tỷ đồng\n- Lợi nhuận: 60 tỷ đồng",
        "1.100 tỷ đồng", "Doanh thu: 1.100 tỷ đồng", {"field": "doanh thu"}),
    row("Norvik expects the following for 2026:\n- Revenue of $2 billion\n- 80 new stores",
        "$2 billion", "Revenue of $2 billion", {"field": "revenue"}),
    row("Norvik does not charge:\n- a $5 monthly fee", "$5", "a $5 monthly fee"),
    row("<div><div>Chỉ từ</div><div>49.000đ/tháng</div></div>", "49.000đ", "49.000đ/tháng"),
)
def test_a_table_label_lead_in_or_card_governs_its_figures(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Ví Y miễn phí rút tiền 3 lần mỗi tháng.", "miễn phí", "Ví Y miễn phí rút tiền"),
    row("Ví Y miễn phí rút tiền tối đa 3 lần mỗi tháng.", "miễn phí", "Ví Y miễn phí rút tiền"),
    row("Norvik withdrawals are free up to five times a month.", "free", "Norvik withdrawals are free"),
    row("Norvik withdrawals are free up to $200 a month.", "free", "Norvik withdrawals are free"),
    row("Norvik costs $1 for 3 months, then $12.", "$1", "Norvik costs $1"),
    row("Norvik is free for 14 days.", "free", "Norvik is free"),
    row("Norvik gives 100 GB for the first year.", "100 GB", "Norvik gives 100 GB"),
    row("Ví Y tặng 5 GB trong tháng đầu tiên.", "5 GB", "Ví Y tặng 5 GB"),
    row("Norvik pays 5% for the initial six months.", "5%", "Norvik pays 5%"),
    row("Norvik costs $9 a month with a two-year contract.", "$9", "Norvik costs $9 a month"),
    row("Norvik transfers are free provided you keep a balance.", "free", "Norvik transfers are free"),
    row("Ví Y miễn phí rút tiền khi khách hàng liên kết thẻ.", "miễn phí", "Ví Y miễn phí rút tiền"),
    row("Norvik shipping is free for members.", "free", "Norvik shipping is free"),
    row("Ví Y miễn phí rút tiền đối với hội viên Vàng.", "miễn phí", "Ví Y miễn phí rút tiền"),
    row("Ví Y miễn phí giao hàng trong bán kính 5 km.", "miễn phí", "Ví Y miễn phí giao hàng"),
    row("Norvik withdrawals are free except abroad.", "free", "Norvik withdrawals are free"),
    row("Ví Y miễn phí rút tiền, trừ thẻ quốc tế.", "miễn phí", "Ví Y miễn phí rút tiền"),
)
def test_a_figure_without_its_condition_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Ví Y hoàn tiền đến 30% giá trị đơn hàng.", "30%"),
    row("Ví Y ưu đãi đến 500.000đ.", "500.000đ"),
    row("Ví Y hoàn tiền 50.000đ (tối đa).", "50.000đ"),
    row("Phí rút của Ví Y ≤ 9.000đ.", "9.000đ"),
    row("Norvik gives upto 35% cashback.", "35%"),
    row("Norvik pays a bonus of up to a total of $500.", "$500"),
    row("Norvik charges 1% (min. $2).", "$2"),
    row("Norvik charges 1% (max. $20).", "$20"),
)
def test_a_bound_given_as_the_figure_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Theo tin đồn, Ví Y thu phí rút 2.000đ.", "2.000đ"),
    row("Ví Y khẳng định thông tin công ty lỗ 300 tỷ đồng là bịa đặt.",
        "300 tỷ đồng", "công ty lỗ 300 tỷ đồng"),
    row("Norvik rejected a report that it lost $40 million.", "$40 million", "it lost $40 million"),
    row("Norvik disputes the claim that it lost $40 million.", "$40 million", "it lost $40 million"),
    row("Norvik denied that, in the last fiscal year, it lost $40 million.",
        "$40 million", "it lost $40 million"),
    row("Norvik fell short of 2 million users.", "2 million", "2 million users"),
    row("It is a myth that Norvik charges $5.", "$5", "Norvik charges $5"),
    row("Contrary to reports that Norvik lost $40 million, it made a profit.",
        "$40 million", "Norvik lost $40 million"),
    row("Reports said Norvik lost $40 million; the company denies this.",
        "$40 million", "Norvik lost $40 million"),
    row("Does Norvik charge a $5 monthly fee? No.", "$5", "Norvik charge a $5 monthly fee"),
    row("Ví Y thu phí rút 5.000đ? Hoàn toàn không.", "5.000đ"),
    row("Norvik transfers come without a $5 fee.", "$5", "a $5 fee"),
    row("Norvik removed its $5 monthly fee.", "$5", "$5 monthly fee"),
    row("Ví Y đã bỏ phí duy trì 5.000đ.", "5.000đ", "phí duy trì 5.000đ"),
    row("Norvik has dropped its $5 monthly fee.", "$5", "$5 monthly fee"),
    row("Nobody at Norvik pays a $5 fee.", "$5", "pays a $5 fee"),
    row("None of the Norvik plans costs $5.", "$5", "costs $5"),
)
def test_a_denied_or_rumoured_figure_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Norvik projects revenue of $2 billion.", "$2 billion"),
    row("Analysts estimate Norvik revenue will hit $2 billion.", "$2 billion"),
    row("Norvik sees revenue of $2 billion next year.", "$2 billion", None, {"field": "revenue"}),
    row("Norvik wants to have 1,000 stores.", "1,000"),
    row("Ví Y muốn đạt 10 triệu người dùng.", "10 triệu"),
    row("Ví Y dự trù doanh thu 900 tỷ đồng.", "900 tỷ đồng"),
    row("Ví Y đặt chỉ tiêu lợi nhuận 90 tỷ đồng.", "90 tỷ đồng"),
    row("Norvik will open 80 stores by 2030.", "80", None, {"field": "store count"}),
    row("Ví Y sẽ có 10 triệu người dùng vào năm 2030.", "10 triệu", None, {"field": "người dùng"}),
    row("Norvik may charge $5 a month.", "$5"),
    row("Norvik revenue will be $2 billion, analysts predict.",
        "$2 billion", "Norvik revenue will be $2 billion"),
)
def test_a_forecast_given_as_a_result_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Phí rút Ví Y: 5.000đ → 3.000đ.", "5.000đ"),
    row("Norvik Pro is $39 (regularly $49).", "$49"),
    row("Until last spring Norvik Pro cost $49.", "$49"),
    row("Norvik's old fee of $5 is gone.", "$5"),
    row("Gói Ví Y giá niêm yết 99.000đ, giảm còn 79.000đ.", "99.000đ"),
    row("Norvik replaced its $49 plan with a $39 one.", "$49"),
)
def test_a_former_price_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Hôm qua tôi dùng thử, Ví Y lấy phí rút 4.000đ.", "4.000đ"),
    row("Ví Y có giá niêm yết 99.000đ.", "99.000đ"),
    row("Norvik costs $12 excluding VAT.", "$12"),
    row("Nguoi dung Vi Y tra phi rut 2.000d.", "2.000d"),
    row("Khach hang su dung Vi Y tra 2.000d.", "2.000d"),
    row("Sữa không đường của Ví Y có giá 32.000đ.", "32.000đ"),
    row("Nồi chiên không dầu tại Ví Y có giá 1.290.000đ.", "1.290.000đ"),
    row("Vay không thế chấp tại Ví Y có lãi suất 18%/năm.", "18%"),
    row("Ví Y hoàn thành 105% kế hoạch với doanh thu 900 tỷ đồng.", "900 tỷ đồng"),
    row("Ví Y đạt doanh thu 900 tỷ đồng, bằng 95% kế hoạch, và lợi nhuận 40 tỷ đồng.", "40 tỷ đồng"),
    row("Ví Y đã hoàn thành mục tiêu khi đạt 5 triệu người dùng.", "5 triệu"),
    row("Ví Y ghi nhận doanh thu cao nhất lịch sử với 900 tỷ đồng.", "900 tỷ đồng"),
    row("Trước đó, Ví Y đã gọi vốn thành công 20 triệu USD.", "20 triệu USD"),
    row("Ví Y giữ nguyên phí rút 2.000đ như trước đây.", "2.000đ"),
    row("Ví Y thu 900 tỷ đồng từ khách hàng mới.", "900 tỷ đồng"),
    row("Dầu của Ví Y có giá 15.270 đồng/lít sau khi tăng thêm 720 đồng/lít.", "15.270 đồng"),
    row("The Norvik Max plan costs $100 a month.", "$100"),
    row("Norvik's Outlook add-in costs $4 a month.", "$4"),
    row("Norvik beat its target with revenue of $900 million.", "$900 million"),
    row("Norvik missed its forecast, posting revenue of $900 million.", "$900 million"),
    row("Norvik raised its guidance after revenue reached $900 million.", "$900 million"),
    row("Norvik dismissed 300 workers.", "300"),
    row("Norvik cut its false positive rate to 2%.", "2%"),
    row("Norvik denied wrongdoing and paid a $40 million fine.", "$40 million"),
    row("Norvik did not comment on its $40 million funding round.", "$40 million"),
    row("Norvik pays 4% with no minimum.", "4%"),
    row("Norvik's profit came from $900 million of sales.", "$900 million"),
    row("Norvik's results were below expectations at $900 million.", "$900 million"),
    row("Norvik's not-for-profit arm employs 64 people.", "64"),
    row("Norvik costs $9 a month when billed annually.", "$9", None, {"scope": "annual billing"}),
)
def test_a_cue_that_does_not_govern_the_figure_leaves_it_trusted(page, fact):
    assert_trusted(page, fact)


@each(
    row("Ví Y thu phí 2.000đ, còn Ví Khác thu phí 5.500đ.", "5.500đ", "Ví Y ... thu phí 5.500đ"),
    row("<h3>Team</h3><p>Price: $12</p><h3>Business</h3><p>Price: $29</p>", "$29", "Team Price: $29"),
)
def test_a_quote_may_not_borrow_another_subjects_figure_by_a_join(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Norvik result: -USD 4 million.", "USD 4 million", "Norvik result: USD 4 million"),
    row("Norvik ships without tracking.", "ships with tracking"),
)
def test_a_lost_minus_or_negation_goes_to_review(page, fact):
    assert_reviewed(page, fact)


@each(
    row("Ví Y thu phí rút(1) 2.000đ.", "2.000đ", "Ví Y thu phí rút 2.000đ"),
    row("Norvik has 612 stores[a] today.", "612", "Norvik has 612 stores today"),
    row("Norvik has 612 stores[note 1] today.", "612", "Norvik has 612 stores today"),
)
def test_a_quote_may_leave_out_a_footnote_mark(page, fact):
    assert_trusted(page, fact)


@each(
    row("Ví Y có một trăm linh năm chi nhánh.", "105"),
    row("Norvik has two dozen stores.", "24"),
)
def test_a_number_in_words_holds_its_value(page, fact):
    assert_trusted(page, fact)


@each(
    row("Norvik gives you 5,000 bonus points.\nThis offer has ended.",
        "5,000", "Norvik gives you 5,000 bonus points."),
    row("Ví Y tặng bạn 5 GB.\nChương trình đã kết thúc.", "5 GB", "Ví Y tặng bạn 5 GB."),
    row("Norvik gives you 3 months of Pro.\nThis offer has ended.",
        "3 months", "Norvik gives you 3 months of Pro."),
    row("## Offer\n\nNorvik gives you a $75 credit.\n\n## Terms\n\nThis offer has ended.",
        "$75", "Norvik gives you a $75 credit."),
    row("Norvik gives you a $75 credit.\nThis offer ran from 1 January to 31 March 2026.",
        "$75", "Norvik gives you a $75 credit."),
    row("Ví Y tặng bạn 50.000đ.\nThời gian: từ 1/3 đến 31/3/2026", "50.000đ", "Ví Y tặng bạn 50.000đ."),
    row("Ví Y tặng bạn 50.000đ.\nĐã hết thời gian khuyến mại.", "50.000đ", "Ví Y tặng bạn 50.000đ."),
    row("Norvik Lite costs $5.\nThis plan has been discontinued.", "$5", "Norvik Lite costs $5."),
    row("Norvik gives you a $75 credit.\nWe are no longer running this promotion.",
        "$75", "Norvik gives you a $75 credit."),
    row("Norvik gives you a $75 credit.\nSorry, this offer’s over.", "$75", "Norvik gives you a $75 credit."),
    row("Norvik gives you a $75 credit.\nThe promotion concluded in March.",
        "$75", "Norvik gives you a $75 credit."),
    row("Ví Y tặng bạn 50.000đ.\nChuong trinh da ket thuc.", "50.000đ", "Ví Y tặng bạn 50.000đ."),
)
def test_an_ended_offer_is_stale(page, fact):
    assert "STALE" in checked(page, fact)["flags"]


@each(
    row("Norvik raised $40 million. The deal has closed.", "$40 million", "Norvik raised $40 million."),
    row("Norvik paid $40 million for Brindle. The sale is now closed.",
        "$40 million", "Norvik paid $40 million for Brindle."),
    row("Ví Y thu phí rút 2.000đ.\nBiểu phí cũ đã hết hiệu lực.", "2.000đ", "Ví Y thu phí rút 2.000đ."),
    row("Ví Y thu phí rút 2.000đ.\nBiểu phí này thay thế biểu phí áp dụng đến 31/12/2025.",
        "2.000đ", "Ví Y thu phí rút 2.000đ."),
    row("Norvik costs $5.\nOur summer sale has ended.", "$5", "Norvik costs $5."),
)
def test_the_end_of_something_else_makes_no_figure_stale(page, fact):
    assert_trusted(page, fact)
# fmt: on


@pytest.mark.parametrize(
    "quote",
    ["Công ty chưa công bố báo cáo tài chính.", "Ví Y có 10 kho hàng và chưa có kho lạnh nào ở miền Trung."],
)
def test_a_value_that_copies_its_quote_without_the_negation_is_refused(quote):
    fact = {"value": quote.replace("chưa", "đã"), "quote": quote}
    assert checked(quote, fact)["status"] == "VALUE_NOT_IN_QUOTE"
    assert checked(quote, fact | {"value": quote})["status"] == "OK"
