"""Tables as analysts keep them: several to a file, with codes, remarks and formats in their cells."""

import csv
import io

import pytest

from trustladder import verify_fact
from trustladder.inputs.facts import read_facts, table_facts
from trustladder.inputs.formats import read_table
from trustladder.inputs.sources import read_sources
from trustladder.rules.urls import source_key

URL, OTHER = "https://y.example/phi", "https://bao.example/a?b=1"
QUOTE = "Phí rút tiền là 2.000đ mỗi lần."
HEADER, ROW = ["Giá trị", "Link", "Trích dẫn"], ["2.000đ", URL, QUOTE]


def as_csv(rows):
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue().encode()


def read(data):
    """The facts, and what the command line says of the file."""
    table = read_table(data, "f")
    return table_facts(table), "\n".join(map(str, table.notes))


@pytest.fixture
def two_sheets(xlsx):
    def save(first, second):
        def edit(sheet):
            other = sheet.parent.create_sheet("Hạc")
            for row in second:
                other.append(row)

        return xlsx(first, edit)

    return save


def test_a_code_that_repeats_is_no_id():
    facts, said = read(as_csv([["Mã", *HEADER], ["VY", *ROW], ["VY", *ROW]]))
    assert [(fact.id, fact.extra) for fact in facts] == [("1", {"Mã": "VY"}), ("2", {"Mã": "VY"})]
    assert "“Mã” is kept as an ordinary column" in said


def test_sheets_may_each_count_from_one(two_sheets):
    rows = [["ID", *HEADER], [1, *ROW]]
    assert [(fact.id, fact.extra) for fact in read(two_sheets(rows, rows))[0]] == [
        ("1", {"ID": 1}),
        ("2", {"ID": 1}),
    ]


def test_a_blank_id_takes_no_other_facts_number():
    facts, _ = read(as_csv([["Mã", *HEADER], *([given, *ROW] for given in ("1", "", "2", ""))]))
    assert [fact.id for fact in facts] == ["1", "2-1", "2", "4"]


@pytest.mark.parametrize(
    ("second", "quotes", "words"),
    [
        ([["Giá trị", "Link", "Lời văn"], ROW], [QUOTE], "f [Hạc]: “Lời văn” was read as the quote"),
        ([["Giá trị", "Trang", "Quote"], ROW], [QUOTE], "f [Hạc]: “Trang” was read as the source's URL"),
        (
            [["Giá trị", "Link", "Ghi chú"], [*ROW[:2], "xem lại"]],
            [""],
            "f [Hạc]: no column was found for the",
        ),
        ([["Mức", "Link", "Quote"], ROW], [], "f [Hạc] was left out (1 row): no column was found for value"),
    ],
)
def test_a_second_sheet_is_read_or_its_loss_is_told(two_sheets, second, quotes, words):
    facts, said = read(two_sheets([HEADER, ROW], second))
    assert [fact.quote for fact in facts] == [QUOTE, *quotes]
    assert words in said


@pytest.mark.parametrize("between", [[], [[]], [[], ["Bảng 2: Hạc Pay"]]])
@pytest.mark.parametrize("saved_as", ["csv", "xlsx"])
def test_a_second_table_has_its_own_columns(xlsx, saved_as, between):
    rows = [HEADER, ROW, *between, ["Đối thủ", "Quote", "URL", "Value"], ["Hạc", QUOTE, OTHER, "2k"]]
    facts, _ = read(as_csv(rows) if saved_as == "csv" else xlsx(rows))
    assert [(fact.entity, fact.value, fact.source_url) for fact in facts] == [
        (None, "2.000đ", URL),
        ("Hạc", "2k", OTHER),
    ]


def test_a_second_table_with_unknown_headers_is_no_fact_and_is_named():
    facts, said = read(as_csv([HEADER, ROW, [], ["Mức", "Trang", "Lời văn"], ROW, ROW]))
    assert len(facts) == 1
    assert "f [4:6] was left out (2 rows)" in said


@pytest.mark.parametrize("row", [["miễn phí", "N/A", "không có"], ["5%", "Báo", "Phí rút"], ["Có", "", "Có"]])
def test_a_fact_with_no_address_is_no_header(row):
    assert len(read(as_csv([HEADER, ROW, [], row, ROW]))[0]) == 3


@pytest.mark.parametrize(
    ("cell", "url"),
    [
        (f"Nguồn: {URL}", URL),
        (f"Nguồn:{URL}.", URL),
        (f"{URL} (truy cập 20/05/2026)", URL),
        (f"{URL}(truy cập 20/05/2026)", URL),
        (f"{URL}, accessed 20 May 2026", URL),
        (f"Báo Sáng ({OTHER}).", OTHER),
        (f"Xem [bảng phí]({URL}).", URL),
        ("Nguồn: y.example/phi, ngày 20.05.2026", "y.example/phi"),
        (f"{URL}\n{URL}/", URL),
        (f"**{URL}**", URL),
        (f"**Nguồn: {URL}**", URL),
        (f"_{URL}_", URL),
        (f"`{URL}`", URL),
        ("**y.example**", "y.example"),
        (f"{URL}[1][^2].", URL),
        (f"**{URL}**[1, 2]", URL),
        (f"{URL}【3†source】", URL),
    ],
)
def test_the_words_around_an_address_are_kept_apart_from_it(cell, url):
    [fact], said = read(as_csv([HEADER, ["2.000đ", cell, QUOTE]]))
    assert (fact.source_url, fact.extra, said) == (url, {"Link": cell}, "")
    assert list(read_sources(as_csv([["url", "text"], [cell, QUOTE]]), "s", None)) == [source_key(url)]


@pytest.mark.parametrize(
    "cell",
    [
        "https://wiki.example/wiki/Acme_Inc.",
        "https://wiki.example/wiki/Y_(ví)",
        f"https://archive.example/web/2026/{URL}",
        "https://y.example/bieu phi 2026.pdf",
        "https://y.example/a,b;c",
        "https://y.example/_a_/~b?ids[1]=2&c=_d_",
        "https://y.example/bieu-...",
        "theo bao.example ngày 3/5",
    ],
)
def test_a_cell_with_nothing_to_trim_stays(cell):
    [fact], _ = read(as_csv([HEADER, ["2.000đ", cell, QUOTE]]))
    assert (fact.source_url, fact.extra) == (cell, {})


@pytest.mark.parametrize("between", ["; ", ",", "\n", " và ", " | "])
def test_of_two_addresses_one_is_checked_and_both_are_kept(between, refused):
    cell = between.join((URL, OTHER))
    [fact], said = read(as_csv([HEADER, ["2.000đ", cell, QUOTE]]))
    assert (fact.source_url, fact.extra) == (URL, {"Link": cell})
    assert "row 2: the URL cell has several addresses" in said
    assert "must be a web address" in refused(read_sources, as_csv([["url", "text"], [cell, "x"]]), "s", None)


@pytest.mark.parametrize(
    ("stored", "number_format", "quoted", "value", "status"),
    [
        (0.6482, "0%", "65%", "65%", "OK"),
        (0.6482, "0%", "64,82%", "64.82%", "OK"),
        (0.6482, "0.0%", "64,8%", "64.8%", "OK"),
        (0.6482, "0%", "64%", "64.82%", "VALUE_NOT_IN_QUOTE"),
        (0.6482, "0%", "65 điểm bán", "65%", "VALUE_NOT_IN_QUOTE"),
        (0.6482, "0.00%", "65%", "64.82%", "VALUE_NOT_IN_QUOTE"),
        (0.004, "0%", "0%", "0.4%", "VALUE_NOT_IN_QUOTE"),
        (4199.6, "#,##0", "4.200", "4200", "OK"),
        (1e30, "0.00", "4.200", f"1{'0' * 30}", "VALUE_NOT_IN_QUOTE"),
        (4200, "0.0E+00", "4.200", "4200", "OK"),
        ("4.2E+03", "General", "4.200", "4200", "OK"),
        ("4,20E+03", "General", "4200", "4200", "OK"),
        ("4.2E+03", "General", "4.2E+03", "4.2E+03", "OK"),
        ("4.2E+03", "General", "4.249", "4200", "VALUE_NOT_IN_QUOTE"),
    ],
)
def test_a_number_agrees_as_it_is_shown_or_as_it_is_held(xlsx, stored, number_format, quoted, value, status):
    def edit(sheet):
        sheet["A2"].number_format = number_format

    quote = f"Kết quả của năm nay là {quoted} trên cả nước."
    [fact] = read_facts(xlsx([HEADER, [stored, URL, quote]], edit), "f.xlsx")
    assert (fact.value, verify_fact(fact, {URL: quote})) == (value, status)
