"""A PDF from the upload page to the desk, where it is looked at and dated."""

import json

from playwright.sync_api import expect

from browser.desk import news, press, type_into
from browser.test_upload import upload
from sources.test_showing import tariff

URL = "https://bank.example/tariff.pdf"


def test_an_uploaded_pdf_is_shown_boxed_and_dated(dashboard, visit):
    page = visit(dashboard, "upload")
    fact = {"field": "transfer", "value": "21,500", "quote": "Withdrawal 1,500 21,500", "source_url": URL}
    upload(page, "facts", "facts.json", json.dumps([fact]).encode())
    page.get_by_text("Offline: fetch nothing").click()
    expect(page.locator(".st-key-archive input")).to_be_disabled()
    upload(page, "sources", "pages.json", json.dumps([{"url": URL, "file": "saved/tariff.pdf"}]).encode())
    upload(page, "copies", "tariff.pdf", tariff())
    page.get_by_role("button", name="Verify 1 fact").click()
    page.get_by_role("button", name="Review 1 flagged item").click()
    expect(page.locator(".tl-box-figure")).to_be_in_viewport()
    page.wait_for_function("document.querySelector('.tl-paper img').naturalWidth > 0")
    press(page, "g")
    expect(page.locator(".tl-passage .tl-value")).to_have_text("21,500")
    press(page, "d")
    type_into(page, "The source's date (year-month-day)", "2026-05-01")
    page.keyboard.press("Enter")
    expect(news(page)).to_contain_text("Source dated")
    expect(page.get_by_text("May 1, 2026, given by a reviewer")).to_be_visible()
    press(page, "u")
    expect(page.get_by_text("no date", exact=True)).to_be_visible()
