"""A quote that joins passages may not lose a negation at the join."""

import pytest

from trustladder import verify_fact

URL = "https://brindle.example/fees"

# A sentence, with the words that a quote leaves out between bars.
NEGATIONS = [
    "Brindle Savings Bank of Leeds (BSB) |does not |charge a fee of $5 on each account.",
    "Brindle Savings Bank of Leeds (BSB) |rarely |charges a fee of $5 on each account.",
    "For each account that it opens, |no |more than $5 is charged by the bank.",
    "Under the terms of the new plan, |non-|members pay a fee of $5 each time.",
    "Rates rose across the whole of the market. |Brindle does not, as a rule, |charge a fee of $5 a month.",
    "Ngân hàng Mây Trắng Việt Nam (MTB) |không |thu phí $5 mỗi tháng với thẻ.",
    "Ngan hang May Trang Viet Nam (MTB) |khong |thu phi $5 moi thang voi the.",
    "Ngân hàng Mây Trắng Việt Nam (MTB) |không |ngừng thu phí $5 mỗi tháng với thẻ.",
    "Theo báo cáo vừa được công bố, |không |ít khách hàng đã trả phí $5 mỗi tháng.",
]
HARMLESS = [
    "Brindle Savings Bank of Leeds |not only |charges a fee of $5 on each account.",
    "Ngân hàng Mây Trắng |không chỉ |thu phí $5 mỗi tháng với thẻ.",
    "Mây Trắng|, một hãng hàng không giá rẻ,| thu phí $5 mỗi kiện hành lý.",
    "Theo báo cáo |vừa được công bố, |không ít khách hàng đã trả phí $5 mỗi tháng.",
]


def status(marked, join):
    before, dropped, after = marked.split("|")
    fact = {"quote": before + join + after, "value": "$5", "source_url": URL}
    return verify_fact(fact, {URL: before + dropped + after})


@pytest.mark.parametrize("join", ["", " … "])
@pytest.mark.parametrize("marked", NEGATIONS)
def test_a_join_may_not_drop_a_negation(marked, join):
    assert status(marked, join) == "QUOTE_KHONG_KHOP"


@pytest.mark.parametrize("marked", HARMLESS)
def test_it_may_drop_words_that_negate_nothing(marked):
    assert status(marked, " … ") == "OK"
