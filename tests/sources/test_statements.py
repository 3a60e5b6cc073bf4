"""Financial statements and tariffs in PDFs. The documents are model-written."""

import pytest

from sources.pdfs import pdf, typed
from trustladder import verify
from trustladder.sources.reading import read_source

URL = "https://norvik.example/report.pdf"
COLUMNS = (300, 370, 440, 510)


def row(y, name, *cells, at=COLUMNS):
    return [typed(x, y, cell) for x, cell in zip((50, *at), (name, *cells), strict=False) if cell.strip()]


def checked(tmp_path, document, quote, value, **labels):
    (file := tmp_path / "report.pdf").write_bytes(document)
    fact = {"value": value, "quote": quote, "source_url": URL, "entity": "Norvik", **labels}
    run = verify([fact], [{"url": URL, "file": str(file)}], {"official": ["norvik.example"]}, offline=True)
    return run.to_dict()["facts"][0]


STATEMENT = pdf(
    [
        typed(50, 760, "Norvik Inc. Our fiscal year ends on the last Saturday of September."),
        typed(50, 730, "Statement of operations (in millions of dollars)"),
        typed(300, 700, "Three Months Ended"),
        typed(444, 700, "Nine Months Ended"),
        *row(680, " ", *(["July 1,", "June 25,"] * 2)),
        *row(668, " ", *(["2023", "2022"] * 2)),
        *row(650, "Net sales:"),
        *row(635, "Products", "610", "580", "1,900", "1,750"),
        *row(620, "Services", "210", "190", "620", "560"),
        *row(605, "Total net sales", "820", "770", "2,520", "2,310"),
        *row(580, "Cost of sales:"),
        *row(565, "Products", "390", "410", "1,210", "1,180"),
        *row(550, "Services", "62", "55", "183", "164"),
    ],
    row(760, "Payments for dividends", "(38)", "(36)", "(112)", "(107)")
    + row(745, "Net income", "198", "194", "740", "790"),
)
TARIFF = pdf(
    [
        typed(50, 760, "Norvik card fees"),
        *row(730, "No.", "Item", "Fee", at=(90, 400)),
        *row(710, "1", "Issuance fee", at=(90, 400)),
        *row(695, " ", "Primary card", "$30", at=(100, 400)),
        *row(680, "2", "Annual fee", at=(90, 400)),
        *row(665, " ", "Primary card", "$45", at=(100, 400)),
        *row(650, "3", "Replacement fee", "$12", at=(90, 400)),
    ]
)


@pytest.mark.parametrize(
    ("quote", "labels", "true", "wrong"),
    [
        ("Total net sales 820 770 2,520 2,310", {"field": "revenue", "period": "Q3 FY2023"}, "820", "2,520"),
        ("Total net sales 820 770 2,520 2,310", {"field": "revenue", "period": "9M FY2022"}, "2,310", "770"),
        (
            "Services 62 55 183 164",
            {"field": "cost of sales", "scope": "Services", "period": "three months ended June 25, 2022"},
            *("55", "164"),
        ),
        ("Net income 198 194 740 790", {"field": "net profit", "period": "Q3 FY2022"}, "194", "198"),
        (
            "Payments for dividends (38) (36) (112) (107)",
            {"field": "dividends paid", "period": "nine months ended July 1, 2023"},
            *("112", "38"),
        ),
    ],
    ids=["a fiscal quarter", "nine months", "a later group", "the next page", "an outflow in brackets"],
)
def test_a_figure_has_its_columns_period_and_its_tables_unit(tmp_path, quote, labels, true, wrong):
    right, slip = (
        checked(tmp_path, STATEMENT, quote, f"${each} million", **labels) for each in (true, wrong)
    )
    assert (right["status"], right["needs_review"]) == ("OK", False), right["reason"]
    assert "WRONG_SUBJECT" in slip["flags"], slip["reason"]


def test_a_part_is_not_the_total(tmp_path):
    quote = "Products 610 580 1,900 1,750"
    fact = checked(tmp_path, STATEMENT, quote, "$610 million", field="revenue", period="Q3 FY2023")
    assert fact["needs_review"]


@pytest.mark.parametrize(
    ("quote", "value", "right", "wrong"),
    [
        ("Primary card $45", "$45", "annual fee", "issuance fee"),
        ("Replacement fee $12", "$12", "replacement fee", "annual fee"),
    ],
)
def test_a_numbered_item_heads_only_its_own_rows(tmp_path, quote, value, right, wrong):
    results = [checked(tmp_path, TARIFF, quote, value, field=field) for field in (right, wrong)]
    assert [each["needs_review"] for each in results] == [False, True], results[0]["reason"]


VIETNAMESE = """# BÁO CÁO KẾT QUẢ KINH DOANH

(Ban hành theo Thông tư số 200/2014/TT-BTC ngày 22/12/2014)

Quý 3 năm 2025

| Chỉ tiêu | Mã số | Quý này | ⇠ | Lũy kế từ đầu năm | ⇠ |
| ⇡ | ⇡ | Năm nay | Năm trước | Năm nay | Năm trước |
| 1 | 2 | 3 | 4 | 5 | 6 |
| --- | --- | --- | --- | --- | --- |
| Doanh thu thuần | 10 | 690 | 485 | 2.020 | 981 |

# BẢNG CÂN ĐỐI KẾ TOÁN

Tại ngày 30/09/2025

| Tài sản | Mã số | Số cuối kỳ | Số đầu năm |
| --- | --- | --- | --- |
| Hàng tồn kho | 140 | 375 | 298 |
"""


@pytest.mark.parametrize(
    ("field", "period", "true"),
    [
        ("doanh thu thuần", "quý 3/2025", "690"),
        ("doanh thu thuần", "quý III năm 2024", "485"),
        ("doanh thu thuần", "9 tháng đầu năm 2025", "2.020"),
        ("net revenue", "9M 2024", "981"),
        ("hàng tồn kho", "30/09/2025", "375"),
        ("hàng tồn kho", "31/12/2024", "298"),
        ("hàng tồn kho", "01/01/2025", "298"),
        ("hàng tồn kho", "2024", "298"),
        ("hàng tồn kho", "đầu năm 2025", "298"),
    ],
)
def test_relative_headers_count_from_the_statements_title(field, period, true):
    quote = next(line for line in VIETNAMESE.splitlines() if f" {true} " in line)
    facts = [
        {"value": value, "quote": quote, "source_url": URL, "field": field, "period": period}
        for value in quote.strip("| ").split(" | ")[2:]
    ]
    source = {"url": URL, "text": VIETNAMESE, "published": "2026-01-20"}
    results = verify(facts, [source], offline=True).to_dict()["facts"]
    assert [each["value"] for each in results if not each["needs_review"]] == [true]


SEGMENTS = """# Results

Our fiscal year ends on June 30.

| (In millions) | Three Months Ended March 31, | ⇠ | % Change | Twelve Months Ended March 31, | Note |
| ⇡ | 2023 | 2022 | ⇡ | 2023 | ⇡ |
| --- | --- | --- | --- | --- | --- |
| Orbix | | | | | |
| Net sales | $ 215 | $ 182 | 18% | $ 840 | 4 |
| Operating income | 89 | 83 | 7% | 352 | 5 |
| Consolidated | | | | | |
| Net sales | 527 | 517 | 2% | 2,040 | 4 |
| Operating income | 203 | 222 | (9)% | 819 | 5 |

Gross margin was 74% and 71% for the third quarter and first nine months of fiscal year 2023, respectively, \
from 54% and 55% for the third quarter and first nine months of fiscal year 2022.
"""
ORBIX, WHOLE = "Net sales $ 215 $ 182 18% $ 840 4", "Net sales 527 517 2% 2,040 4"


def of_segments(quote, value, field, period, scope=None):
    fact = {
        "value": value,
        "quote": quote,
        "source_url": URL,
        "field": field,
        "period": period,
        "scope": scope,
    }
    source = {"url": URL, "text": SEGMENTS, "published": "2023-04-25"}
    return verify([fact], [source], offline=True).to_dict()["facts"][0]


@pytest.mark.parametrize(
    ("true", "wrong"),
    [
        ((WHOLE, "$527 million", "revenue", "Q3 FY2023"), (ORBIX, "$215 million", "revenue", "Q3 FY2023")),
        (
            (ORBIX, "18%", "revenue growth", "Q3 FY2023", "Orbix"),
            (ORBIX, "18%", "revenue growth", "Q3 FY2022", "Orbix"),
        ),
        (
            (WHOLE, "$2,040 million", "revenue", "twelve months ended March 31, 2023"),
            (WHOLE, "$2,040 million", "revenue", "FY2023"),
        ),
        (
            ("74% and 71%", "74%", "gross margin", "Q3 FY2023"),
            ("74% and 71%", "74%", "gross margin", "Q3 FY2022"),
        ),
    ],
    ids=["a segment", "a column of changes", "twelve trailing months", "a year that two periods share"],
)
def test_a_filings_other_layouts(true, wrong):
    right, slip = of_segments(*true), of_segments(*wrong)
    assert (right["needs_review"], slip["needs_review"]) == (False, True), right["reason"]


def test_a_notes_number_is_no_figure():
    fact = of_segments(ORBIX, "$4 million", "revenue", None, "Orbix")
    assert "WRONG_SUBJECT" in fact["flags"] and "“Note”" in fact["reason"]


def test_a_filing_is_history_for_its_fiscal_quarter():
    assert of_segments(WHOLE, "$527 million", "revenue", "Q3 FY2023")["flags"] == []


def test_a_suggestion_keeps_the_currency_and_the_reason_names_the_column():
    fact = of_segments(WHOLE, "$2,040 million", "revenue", "Q3 FY2023")
    assert (fact["suggestion"]["value"], fact["suggestion"]["quote"]) == ("527 million USD", WHOLE)
    assert "Twelve Months Ended" in fact["reason"]


@pytest.mark.parametrize(
    ("quote", "value", "says"),
    [
        (WHOLE, "$527 billion", "is 527\u00a0000\u00a0000"),
        ("Operating income 203 222 (9)%", "9%", "opposite sign"),
        (ORBIX, "€215 million", "another unit"),
    ],
)
def test_a_reason_says_why_the_same_digits_differ(quote, value, says):
    assert says in of_segments(quote, value, None, None)["reason"]


def test_a_fall_in_brackets_keeps_its_percent_sign():
    fact = of_segments("Operating income 203 222 (9)%", "-9%", "operating income growth", "Q3 FY2023")
    assert not fact["needs_review"], fact["reason"]


def test_a_sign_that_stands_close_to_the_last_column_opens_the_next():
    drawn = [
        *row(700, " ", "2025", "2024"),
        *row(685, "Net sales", "$ 1,846"),
        typed(338, 685, "$"),
        typed(370, 685, "1,712"),
    ]
    assert "| $ 1,846 | $ 1,712 |" in read_source(URL, pdf(drawn)).text


def test_a_centred_title_starts_a_new_table(tmp_path):
    document = pdf(
        [
            *row(760, "Norvik", "13 Weeks Ended March 29, 2025", at=(395,)),
            *row(745, "Net sales", "820", at=(520,)),
            typed(250, 730, "BALANCE SHEET"),
            typed(258, 718, "(In thousands)"),
            *row(703, " ", "March 29, 2025", "June 29, 2024", at=(380, 475)),
            *row(688, "Inventories", "298,455", "310,962", at=(410, 500)),
        ]
    )
    labels = {"field": "inventory", "period": "June 29, 2024"}
    right, slip = (
        checked(tmp_path, document, "Inventories 298,455 310,962", value, **labels)
        for value in ("$311 million", "$298.5 million")
    )
    assert (right["needs_review"], slip["needs_review"]) == (False, True), right["reason"]


WRAPPED = pdf(
    [
        *row(730, "No.", "Item", "Classic", "Gold", at=(90, 300, 420)),
        *row(710, "1", "Cash advance at another", at=(90,)),
        typed(90, 699, "Bank's machine"),
        *(typed(300, 710, "4.5%, at least"), typed(300, 699, "$7.50")),
        *(typed(420, 710, "3.5%, at least"), typed(420, 699, "$5.50")),
        *row(680, "2", "Replacement fee", "$12", "$15", at=(90, 300, 420)),
    ]
)


@pytest.mark.parametrize(
    ("quote", "status"),
    [
        ("1 Cash advance at another Bank's machine 4.5%, at least $7.50 3.5%, at least $5.50", "OK"),
        ("1 Cash advance at another 4.5%, at least 3.5%, at least Bank's machine $7.50 $5.50", "OK"),
        (
            "1 Cash advance at another 3.5%, at least 4.5%, at least Bank's machine $7.50 $5.50",
            "QUOTE_KHONG_KHOP",
        ),
    ],
    ids=["cell by cell", "line by line", "columns swapped"],
)
def test_a_wrapped_row_is_quoted_as_it_is_copied(tmp_path, quote, status):
    right, slip = (checked(tmp_path, WRAPPED, quote, "3.5%", scope=card) for card in ("Gold", "Classic"))
    assert (right["status"], right["needs_review"], slip["needs_review"]) == (status, status != "OK", True)


HALF_YEAR = """Cash rose in the six months ended December 31, 2025.

| (In millions) | Dec 31, 2025 | Jun 30, 2025 |
| --- | --- | --- |
| Total assets | 900 | 850 |
| | Six Months Ended | ⇠ |
| | Dec 31, 2025 | Dec 31, 2024 |
| Additions to property and equipment | (46) | (41) |
| Earnings (loss) per share, diluted | $(0.53) | $0.21 |

YTD 2025 vs. YTD 2024

Notebook revenue was $37 million.
"""


@pytest.mark.parametrize(
    ("quote", "value", "field", "right", "wrong"),
    [
        ("equipment (46) (41)", "$46 million", "capex", "H1 FY2026", "Q2 FY2026"),
        ("diluted $(0.53) $0.21", "-$0.53", "diluted EPS", "H1 FY2026", "H1 FY2025"),
        ("revenue was $37 million", "$37 million", "notebook revenue", "YTD 2025", "Q4 2025"),
    ],
)
def test_six_months_are_no_quarter_under_a_later_header(quote, value, field, right, wrong):
    facts = [
        {"value": value, "quote": quote, "source_url": URL, "field": field, "period": each}
        for each in (right, wrong)
    ]
    results = verify(facts, {URL: HALF_YEAR}, offline=True).to_dict()["facts"]
    assert [each["needs_review"] for each in results] == [False, True], results[0]["reason"]


def test_a_fees_code_is_not_its_name_nor_its_minimum_a_rival():
    page = "| Code | Item | Fee | Minimum |\n| TK04 | Cash deposit | 0.2% | $15 |\n"
    page += "| TK05 | Cash withdrawal | 0.3% | $22 |"
    fact = {"value": "0.3%, minimum $22", "quote": "TK05 Cash withdrawal 0.3% $22", "source_url": URL}
    facts = [fact | {"field": f"cash {each} fee"} for each in ("withdrawal", "deposit")]
    results = verify(facts, {URL: page}, offline=True).to_dict()["facts"]
    assert [each["needs_review"] for each in results] == [False, True], results[0]["reason"]


def test_a_heading_at_the_top_of_a_page_ends_the_section_before():
    text = "## Credit cards\n\nThe annual fee is $90.\f## Debit cards\n\n| Item | Fee |\n| Annual fee | $6 |"
    fact = {"value": "$6", "quote": "Annual fee $6", "source_url": URL, "field": "annual fee"}
    results = verify(
        [fact | {"scope": f"{each} card"} for each in ("debit", "credit")], {URL: text}, offline=True
    )
    assert [each["needs_review"] for each in results.to_dict()["facts"]] == [False, True]


def test_a_row_that_does_not_wrap_keeps_its_order(tmp_path):
    fact = checked(tmp_path, STATEMENT, "820 770 2,520 2,310 Total net sales", "$820 million")
    assert fact["status"] == "QUOTE_KHONG_KHOP"
