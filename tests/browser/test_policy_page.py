from playwright.sync_api import expect

from browser.desk import CONFLICT, FEE, Desk, fact, pick


def test_a_newcomer_is_led_to_the_policy_and_regrades(dashboard, visit):
    desk = Desk(dashboard, CONFLICT[:1], policy={"entities": {"Ví Z": {"official": ["z.example"]}}})
    page = visit(dashboard, "review", run=desk.run)
    page.get_by_role("link", name="Mark official sites").click()
    pick(page.get_by_role("combobox", name="Treat it as").first, "Official site of Ví Y")
    page.get_by_role("button", name="Regrade").click()
    expect(page.locator(".tl-tile b")).to_have_text(["0", "1", "0", "0"])
    assert desk.grades() == ["LOW"]  # the first run stays as it was
    page.goto(f"{dashboard.url}/review?run={desk.run}")
    page.get_by_role("link", name="Open the study as it is now").click()
    expect(page.locator(".tl-tile b")).to_have_text(["0", "1", "0", "0"])


def choose(page, tab, text):
    page.get_by_role("tab", name=tab).click()
    page.get_by_role("tabpanel", name=tab).get_by_role("combobox").first.fill(text)
    page.get_by_role("option", name=text).click()
    page.keyboard.press("Escape")


def test_joined_names_are_cross_checked_and_one_owner_is_one_source(dashboard, visit):
    news = {"url": "https://bao.example/y", "text": "YPay charges 2,000 VND.", "published": "2026-05-01"}
    english = fact("withdrawal fee", "2,000 VND", news["text"], news["url"], entity="YPay")
    desk = Desk(dashboard, [fact("phí rút", "2.000đ", FEE), english], [news])
    page = visit(dashboard, "policy", run=desk.run)
    site = page.get_by_role("textbox", name="Another site")
    site.fill("the news")
    site.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not a site")
    site.fill("https://www.bao.example/y?id=7&utm_source=x#top")
    site.press("Enter")  # as major press
    expect(page.locator(".st-key-sites")).to_contain_text("bao.example/y")
    choose(page, "Competitors", "YPay")
    expect(page.locator(".st-key-competitors b")).to_have_text(["Ví Y"])
    choose(page, "Fields", "withdrawal fee")
    expect(page.locator(".st-key-fields b")).to_have_text(["phí rút"])
    page.get_by_role("button", name="Regrade").click()
    expect(page.locator(".tl-tile b")).to_have_text(["2", "0", "0", "0"])

    choose(page, "Owners", "y.example")
    expect(page.get_by_text("Sites of owner 2")).to_be_visible()
    choose(page, "Owners", "bao.example")
    page.get_by_role("button", name="Regrade").click()
    expect(page.locator(".tl-tile b")).to_have_text(["0", "2", "0", "0"])
