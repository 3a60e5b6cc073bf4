import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from browser.desk import (
    CONFLICT,
    FEE,
    LIMIT,
    NEWS,
    REWORDED,
    WALL,
    WRONG_VALUE,
    Desk,
    fact,
    flagged,
    look,
    news,
    press,
    sign,
    title,
    type_into,
)
from trustladder import services
from trustladder.store import Store


def test_a_rejected_side_changes_the_report_and_survives_a_restart(cold_dashboard, visit):
    desk = Desk(cold_dashboard, CONFLICT)
    assert desk.grades() == ["MEDIUM", "LOW"]
    page = visit(cold_dashboard, "review")
    expect(page.locator(".tl-sides .tl-figure")).to_have_text(["2.000đ", "3.000đ"])
    expect(page.locator(".tl-sides header").first).to_contain_text("Preferred: official")
    report = visit(cold_dashboard, "report")
    expect(report.get_by_test_id("stMain")).to_contain_text("3.000đ")
    expect(report.get_by_test_id("stMain")).not_to_contain_text("Old tariff")

    page.get_by_placeholder("Note (N)").fill("Old tariff")
    look(page)
    page.get_by_role("button", name="Reject 2; the rest → Medium").click()  # straight from the text box
    expect(page.get_by_text("The queue is clear")).to_be_visible()

    cold_dashboard.restart()
    page = visit(cold_dashboard, "review", run=desk.run, fact="2", locale="vi-VN")  # a cold deep link
    expect(page.locator(".tl-history")).to_contain_text("Old tariff")
    expect(page.locator(".tl-article > header .tl-chip").first).to_have_text("Loại")
    page.get_by_role("link", name="Báo cáo", exact=True).click()
    expect(title(page)).to_have_count(0)
    expect(page.get_by_test_id("stMain")).to_contain_text("Old tariff")
    assert desk.grades() == ["MEDIUM", "REJECTED"]


def test_accept_needs_a_reason_and_undo_takes_it_back(dashboard, visit):
    desk = Desk(dashboard, [REWORDED])
    page = visit(dashboard, "review", run=desk.run)
    expect(page.locator("mark.tl-differs")).to_have_text(["trên", "của"])
    expect(page.get_by_role("button", name="Accept → Medium")).to_be_in_viewport(ratio=1)
    press(page, "a")
    type_into(page, "You are overruling the verifier. Why?", "same as a sentence")
    page.keyboard.press("Enter")
    expect(news(page)).to_contain_text("Grade: Medium")
    assert [(made.action, made.note) for made in desk.decisions()] == [("accept", "same as a sentence")]

    press(page, "u")
    expect(page.locator(".tl-history")).to_contain_text("Undone")
    assert desk.grades() == ["REJECTED"]


def test_skip_back_and_reject_with_a_note(dashboard, visit):
    desk = Desk(dashboard, flagged(2))
    page = visit(dashboard, "review", run=desk.run)
    for key, scope in (("s", "gói B"), ("s", "gói A"), ("b", "gói B")):
        press(page, key)
        expect(title(page)).to_contain_text(scope)
    press(page, "n")
    page.keyboard.type("a fix is useless")  # all shortcuts, were they not typed into a box
    page.keyboard.press("Enter")
    press(page, "x")
    expect(title(page)).to_contain_text("gói A")
    assert [(made.action, made.facts, made.note) for made in desk.decisions()] == [
        ("reject", ("2",), "a fix is useless")
    ]


@pytest.mark.parametrize(
    ("broken", "edited"),
    [(REWORDED, "quote"), (fact("hạn mức", "20 triệu đồng", LIMIT, NEWS), "source_url")],
)
def test_a_fix_in_one_key(dashboard, visit, broken, edited):
    desk = Desk(dashboard, [broken])
    page = visit(dashboard, "review", run=desk.run)
    press(page, "p")
    expect(news(page)).to_contain_text("Grade: Medium")
    assert list(desk.decisions()[0].edits) == [edited]


def test_a_passage_with_another_figure_opens_the_form_for_its_value(dashboard, visit):
    desk = Desk(dashboard, [fact("phí rút", "7.000đ", FEE.replace("2.000", "7.000"))])
    page = visit(dashboard, "review", run=desk.run)
    press(page, "p")
    type_into(page, "Value", "2.000đ")
    page.keyboard.press("Enter")
    expect(news(page)).to_contain_text("Grade: Medium")
    assert [set(made.edits) for made in desk.decisions()] == [{"quote", "value"}]


def test_a_typed_fix_is_verified_again(dashboard, visit):
    desk = Desk(dashboard, [WRONG_VALUE])
    page = visit(dashboard, "review", run=desk.run)
    for value, outcome in (("4.000đ", "still needs a decision"), ("2.000đ", "Grade: Medium")):
        press(page, "f")
        type_into(page, "Value", value)
        page.keyboard.press("Enter")
        expect(news(page)).to_contain_text(outcome)


def test_settle_by_picking_or_by_keeping_both(dashboard, visit):
    desk = Desk(dashboard, CONFLICT)
    page = visit(dashboard, "review", run=desk.run)
    press(page, "1")
    expect(news(page)).to_contain_text("Grade: Medium")
    press(page, "u")
    expect(news(page)).to_contain_text("undone")
    press(page, "k")
    type_into(page, "This choice needs a reason.", "two plans")
    page.keyboard.press("Enter")
    expect(news(page)).to_contain_text("Grade: Low")
    assert [made.picked for made in desk.decisions() if made.action == "settle"] == ["2.000đ", None]


CLICK_THE_NEXT_REJECT_AT_ONCE = """() => {
    const reject = () => document.querySelector('[class*=st-key-reject-] button');
    const before = reject();
    new MutationObserver(() => {
        if (!window.clicked && reject() && reject() !== before) {
            window.clicked = true;
            reject().click();
        }
    }).observe(document.body, {childList: true, subtree: true});
}"""


def test_a_double_press_decides_one_item(dashboard, visit):
    desk = Desk(dashboard, flagged(4))
    page = visit(dashboard, "review", run=desk.run)
    press(page, "x")
    page.keyboard.press("x")  # before the next item is drawn
    expect(title(page)).to_contain_text("gói B")
    look(page)
    page.evaluate(CLICK_THE_NEXT_REJECT_AT_ONCE)
    page.keyboard.down("x")
    page.wait_for_function("window.clicked")
    expect(title(page)).to_contain_text("gói C")
    look(page)
    page.keyboard.down("x")  # still held down
    page.keyboard.up("x")
    press(page, "s")
    expect(title(page)).to_contain_text("gói D")
    assert [made.facts for made in desk.decisions()] == [("1",), ("2",)]


def test_the_second_of_two_reviewers_is_told(dashboard, visit):
    desk = Desk(dashboard, [REWORDED])
    first, second = (visit(dashboard, "review", run=desk.run) for _ in range(2))
    sign(first, "Lan")
    expect(title(second)).to_be_visible()
    press(first, "x")
    expect(news(first)).to_contain_text("Grade: Rejected")
    press(second, "p")
    expect(news(second)).to_contain_text("Lan")
    expect(second.locator(".tl-history")).to_contain_text("Lan")
    assert [(made.action, made.by) for made in desk.decisions()] == [("reject", "Lan")]


def test_hostile_text_stays_text(dashboard, visit):
    hostile = "![i](http://127.0.0.1:9/a.png) <img src=x onerror=alert(1)> $5 and $6 **b** [l](javascript:x)"
    url = "https://forum.example/t"
    facts = [
        fact(hostile, hostile, f"{hostile} and more", url, entity=hostile, claim=hostile, agent=hostile),
        fact("link", "1", "a quote", "javascript:alert(1)"),
    ]
    desk = Desk(dashboard, facts, [{"url": url, "text": f"# {hostile}\n\n{hostile} and less"}])
    page = visit(dashboard, "review", run=desk.run, fact="1")
    live = page.get_by_test_id("stMain").locator("img, .katex, .tl strong, a[href^=javascript]")
    expect(page.locator("blockquote")).to_contain_text(hostile)
    expect(page.locator(".tl-passage")).to_contain_text(hostile)
    expect(live).to_have_count(0)
    page.get_by_placeholder("Note (N)").fill(hostile)
    look(page)
    page.get_by_role("button", name="Reject").last.click()
    expect(news(page)).to_contain_text(hostile)
    press(page, "u")
    expect(page.locator(".tl-history")).to_contain_text(hostile)
    expect(live).to_have_count(0)
    page.goto(f"{dashboard.url}/review?run={desk.run}&fact=2")
    expect(page.locator(".tl-address")).to_have_text("javascript:alert(1)")
    expect(live).to_have_count(0)
    page.get_by_role("link", name="Policy").click()
    expect(page.get_by_test_id("stMain")).to_contain_text("forum.example")
    expect(live).to_have_count(0)
    for tab in ("Competitors", "Fields"):
        page.get_by_role("tab", name=tab).click()
        expect(page.locator(f".st-key-{tab.lower()}")).to_contain_text(hostile)
        expect(live).to_have_count(0)


def test_an_unreadable_source_is_one_item_and_can_be_pasted(dashboard, visit):
    desk = Desk(dashboard, [fact("phí rút", "2.000đ", FEE, WALL), fact("hạn mức", "20 triệu", LIMIT, WALL)])
    page = visit(dashboard, "review", run=desk.run)
    expect(page.get_by_text("0 of 1 decided")).to_be_visible()
    sign(page, "Minh")
    press(page, "v")
    type_into(page, "Paste the page's text", f"{FEE}\n{LIMIT}")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.get_by_text("The queue is clear")).to_be_visible()
    assert desk.grades() == ["LOW", "LOW"]
    page.goto(f"{dashboard.url}/review?run={desk.run}&fact=1")
    expect(page.get_by_text("Supplied by Minh")).to_be_visible()


@pytest.fixture
def site(tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


def test_an_unreadable_source_can_be_retried_or_uploaded(dashboard, visit, site, tmp_path):
    saved = tmp_path / "phi.html"
    saved.write_text(f"<meta charset=utf-8><h1>Biểu phí</h1><p>{FEE}</p><p>{LIMIT}</p>", encoding="utf-8")
    url = f"{site}/phi.html"
    down = {"url": url, "text": "Busy", "status": 503}
    desk = Desk(dashboard, [fact("phí rút", "2.000đ", FEE, url)], [down], offline=False)
    page = visit(dashboard, "review", run=desk.run)
    press(page, "t")
    expect(news(page)).to_contain_text("Fetched again")
    press(page, "u")
    expect(news(page)).to_contain_text("undone")
    press(page, "v")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("input[type=file]").set_input_files(saved)
    page.wait_for_function("window.deskReady()")
    page.get_by_role("button", name="Verify again").click()
    expect(news(page)).to_contain_text("Source supplied")
    assert desk.grades() == ["LOW"]


def test_the_desk_moves_on_from_a_conflict_that_someone_else_has_undone(dashboard, visit):
    desk = Desk(dashboard, [CONFLICT[0], WRONG_VALUE])
    accepted = desk.decide("fact:2", services.Accept())
    page = visit(dashboard, "review", run=desk.run, fact="1")
    expect(page.locator(".tl-why")).to_contain_text("CONFLICT")
    expect(page.locator(".tl-article > header")).not_to_contain_text("Not flagged")
    page.get_by_role("link", name="See its conflict").click()
    expect(page.locator(".tl-sides")).to_be_visible()
    with Store(dashboard.db) as store:
        services.undo(store, desk.run, accepted.id, by="Lan")
    press(page, "1")
    expect(news(page)).to_contain_text("it has left the queue")
    expect(page.locator(".tl-article")).to_have_attribute("data-item", "fact:2")
