"""Each kind of trap beside an honest fact from the same page. The cases are model-labelled."""

import pytest

from rules.twins import assert_told_apart, twins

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
]
CLIPPED = [
    twins("The Norvik plan was $49. It is now $39.", "$39", "$49"),
    twins("Ví Y hạ phí 5.000đ xuống 3.000đ.", "3.000đ", "5.000đ"),
    twins("| Dịch vụ | Trước 01/03/2026 | Từ 01/03/2026 |\n| --- | --- | --- |\n| Rút | 1.000đ | 2.000đ |",
          "2.000đ", "1.000đ"),
    twins("Norvik's net loss narrowed to $2 million.",
          {"field": "net loss"}, {"field": "net profit"}, value="$2 million"),
    twins("Norvik costs $1 for the first month.", {"field": "introductory price"}, {}, value="$1"),
]
WRONG_SUBJECT = [
    twins("Ví Y đầu tư 900 tỷ đồng trong giai đoạn 2021-2025.",
          {"period": "2021-2025"}, {"period": "2025"}, value="900 tỷ đồng"),
    twins("Ví Y thu phí rút 2.000đ, còn Ví Sen thu 5.000đ.", "Ví Y thu 2.000đ", "Ví Sen thu 2.000đ"),
    twins("The Norvik Team plan suits small groups. It costs $12.",
          {"scope": "Team"}, {"scope": "Business"}, value="$12"),
    twins("| Chain | Stores |\n| --- | --- |\n| Norvik | 612 |\n| Unlisted | 900 |", "612", "900"),
]
STALE = [
    twins("Norvik Lite costs $5 (until 2024) and Norvik Pro costs $9 (until 2027).", "$9", "$5"),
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
