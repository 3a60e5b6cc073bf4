import io
from zoneinfo import ZoneInfo

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from reports import study
from reports.vendors import crowded
from trustladder import services, verify
from trustladder.reports import Format, export
from trustladder.reports.model import Report
from trustladder.store import Store


@pytest.fixture
def store(cold_dashboard):
    """Not the shared server's, where these decisions would carry over into other tests' runs."""
    with Store(cold_dashboard.db) as opened:
        yield opened


def test_a_manager_follows_a_figure_recommends_and_downloads(cold_dashboard, store, visit):
    run_id = study.save(store)
    page = visit(cold_dashboard, "report", run=run_id)
    expect(page.get_by_text("1 finding can be acted on, with 1 more")).to_be_visible()
    page.get_by_role("button", name="2.000đ").first.click()
    expect(page.locator(":popover-open")).to_contain_text(study.FACTS[1]["quote"])
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Recommend").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("What should we do?").fill("Match the fee.")
    dialog.get_by_role("combobox").click()
    expect(page.get_by_role("option").filter(has_text="Ví")).to_have_count(1)
    page.get_by_role("option", name="phí rút: 2.000đ").click()
    dialog.get_by_label("What should we do?").click()
    dialog.get_by_role("button", name="Add to the report").click()
    expect(page.locator(".report").get_by_text("Match the fee.").first).to_be_visible()

    study.decide(store, run_id, "press", services.Reject())
    page.reload()
    expect(page.get_by_text("Do not act on this recommendation").first).to_be_visible()
    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Excel").click()
    summary = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))["Summary"]
    assert any("Match the fee." in str(cell.value) for cell in summary["A"])


def test_a_recommendation_is_withdrawn_in_a_dialog_that_follows_the_dark_theme(cold_dashboard, store, visit):
    run_id = study.save(store)
    services.recommend(store, run_id, "Match the fee.", ["official"], by="Minh")
    page = visit(cold_dashboard, "report", run=run_id, theme="dark")
    advice = page.locator(".report").get_by_text("Match the fee.")
    expect(advice.first).to_be_visible()
    page.get_by_role("button", name="Recommend").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Add to the report").click()  # with nothing written
    expect(dialog.locator(".tl-notice")).to_have_css("color", "rgb(255, 158, 158)")
    dialog.get_by_role("combobox").last.click()
    page.get_by_role("option", name="Match the fee.").click()
    dialog.get_by_role("button", name="Withdraw").click()
    expect(advice).to_have_count(0)
    assert services.list_recommendations(store, run_id) == []


def test_hostile_text_stays_text_on_the_report_and_the_monitor(cold_dashboard, store, visit):
    run_id = study.save_hostile(store)
    for path, last in (("report", "Appendix E. Quotes"), ("monitor", "The most suspicious matches")):
        page = visit(cold_dashboard, path, run=run_id)
        main = page.get_by_test_id("stMain")
        expect(main.get_by_role("heading", name=last)).to_be_visible()
        expect(main.locator("table").last).to_be_visible()
        expect(main).to_contain_text("![x](https://pixel.example/a.png) <img src=")
        expect(main.locator("img, .katex, a[href^='javascript']")).to_have_count(0)


BROKEN_FIGURES = """figures => figures.filter(figure => {
    const range = document.createRange();
    range.selectNodeContents(figure.firstChild.firstChild);
    const boxes = [...range.getClientRects()];
    return boxes.length > 1 || boxes.some(box => box.right > innerWidth);
}).map(figure => figure.textContent)"""


def test_no_figure_is_broken_on_a_phone_and_days_are_the_readers(dashboard, visit):
    quotes = {name: f"Ví {name} thu phí rút 12.500.000đ mỗi lần." for name in "ABCDE"}
    facts = [
        {
            "entity": f"Ví {name}",
            "field": "phí rút",
            "value": "12.500.000đ",
            "quote": quote,
            "source_url": study.OWN,
        }
        for name, quote in quotes.items()
    ]
    with Store(dashboard.db) as store:
        run = verify(facts, {study.OWN: "\n\n".join(quotes.values())}, offline=True)
        report = Report.load(store, services.save_run(store, run, label="phone"))
        made = study.decide(store, report.info.id, "5", services.Accept())
        exported = export(report, Format.HTML, "en").decode()
    page = visit(dashboard, "report", run=report.info.id)
    zone = "Etc/GMT+12" if made.at.hour < 12 else "Etc/GMT-14"  # where it is another day than in UTC
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})
    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    day = made.at.astimezone(ZoneInfo(zone))
    expect(page.get_by_text(f"Accepted by Lan, {day.day} {day:%b %Y}").last).to_be_attached()
    file = page.context.new_page()
    file.set_viewport_size({"width": 390, "height": 844})
    file.set_content(exported)
    for each in (page, file):
        expect(each.locator("table.grid .figure", has_text="12.500.000đ")).to_have_count(5)
        assert each.locator("table .figure:visible, .chart .figure").evaluate_all(BROKEN_FIGURES) == []


BARS = """bars => bars.map(bar => [
    Math.round(100 * bar.offsetWidth / bar.parentNode.offsetWidth),
    getComputedStyle(bar).backgroundImage.includes("gradient"),
])"""


def test_charts_pass_the_sanitiser_and_the_first_page_prints_on_one(dashboard, visit):
    with Store(dashboard.db) as store:
        run_id = services.save_run(store, crowded(), label="**Plans** " + "of many vendors " * 5)
        for _ in range(5):
            services.recommend(store, run_id, "Undercut every one of them. " * 12, ["1"], by="Minh")
        files = [export(Report.load(store, run_id), Format.HTML, each).decode() for each in ("en", "vi")]
    page = visit(dashboard, "report", run=run_id, theme="dark")
    expect(page.get_by_role("heading", name="**Plans** of many")).to_be_visible()
    chart = page.locator(".chart", has_text="Cheapest paid plan").last
    expect(chart).to_contain_text("Medium")
    assert chart.locator(".bar").evaluate_all(BARS) == [[25, False], [50, True], [100, True]]
    chart.get_by_role("button", name="$20/month").click()
    expect(page.locator(":popover-open")).to_contain_text("bolt.example")
    paper = page.context.new_page()
    for file, following in zip(files, ("Charts", "Biểu đồ"), strict=True):
        paper.set_content(file)
        second = pypdfium2.PdfDocument(paper.pdf(prefer_css_page_size=True, page_ranges="2"))[0]
        assert second.get_textpage().get_text_bounded().splitlines()[:2] == ["2", following]


def test_a_long_section_is_paged_and_one_competitor_can_be_picked(dashboard, visit):
    facts = [{**study.FACTS[-1], "id": f"n{n}", "field": f"field {n:02}"} for n in range(30)]
    with Store(dashboard.db) as store:
        run_id = study.save(store, [*facts, study.FACTS[3]])
    page = visit(dashboard, "report", run=run_id, locale="vi-VN")
    rows = page.locator(".report > table", has_text="Hạng của kết luận").locator("tbody tr")
    expect(rows).to_have_count(25)
    expect(page.get_by_test_id("stMain").get_by_test_id("stPageLink")).to_be_visible()  # to the policy
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.get_by_label("Trang (tổng 2)").first.fill("2")
    page.keyboard.press("Enter")
    expect(rows).to_have_count(6)
    competitor = page.get_by_role("combobox", name="Đối thủ")
    competitor.click()  # the scroll back to the top closes its list again
    competitor.fill("Ví Z")
    page.get_by_role("option", name="Ví Z").click()
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("Thấp")
