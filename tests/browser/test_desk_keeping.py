"""Nothing typed at the desk is lost, and nothing typed is taken for a decision."""

from datetime import timedelta

from playwright.sync_api import expect

from browser.desk import (
    CONFLICT,
    FEE,
    REWORDED,
    WALL,
    WRONG_VALUE,
    Desk,
    fact,
    flagged,
    look,
    news,
    press,
    title,
    type_into,
)
from trustladder import services
from trustladder.store import Store

WHY = "You are overruling the verifier. Why?"


def note(page):
    return page.locator("[class*=st-key-note-] input")


def click(page, name):
    look(page)
    page.get_by_role("button", name=name).click()


def test_a_note_and_a_correction_outlast_everything_until_they_are_saved(dashboard, visit):
    desk = Desk(dashboard, [WRONG_VALUE, *flagged(1)])
    page = visit(dashboard, "review", run=desk.run, fact="1")
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Ho_Chi_Minh"})
    press(page, "n")
    page.keyboard.type("per the tariff")
    page.reload()  # with the text still unsent
    expect(note(page)).to_have_value("per the tariff")
    press(page, "f")
    type_into(page, "Value", "2.000đ")
    click(page, "Skip")
    expect(title(page)).to_contain_text("gói A")
    expect(note(page)).to_have_value("")
    press(page, "b")
    expect(page.get_by_label("Value", exact=True)).to_have_value("2.000đ")
    page.get_by_text("Tiếng Việt").click()
    expect(page.get_by_label("Giá trị", exact=True)).to_have_value("2.000đ")
    page.get_by_text("English").click()
    expect(page.get_by_label("Value", exact=True)).to_be_visible()
    page.reload()
    expect(page.get_by_label("Value", exact=True)).to_have_value("2.000đ")

    theirs = desk.decide("fact:1", services.Fix(quote=FEE.removesuffix(" mỗi giao dịch.")))
    click(page, "Verify again")
    told = page.locator(".stForm .tl-notice")
    expect(told).to_contain_text("Lan fixed this")
    expect(told).to_contain_text(f"{theirs.at + timedelta(hours=7):%H:%M}. Your choice")
    click(page, "Verify again")
    expect(news(page)).to_contain_text("Grade: Medium")
    ours = desk.decisions()[-1]
    assert (ours.edits, ours.note) == ({"value": ("5.000đ", "2.000đ")}, "per the tariff")  # Lan's quote stays
    press(page, "u")
    expect(news(page)).to_have_text("Decision undone.")
    look(page)
    expect(note(page)).to_have_value("")


def test_a_pasted_page_and_a_chosen_file_outlast_a_refusal(dashboard, visit):
    desk = Desk(dashboard, [fact("phí rút", "2.000đ", FEE, WALL)])
    page = visit(dashboard, "review", run=desk.run)
    press(page, "v")
    type_into(page, "Paste the page's text", FEE)
    page.get_by_label("Published on").fill("2999-01-01")
    click(page, "Verify again")
    told, pasted = page.locator(".stForm .tl-notice"), page.get_by_label("Paste the page's text")
    expect(told).to_have_text("That day has not come yet.")
    expect(pasted).to_have_value(FEE)

    pasted.fill("")
    page.get_by_label("Published on").fill("2026-05-01")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        file = {"name": "phi.txt", "mimeType": "text/plain", "buffer": FEE.encode()}
        page.locator("input[type=file]").set_input_files(file)
    desk.decide(page.locator(".tl-article").get_attribute("data-item"), services.Reject())
    click(page, "Verify again")
    expect(told).to_contain_text("Lan rejected this")
    page.get_by_text("Tiếng Việt").click()
    click(page, "Kiểm chứng lại")
    expect(page.locator(".stForm")).to_have_count(0)
    assert [made.action for made in desk.decisions()] == ["reject", "supply"]


def test_typing_decides_nothing_and_a_colleagues_decision_is_not_undone_by_a_slip(dashboard, visit):
    desk = Desk(dashboard, [REWORDED])
    page = visit(dashboard, "review", run=desk.run)
    press(page, "N")  # Caps Lock
    page.keyboard.type("XEM")
    expect(note(page)).to_have_value("XEM")
    note(page).fill("")
    page.keyboard.press("Enter")
    look(page)
    page.keyboard.type("hay xup")  # into no box at all
    press(page, "a")
    for key in ("x", "e", "Backspace", "u", "p", "s"):  # before the form is there
        page.keyboard.press(key)
    expect(page.get_by_label(WHY)).to_have_value("xups")
    page.keyboard.press("Escape")
    expect(page.get_by_label(WHY)).to_have_count(0)
    press(page, "a")
    expect(page.get_by_label(WHY)).to_have_value("")  # Cancel discards
    click(page, "Cancel")
    assert desk.decisions() == []

    desk.decide("fact:1", services.Reject())
    press(page, "w")
    expect(news(page)).to_contain_text("Someone else changed this")
    press(page, "u")
    expect(page.get_by_text("This decision is Lan's: Rejected")).to_be_visible()
    for key in ("u", "Enter", "Escape"):
        press(page, key)
    click(page, "Undo a colleague's")
    expect(page.get_by_text("This decision is Lan's")).to_be_visible()
    assert not desk.decisions()[0].undone
    press(page, "ControlOrMeta+Enter")
    expect(news(page)).to_have_text("You undid Lan's decision.")


def test_the_desk_follows_its_study_to_a_new_run_and_the_old_one_is_only_read(dashboard, visit):
    desk = Desk(dashboard, [*flagged(1), *CONFLICT, REWORDED])
    page = visit(dashboard, "review", run=desk.run)
    page.get_by_placeholder("Search").fill("phi rut")
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 shown")).to_be_visible()
    press(page, "x")
    expect(page.locator(".tl-sides")).to_be_visible()
    press(page, "n")
    page.keyboard.type("official wins")
    page.keyboard.press("Enter")
    first = desk.run
    with Store(dashboard.db) as store:
        desk.run = services.regrade_study(store, first, services.run_info(store, first).policy)
    press(page, "1")
    expect(news(page)).to_contain_text("newer run, so your choice was not saved")
    expect(page.get_by_text("1 shown")).to_be_visible()
    press(page, "1")
    expect(news(page)).to_contain_text("Settled")
    assert desk.decisions()[-1].note == "official wins"
    press(page, "u")
    expect(page.locator(".tl-sides")).to_be_visible()
    press(page, "u")  # made in the run before
    expect(title(page)).to_contain_text("gói A")
    assert all(made.undone for made in desk.decisions() if made.action != "undo")

    page = visit(dashboard, "review", run=first, fact="1")
    press(page, "s")
    expect(title(page)).not_to_contain_text("gói A")
    expect(page.locator(".st-key-choices button, [class*=st-key-undo-]")).to_have_count(0)
    page.get_by_text("Table", exact=True).click()
    expect(page.get_by_role("button", name="Open", exact=False).last).to_be_disabled()
    expect(page.get_by_role("button", name="selected")).to_have_count(0)


def test_the_desk_on_a_phone(dashboard, visit):
    desk = Desk(dashboard, [REWORDED])
    page = visit(dashboard, "review", run=desk.run)
    page.set_viewport_size({"width": 390, "height": 740})
    page.reload()
    look(page)
    for pane in page.locator(".tl-article .tl-body").all():
        assert pane.evaluate("pane => pane.clientWidth > 340 && pane.scrollHeight <= pane.clientHeight + 1")
    for button in page.locator(".st-key-desk button:visible").all():
        button.scroll_into_view_if_needed()
        expect(button).to_be_in_viewport(ratio=0.95)
    click(page, "Reject")
    expect(news(page)).to_contain_text("Grade: Rejected")
