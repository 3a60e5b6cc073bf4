from datetime import date
from threading import Event

from playwright.sync_api import expect

from corroborate.search_server import SearchServer
from extract.reader import finding, found
from judge.model_server import ModelServer
from trustladder import services, verify
from trustladder.store import Store
from web_server import WebServer

OFFICIAL, PRESS = "Phí rút là 2.000đ cho mọi giao dịch.", "Ai rút tiền khỏi Ví Y cũng mất 2.000đ."
POLICY = {"press": ["127.0.0.1"], "entities": {"Ví Y": {"official": ["y.example"]}}}


def test_an_analyst_goes_from_a_saved_page_to_a_finding_with_two_sources(request, monkeypatch, visit):
    with ModelServer("openai") as model, SearchServer("searxng") as search, WebServer() as web:
        model.respond = finding(found(OFFICIAL, "2.000đ"), found(PRESS, "2.000đ"))
        dated = '<meta charset="utf-8"><meta property="article:published_time" content="2026-06-10">'
        search.urls = [web.serve("/news", f"{dated}<p>{PRESS}</p>"), web.url("/gone")]
        for name, value in (model.environment | search.environment).items():
            monkeypatch.setenv(name, value)
        dashboard = request.getfixturevalue("cold_dashboard")  # only now, so that it has the settings
        with Store(dashboard.db) as store:
            blank = {"value": "1", "source_url": "", "quote": ""}
            services.save_run(store, verify([blank], policy={**POLICY, "fresh_days": 36500}), label="earlier")

        page = visit(dashboard, "extract")
        saved = {"name": "phi.html", "mimeType": "text/html", "buffer": f"<p>{OFFICIAL}</p>".encode()}
        page.locator("input[type=file]").set_input_files(saved)
        page.get_by_placeholder("phi.html").fill("https://y.example/phi")
        for label, name in (("Competitors", "Ví Y"), ("Fields", "phí rút")):
            page.get_by_role("combobox", name=label).click()
            page.keyboard.type(name)
            page.get_by_role("option", name=name).first.click()
            page.keyboard.press("Escape")
        released = Event()
        slow = web.handle("/slow", lambda request: released.wait(60) and request.answer(status=403))
        page.locator("textarea").fill(slow)
        page.get_by_role("button", name="Extract facts").click()
        expect(page.get_by_text("Fetching sources: 0 of 1")).to_be_visible()
        page.get_by_role("textbox", name="Your name").fill("Lan")
        page.keyboard.press("Enter")
        page.wait_for_function("document.cookie.includes('Lan')")
        released.set()
        expect(page.get_by_text("1 fact was extracted")).to_be_visible()
        page.reload()
        expect(page.get_by_text(f"Not read: {slow}")).to_be_visible()

        page.get_by_role("button", name="Open the report").click()
        expect(page.locator(".report").get_by_text(f"Not read: {slow}")).to_be_visible()
        page.get_by_role("button", name="Find sources").click()
        page.get_by_role("button", name="Start looking").click()
        expect(page.get_by_text("Run 3 has 1 more fact")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="Agrees 2.000đ")).to_contain_text("Medium → High")
    expect(page.get_by_text("HTTP 404")).to_be_visible()


def test_with_nothing_set_the_page_says_what_to_set(dashboard, visit):
    expect(visit(dashboard, "extract", lang="vi").get_by_text("Chưa đặt TRUSTLADDER_LLM_URL")).to_be_visible()


def test_second_sources_are_offered_and_shown_agreeing_or_not(dashboard, visit):
    fact = {"entity": "Ví Y", "field": "phí rút", "value": "2.000đ", "quote": OFFICIAL}
    fact["source_url"] = "https://y.example/phi"

    def set_up(name, news, **query):
        sources = [{"url": fact["source_url"], "text": OFFICIAL}]
        sources.append({"url": "https://vnexpress.net/a", "text": news, "published": "2026-06-10"})
        with Store(dashboard.db) as store:
            services.save_run(store, verify([fact], sources, POLICY, True, date(2026, 6, 30)), label=name)
        return visit(dashboard, "setup", study=name, **query)

    page = set_up("Has a second source", "Ví Y thu phí rút 2.000đ.")
    button = page.get_by_role("button", name="Look for second sources")
    button.click()
    expect(page.get_by_role("row").filter(has_text="Agrees 2.000đ")).to_contain_text("Medium → High")
    expect(button).to_have_count(0)

    page = set_up("Has a rival", "Ví Y thu phí rút 3.000đ.", lang="vi")
    page.get_by_role("button", name="Tìm nguồn thứ hai").click()
    expect(page.get_by_role("row").filter(has_text="Khác 3.000đ")).to_be_visible()
