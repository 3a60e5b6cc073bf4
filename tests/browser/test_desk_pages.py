"""A PDF from the upload page to the desk, where it is looked at and dated."""

import json

from playwright.sync_api import expect

from browser.desk import Desk, look, news, press, type_into
from browser.test_upload import upload
from sources.pdfs import pdf
from sources.test_showing import tariff
from trustladder.sources.reading import read_source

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


def test_the_box_stays_in_sight_as_its_pane_shrinks_and_a_missing_date_is_asked_for(dashboard, visit):
    quote = "The transfer fee is $7."
    lines = [(50, 750 - 20 * line, "These terms apply to every customer of the bank.") for line in range(8)]
    source = read_source(URL, pdf([*lines, (50, 580, quote), (50, 100, "Ask at any branch.")]))
    fact = {"field": "transfer fee", "value": "$7", "quote": quote, "source_url": URL}
    desk = Desk(dashboard, [fact], [source], {"official": ["bank.example"]})
    page = visit(dashboard, "review", run=desk.run, fact="1")
    look(page)
    expect(page.locator(".tl-why")).to_contain_text("If you know it, press Date.")
    page.set_viewport_size({"width": 1366, "height": 500})
    expect(page.locator(".tl-box-figure")).to_be_in_viewport(ratio=0.9)


def test_the_dashed_box_is_explained_and_the_suggestion_names_its_page(dashboard, visit):
    rows = [("Item", "2025", "2024"), ("Revenue", "$90", "$70"), ("Net income", "$12", "$8")]
    cells = [(50 + 150 * x, 700 - 20 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    source = read_source(URL, pdf([(50, 700, "The annual report of the bank to its owners.")], cells))
    fact = {"field": "revenue", "period": "2025", "value": "$70", "quote": "Revenue $90 $70"}
    desk = Desk(dashboard, [fact | {"source_url": URL}], [source])
    page = visit(dashboard, "review", run=desk.run, fact="1")
    expect(page.locator(".tl-over-paper")).to_contain_text("Dashed: the better fit")
    expect(page.locator(".tl-whence")).to_contain_text("page 2")


def test_a_conflict_in_a_pdf_says_what_each_figure_stands_under(dashboard, visit):
    lines = [(50, 700, "The transfer fee is $7."), (50, 400, "At a branch the transfer fee is $9.")]
    facts = [
        {"entity": "Bank", "field": "transfer fee", "value": quote[-3:-1], "quote": quote, "source_url": URL}
        for _, _, quote in lines
    ]
    desk = Desk(dashboard, facts, [read_source(URL, pdf(lines))], {"official": ["bank.example"]})
    page = visit(dashboard, "review", run=desk.run)
    expect(page.locator(".tl-sides .tl-binding")).to_contain_text(["transfer fee"] * 2)
