from playwright.sync_api import expect

from browser.desk import news, press, sign
from recheck.site import fact, page, study
from trustladder import services
from trustladder.store import Store
from web_server import WebServer

LIMIT = "Hạn mức chuyển tiền của Ví Y là 20.000.000đ mỗi ngày."


def test_a_new_figure_is_taken_with_one_key_and_an_outage_is_no_rejection(dashboard, visit):
    with WebServer() as server, Store(dashboard.db) as store:
        limits = server.serve("/limits", f"<h1>Hạn mức</h1><p>{LIMIT}</p><p>Tổng đài mở cửa cả tuần.</p>")
        limit = fact("limit", limits, LIMIT, "20.000.000đ") | {"field": "hạn mức chuyển tiền"}
        first = study(store, server.serve("/fees", page()), more=[limit])
        services.recommend(store, first, "Charge less than Ví Y.", ["site"], by="Lan")
        server.serve("/fees", page("<s>2.000đ</s> 3.000đ"))
        server.serve("/limits", status=503)
        run_id = services.recheck_study(store, first, allow_private=True)
        [down] = [
            each.id for each in services.list_items(store, run_id) if each.kind is services.ItemKind.SOURCE
        ]

    report = visit(dashboard, "report", run=run_id)
    expect(report.locator(".report p", has_text="Do not act").last).to_contain_text("2.000đ → 3.000đ")
    outside_the_matrix = report.locator(".report > table", has_text="Finding's grade")
    expect(outside_the_matrix).to_contain_text("Could not be re-checked (last graded Medium")

    desk = visit(dashboard, "review", run=run_id, item=down)
    expect(desk.locator(".tl-article > header")).to_contain_text(
        "Could not be re-checked (last graded Medium"
    )
    desk.goto(f"{dashboard.url}/review?run={run_id}&fact=site")
    expect(desk.locator(".tl-why")).to_contain_text("from 2.000đ to 3.000đ")
    expect(desk.locator(".tl-pane", has_text="The source now").locator(".tl-suggested").last).to_be_visible()
    sign(desk, "Minh")
    press(desk, "p")
    expect(news(desk)).to_contain_text("Medium")
    with Store(dashboard.db) as store:
        assert services.load_run(store, run_id).facts[0].fact.value == "3.000đ"
