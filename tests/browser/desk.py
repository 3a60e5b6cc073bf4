"""A small run to review, and the moves of a person at the desk."""

from contextlib import suppress
from datetime import date

from playwright.sync_api import TimeoutError, expect

from trustladder import services
from trustladder.pipeline import verify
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
            for study in services.list_studies(store):
                for made in reversed(services.list_decisions(store, study.current)):
                    if not made.undone and made.undoes is None:
                        services.undo(store, study.current, made.id, by="Tests")
            self.run = services.save_run(store, run, label="test", offline=offline)

    def decide(self, item, choice):
        """As someone at another screen."""
        with Store(self.server.db) as store:
            version = services.open_item(store, self.run, item).version
            return services.decide(store, self.run, item, choice, by="Lan", version=version, note="By phone")

    def decisions(self):
        with Store(self.server.db) as store:
            return services.list_decisions(store, self.run)

    def grades(self):
        with Store(self.server.db) as store:
            return [graded.grade for graded in services.load_run(store, self.run).facts]


def title(page):
    return page.locator(".tl-article h2")


def news(page):
    return page.locator(".st-key-footer .tl-notice")


def look(page):
    """Wait for the page, then for as long as a person needs to have seen it."""
    expect(page.locator(".st-key-footer button").last).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator(".st-key-desk").get_by_test_id("stSkeleton")).to_have_count(0)
    page.wait_for_function("window.deskReady?.()")


def press(page, key):
    look(page)
    page.keyboard.press(key)


def type_into(page, label, text):
    expect(page.get_by_label(label, exact=True)).to_be_focused()
    page.wait_for_function("window.deskReady()")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def pick(box, name):
    """A list may close, or lose its choice, while the page is drawn. A person would choose again."""
    app = box.page.get_by_test_id("stApp")
    for _ in range(12):
        expect(app).to_have_attribute("data-test-script-state", "notRunning")
        if box.get_attribute("aria-expanded") != "true":
            box.click()
        with suppress(TimeoutError):
            box.page.get_by_role("option", name=name).click(timeout=5000)
            box.page.wait_for_timeout(300)  # for the page's run to start
            expect(app).to_have_attribute("data-test-script-state", "notRunning")
            if name in box.input_value():
                return
    raise AssertionError(f"could not choose {name!r}")


def sign(page, name):
    page.get_by_role("textbox", name="Your name").fill(name)
    page.keyboard.press("Tab")
    page.wait_for_function("name => document.cookie.includes(name)", arg=name)
    title(page).click()
