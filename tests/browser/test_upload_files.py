"""The Upload page's files: mapping each table, and errors beside their input."""

import io

from openpyxl import Workbook
from playwright.sync_api import expect

from browser.desk import pick
from browser.test_upload import QUOTE, URL, upload
from trustladder import services
from trustladder.store import Store


def two_sheets():
    book = Workbook()
    book.active.title = "Y"
    other = book.create_sheet("Hạc")
    for row in (
        ["id", "Giá trị", "Link", "Trích dẫn"],
        ["VY", "2.000đ", f"Nguồn: {URL}.", QUOTE],
        ["VY", "2k", URL, QUOTE],
        [],
        ["Mức", "Trang", "Câu gốc"],
        ["2000", URL, QUOTE],
    ):
        book.active.append(row)
    for row in (["Giá trị", "Link", "Lời văn"], ["2 nghìn đồng", URL, QUOTE]):
        other.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def choose(page, table, column, header):
    pick(page.locator(f".st-key-table-{table}").get_by_role("combobox", name=column), header)


def test_each_table_is_mapped_and_a_change_of_language_keeps_it_all(dashboard, visit):
    page = visit(dashboard, "upload")
    upload(page, "facts", "hai.xlsx", two_sheets())
    expect(page.get_by_text("“Lời văn” was read as the quote")).to_be_visible()
    expect(page.get_by_text("hai.xlsx [Y] [5:6]: Choose the column for: Value, Quote.")).to_be_visible()
    choose(page, 2, "Quote *", "Câu gốc")
    expect(page.get_by_text("Choose the column for: Value.")).to_be_visible()
    choose(page, 2, "Value *", "Câu gốc")
    expect(page.get_by_role("alert")).to_contain_text("checked against itself")
    choose(page, 2, "Value *", "Mức")
    expect(page.get_by_role("alert")).to_contain_text("the id “VY” is already used")
    expect(page.get_by_role("button", name="Verify 4 facts")).to_be_disabled()
    page.locator('[class*="st-key-map-id-0"]').get_by_role("button", name="Clear").click()
    expect(page.get_by_role("alert")).to_have_count(0)

    upload(page, "sources", "nguon.csv", f"url,file\n{URL},a/phi.txt\n{URL}2,gia.txt\n".encode())
    upload(page, "policy", "anh.png", b"\x89PNG")
    expect(page.get_by_role("alert").filter(has_text="Add them: “phi.txt”, “gia.txt”")).to_be_visible()
    expect(page.get_by_role("alert").filter(has_text="anh.png: this type of file")).to_be_visible()
    page.get_by_text("Offline: fetch nothing").click()

    page.get_by_text("Tiếng Việt").click()
    expect(page.get_by_role("alert").filter(has_text="anh.png: ô này không nhận")).to_be_visible()
    upload(page, "policy", "policy.toml", b"strict = true")
    copies = [
        {"name": name, "mimeType": "text/plain", "buffer": QUOTE.encode()} for name in ("phi.txt", "gia.txt")
    ]
    page.locator(".st-key-copies input[type=file]").set_input_files(copies)
    expect(page.get_by_text("Đã cung cấp 2 nguồn.")).to_be_visible()
    expect(page.locator(".st-key-offline input")).to_be_checked()
    page.get_by_role("button", name="Kiểm chứng 4 dữ kiện").click()
    expect(page.get_by_text("Đã kiểm chứng 4 dữ kiện")).to_be_visible()
    with Store(dashboard.db) as store:
        run = services.load_run(store, None)
    assert [each.verdict.status for each in run.facts] == ["OK"] * 4
