"""The study stays open, and its earlier runs are history."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from browser.desk import CONFLICT, WALL, Desk, fact
from trustladder import services
from trustladder.store import Store

AGREEING = {"url": "https://tin.example/y", "text": "Ví Y thu phí rút 2.000đ.", "published": "2026-05-01"}
HIGH = [CONFLICT[0], fact("phí rút", "2.000đ", AGREEING["text"], AGREEING["url"])]


def address(page):
    return {name: value for name, [value] in parse_qs(urlsplit(page.url).query).items()}


def set_days(page, days):
    page.get_by_role("spinbutton").first.fill(str(days))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Discard changes")).to_be_enabled()


def test_a_reload_keeps_the_study_and_the_policys_edits_and_no_decision_is_lost(dashboard, visit):
    desk = Desk(dashboard, HIGH, [AGREEING])
    Desk(dashboard, CONFLICT)  # a later study, which a reload must not fall back to
    page = visit(dashboard, "review", run=desk.run)
    page.get_by_role("link", name="Policy").click()
    set_days(page, 300)
    page.get_by_role("button", name="Regrade").dblclick()
    expect(page.locator(".tl-tile b")).to_have_text(["2", "0", "0", "0"])
    with Store(dashboard.db) as store:
        info = services.run_info(store, desk.run)
        assert address(page) == {"study": info.study}
        desk.run = info.current
        desk.decide("fact:2", services.Reject())

        set_days(page, 200)
        page.get_by_role("tab", name="Fields").click()
        expect(page.locator(".st-key-fields")).to_be_visible()
        page.reload()
        expect(page.get_by_role("spinbutton").first).to_have_value("200")
        page.get_by_text("Tiếng Việt").click()
        expect(page.get_by_role("tab", name="Chỉ tiêu")).to_have_attribute("aria-selected", "true")
        page.get_by_role("button", name="Xếp hạng lại").click()
        expect(page.get_by_role("combobox", name="Lần chạy")).to_have_value(f"#{desk.run + 1} · hiện tại")
        expect(page.locator(".tl-tile b")).to_have_text(["0", "1", "0", "1"])
        assert len(services.runs_of(store, info.study_id)) == 3


def test_an_earlier_run_says_so_on_every_page_and_takes_nothing(dashboard, visit):
    desk = Desk(dashboard, [*HIGH, fact("nhân viên", "900", "Ví Y có 900 nhân viên.", WALL)], [AGREEING])
    with Store(dashboard.db) as store:
        [source] = services.list_items(store, desk.run)
        desk.decide(source.id, services.Supply("Ví Y có 900 nhân viên."))
        services.recommend(store, desk.run, "Charge less.", ["1"], by="Lan")
        services.recheck_study(store, desk.run)
    page = visit(dashboard, "report", run=desk.run)
    for name, heading in (("Report", "Charge less."), ("Policy", "Treat it as"), ("Monitor", "Guards")):
        page.get_by_role("link", name=name).first.click()
        expect(page.get_by_text(heading).first).to_be_visible()
        expect(page.get_by_text(f"This is run #{desk.run}, an earlier state")).to_be_visible()
        expect(page.get_by_role("button", name=re.compile("Recommend|Re-check|Regrade|Judge"))).to_have_count(
            0
        )
        assert address(page)["run"] == str(desk.run)

    page.goto(f"{dashboard.url}/review?run={desk.run}&fact=3")
    page.get_by_role("link", name="Open the study as it is now").click()
    expect(page.get_by_role("combobox", name="Run")).to_have_value(f"#{desk.run + 1} · now")
    expect(page.locator(".tl-history")).to_contain_text("Source supplied")
    expect(page.get_by_text("an earlier state")).to_have_count(0)


def test_advice_that_is_being_written_outlasts_a_new_run_and_goes_into_it(dashboard, visit):
    desk = Desk(dashboard, HIGH, [AGREEING])
    page = visit(dashboard, "report", run=desk.run)

    def save():
        page.get_by_role("dialog").get_by_role("combobox").click()
        page.get_by_role("option", name="phí rút").click()
        page.keyboard.press("Tab")  # closes the list
        page.get_by_role("button", name="Add to the report").click()

    page.get_by_role("button", name="Recommend").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Charge less.")
    with Store(dashboard.db) as store:
        newer = services.recheck_study(store, desk.run)
        save()
        expect(page.get_by_role("alert")).to_contain_text(f"gone on to run #{newer}")
        page.reload()
        page.get_by_role("button", name="Recommend").click()
        expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("Charge less.")
        save()
        expect(page.locator(".report").get_by_text("Charge less.").first).to_be_visible()
        assert [each.text for each in services.list_recommendations(store, newer)] == ["Charge less."]


def test_a_link_to_an_unknown_study_says_so_and_offers_the_others(dashboard, visit):
    Desk(dashboard, CONFLICT)
    page = visit(dashboard, "review", study="*gone*")
    expect(page.get_by_role("alert")).to_contain_text("no study named “*gone*”")
    page.get_by_role("combobox", name="Study").click()
    page.get_by_role("option").first.click()
    expect(page.locator(".tl-article")).to_be_visible()
