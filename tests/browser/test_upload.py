import io
import json

from openpyxl import Workbook
from playwright.sync_api import expect

from browser.desk import pick

QUOTE = "Phí rút tiền về ngân hàng của Ví Y là 2.000đ mỗi giao dịch."
URL = "https://y.example/phi"


def upload(page, field, name, content):
    # While the page is drawn again, an input that moves is there twice.
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f".st-key-{field} input[type=file]").set_input_files(file)
    expect(page.locator(f".st-key-{field}")).to_contain_text(name)


def messy_workbook():
    book = Workbook()
    for row in (
        ["Khảo sát phí ví điện tử"],
        [],
        ["Đối thủ", " Con số tìm được ", "Link", "Trích dẫn", "Ghi chú"],
        ["Ví Y", 2000, URL, QUOTE],
        [],
        ["Ví Y", "9.000đ", URL, QUOTE, "xem lại"],
    ):
        book.active.append(row)
    book.active.merge_cells("A1:E1")
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_an_empty_database_offers_the_sample_and_its_policy_stays_with_it(cold_dashboard, visit):
    page = visit(cold_dashboard)
    expect(page.get_by_role("button", name="Upload your facts")).to_be_visible()
    page.get_by_role("button", name="Try the sample project").click()
    expect(page.locator(".tl-article")).to_be_visible()
    page.get_by_role("link", name="Upload").click()
    upload(page, "facts", "phi.xlsx", messy_workbook())
    expect(page.get_by_text("Grade as of")).to_be_visible()
    expect(page.get_by_text("Use the policy of the latest run")).to_have_count(0)


def test_a_messy_workbook_is_mapped_verified_and_reviewed(dashboard, visit):
    page = visit(dashboard, "upload")
    upload(page, "facts", "phi.xlsx", messy_workbook())
    expect(page.get_by_text("Choose the column for: Value.")).to_be_visible()
    pick(page.get_by_role("combobox", name="Value *"), "Con số tìm được")
    expect(page.get_by_text("No column is chosen for: Field.")).to_be_in_viewport()
    page.get_by_text("Offline: fetch nothing").click()
    upload(page, "sources", "pages.json", json.dumps([{"url": URL, "text": QUOTE}]).encode())
    expect(page.get_by_text("1 source supplied")).to_be_visible()
    page.get_by_role("button", name="Verify 2 facts").click()
    expect(page.get_by_text("Checked 2 facts from phi.xlsx.")).to_be_visible()
    page.get_by_role("button", name="Review 1 flagged item").click()
    expect(page.locator(".tl-claim .tl-figure")).to_have_text("9.000đ")


def test_a_file_that_cannot_be_used_is_refused_in_sight(dashboard, visit):
    page = visit(dashboard, "upload")
    upload(page, "facts", "empty.csv", b"")
    expect(page.get_by_role("alert")).to_contain_text("holds no facts")
    upload(page, "facts", "twice.csv", b"id,value,url,quote\n" + b"7,1,,one\n" * 5)
    expect(page.get_by_role("button", name="Verify 5 facts")).to_be_disabled()
    expect(page.get_by_role("alert")).to_contain_text("twice.csv, row 3")


def test_uploaded_sources_cannot_name_a_file_on_the_server(dashboard, visit, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text(QUOTE, encoding="utf-8")
    page = visit(dashboard, "upload")
    facts = [{"value": "2.000đ", "source_url": URL, "quote": QUOTE}]
    upload(page, "facts", "facts.json", json.dumps(facts).encode())
    page.get_by_text("Offline: fetch nothing").click()
    upload(page, "sources", "pages.json", json.dumps([{"url": URL, "file": str(private)}]).encode())
    expect(page.get_by_role("alert")).to_contain_text("pages.json")
    expect(page.get_by_role("button", name="Verify 1 fact")).to_be_disabled()
    expect(page.locator(".st-key-offline input")).to_be_checked()  # a refusal must not turn fetching back on


def test_the_language_and_name_outlast_a_change_of_page(dashboard, visit):
    page = visit(dashboard, "upload", lang="vi")
    name = page.get_by_role("textbox", name="Tên của bạn")
    name.fill("Người duyệt A")
    name.press("Enter")
    upload(page, "facts", "facts.json", json.dumps([{"value": "2", "source_url": "", "quote": "2"}]).encode())
    page.get_by_role("button", name="Kiểm chứng 1 dữ kiện").click()
    page.get_by_role("button", name="Mở báo cáo").click()
    expect(page.get_by_text("Báo cáo xếp hạng độ tin cậy · lần chạy")).to_be_visible()
    expect(name).to_have_value("Người duyệt A")
