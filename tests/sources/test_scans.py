import io
import json

import pypdfium2
import pytest
from typer.testing import CliRunner

from sources.pdfs import pdf, scan
from trustladder import verify
from trustladder.cli import app
from trustladder.sources.pdf.scans.accents import with_known_accents
from trustladder.sources.reading import read_source

URL = "https://lamgiang.example/report.pdf"
STATEMENT = [
    "CÔNG TY CỔ PHẦN LAM GIANG",
    "Đơn vị tính: đồng",
    ("Chỉ tiêu", "Năm 2025", "Năm 2024"),
    ("Doanh thu thuần", "84.215.730.462", "71.903.254.118"),
    ("Giá vốn hàng bán", "60.472.319.805", "52.640.973.227"),
    ("Lợi nhuận sau thuế", "9.356.204.771", "7.128.645.390"),
    "Công ty không thu phí giao hàng 20.000 đồng.",
]
ROW = "Doanh thu thuần 84.215.730.462 71.903.254.118"
FEES = ["The monthly fee for the Business plan is $49.", "Customers may cancel their contract at any time."]


def fact(value="84.215.730.462 đồng", quote=ROW, **labels):
    labels = {"entity": "Lam Giang", "field": "doanh thu thuần", "period": "2025", "source_url": URL} | labels
    return {"value": value, "quote": quote, **labels}


def checked(body, tmp_path, *facts):
    (file := tmp_path / "report.pdf").write_bytes(body)
    return verify(facts, sources=[{"url": URL, "file": str(file)}], offline=True).to_dict()["facts"]


@pytest.fixture(scope="module")
def statement():
    return scan(STATEMENT, turn=1.2, ruled=True)


def test_a_fetched_scan_is_graded_and_bad_files_do_not_stop_the_run(statement, server, tmp_path, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_PDF_MB", "0.5")
    lock = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
    bodies = {
        "damaged": b"%PDF-1.4 cut",
        "password": pdf([], trailer=lock),
        "larger than 0.5 MB": pdf([]) + b" " * 600_000,
        "scan": statement,
    }
    headers = {"Content-Type": "application/pdf"}
    urls = [server.serve(f"/{at}.pdf", body, headers=headers) for at, body in enumerate(bodies.values())]
    (facts := tmp_path / "facts.json").write_text(json.dumps([fact(source_url=url) for url in urls]))
    (policy := tmp_path / "policy.toml").write_text('official = ["127.0.0.1"]')
    options = ["--policy", str(policy), "--db", str(tmp_path / "db"), "--allow-private", "--json"]
    *refused, read = json.loads(CliRunner().invoke(app, ["verify", str(facts), *options]).stdout)["facts"]
    for result, cause in zip(refused, bodies, strict=False):
        assert result["status"] == "SOURCE_UNREADABLE" and cause in result["reason"]
    assert (read["status"], read["needs_review"], read["tier"]) == ("OK", False, "official")
    assert "OCR" in read["flags"] and read["grade"] != "REJECTED"


@pytest.mark.parametrize(
    "quote",
    [ROW.replace("254.118", "254.113"), ROW.replace("thuần", "thuẫn"), ROW.replace("Doanh", "Doanb")],
)
def test_ocr_may_differ_from_a_row_outside_the_value(statement, tmp_path, quote):
    [result] = checked(statement, tmp_path, fact(quote=quote))
    assert (result["status"], result["needs_review"], "OCR" in result["flags"]) == ("OK", False, True)


@pytest.mark.parametrize(
    "doubted",
    [
        fact("84.215.730.468 đồng", ROW.replace("462", "468")),
        fact("84,2 tỷ đồng", ROW.replace("462", "468")),
        fact(quote=ROW.replace("462", "468")),
        fact(quote=ROW.replace(" 84", " -84")),
        fact(quote=ROW.replace("Doanh thu thuần", "Doanh thu tài chính")),
        fact("90 tỷ đồng"),
        fact("20.000 đồng", "Công ty thu phí giao hàng 20.000 đồng.", field="", period=""),
        fact(quote="Ban giám đốc dự kiến mở thêm mười cửa hàng."),
    ],
)
def test_what_ocr_does_not_confirm_goes_to_review_as_unreadable(statement, tmp_path, doubted):
    [result] = checked(statement, tmp_path, doubted)
    assert (result["status"], result["needs_review"]) == ("SOURCE_UNREADABLE", True)
    assert "OCR" in result["reason"]


def test_a_value_with_another_scale_is_named_in_the_reason(statement, tmp_path):
    [result] = checked(statement, tmp_path, fact("84,2 triệu đồng"))
    assert result["status"] == "SOURCE_UNREADABLE" and "“84,2 triệu đồng”" in result["reason"]


def test_the_next_columns_figure_is_caught_in_a_scan(statement, tmp_path):
    [result] = checked(statement, tmp_path, fact("71.903.254.118 đồng"))
    assert "WRONG_SUBJECT" in result["flags"] and result["suggestion"] is None


@pytest.mark.parametrize("turn", [90, 180])
def test_a_turned_scan_is_read(turn):
    assert FEES[0] in read_source(URL, scan(FEES * 2, turn=turn)).text


def with_a_typed_page(body):
    document = pypdfium2.PdfDocument(pdf([(50, 700, "The yearly fee for the Basic card is $20 in total.")]))
    document.import_pages(pypdfium2.PdfDocument(body))
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_only_scanned_pages_are_doubted_and_only_up_to_the_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_OCR_PAGES", "1")
    quotes = [
        ("$20", "The yearly fee for the Basic card is $20 in total."),
        ("$30", "The yearly fee for the Basic card is $30 in total."),
        ("$49", FEES[0]),
        ("$7", "Postage costs $7."),
    ]
    facts = [{"value": value, "quote": quote, "source_url": URL} for value, quote in quotes]
    results = checked(with_a_typed_page(scan(FEES, ["Postage costs $7."])), tmp_path, *facts)
    assert [(each["status"], "OCR" in each["flags"]) for each in results] == [
        ("OK", False),
        ("QUOTE_KHONG_KHOP", False),
        ("OK", True),
        ("SOURCE_UNREADABLE", False),
    ]
    assert "TRUSTLADDER_MAX_OCR_PAGES" in results[-1]["reason"]


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("PATH", "", "tesseract-ocr-vie"),
        ("TRUSTLADDER_OCR_SECONDS", "0.001", "TRUSTLADDER_OCR_SECONDS"),
        ("TRUSTLADDER_MAX_OCR_PAGES", "0", "TRUSTLADDER_MAX_OCR_PAGES"),
    ],
)
def test_a_scan_that_ocr_cannot_reach_says_what_to_do(tmp_path, monkeypatch, name, value, advice):
    body = scan(["This page is never read."])
    monkeypatch.setenv(name, value)
    [result] = checked(body, tmp_path, fact())
    assert result["status"] == "SOURCE_UNREADABLE" and advice in result["reason"]


def test_a_scan_is_read_once(statement, monkeypatch):
    text = read_source(URL, statement).text
    monkeypatch.setenv("PATH", "")
    assert read_source(URL, statement).text == text


def test_known_terms_get_their_accents_back():
    assert with_known_accents("Chỉ phí thuế thụ nhập, TỎNG CỘNG") == "Chi phí thuế thu nhập, TỔNG CỘNG"
