import json

from playwright.sync_api import expect

from browser.conftest import Dashboard
from team.fees import fact, page
from trustladder.store import Store, batches, job_queue
from trustladder.team import jobs
from web_server import WebServer


def test_a_big_upload_goes_to_the_workers(postgresql, visit, tmp_path, monkeypatch):
    """The test plays the worker, one job at a time."""
    monkeypatch.setenv("TRUSTLADDER_BIG_BATCH", "2")
    monkeypatch.setenv("TRUSTLADDER_WORKER_TIMEOUT_SECONDS", "600")
    dashboard = Dashboard(tmp_path)
    dashboard.db = postgresql()
    with Store(dashboard.db) as store, WebServer() as one, WebServer() as other:
        job_queue.install(store)
        with store.writing() as session:
            session.connection().exec_driver_sql("INSERT INTO procrastinate_workers DEFAULT VALUES")
        facts = [fact(number, site.serve("/", page(number))) for number, site in enumerate((one, other))]
        dashboard.start()
        try:
            tab = visit(dashboard, "upload")
            file = {"name": "*fees*.json", "mimeType": "text/plain", "buffer": json.dumps(facts).encode()}
            tab.locator(".st-key-facts input[type=file]").set_input_files(file)
            tab.get_by_role("button", name="Verify 2 facts").click()
            expect(tab.get_by_text("Batch 1: *fees*.json")).to_be_visible()
            tab.get_by_role("button", name="Cancel").click()
            expect(tab.get_by_text("It was cancelled")).to_be_visible()
            assert not batches.under_way(store)
            tab.get_by_role("button", name="Verify 2 facts").click()
            expect(tab.get_by_text("Batch 2: *fees*.json")).to_be_visible()
            jobs.fetch(store, 2, 0, allow_private=True)
            expect(tab.locator(".st-key-jobs").get_by_text("Fetching sources: 1 of 2")).to_be_visible()
            jobs.fetch(store, 2, 1, allow_private=True)
            jobs.grade(store, 2)
            expect(tab.locator(".tl-tile").filter(has_text="Low")).to_contain_text("2")
        finally:
            dashboard.stop()
