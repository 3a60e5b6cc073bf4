"""A fact's labels beside the source's, the suggested figure, and the question about an unknown name."""

from playwright.sync_api import expect

from browser.desk import Desk, look, news, press, title, type_into
from store.unknown_names import BEFORE, LAST_YEARS, NOW, PAGES, POLICY, REPORT, REVENUE

QUESTION = "Is the source's “Stored balances” your “float”?"


def study(dashboard, *facts, pages=PAGES):
    sources = [{"url": url, "text": text, "published": "2026-05-20"} for url, text in pages.items()]
    return Desk(dashboard, facts, sources, POLICY)


def test_last_years_figure_is_shown_for_what_it_is_and_one_key_takes_the_right_one(dashboard, visit):
    desk = study(dashboard, LAST_YEARS)
    page = visit(dashboard, "review", run=desk.run)
    period = page.locator(".tl-binding tr", has_text="Period").locator("td")
    expect(period).to_have_text(["2025", "2024", "✕ Contradicted"])
    expect(page.locator(".tl-binding tr", has_text="Field")).to_contain_text("✓ Confirmed")
    expect(page.locator(".tl-passage .tl-contradicted")).to_have_text("2024")
    expect(page.locator(".tl-passage .tl-suggested")).to_contain_text("90")
    expect(page.locator(".tl-claim q")).to_have_text(REVENUE.replace(" | ", " "))
    expect(page.get_by_role("button", name="Use the source's figure")).to_contain_text("Medium")
    expect(page.locator(".tl-why")).not_to_contain_text("verified")
    press(page, "p")
    expect(news(page)).to_contain_text("Fixed")
    expect(news(page)).to_contain_text("$70 million → ")
    assert desk.grades() == ["MEDIUM"]
    before, after = desk.decisions()[0].edits["value"]
    assert before == "$70 million" and "90 million" in after
    fixed = visit(dashboard, "review", run=desk.run, fact="slip")
    expect(fixed.locator(".tl-claim p", has_text="The first verdict")).to_contain_text("WRONG_SUBJECT")
    press(page, "u")
    expect(period).to_have_text(["2025", "2024", "✕ Contradicted"])
    assert desk.grades() == ["LOW"]


def test_one_key_answers_for_all_the_facts_and_the_policy_page_follows(dashboard, visit):
    desk = study(dashboard, NOW, BEFORE)
    page = visit(dashboard, "review", run=desk.run)
    expect(title(page)).to_have_text(QUESTION)
    expect(page.get_by_text("0 of 1 decided")).to_be_visible()
    expect(page.locator(".tl-passage .tl-unknown")).to_have_text(["Stored balances"] * 2)
    press(page, "y")
    expect(news(page)).to_contain_text("2 facts were verified again")
    assert desk.grades() == ["MEDIUM", "MEDIUM"]
    page.get_by_role("link", name="Policy").click()
    page.get_by_role("tab", name="Fields").click()
    expect(page.locator(".st-key-fields")).to_contain_text("Stored balances")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download policy.toml").click()
    assert 'aliases = ["Stored balances"]' in download.value.path().read_text()

    page.get_by_role("link", name="Review").click()
    press(page, "u")
    expect(title(page)).to_have_text(QUESTION)
    press(page, "x")
    expect(page.locator(".tl-why")).to_contain_text("WRONG_SUBJECT")
    expect(page.locator(".tl-history")).to_contain_text("“Stored balances” is not “float”")
    page.get_by_role("link", name="Policy").click()
    expect(page.get_by_text("includes 1 answer")).to_be_visible()
    expect(page.get_by_text("“Stored balances” is not “float”")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download policy.toml").click()
    exported = download.value.path().read_text()
    assert 'distinct = ["Stored balances"]' in exported
    assert "aliases" not in exported


def test_the_facts_of_a_question_are_decided_one_by_one_in_vietnamese(dashboard, visit):
    desk = study(dashboard, NOW, BEFORE)
    page = visit(dashboard, "review", run=desk.run)
    press(page, "o")
    expect(title(page)).to_have_text("Kivora · float · 2025")
    press(page, "a")
    type_into(page, "You are overruling the verifier. Why?", "Note 4 says so")
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("Kivora · float · 2024")
    look(page)
    page.get_by_text("Tiếng Việt").click()
    expect(page.locator(".tl-binding tr", has_text="Chỉ tiêu")).to_contain_text("? Chưa rõ")
    page.get_by_role("link", name="Xem câu hỏi").click()
    expect(title(page)).to_have_text("“Stored balances” trong nguồn có phải là “float” của bạn không?")
    expect(page.get_by_text("1 dữ kiện có tên gọi này")).to_be_visible()
    assert desk.grades() == ["MEDIUM", "LOW"]


def test_names_stay_text(dashboard, visit):
    field = "![float](https://kivora.example/x.png) <img src=x> $1 $2"
    desk = study(dashboard, NOW | {"field": field}, pages={REPORT: PAGES[REPORT]})
    page = visit(dashboard, "review", run=desk.run, fact="now")
    expect(page.locator(".tl-binding")).to_contain_text(field)
    expect(page.locator(".st-key-desk img")).to_have_count(0)


def test_a_suggested_price_that_stands_alone_is_shown_with_its_card(dashboard, visit):
    cards = "# Kivora pricing\n\n## Starter\n\n$9/month\n\n## Growth\n\n$14/month\n"
    about = {"field": "price", "period": None, "scope": "Starter", "value": "$14/month", "quote": "$14/month"}
    desk = study(dashboard, NOW | about, pages={REPORT: cards})
    page = visit(dashboard, "review", run=desk.run, fact="now")
    expect(page.locator(".tl-whence")).to_contain_text("Starter · $9/month")
