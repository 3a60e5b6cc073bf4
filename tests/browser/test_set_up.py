import json

from playwright.sync_api import expect

from browser.test_upload import upload
from store import untidy


def test_an_upload_is_set_up_on_one_screen(cold_dashboard, visit):
    page = visit(cold_dashboard, "upload")
    upload(page, "facts", "untidy.json", json.dumps(untidy.FACTS).encode())
    expect(page.locator('[class*="st-key-map-quote"] input')).to_have_value("quote")
    upload(page, "sources", "pages.json", json.dumps(untidy.PAGES).encode())
    expect(page.get_by_text("sources supplied")).to_be_visible()
    page.get_by_role("button", name="Verify 5 facts").click()
    page.get_by_role("button", name="Set up sites and names").click()
    expect(page.get_by_role("button", name="Confirm 0 and regrade")).to_be_disabled()
    sites = page.locator(".st-key-proposed-site")
    expect(sites).to_contain_text("only resembles the name")
    expect(sites).to_contain_text("facts rise to")

    sites.get_by_test_id("stCheckbox").first.click()
    page.locator(".st-key-all-name button").click()
    expect(page.get_by_role("button", name="Confirm 3 and regrade")).to_be_enabled()
    page.reload()
    page.locator(".st-key-proposed-date").get_by_test_id("stCheckbox").click()
    expect(page.get_by_test_id("stBottom")).to_contain_text("2 facts rise to High")
    page.get_by_role("button", name="Confirm 4 and regrade").click()
    expect(page.locator(".tl-tile b")).to_have_text(["2", "0", "3", "0"])
    expect(page.get_by_test_id("stBottom")).to_contain_text("Regraded.")

    page.get_by_role("button", name="For your agent").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="prompt.txt").click()
    assert '"Kivora": [\n      "Team"' in download.value.path().read_text(encoding="utf-8")
