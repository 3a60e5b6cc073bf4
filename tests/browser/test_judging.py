import json

from playwright.sync_api import expect

from browser.test_upload import URL, upload
from judge.model_server import ModelServer, critique
from store.study import Desk
from trustladder import services
from trustladder.store import Store

DOUBTED = {"value": "$3", "quote": "The plan costs $3.", "claim": "At $3 the plan is the cheapest."}


def test_a_stored_run_and_an_upload_are_judged(request, monkeypatch, visit):
    def respond(call):
        if "5.000đ" in call.data["claim"]:
            return call.say(critique("supported"), "refused")
        return call.say(critique("not_stated")) if "cheapest" in call.data["claim"] else call.approve()

    with ModelServer("openai") as server:
        server.respond = respond
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        dashboard = request.getfixturevalue("cold_dashboard")  # only now, so that it has the settings
        with Store(dashboard.db) as store:
            run_id = Desk(store).id
            services.recommend(
                store, run_id, "Ví Y charges 2.000đ. It is the cheapest.", ["y-site"], by="Lan"
            )
        page = visit(dashboard, "report", run=run_id)
        page.get_by_role("button", name="Judge").click()
        page.get_by_role("dialog").get_by_text("Language model", exact=True).click()
        page.get_by_role("button", name="Start judging").click()
        expect(page.get_by_text("The result is run 2. Run 1 is unchanged. Calls: 8.")).to_be_visible()
        uploading = visit(dashboard, "upload")
        upload(uploading, "facts", "facts.json", json.dumps([{**DOUBTED, "source_url": URL}]).encode())
        upload(uploading, "sources", "pages.json", json.dumps({URL: DOUBTED["quote"]}).encode())
        uploading.get_by_text("Language model", exact=True).click()
        uploading.get_by_role("button", name="Verify 1 fact").click()
        uploading.get_by_role("button", name="Review 1 flagged item").click()
    expect(uploading.locator(".tl-why")).to_contain_text("JUDGE_UNSUPPORTED")
    expect(page.get_by_text("The judge found no support: “It is the cheapest.”").first).to_be_visible()
    desk = visit(dashboard, "review", run=2, fact="z-tin")
    expect(desk.get_by_text("Not judged: the model refused to answer.")).to_be_visible()
