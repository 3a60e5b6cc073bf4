"""A figure that is worked out, on the desk."""

from playwright.sync_api import expect

from browser.desk import Desk, fact, news, press

URL = "https://y.example/bao-cao"
REPORT = """# Báo cáo của Ví Y

Đơn vị: tỷ đồng

| Chỉ tiêu | 2025 | 2024 | 2023 |
| --- | --- | --- | --- |
| Doanh thu | 1.500 | 1.200 | 1.000 |
| Lợi nhuận sau thuế | 90 | 100 | 120 |
"""


def test_a_wrong_growth_rate_shows_its_formula_and_one_key_takes_the_result(dashboard, visit):
    slip = fact("tăng trưởng doanh thu", "20%", "Doanh thu 1.500 1.200 1.000", URL, period="2025", id="slip")
    desk = Desk(dashboard, [slip], [{"url": URL, "text": REPORT, "published": "2026-05-20"}])
    page = visit(dashboard, "review", run=desk.run)
    expect(page.locator(".tl-formula p")).to_have_text("Formula: (1.500 − 1.200) / 1.200 = 25,0%")
    expect(page.locator(".tl-formula tr")).to_contain_text(["Doanh thu · 2025", "Doanh thu · 2024"])
    expect(page.locator(".tl-passage .tl-value")).to_have_text(["1.500", "1.200"])
    expect(page.locator(".tl-suggested")).to_have_text("+25,0%")
    press(page, "p")
    expect(news(page)).to_contain_text("Fixed")
    assert desk.grades() == ["MEDIUM"]
    fixed = visit(dashboard, "review", run=desk.run, fact="slip", lang="vi")
    expect(fixed.locator(".tl-article")).to_contain_text("Số tính ra")
