from playwright.sync_api import expect

from browser.desk import pick
from recheck.site import page, study
from trustladder import services
from trustladder.store import Store
from web_server import WebServer


def test_a_manager_rechecks_and_an_analyst_sees_both_passages(dashboard, visit):
    with WebServer() as server, Store(dashboard.db) as store:
        run_id = study(store, server.serve("/fees", page()))
        services.recommend(store, run_id, "Charge less than Ví Y.", ["site"], by="Lan")
        server.serve("/fees", page("3.000đ"))
        report = visit(dashboard, "report", run=run_id)
        expect(report.get_by_role("button", name="Re-check")).to_be_in_viewport()
        report.get_by_role("button", name="Re-check").click()
        report.get_by_role("button", name="Start the re-check").click()
        report.get_by_role("link", name="See what changed").click()
        expect(report.get_by_text("this recommendation has weakened")).to_be_in_viewport()
        desk = visit(dashboard, "review", run=services.newest_of(store, run_id), fact="site")
    expect(desk.locator(".tl-pane", has_text="The source before")).to_contain_text("2.000đ")
    expect(desk.locator(".tl-pane", has_text="The source now")).to_contain_text("3.000đ")


def test_a_manager_compares_a_run_with_an_earlier_one(dashboard, visit):
    with WebServer() as server, Store(dashboard.db) as store:
        first = study(store, server.serve("/fees", page()))
        second = study(store, server.serve("/fees", page("3.000đ")), value="3.000đ")
    report = visit(dashboard, "report", run=second, lang="vi")
    pick(report.get_by_role("combobox", name="So với một lần chạy trước"), f"#{first} fees")
    expect(report.get_by_text("Số liệu đã đổi.").last).to_be_visible()
