"""Long work goes on whatever its user touches."""

import json
from threading import Event

from playwright.sync_api import expect

from browser.desk import pick
from browser.test_upload import upload
from recheck.site import page as fees
from recheck.site import study
from trustladder import services
from trustladder.store import Store
from web_server import WebServer


def held_back(server, path, body):
    """A URL that answers only once the event is set."""
    released = Event()
    return server.handle(path, lambda request: released.wait(60) and request.answer(body)), released


def facts_file(url, *quotes):
    return json.dumps(
        [{"value": quote.split()[2], "quote": quote, "source_url": url} for quote in quotes]
    ).encode()


def test_a_verification_outlasts_typing_and_a_reload_and_the_next_upload_adds_to_it(dashboard, visit):
    with WebServer() as server, Store(dashboard.db) as store:
        url, released = held_back(server, "/shops", "<p>Acme has 40 shops. Acme has 9 vans.</p>")
        page = visit(dashboard, "upload")
        upload(page, "facts", "shops.json", facts_file(url, "Acme has 40 shops."))
        page.get_by_role("textbox", name="Name of the new study").fill("Cửa hàng *Acme*")
        page.get_by_role("button", name="Verify 1 fact").dblclick()
        expect(page.get_by_text("Fetching sources: 0 of 1")).to_be_in_viewport()
        page.get_by_role("textbox", name="Your name").fill("Lan")
        page.keyboard.press("Enter")
        page.wait_for_function("document.cookie.includes('Lan')")
        page.reload()
        expect(page.get_by_text("Fetching sources: 0 of 1")).to_be_in_viewport()
        page.get_by_role("link", name="Monitor").click()
        released.set()
        page.get_by_role("button", name="See the result").click()
        expect(page.get_by_text("Checked 1 fact from shops.json.")).to_be_visible()
        assert server.hits("/shops") == 1

        page.get_by_role("button", name="Upload another file").click()
        upload(page, "facts", "more.json", facts_file(url, "Acme has 40 shops.", "Acme has 9 vans."))
        expect(page.get_by_role("textbox", name="Name of the new study")).to_have_value("")
        pick(page.get_by_role("combobox", name="Put the facts in"), "Cửa hàng *Acme*")
        page.get_by_role("button", name="Verify 2 facts").click()
        expect(page.get_by_text("1 fact was added to “Cửa hàng *Acme*”.")).to_be_visible()
        assert len(services.runs_of(store, services.find_study(store, "Cửa hàng *Acme*").id)) == 2


def test_a_cancelled_recheck_saves_nothing_and_can_be_started_again(dashboard, visit):
    with WebServer() as server, Store(dashboard.db) as store:
        run_id = study(store, server.serve("/fees", fees()))
        _, released = held_back(server, "/fees", fees("3.000đ"))
        page = visit(dashboard, "report", run=run_id)
        pick(page.get_by_role("combobox", name="Competitor"), "Ví Y")
        page.get_by_role("button", name="Re-check").click()
        page.get_by_role("button", name="Start the re-check").click()
        expect(page.get_by_text("Fetching sources: 0 of 1")).to_be_visible()
        page.get_by_text("Tiếng Việt").click()
        page.get_by_role("button", name="Hủy").click()
        expect(
            page.get_by_text("Đã hủy, và chưa có gì được lưu.")
        ).to_be_visible()  # the page has yet to answer
        expect(page.get_by_role("combobox", name="Đối thủ")).to_have_value("Ví Y")
        released.set()
        assert services.newest_of(store, run_id) == run_id
        page.get_by_text("English").click()
        page.get_by_role("button", name="Re-check").click()
        page.get_by_role("button", name="Start the re-check").click()
        expect(page.get_by_role("heading", name="What changed")).to_be_visible()
