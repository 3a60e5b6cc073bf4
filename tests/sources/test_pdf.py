from datetime import date

import pytest

from sources.pdfs import pdf, typed
from trustladder import verify
from trustladder.sources.reading import read_source
from trustladder.text.matching import find_quote

URL = "https://bank.example/fees.pdf"


def test_a_quote_crosses_a_hyphen_and_a_page_break():
    header = (50, 770, "Lam Giang Bank")
    first = [(50, 700, "Published March 5, 2026"), (50, 112, "The with-"), (50, 100, "drawal fee is")]
    second = [(50, 700, "two dollars for each payment.")]
    snapshot = read_source(
        URL, pdf([header, *first, (300, 30, "Page 1")], [header, *second, (300, 30, "Page 2")])
    )
    assert find_quote("The withdrawal fee is two dollars for each payment", snapshot.text)
    assert (snapshot.text.count("\f"), snapshot.published) == (1, date(2026, 3, 5))


def test_cells_keep_their_columns_in_whatever_order_they_are_drawn():
    columns = {50: ["Item", "Revenue", "Stores"], 200: ["2024", "148", ""], 300: ["2025", "212", "27"]}
    cells = [(x, 700 - 15 * row, text) for x, column in columns.items() for row, text in enumerate(column)]
    assert (
        read_source(URL, pdf(cells)).text
        == "| Item | 2024 | 2025 |\n| --- | --- | --- |\n| Revenue | 148 | 212 |\n| Stores |  | 27 |"
    )


def test_unreadable_pdfs_say_why(monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_PDF_PAGES", "1")
    lock = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
    bodies = [pdf([]), pdf([], trailer=lock), b"%PDF-1.4 cut", pdf([], [])]
    assert [read_source(URL, body).problem.key.split(".")[-1] for body in bodies] == [
        "no_text",
        "encrypted_pdf",
        "damaged_pdf",
        "too_many_pages",
    ]


def test_a_revision_that_is_cut_short_does_not_bring_back_the_one_before():
    whole = pdf([(50, 700, "The fee is $5.")])
    assert read_source(URL, whole + b"\n<p>Served in 1 ms</p>").text == "The fee is $5."
    assert (
        read_source(URL, whole + b"\n4 0 obj\n<</Length 60>>stream\nBT").problem.key == "sources.damaged_pdf"
    )


def test_a_fetched_statement_is_graded(server):
    rows = [
        ("(in millions of dollars)", "2025", "2024"),
        ("Revenue", "820", "770"),
        ("Net income", "198", "194"),
    ]
    cells = [
        (x, 700 - 15 * n, cell)
        for n, row in enumerate(rows)
        for x, cell in zip((50, 300, 400), row, strict=True)
    ]
    body = pdf([(50, 760, "Norvik statement of operations"), (50, 740, "Published March 5, 2026"), *cells])
    url = server.serve("/report", body, headers={"Content-Type": "application/octet-stream"})
    fact = {
        "entity": "Norvik",
        "field": "revenue",
        "period": "2025",
        "quote": "Revenue 820 770",
        "source_url": url,
    }
    facts = [fact | {"value": f"${figure} million"} for figure in (820, 770)]
    run = verify(facts, policy={"official": ["127.0.0.1"]}, allow_private=True)
    true, last_years = run.to_dict()["facts"]
    assert (true["status"], true["grade"], true["flags"]) == ("OK", "MEDIUM", [])
    assert "WRONG_SUBJECT" in last_years["flags"]


FEE = (50, 700, "The fee is $5.")
OLD = "The fee is $9."
PICTURE = "q 600 0 0 800 0 0 cm BI /W 1/H 1/CS/G/BPC 8/F/AHx ID ee> EI Q"


@pytest.mark.parametrize(
    "drawn",
    [
        [(700, 600, OLD)],
        [(50, 20, OLD)],  # below the crop box
        [typed(50, 600, OLD, "1 g")],
        [typed(50, 600, OLD, "3 Tr")],
        [typed(50, 600, OLD, "0 0 9 9 re W n")],
        [(50, 600, OLD), "q 1 g 45 595 200 20 re f Q"],
        ["45 595 200 20 re f", (50, 600, OLD)],
        [(50, 700, OLD), "q 1 g 45 695 200 20 re f Q"],  # and the new fee is typed on the patch
    ],
)
def test_text_that_cannot_be_seen_is_not_read(drawn):
    assert read_source(URL, pdf([*drawn, FEE], each_page="/CropBox[0 50 600 800]")).text == "The fee is $5."


def test_a_quote_of_unseen_text_says_so(tmp_path):
    (file := tmp_path / "fees.pdf").write_bytes(pdf([typed(50, 600, OLD, "1 g"), FEE]))
    run = verify(
        [{"value": OLD, "quote": OLD, "source_url": URL}], [{"url": URL, "file": str(file)}], offline=True
    )
    [fact] = run.to_dict()["facts"]
    assert fact["status"] == "QUOTE_KHONG_KHOP" and "hides" in fact["reason"]


@pytest.mark.parametrize(
    "drawn",
    [
        ["45 695 200 20 re f", typed(*FEE, "1 g")],
        ["q 0.9 g 45 695 200 20 re f Q", FEE],
        [FEE, "45 695 200 20 re S"],
        [FEE, "50 698 m 120 698 l S"],  # underlined
    ],
)
def test_text_on_a_band_or_in_a_frame_is_read(drawn):
    assert read_source(URL, pdf(drawn)).text == "The fee is $5."


@pytest.mark.parametrize("drawn", [[PICTURE, typed(*FEE, "3 Tr")], [FEE, PICTURE]])
def test_a_scans_text_layer_is_read(drawn):
    snapshot = read_source(URL, pdf(drawn))
    assert (snapshot.text, snapshot.scanned_pages) == ("The fee is $5.", (1,))


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("136 703 m 173 703 l S", ""),
        ("136 702.6 37 0.6 re f", ""),
        ("", "/Annots[<</Subtype/StrikeOut/Rect[136 698 173 709]>>]"),
    ],
)
def test_a_struck_price_is_a_former_one(line, note, tmp_path):
    words = [(50, 700, "The Pro plan costs"), (137, 700, "59 USD"), (176, 700, "39 USD a month."), line]
    (file := tmp_path / "prices.pdf").write_bytes(pdf(words, each_page=note))
    assert read_source(URL, file.read_bytes()).text == "The Pro plan costs ~~59 USD~~ 39 USD a month."
    quote = "The Pro plan costs 59 USD 39 USD a month."
    facts = [{"value": value, "quote": quote, "source_url": URL} for value in ("59 USD", "39 USD")]
    run = verify(facts, sources=[{"url": URL, "file": str(file)}], offline=True).to_dict()
    assert ["CLIPPED" in fact["flags"] for fact in run["facts"]] == [True, False]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1 0 0", "0 1 -1 0 600 0", "-1 0 0 -1 600 800", "0 -1 1 0 0 800"])
def test_a_turned_page_reads_in_order(matrix, rotate):
    rows = [("Item", "2024", "2025"), ("Net revenue", "148", "212"), ("Stores", "19", "27")]
    cells = [(50 + 120 * x, 500 - 15 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)]
    turned = read_source(URL, pdf([f"{matrix} cm", *cells], each_page=f"/Rotate {rotate}"))
    assert turned.text == read_source(URL, pdf(cells)).text
    assert "| Net revenue | 148 | 212 |" in turned.text


def test_a_sideways_table_under_an_upright_header():
    table = ["0 1 -1 0 600 0 cm", (50, 500, "Revenue rose to $212"), (50, 488, "million in 2025.")]
    text = read_source(URL, pdf([(50, 770, "Lam Giang Bank"), *table])).text
    assert find_quote("Revenue rose to $212 million in 2025.", text) and "Lam Giang Bank" in text
