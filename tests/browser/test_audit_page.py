import json

from playwright.sync_api import expect

from audit import study
from browser.test_upload import upload


def test_a_cited_report_is_uploaded_marked_exported_and_reviewed(dashboard, visit):
    page = visit(dashboard, "upload")
    page.get_by_text("A cited report").click()
    upload(page, "report", "phi.md", study.MARKDOWN.encode())
    expect(page.get_by_text("to check: 8, of which 7 cite a source")).to_be_visible()
    page.get_by_text("Offline: fetch nothing").click()
    upload(page, "sources", "pages.json", json.dumps(study.SOURCE_ROWS).encode())
    expect(page.get_by_text("2 sources supplied")).to_be_visible()
    page.get_by_role("button", name="Audit the report").click()
    expect(page.locator(".note")).to_have_count(8)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download HTML").click()
    assert "Ví Z có 5 triệu người dùng." in download.value.path().read_text(encoding="utf-8")

    page.locator("button", has_text="Contradicted").click()
    expect(page.locator(".note")).to_have_count(2)
    expect(page.locator(".note").first).to_contain_text("Ví Z có 4,2 triệu người dùng")
    expect(page.locator(".note.CONTRADICTED ins").first).to_have_text("Ví Z có 4,2 triệu người dùng.")
    page.locator(".note").first.get_by_role("link", name="Review").click()
    expect(page.locator(".tl-claim")).to_contain_text("Ví Z có 5 triệu người dùng.")
