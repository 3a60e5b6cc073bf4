"""Search, filters and the table."""

from playwright.sync_api import expect

from browser.desk import REWORDED, Desk, flagged, look, news, press, title
from trustladder import services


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
    page.get_by_text("Tiếng Việt").click()
    expect(page.get_by_text("đang xem 0")).to_be_visible()
    page.get_by_text("English").click()
    expect(page.get_by_text("0 shown")).to_be_visible()
    page.reload()
    expect(page.get_by_placeholder("Search")).to_have_value("phi rut")
    expect(page.get_by_role("radio", name="Table")).to_be_checked()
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


def test_a_bulk_undo_goes_on_past_an_item_that_someone_else_has_decided_since(dashboard, visit):
    desk = Desk(dashboard, flagged(3))
    page = visit(dashboard, "review", run=desk.run)
    reject_three_in_bulk(page)
    desk.decide("fact:2", services.Accept())
    press(page, "u")
    expect(news(page)).to_contain_text("2 decisions undone. 1 left as it was: Lan")
    assert [made.undone for made in desk.decisions() if made.action == "reject"] == [True, False, True]
