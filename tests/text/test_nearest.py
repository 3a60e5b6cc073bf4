"""What a reviewer is shown when a quote is not in its source."""

import pytest

from trustladder import verify

URL = "https://vimay.example/phi"
PAGE = """# Biểu phí Ví Mây

Phí rút tiền về ngân hàng: 2.000đ/giao dịch

Ví Mây không thu phí duy trì của khách hàng cá nhân. Công ty đã bán 15% cổ phần cho một quỹ trong nước.
"""


def checked(quote):
    return verify([{"value": "x", "quote": quote, "source_url": URL}], {URL: PAGE}, offline=True).facts[0]


@pytest.mark.parametrize(
    ("quote", "in_quote", "in_source", "reason"),
    [
        ("Phí rút tiền về ngân hàng: 7.000đ/giao dịch", "7.000đ", "2.000đ", "says “2.000đ”, the quote says"),
        ("Ví Mây thu phí duy trì của khách hàng cá nhân", "", "không", "leaves out “không”"),
        ("Công ty đã bán hết 15% cổ phần cho một quỹ", "hết", "", "adds “hết”"),
        ("Công ty đã bàn 15% cổ phần cho một quỹ", "bàn", "bán", "says “bán”, the quote says “bàn”"),
    ],
)
def test_the_words_that_differ_are_marked_and_named(quote, in_quote, in_source, reason):
    graded = checked(quote)
    [difference] = graded.verdict.nearest.differences
    assert (difference.in_quote.of(quote), difference.in_source.of(PAGE)) == (in_quote, in_source)
    assert reason in str(graded.reason)


def test_the_nearest_passage_would_itself_match():
    passage = checked("Kivo không thu phí duy trì của khách hàng cá nhân").verdict.nearest.passage.of(PAGE)
    assert passage == "Ví Mây không thu phí duy trì của khách hàng cá nhân"
    assert checked(passage).verdict.passages


def test_an_invented_quote_has_no_nearest_passage():
    graded = checked("Doanh số bảo hiểm xe máy vượt mốc kỷ lục mới")
    assert graded.verdict.nearest is None
    assert "Nothing in the source" in str(graded.reason)


def test_a_heading_that_ends_in_the_quotes_first_words_is_not_taken_in():
    page = "# Biểu phí Ví Mây\n\nVí Mây thu phí rút 3.000đ cho mỗi giao dịch."
    fact = {"value": "x", "quote": "Ví Mây thu phí rút 2.000đ cho mỗi giao dịch.", "source_url": URL}
    nearest = verify([fact], {URL: page}, offline=True).facts[0].verdict.nearest
    assert [each.in_source.of(page) for each in nearest.differences] == ["3.000đ"]
