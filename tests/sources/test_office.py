"""Office files as sources: to a graded fact, or to a refusal that stops nothing else."""

import json
import struct
from datetime import date

import pytest

import trustladder
from office_files import PRICE_LISTS, rezipped, saved, workbook_with
from trustladder.sources.reading import read_source

URL = "https://tarnwick.example/prices"
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
TABLE = "| Plan | Price | ⇠ |\n| ⇡ | 2025 | 2026 |\n| Team | $10 | $12 |\n| Scale | $30 | $35 |"


@pytest.fixture(scope="module", params=PRICE_LISTS)
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def prices(kind):
    return PRICE_LISTS[kind]()


def facts(url):
    fact = {"entity": "Tarnwick", "field": "price", "scope": "Team", "period": "2026", "source_url": url}
    return [{**fact, "value": value, "quote": "Team $10 $12"} for value in ("$12", "$10")]


def graded(facts, host, **options):
    policy = {"entities": {"Tarnwick": {"official": [host]}}}
    return trustladder.verify(facts, policy=policy, as_of=date(2026, 6, 30), **options).to_dict()["facts"]


def test_each_format_gives_the_same_table_and_date(kind, prices):
    snapshot = read_source(URL, prices)
    assert (snapshot.medium, snapshot.published) == (kind, date(2026, 3, 1))
    assert snapshot.text.endswith(TABLE)


def test_a_fetched_file_is_graded_beside_broken_ones(server, dns, prices):
    dns["tarnwick.example"] = "127.0.0.1"
    broken = [prices[:-300], OLD_OFFICE + "EncryptedPackage".encode("utf-16-le")]
    urls = [server.serve(f"/file{number}", body) for number, body in enumerate([prices, *broken])]
    rows = [fact for url in urls for fact in facts(url.replace("127.0.0.1", "tarnwick.example"))]

    true, last_years, *unread = graded(rows, "tarnwick.example", allow_private=True)

    assert (true["status"], true["grade"], true["flags"]) == ("OK", "MEDIUM", [])
    assert "WRONG_SUBJECT" in last_years["flags"]
    assert {fact["status"] for fact in unread} == {"SOURCE_UNREADABLE"}


def test_a_sources_file_may_name_one(tmp_path, kind, prices):
    (tmp_path / f"prices.{kind}").write_bytes(prices)
    (sources := tmp_path / "sources.json").write_text(json.dumps([{"url": URL, "file": f"prices.{kind}"}]))
    true, _ = graded(facts(URL), "tarnwick.example", sources=sources, offline=True)
    assert true["grade"] == "MEDIUM"


def test_an_undated_official_file_does_not_speak_for_today(tmp_path):
    rows = [["Plan", "Price in 2026"], ["Team", "$12"]]
    (path := tmp_path / "prices.xlsx").write_bytes(saved(workbook_with(rows)))
    fact = facts(URL)[0] | {"quote": "Team $12"}
    [result] = graded([fact], "tarnwick.example", sources=[{"url": URL, "file": str(path)}], offline=True)
    assert (result["flags"], result["grade"]) == (["UNDATED"], "LOW")


@pytest.mark.parametrize(
    ("rows", "quote"),
    [
        ([["Price", 2025, 2026], ["Team", "$10", "$12"], ["Scale", 2000, 2050]], "Team $10 $12"),
        ([["Year", "Team price"], [2025, "$10"], [2026, "$12"]], "2,025 $10 2,026 $12"),
    ],
)
def test_years_in_a_thousands_format_are_still_years(tmp_path, rows, quote):
    book = workbook_with(rows)
    for cell in (cell for row in book.active for cell in row):
        cell.number_format = "#,##0"
    (path := tmp_path / "prices.xlsx").write_bytes(saved(book))
    cited = [fact | {"quote": quote} for fact in facts(URL)]
    true, last_years = graded(cited, "tarnwick.example", sources=[{"url": URL, "file": str(path)}])
    assert (true["status"], true["needs_review"]) == ("OK", False)
    assert "WRONG_SUBJECT" in last_years["flags"]


def problem(data):
    snapshot = read_source(URL, data)
    assert snapshot.access == "unreadable"
    return snapshot.problem.key


def in_main_part(data, change):
    main = ("word/document.xml", "xl/worksheets/sheet1.xml", "ppt/slides/slide1.xml")
    return rezipped(data, lambda name, content: change(content) if name in main else content)


def test_a_damaged_or_locked_file_says_so(prices):
    assert problem(prices[: len(prices) * 9 // 10]) == problem(prices[:200]) == "office.damaged"
    assert problem(in_main_part(prices, lambda xml: xml[:-40])) == "office.damaged"
    assert (
        problem(in_main_part(prices, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]><a/>')) == "office.damaged"
    )
    assert problem(OLD_OFFICE + "EncryptedPackage".encode("utf-16-le")) == "office.locked"
    assert problem(OLD_OFFICE) == "office.old"


def test_a_zip_bomb_is_not_unpacked_even_when_it_lies_about_its_size(prices):
    size = 21_000_000
    bomb = in_main_part(prices, lambda xml: xml.ljust(size))
    assert problem(bomb) == "office.too_large"
    assert problem(bomb.replace(struct.pack("<I", size), struct.pack("<I", 900))) == "office.damaged"


def test_an_oversized_file_is_refused(monkeypatch, prices):
    monkeypatch.setenv("TRUSTLADDER_MAX_PDF_MB", "0.001")
    assert problem(prices) == "office.file_too_large"


def test_a_small_workbook_cannot_swell():
    book = workbook_with([])
    for number in range(1, 2400):
        book.active.cell(number, number, number)
    assert problem(saved(book)) == "office.too_many_cells"
    assert problem(saved(workbook_with([["long " * 6000]] * 700))) == "office.too_large"
    merged = in_main_part(PRICE_LISTS["xlsx"](), lambda xml: xml.replace(b"A1:C1", b"A9:XFD1048576"))
    assert read_source(URL, merged).text.endswith(TABLE)
