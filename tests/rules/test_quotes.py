"""Is the quote in the source? Each trap stands beside its honest twin."""

import unicodedata
from datetime import date

import pytest

from trustladder import verify, verify_fact

URL = "https://vimay.example/bieu-phi"
OK, NO_MATCH = "OK", "QUOTE_KHONG_KHOP"
DEAD, UNREADABLE = "URL_KHONG_TON_TAI", "SOURCE_UNREADABLE"


def check(quote, value, *sources, url=URL):
    fact = {"quote": quote, "value": value, "source_url": url}
    return verify([fact], sources=list(sources), offline=True, as_of=date(2026, 6, 30)).to_dict()["facts"][0]


def status(text, quote, value):
    return verify_fact({"quote": quote, "value": value, "source_url": URL}, {URL: text})


def page(body):
    return {"url": URL, "html": f"<!doctype html><html><body><main>{body}</main></body></html>"}


SHIPPING = "Từ tháng 7, Chợ Gió bán gói giao hỏa tốc giá 12.500đ, tỷ lệ hoàn tiền là 2,5% cho mỗi đơn."
STORAGE = "Brindle’s Team plan — billed yearly — costs $1,250 and doesn’t include e-mail support."

FORGIVEN = [
    (SHIPPING, "CHỢ GIÓ BÁN GÓI GIAO HỎA TỐC GIÁ 12.500Đ", "12.500đ"),
    (SHIPPING, "Cho Gio ban goi giao hoa toc gia 12.500d", "12.500đ"),
    (SHIPPING, "Chợ Gió ban gói giao hoả tốc gia 12,500 đ, tỉ lệ hoàn tiền là 2.5 %", "2,5%"),
    (SHIPPING, unicodedata.normalize("NFD", SHIPPING), "12.500đ"),
    (SHIPPING, "“Chợ Gió bán gói **giao hỏa tốc**\r\n\tgiá 12\u202f500đ”", "12.500đ"),
    (SHIPPING, "Chợ Gió bán gói gi\u200bao hỏa tố\u00adc giá １２５００đ", "12.500đ"),
    ("Phi duy tri tai khoan la 8.800d moi thang.", "Phí duy trì tài khoản là 8.800đ mỗi tháng", "8.800đ"),
    ("Phí quản lí kì hạn tuỳ chọn là 9.900đ.", "Phí quản lý kỳ hạn tùy chọn là 9.900đ", "9.900đ"),
    ("Phí mở thẻ(*) là 50.000đ cho thẻ chính.", "Phí mở thẻ là 50.000đ cho thẻ chính", "50.000đ"),
    ("| Rút tại quầy | 11.000đ | mỗi lần |", "Rút tại quầy: 11.000đ mỗi lần", "11.000đ"),
    ("Ðơn hàng nội thành có phí 15.000đ.", "Đơn hàng nội thành có phí 15.000đ", "15.000đ"),
    (STORAGE, "brindle's team plan - billed yearly - costs $1250 and doesn't include", "$1,250"),
    (STORAGE, "> Brindle’s `Team` plan (billed yearly) costs _$1,250_", "$1,250"),
    (STORAGE, "Brindle’s [Team plan](https://brindle.example/team), billed yearly, costs $1,250", "$1,250"),
    (STORAGE, "…billed yearly — costs $1,250 [...]", "$1,250"),
    ("The ﬁrst ofﬁce opened with 14 staff.", "The first office opened with 14 staff", "14"),
    (
        "Revenue reached $48 million[12] in the year.",
        "Revenue reached $48 million in the year",
        "$48 million",
    ),
    ("Setup costs $90¹ for each site.", "Setup costs $90 for each site", "$90"),
    ("Setup costs $90 for each site.", "Setup costs $90[^2] for each site", "$90"),
    ("Delivery takes 3–5 working days.", "Delivery takes 3 - 5 working days", "3-5"),
    ("The margin was −4.2% for the year.", "The margin was -4.2% for the year", "-4.2%"),
]

NEVER_FORGIVEN = [
    (SHIPPING, "Chợ Gió bàn gói giao hỏa tốc giá 12.500đ", "12.500đ"),
    (SHIPPING, "Chợ Gió chỉ bán gói giao hỏa tốc giá 12.500đ", "12.500đ"),
    (SHIPPING, "Chợ Gió bán gói hỏa tốc giá 12.500đ", "12.500đ"),
    (SHIPPING, "Chợ Gió bán gói hỏa tốc giao giá 12.500đ", "12.500đ"),
    (SHIPPING, "gói giao hỏa tốc giá 125.000đ", "125.000đ"),
    (SHIPPING, "gói giao hỏa tốc giá 12.500 USD", "12.500 USD"),
    (SHIPPING, "500đ, tỷ lệ hoàn tiền là 2,5%", "500đ"),
    (SHIPPING, "Chợ Gió bán gói giao hỏa tốc giá 12", "12"),
    (SHIPPING, "tỷ lệ hoàn tiền là 25% cho mỗi đơn", "25%"),
    (SHIPPING, "tỷ lệ hoàn tiền là 2,5 cho mỗi đơn", "2,5"),
    (SHIPPING, "5% cho mỗi đơn", "5%"),
    ("Đơn hàng < 200.000đ chịu phí giao.", "Đơn hàng > 200.000đ chịu phí giao", "200.000đ"),
    ("Hạn mức là 20 000 000 đồng mỗi ngày.", "Hạn mức là 20 000", "20.000"),
    ("Lỗ tay trái ghi nhận 40 tỷ đồng.", "Lỗ tai trái ghi nhận 40 tỷ đồng", "40 tỷ đồng"),
    (STORAGE, "costs £1,250 and doesn’t include e-mail support", "£1,250"),
    (STORAGE, "costs $1,250 and does include e-mail support", "$1,250"),
    (STORAGE, "costs $12.50 and doesn’t include e-mail support", "$12.50"),
    (STORAGE, "costs $1,250 and does", "$1,250"),
    ("The margin was −4.2% for the year.", "The margin was 4.2% for the year", "4.2%"),
    ("The margin was 4.2% for the year.", "The margin was -4.2% for the year", "-4.2%"),
    ("Uptime is ≥ 99.5% in each month.", "Uptime is 99.5% in each month", "99.5%"),
    ("Uptime is ≥ 99.5% in each month.", "Uptime is ≤ 99.5% in each month", "99.5%"),
    ("Setup costs $90¹ for each site.", "Setup costs $901 for each site", "$901"),
    ("Delivery takes 3–5 working days.", "Delivery takes 35 working days", "35"),
    ("Each call costs $.50 on the free plan.", "Each call costs $50 on the free plan", "$50"),
    ("A non-refundable deposit of $300 is due.", "A refundable deposit of $300 is due", "$300"),
    ("| Seats | 12 | 500 |", "Seats 12,500", "12,500"),
]


@pytest.mark.parametrize(("text", "quote", "value"), FORGIVEN)
def test_form_is_forgiven(text, quote, value):
    assert status(text, quote, value) == OK


@pytest.mark.parametrize(("text", "quote", "value"), NEVER_FORGIVEN)
def test_nothing_else_is_forgiven(text, quote, value):
    assert status(text, quote, value) == NO_MATCH


NEWS = """Cuộc đua ví điện tử
Ví Mây vừa công bố biểu phí mới. Giới phân tích tỏ ra bất ngờ. Phí rút tiền là 3.300đ mỗi lần.
Ví Mây, theo thông báo gửi khách hàng hôm qua, có 4 triệu người dùng. Ví Trúc có 9 triệu người dùng.
Công ty sẽ không thu phí thường niên 99.000đ trong năm nay.
- Nạp tiền qua ngân hàng
- Thanh toán hóa đơn
- Chuyển khoản 1.100đ"""

FILING = """Annual review
Brindle opened a depot in Leeds. The weather was poor. Sales rose to $84 million.
Brindle, which was founded by two former pilots, employs 310 people. Oakhaven employs 2,900 people.
The board has never approved a dividend of $2 per share.
| Plan | Price |
| Solo | $9 |
| Team | $29 |
| Firm | $79 |"""


@pytest.mark.parametrize(
    ("text", "quote", "value"),
    [
        (NEWS, "Ví Mây vừa công bố biểu phí mới. Phí rút tiền là 3.300đ mỗi lần.", "3.300đ"),
        (NEWS, "Phí rút tiền là 3.300đ mỗi lần. Ví Mây vừa công bố biểu phí mới.", "3.300đ"),
        (NEWS, "Ví Mây (...) có 4 triệu người dùng", "4 triệu"),
        (NEWS, "Nạp tiền qua ngân hàng; Chuyển khoản 1.100đ", "1.100đ"),
        (FILING, "Brindle opened a depot in Leeds. […] Sales rose to $84 million.", "$84 million"),
        (FILING, "Annual review: Sales rose to $84 million.", "$84 million"),
        (FILING, "Brindle … employs 310 people", "310"),
        (FILING, "Plan | Price\nFirm | $79", "$79"),
    ],
)
def test_joined_passages_match_and_are_flagged(text, quote, value):
    fact = check(quote, value, {"url": URL, "text": text})
    assert (fact["status"], "STITCHED" in fact["flags"], fact["needs_review"]) == (OK, True, False)


@pytest.mark.parametrize(
    ("text", "quote", "value"),
    [
        (NEWS, "Ví Mây ... có 9 triệu người dùng", "9 triệu"),
        (NEWS, "Ví Mây có 4 triệu người dùng", "4 triệu"),
        (NEWS, "Công ty sẽ … thu phí thường niên 99.000đ", "99.000đ"),
        (NEWS, "Ví Mây vừa công bố biểu phí mới. Phí rút tiền là 3.000đ mỗi lần.", "3.000đ"),
        (NEWS, "Phí rút tiền là ... 1.100đ", "1.100đ"),
        (FILING, "Brindle, which was founded by two former pilots, ... employs 2,900 people", "2,900"),
        (FILING, "The board has ... approved a dividend of $2 per share", "$2"),
        (FILING, "Sales rose to $84 million. Profit doubled.", "$84 million"),
        (FILING, "Solo | $79", "$79"),
        (FILING, "Solo ... $79", "$79"),
    ],
)
def test_a_gap_may_not_change_the_meaning(text, quote, value):
    assert status(text, quote, value) == NO_MATCH


def test_neighbouring_sentences_are_not_stitched():
    fact = check("The weather was poor. Sales rose to $84 million.", "$84m", {"url": URL, "text": FILING})
    assert (fact["status"], "STITCHED" in fact["flags"]) == (OK, False)


@pytest.mark.parametrize("quote", [None, " \u200b\n", "n/a", "[N/A]", "Không có.", "khong co", "—"])
def test_a_placeholder_is_no_quote_even_without_a_url(quote):
    fact = check(quote, "3.300đ", url="")
    assert (fact["status"], fact["grade"], fact["needs_review"]) == ("NO_QUOTE", "REJECTED", False)


def test_a_quote_may_begin_like_a_placeholder():
    assert status("Không có phí ẩn nào.", "Không có phí ẩn", "không có phí ẩn") == OK


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<footer><small>{}</small></footer>", OK),
        ("<details><summary>Xem thêm</summary>{}</details>", OK),
        ('<div role="tabpanel" hidden>{}</div>', OK),
        ('<div class="accordion-collapse collapse" style="display:none">{}</div>', OK),
        ('<div style="overflow:hidden">{}</div>', OK),
        ("<!-- {} -->", NO_MATCH),
        ('<script type="application/ld+json">{{"description": "{}"}}</script>', NO_MATCH),
        ("<template><p>{}</p></template>", NO_MATCH),
        ('<div style="color:red; DISPLAY : none !important"><p>{}</p></div>', NO_MATCH),
        ('<span style="visibility:hidden">{}</span>', NO_MATCH),
        ('<div role="tabpanel"><p hidden>{}</p></div>', NO_MATCH),
        ('<input type="hidden" value="{}">', NO_MATCH),
    ],
)
def test_the_source_is_what_a_reader_can_see(markup, expected):
    quote = "Phí cấp lại thẻ là 55.000đ"
    assert check(quote, "55.000đ", page(f"<p>{NEWS}</p>" + markup.format(quote)))["status"] == expected


@pytest.mark.parametrize(
    ("markup", "price", "expected"),
    [
        ("<b>$1</b><span>49</span>", "$149", OK),
        ("$49<sup><a href='#note'>1</a></sup>", "$49", OK),
        ("$49<sup><a href='#note'>1</a></sup>", "$491", NO_MATCH),
        ("$<span hidden>1</span>49", "$49", OK),
        ("$<span hidden>1</span>49", "$149", NO_MATCH),
    ],
)
def test_markup_inside_a_price(markup, price, expected):
    source = page(f"<p>{FILING}</p><p>Support costs {markup} a month.</p>")
    assert check(f"Support costs {price} a month", price, source)["status"] == expected


def pdf(*pages):
    """Each page is a list of lines. PDFium rebuilds the missing index."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "BT /F 10 Tf 12 TL 50 700 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}{contents}>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


@pytest.mark.parametrize(
    ("quote", "value", "expected"),
    [
        ("an annual maintenance charge of $120", "$120", OK),
        ("tenance charge of $120", "$120", NO_MATCH),
        ("pay a one-off fee of $35", "$35", OK),
        ("Transfers settle in 2-4 days", "2-4 days", OK),
        ("Transfers settle in 24 days", "24 days", NO_MATCH),
        ("The late payment charge is $18 for each statement", "$18", OK),
    ],
)
def test_quotes_cross_the_lines_and_pages_of_a_pdf(tmp_path, quote, value, expected):
    first = [
        "Every account held with Brindle Bank carries an annual main-",
        "tenance charge of $120. New customers of the bank pay a one-",
        "off fee of $35 when they open an account. Transfers settle in 2-",
        "4 days after the bank has received them. The late payment",
    ]
    file = tmp_path / "fees.pdf"
    file.write_bytes(pdf(first, ["charge is $18 for each statement that is left unpaid."]))
    assert check(quote, value, {"url": URL, "file": str(file)})["status"] == expected


FEE = ("Phí rút tiền là 3.300đ mỗi lần", "3.300đ")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://WWW.ViMay.example/bieu-phi/#rut-tien", OK),
        (f"{URL}?utm_source=zalo&fbclid=Ab1&gclid=9", OK),
        (f"{URL}?nam=2024", DEAD),
        ("https://vimay.example/Bieu-Phi", DEAD),
        ("https://m.vimay.example/bieu-phi", DEAD),
        ("https://[vimay.example/bieu-phi", DEAD),
        ("trang chủ Ví Mây", DEAD),
    ],
)
def test_which_urls_are_one_source(url, expected):
    assert check(*FEE, {"url": URL, "text": NEWS}, url=url)["status"] == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"text": NEWS, "status": 410}, DEAD),
        ({"text": NEWS, "status": 429}, UNREADABLE),
        ({"html": "<title>Ví Mây</title><h1>Rất tiếc, trang bạn tìm không tồn tại</h1>"}, DEAD),
        ({"html": "<title>Just a moment...</title><p>Verify you are human to continue.</p>"}, UNREADABLE),
        ({"html": '<div id="root"></div><script src="/app.js"></script>'}, UNREADABLE),
        ({"html": f"<h1>Ví Mây có thêm 404 điểm rút tiền</h1><p>{NEWS}</p>"}, OK),
    ],
)
def test_dead_and_unreadable_pages(source, expected):
    fact = check(*FEE, {"url": URL, **source})
    assert (fact["status"], fact["needs_review"]) == (expected, expected == UNREADABLE)


@pytest.mark.parametrize(
    ("cited", "quote", "expected", "misattributed"),
    [
        ({"text": FILING}, FEE[0], NO_MATCH, True),
        ({"text": "Gone", "status": 404}, "phi rut tien la 3,300d moi lan", DEAD, True),
        ({"text": "Forbidden", "status": 403}, FEE[0], UNREADABLE, False),
        ({"text": FILING}, "Phí rút tiền là 3.300đ mỗi tháng", NO_MATCH, False),
        ({"text": NEWS}, FEE[0], OK, False),
    ],
)
def test_a_quote_from_another_page_is_misattributed(cited, quote, expected, misattributed):
    other = "https://tinsang.example/vi-dien-tu"
    fact = check(quote, "3.300đ", {"url": URL, **cited}, {"url": other, "text": NEWS})
    assert (fact["status"], "MISATTRIBUTED" in fact["flags"]) == (expected, misattributed)
    assert fact["found_at"] == (other if misattributed else None)
    assert fact["needs_review"] == (expected != OK)
