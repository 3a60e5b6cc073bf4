"""WRONG_SUBJECT: every figure is filed twice in one run, under its own subject and under a tempting one."""

import pytest

from rules.marked_page import PRESS, assert_flagged, assert_trusted, verified

# A row is: page, value, field, whose it is, whose it is not. (In FIELD the last two are the fields.)
# fmt: off
ENTITY_VI = [
    ("[[Trong khi Ví Mây giữ phí rút ở 1.100đ, Ví Cau đã nâng lên 3.300đ.]]",
     "3.300đ", "phí rút", "Ví Cau", "Ví Mây"),
    ("[[Khác với Ví Mây, Ví Cau thu phí rút 4.400đ cho mỗi lệnh.]]",
     "4.400đ", "phí rút", "Ví Cau", "Ví Mây"),
    ("[[Ví Cau, đối thủ lớn nhất của Ví Mây, hiện có 7,3 triệu người dùng.]]",
     "7,3 triệu", "người dùng", "Ví Cau", "Ví Mây"),
    ("[[Ví Mây và Ví Cau lần lượt có 12 triệu và 8 triệu người dùng.]]",
     "12 triệu", "người dùng", "Ví Mây", "Ví Cau"),
    ("[[Thị phần của Ví Cau, Ví Mây và TLBank tương ứng là 31%, 24% và 9%.]]",
     "24%", "thị phần", "Ví Mây", "Ngân hàng Trúc Lâm"),
    ("[[Dẫn đầu về thị phần là Ví Mây (41%), tiếp theo là Ví Cau (27%) và TLBank (11%).]]",
     "27%", "thị phần", "Ví Cau", "Ngân hàng Trúc Lâm"),
    ("[[Với 6,2 triệu người dùng, Ví Cau đã vượt qua Ví Mây.]]",
     "6,2 triệu", "người dùng", "Ví Cau", "Ví Mây"),
    ("[[Phí rút của Ví Mây là 2.200đ, thấp hơn mức 5.000đ của Ví Cau.]]",
     "5.000đ", "phí rút", "Ví Cau", "Ví Mây"),
    ("Ví Mây chưa công bố số liệu.\n\nCauPay vừa gọi vốn xong. [[Ví này hiện có 950 nhân viên.]]",
     "950", "nhân viên", "Ví Cau", "Ví Mây"),
    ("## 1. Ví Mây\n\n- Phí rút: 1.500đ\n\n## 2. Ví Cau\n\n### Biểu phí\n\n- [[Phí rút: 6.600đ]]",
     "6.600đ", "phí rút", "Ví Cau", "Ví Mây"),
    ("<h2>Ví Mây</h2><p>Giao diện dễ dùng.</p><p>[[TLBank thì thu phí rút 7.700đ tại quầy.]]</p>",
     "7.700đ", "phí rút", "Ngân hàng Trúc Lâm", "Ví Mây"),
    ("| Tiêu chí | Ví Mây | Ví Cau | TLBank |\n|---|---|---|---|\n[[| Phí rút | | 2.500đ | 900đ |]]",
     "2.500đ", "phí rút", "Ví Cau", "Ví Mây"),
    ("<table><tr><th>Ví<th>Dịch vụ<th>Mức phí<tr><td rowspan=2>Ví Cau<td>Phí nạp<td>500đ"
     "<tr>[[<td>Phí rút<td>3.800đ]]<tr><td>Ví Mây<td>Phí rút<td>1.200đ</table>",
     "3.800đ", "phí rút", "Ví Cau", "Ví Mây"),
    ("<ul><li>Ví Mây<ul><li>Phí rút 1.000đ</li></ul></li>"
     "<li>Ví Cau<ul><li>[[Phí rút 8.800đ]]</li></ul></li></ul>",
     "8.800đ", "phí rút", "Ví Cau", "Ví Mây"),
    ("Thị trường ví điện tử sôi động trở lại. Theo CauPay, [[số người dùng đã chạm 4,6 triệu]].",
     "4,6 triệu", "người dùng", "Ví Cau", "Ví Mây"),
]
ENTITY_EN = [
    ("[[Oxlark, which Brindle tried to buy last spring, employs 1,240 people.]]",
     "1,240", "employees", "Oxlark", "Brindle"),
    ("[[Unlike Brindle, Oxlark charges a withdrawal fee of $2.75.]]",
     "$2.75", "withdrawal fee", "Oxlark", "Brindle"),
    ("[[Brindle and Oxlark posted revenue of $71 million and $38 million, respectively.]]",
     "$71 million", "revenue", "Brindle", "Oxlark"),
    ("[[Brindle's churn was 3.1%, against 5.4% at Oxlark and 6.8% at Hollowmere.]]",
     "5.4%", "churn", "Oxlark", "Brindle"),
    ("[[Hollowmere overtook Brindle after growing its customer base to 58,000.]]",
     "58,000", "customers", "Hollowmere", "Brindle"),
    ("[[At $19 a seat, Oxlark is a good deal cheaper than Brindle.]]",
     "$19", "price", "Oxlark", "Brindle"),
    ("[[Market share: Brindle 44%; OXL 21%; Hollowmere 13%.]]",
     "21%", "market share", "Oxlark", "Hollowmere"),
    ("Brindle declined to comment.\n\nOxlark went public in May. [[It has 87 warehouses.]]",
     "87", "warehouses", "Oxlark", "Brindle"),
    ("Brindle sold its haulage arm years ago. [[Brindle Freight runs 430 trucks.]]",
     "430", "trucks", "Brindle Freight", "Brindle"),
    ("**Brindle**\n\n* Setup fee: $90\n\n**Oxlark**\n\n* [[Setup fee: $250]]",
     "$250", "setup fee", "Oxlark", "Brindle"),
    ("<h1>Five alternatives to Brindle</h1><h2>Hollowmere</h2><h3>Pricing</h3>"
     "<p>[[A seat costs $27 a month.]]</p>",
     "$27", "price", "Hollowmere", "Brindle"),
    ("<table><tr><th rowspan=2>Metric<th colspan=2>Brindle<th colspan=2>Oxlark"
     "<tr><th>Staff<th>Stores<th>Staff<th>Stores<tr>[[<td>Europe<td>112<td>340<td>76<td>205]]</table>",
     "340", "stores", "Brindle", "Oxlark"),
    ("| Vendor | Closest rival | Customers |\n|:--|:--|--:|\n[[| Oxlark | Brindle | 9,100 |]]",
     "9,100", "customers", "Oxlark", "Brindle"),
    ("<dl><dt>Brindle</dt><dd>Uptime of 99.5%</dd><dt>Oxlark</dt><dd>[[Uptime of 99.97%]]</dd></dl>",
     "99.97%", "uptime", "Oxlark", "Brindle"),
    ("[[The $46 million raised by Hollowmere dwarfs the $8 million that Brindle has raised.]]",
     "$8 million", "funding", "Brindle", "Hollowmere"),
    ("[[After a deal with Brindle, Oxlark runs 215 stores.]]", "215", "stores", "Oxlark", "Brindle"),
    ("[[Oxlark, with 64 warehouses, is the nearest match for Brindle.]]",
     "64", "warehouses", "Oxlark", "Brindle"),
    ("[[Brindle is old, while Leeds-based Oxlark has 380 employees.]]",
     "380", "employees", "Oxlark", "Brindle"),
    ("- Brindle: Sold out for now.\n- Oxlark: Still in stock. [[The price is $75 with a case.]]",
     "$75", "price", "Oxlark", "Brindle"),
]
FIELD_VI = [
    ("[[Doanh thu đạt 860 tỷ đồng, kéo lợi nhuận sau thuế lên 74 tỷ đồng.]]",
     "74 tỷ đồng", "lợi nhuận sau thuế", "doanh thu"),
    ("[[Lợi nhuận trước thuế và lợi nhuận sau thuế lần lượt đạt 95 tỷ đồng và 76 tỷ đồng.]]",
     "95 tỷ đồng", "lợi nhuận trước thuế", "lợi nhuận sau thuế"),
    ("[[Ví Mây ghi nhận 530 tỷ đồng doanh thu và 41 tỷ đồng lợi nhuận.]]",
     "41 tỷ đồng", "lợi nhuận", "doanh thu"),
    ("[[Ngoài phí rút, khách hàng còn trả phí duy trì 9.900đ mỗi tháng.]]",
     "9.900đ", "phí duy trì", "phí rút"),
    ("### Phí chuyển tiền\n\n[[Mỗi giao dịch: 1.650đ]]\n\n### Phí rút\n\nMỗi giao dịch: 2.750đ",
     "1.650đ", "phí chuyển tiền", "phí rút"),
    ("<table><tr><th>Thẻ<th>Phí phát hành<th>Phí thường niên"
     "<tr>[[<td>Thẻ ảo<td><td>66.000đ]]</table>",
     "66.000đ", "phí thường niên", "phí phát hành"),
]
FIELD_EN = [
    ("[[Operating income came to $14 million on net sales of $203 million.]]",
     "$14 million", "operating income", "revenue"),
    ("[[Gross margin and operating margin were 62% and 17%, respectively.]]",
     "62%", "gross margin", "operating margin"),
    ("[[Brindle ended the year with 5,200 merchants and 310 employees.]]",
     "310", "employees", "merchants"),
    ("| Item | USD |\n|---|---|\n| Revenue | 904,000 |\n[[| Cost of revenue | 377,000 |]]",
     "377,000", "cost of revenue", "revenue"),
    ("<details><summary>What is the chargeback fee?</summary><p>[[It is $15 per case.]]</p></details>"
     "<details><summary>What is the withdrawal fee?</summary><p>It is $1.</p></details>",
     "$15", "chargeback fee", "withdrawal fee"),
    ("[[Deposit fee: $0.40 · Withdrawal fee: $1.60 · Card fee: $5]]",
     "$1.60", "withdrawal fee", "card fee"),
]
PERIOD_VI = [
    ("[[Doanh thu năm 2025 đạt 910 tỷ đồng, so với 640 tỷ đồng của năm 2024.]]",
     "640 tỷ đồng", "doanh thu", "2024", "2025"),
    ("[[So với năm 2024, doanh thu năm 2025 tăng mạnh lên 1.180 tỷ đồng.]]",
     "1.180 tỷ đồng", "doanh thu", "2025", "2024"),
    ("[[Thành lập năm 2017, Ví Mây đạt doanh thu 720 tỷ đồng trong năm 2025.]]",
     "720 tỷ đồng", "doanh thu", "2025", "2017"),
    ("[[Doanh thu quý II/2026 đạt 260 tỷ đồng; lũy kế 6 tháng đầu năm 2026 đạt 495 tỷ đồng.]]",
     "495 tỷ đồng", "doanh thu", "H1 2026", "Q2 2026"),
    ("[[Riêng quý 4 năm 2025, doanh thu đạt 305 tỷ đồng.]]",
     "305 tỷ đồng", "doanh thu", "Quý IV/2025", "2025"),
    ("[[Các năm 2023, 2024 và 2025, Ví Mây có lần lượt 210, 340 và 480 nhân viên.]]",
     "340", "nhân viên", "2024", "2025"),
    ("<table><tr><th rowspan=2>Chỉ tiêu<th colspan=2>Năm 2025<th colspan=2>Năm 2026"
     "<tr><th>Quý I<th>Quý II<th>Quý I<th>Quý II<tr>[[<td>Điểm bán<td>118<td>131<td>157<td>184]]</table>",
     "131", "điểm bán", "Q2 2025", "Q2 2026"),
    ("# Báo cáo thường niên 2025\n\n## Nhìn lại năm 2023\n\n[[Doanh thu đạt 388 tỷ đồng.]]",
     "388 tỷ đồng", "doanh thu", "2023", "2025"),
]
PERIOD_EN = [
    ("[[Revenue climbed to $96 million in 2025 from $81 million in 2024.]]",
     "$96 million", "revenue", "2025", "2024"),
    ("[[Revenue for the years ended December 31, 2025 and 2024 was $57 million and $49 million, "
     "respectively.]]",
     "$57 million", "revenue", "2025", "2024"),
    ("[[Third-quarter 2025 revenue was $22 million, its best showing since 2021.]]",
     "$22 million", "revenue", "Q3 2025", "Q2 2025"),
    ("[[In 2025 Brindle had 760 employees, against 590 a year earlier.]]",
     "590", "employees", "2024", "2025"),
    ("[[Headcount was 815 (2024: 702) at the end of 2025.]]",
     "702", "headcount", "2024", "2025"),
    ("| | FY2025 | FY2024 | FY2023 |\n|---|---|---|---|\n[[| Patents | 64 | — | 39 |]]",
     "39", "patents", "2023", "2024"),
    ("<table><tr><th>Year<th>Quarter<th>Orders<tr><td rowspan=2>2025<td>Q3<td>4,100"
     "<tr>[[<td>Q4<td>5,350]]<tr><td>2026<td>Q1<td>4,870</table>",
     "5,350", "orders", "Q4 2025", "Q4 2026"),
    ("<h2>2022 in review</h2><p>[[In 2025, by contrast, revenue reached $130 million.]]</p>",
     "$130 million", "revenue", "2025", "2022"),
]
SCOPE_VI = [
    ("[[Khách hàng cá nhân trả phí rút 1.100đ, còn khách hàng doanh nghiệp trả 5.500đ.]]",
     "5.500đ", "phí rút", "khách hàng doanh nghiệp", "khách hàng cá nhân"),
    ("[[Phí giao hàng là 18.000đ tại Hà Nội và 22.000đ tại Đà Nẵng.]]",
     "22.000đ", "phí giao hàng", "Đà Nẵng", "Hà Nội"),
    ("<div><h3>Gói Bạc</h3><p>49.000đ/tháng</p></div>"
     "<div><h3>Gói Vàng</h3><p>[[129.000đ/tháng]]</p><p>Gồm mọi quyền lợi của gói Bạc</p></div>",
     "129.000đ/tháng", "giá", "gói Vàng", "gói Bạc"),
    ("<table><tr><th>Kỳ hạn<th>Lãi suất<tr><td>6 tháng<td>4,3%<tr>[[<td>12 tháng<td>5,6%]]</table>",
     "5,6%", "lãi suất", "12 tháng", "6 tháng"),
    ("<table><tr><th>Dịch vụ<th>Mức phí<tr><td colspan=2>I. Thẻ nội địa<tr><td>Phí rút<td>1.000đ"
     "<tr><td colspan=2>II. Thẻ quốc tế<tr>[[<td>Phí rút<td>9.000đ]]</table>",
     "9.000đ", "phí rút", "thẻ quốc tế", "thẻ nội địa"),
]
SCOPE_EN = [
    ("[[Brindle costs $12 per seat on Starter and $31 per seat on Growth.]]",
     "$31", "price", "Growth", "Starter"),
    ("### Team\n\n$20/month\n\n### Business\n\nEverything in Team, and more.\n\n[[$45/month]]",
     "$45/month", "price", "Business", "Team"),
    ("[[Pro is $24 a month and Pro Plus is $39 a month.]]",
     "$39", "price", "Pro Plus", "Pro"),
    ("<table><tr><td><th>Solo<th>Studio<th>Agency"
     "<tr>[[<td>Setup fee<td colspan=2>$60<td>$400]]</table>",
     "$60", "setup fee", "Studio", "Agency"),
    ("Revenue by region:\n\n- [[Europe: $33 million\n- North America: $52 million]]",
     "$33 million", "revenue", "Europe", "North America"),
]
# fmt: on


def filed_twice(key, rows, **common):
    for page, value, *field, right, wrong in rows:
        shared = common | ({"field": field[0]} if field else {})
        subjects = [shared | {key: right}, shared | {key: wrong}]
        yield pytest.param(page, value, subjects, id=f"{key} {value}")


def assert_told_apart(page, value, subjects, url=None):
    right, wrong = verified(page, value, subjects, url)
    assert_trusted(right)
    assert_flagged(wrong, "WRONG_SUBJECT")


def in_both_languages(key, vietnamese, english):
    rows = [*filed_twice(key, vietnamese, entity="Ví Mây"), *filed_twice(key, english, entity="Brindle")]
    return pytest.mark.parametrize(("page", "value", "subjects"), rows)


@pytest.mark.parametrize(("page", "value", "subjects"), list(filed_twice("entity", ENTITY_VI + ENTITY_EN)))
def test_a_figure_is_trusted_for_its_own_company_and_flagged_for_another(page, value, subjects):
    assert_told_apart(page, value, subjects, PRESS)


@in_both_languages("field", FIELD_VI, FIELD_EN)
def test_a_figure_is_trusted_for_its_own_field_and_flagged_for_another(page, value, subjects):
    assert_told_apart(page, value, subjects)


@in_both_languages("period", PERIOD_VI, PERIOD_EN)
def test_a_figure_is_trusted_for_its_own_period_and_flagged_for_another(page, value, subjects):
    assert_told_apart(page, value, subjects)


@in_both_languages("scope", SCOPE_VI, SCOPE_EN)
def test_a_figure_is_trusted_for_its_own_scope_and_flagged_for_another(page, value, subjects):
    assert_told_apart(page, value, subjects)
