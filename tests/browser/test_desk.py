import threading
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from trustladder import review
from trustladder.pipeline import verify
from trustladder.sample import verify_sample
from trustladder.store import Store

FEES = "https://y.example/phi"
NEWS = "https://tin.example/vi-y"
WALL = "https://wall.example/bao-cao"
POLICY = {"press": ["tin.example"], "entities": {"Ví Y": {"official": ["y.example"]}}}
FEE = "Phí rút tiền về ngân hàng của Ví Y là 2.000đ mỗi giao dịch."
LIMIT = "Hạn mức chuyển tiền của Ví Y là 20 triệu đồng mỗi ngày."
RIVAL_FEE = "Ví Y thu phí rút 3.000đ mỗi giao dịch."


def fact(field, value, quote, url=FEES, **more):
    return {"entity": "Ví Y", "field": field, "value": value, "quote": quote, "source_url": url, **more}


CONFLICT = [fact("phí rút", "2.000đ", FEE), fact("phí rút", "3.000đ", RIVAL_FEE, NEWS)]
REWORDED = fact("hạn mức", "20 triệu đồng", LIMIT.replace("của", "trên"))
WRONG_VALUE = fact("phí rút", "5.000đ", FEE)


def flagged(count):
    return [{**WRONG_VALUE, "scope": f"gói {letter}"} for letter in "ABCDEFGH"[:count]]


class Desk:
    """A run of its own, and one person's view of it."""

    def __init__(self, server, facts, pages=(), policy=POLICY, offline=True):
        self.server = server
        sources = [
            {"url": FEES, "text": f"# Biểu phí Ví Y\n\n{FEE}\n\n{LIMIT}"},
            {"url": NEWS, "text": RIVAL_FEE, "published": "2026-05-01"},
            {"url": WALL, "text": "Forbidden", "status": 403},
            *pages,
        ]
        run = verify(facts, sources, policy, offline=True, as_of=date(2026, 6, 1))
        with Store(server.db) as store:
            # Decisions carry over from run to run, so an earlier test's are taken back first.
            for info in review.list_runs(store):
                for made in reversed(review.list_decisions(store, info.id)):
                    if not made.undone and made.undoes is None:
                        review.undo(store, info.id, made.id, by="Tests")
            self.run = review.save_run(store, run, label="test", offline=offline)

    def decide(self, item, choice):
        """As someone at another screen."""
        with Store(self.server.db) as store:
            version = review.open_item(store, self.run, item).version
            return review.decide(store, self.run, item, choice, by="Lan", version=version, note="By phone")

    def decisions(self):
        with Store(self.server.db) as store:
            return review.list_decisions(store, self.run)

    def grades(self):
        with Store(self.server.db) as store:
            return [graded.grade for graded in review.load_run(store, self.run).facts]


def title(page):
    return page.locator(".tl-article h2")


def news(page):
    return page.locator(".st-key-footer .tl-notice")


def look(page):
    """Wait for the page, then for as long as a person needs to have seen it."""
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator(".st-key-desk").get_by_test_id("stSkeleton")).to_have_count(0)
    page.wait_for_function("window.deskReady?.()")


def press(page, key):
    look(page)
    page.keyboard.press(key)


def type_into(page, label, text):
    expect(page.get_by_label(label, exact=True)).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def sign(page, name):
    page.get_by_role("textbox", name="Your name").fill(name)
    page.keyboard.press("Tab")
    page.wait_for_function("name => document.cookie.includes(name)", arg=name)
    title(page).click()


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


def reject_three_in_bulk(page):
    page.get_by_text("Table", exact=True).click()
    expect(page.get_by_test_id("glide-cell-1-0")).to_be_attached()
    look(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 16}, delay=50)  # select all
    page.get_by_role("button", name="Reject 3 selected").click()
    expect(news(page)).to_have_text("3 items decided.")


def test_search_then_reject_in_bulk_and_undo(dashboard, visit):
    desk = Desk(dashboard, [*flagged(3), REWORDED])
    page = visit(dashboard, "review", run=desk.run)
    page.get_by_placeholder("Search").fill("phi rut")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3 shown")).to_be_visible()
    reject_three_in_bulk(page)
    press(page, "u")
    expect(news(page)).to_have_text("3 decisions undone.")
    assert [made.undone for made in desk.decisions() if made.action == "reject"] == [True] * 3


def test_a_filter_and_the_item_survive_a_change_of_language(dashboard, visit):
    desk = Desk(dashboard, [REWORDED, *flagged(2)])
    page = visit(dashboard, "review", run=desk.run)
    page.get_by_role("button", name="Filters").click()
    page.get_by_role("combobox", name="Flag or status").fill("VALUE_NOT")
    page.get_by_role("option", name="VALUE_NOT_IN_QUOTE").click()
    expect(page.get_by_text("2 shown")).to_be_visible()
    page.get_by_text("2 shown").click()
    press(page, "s")
    expect(title(page)).to_contain_text("gói B")
    page.get_by_text("Tiếng Việt").click()
    expect(page.get_by_text("đang xem 2")).to_be_visible()
    expect(title(page)).to_contain_text("gói B")
    page.get_by_role("button", name="Bỏ qua").click()
    expect(title(page)).to_contain_text("gói A")
    expect(page.get_by_role("combobox", name="Đã quyết định hay chưa")).to_have_value("Chờ duyệt")
    expect(page.get_by_text("đang xem 2")).to_be_visible()


def test_a_newcomer_is_led_to_the_policy_and_regrades(dashboard, visit):
    desk = Desk(dashboard, CONFLICT[:1], policy={"entities": {"Ví Z": {"official": ["z.example"]}}})
    page = visit(dashboard, "review", run=desk.run)
    page.get_by_role("link", name="Mark official sites").click()
    page.get_by_role("combobox", name="Treat it as").click()
    page.get_by_role("option", name="Official site of Ví Y").click()
    page.get_by_role("button", name="Regrade").click()
    expect(page.locator(".tl-tile b")).to_have_text(["0", "1", "0", "0"])
    assert desk.grades() == ["LOW"]  # the first run stays as it was
    page.goto(f"{dashboard.url}/review?run={desk.run}")
    page.get_by_role("link", name=f"Go to run #{desk.run + 1}").click()
    expect(page.locator(".tl-tile b")).to_have_text(["0", "1", "0", "0"])


def test_a_bulk_undo_goes_on_past_an_item_that_someone_else_has_decided_since(dashboard, visit):
    desk = Desk(dashboard, flagged(3))
    page = visit(dashboard, "review", run=desk.run)
    reject_three_in_bulk(page)
    desk.decide("fact:2", review.Accept())
    press(page, "u")
    expect(news(page)).to_contain_text("2 decisions undone. 1 left as it was: Lan")
    assert [made.undone for made in desk.decisions() if made.action == "reject"] == [True, False, True]


def test_the_desk_moves_on_from_a_conflict_that_someone_else_has_undone(dashboard, visit):
    desk = Desk(dashboard, [CONFLICT[0], WRONG_VALUE])
    accepted = desk.decide("fact:2", review.Accept())
    page = visit(dashboard, "review", run=desk.run, fact="1")
    expect(page.locator(".tl-why")).to_contain_text("CONFLICT")
    expect(page.locator(".tl-article > header")).not_to_contain_text("Not flagged")
    page.get_by_role("link", name="See its conflict").click()
    expect(page.locator(".tl-sides")).to_be_visible()
    with Store(dashboard.db) as store:
        review.undo(store, desk.run, accepted.id, by="Lan")
    press(page, "1")
    expect(news(page)).to_contain_text("it has left the queue")
    expect(page.locator(".tl-article")).to_have_attribute("data-item", "fact:2")


DEMO = """
import sys
from trustladder.cli import main
sys.argv[1:] = ["demo", "--no-browser", "--db", sys.argv[1], "--port", sys.argv[2]]
main()
"""


def test_the_demo_opens_on_the_sample_even_when_there_is_a_later_run(cold_dashboard, visit):
    cold_dashboard.stop()
    with Store(cold_dashboard.db) as store:
        review.save_run(store, verify_sample(), label="Sample project", offline=True)
    Desk(cold_dashboard, CONFLICT)
    page = visit(cold_dashboard.start(DEMO), "review")
    expect(page.get_by_role("combobox", name="Run")).to_have_value("#1 Sample project")
