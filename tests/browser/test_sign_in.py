"""Sign-in, against a real OIDC provider on loopback."""

import json
import subprocess
from datetime import date
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect

from audit import study
from browser.conftest import Dashboard, new_person
from browser.desk import look
from browser.oidc_provider import ERRORS, Provider
from browser.test_upload import upload
from trustladder import services
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.sources import to_snapshots
from trustladder.rules.policy import Policy
from trustladder.sample import verify_sample
from trustladder.store import Store
from web_server import WebServer

SECRETS = {"OIDC_CLIENT_SECRET": "client-secret-4f9a1c", "COOKIE_SECRET": "cookie-secret-" + "7d" * 16}
PEOPLE = {
    "lan": {"name": "Trần Lan", "email": "lan@team.example", "email_verified": True},
    "minh": {"name": "Minh", "email": "minh@team.example", "email_verified": True},
    "guest": {"name": "Guest", "email": "guest@other.example", "email_verified": True},
}
LAN = "Trần Lan (lan@team.example)"
ROOT = Path(__file__).parents[2]
PAGES = [file.stem for file in (ROOT / "pages").glob("*.py")]


@pytest.fixture(scope="module")
def team(browser, tmp_path_factory):
    with Provider("trustladder", SECRETS["OIDC_CLIENT_SECRET"], PEOPLE) as provider:
        server = Dashboard(tmp_path_factory.mktemp("team"))
        server.provider = provider
        with Store(server.db) as store:
            sample = verify_sample()
            server.run = services.save_run(store, sample, label="Wallet study", offline=True)
            report = read_report(study.MARKDOWN.encode(), "phi.md")
            order = services.Order(
                "phi.md", (), to_snapshots(study.SOURCE_ROWS), Policy(), date.today(), True
            )
            server.audit = services.audit_order(store, order, report)
            services.save_run(store, sample, label="A later one", offline=True)
        settings = {
            "OIDC_ISSUER": provider.issuer,
            "OIDC_CLIENT_ID": "trustladder",
            "REVIEWERS": "lan@team.example",
            "VIEWERS": "@team.example",
            **SECRETS,
        }
        program = f"""
import os, sys
os.environ.update({ {f"TRUSTLADDER_{name}": value for name, value in settings.items()} })
os.environ.update(TRUSTLADDER_URL="http://127.0.0.1:" + sys.argv[2], no_proxy="127.0.0.1")
from trustladder.ui.launch import launch
launch(sys.argv[1], port=int(sys.argv[2]), open_browser=False)
"""
        yield server.start(program)
        server.stop()
    written = b"".join(file.read_bytes() for file in server.log.parent.iterdir())  # the log and the database
    assert not [secret for secret in SECRETS.values() if secret.encode() in written]


@pytest.fixture
def page(browser, team):
    """A new person. The test fails if a secret is sent to their browser."""
    context = new_person(browser)
    page, received = context.new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    page.on("request", lambda request: received.append(request.url))
    yield page
    assert not page.get_by_test_id("stException").all_inner_texts()
    context.close()
    assert not [secret for secret in SECRETS.values() if secret in str(received)]


def sign_in(page, team, name, path="", **query):
    page.goto(f"{team.url}/{path}?{urlencode(query)}")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_a_deep_link_on_a_cold_server_shows_only_the_sign_in_screen(page, team):
    page.goto(f"{team.url}/report?run={team.run}&lang=vi")
    expect(page.get_by_role("button", name="Đăng nhập")).to_be_visible()
    page.get_by_text("English").click()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    assert "Wallet study" not in page.content()
    expect(page.get_by_test_id("stSidebarNavLink")).to_have_count(0)


def test_a_reviewer_lands_on_the_link_and_decides_under_the_signed_in_name(page, team):
    page.context.add_cookies([{"name": "trustladder_reviewer", "value": "Someone else", "url": team.url}])
    sign_in(page, team, "lan", "report", run=team.run)
    page.get_by_role("button", name="Recommend").click()
    dialog = page.get_by_role("dialog")
    dialog.locator("textarea").fill("Match their fee.")
    dialog.get_by_role("combobox").click()
    page.get_by_role("option", name="[").first.click()
    dialog.locator("textarea").click()
    dialog.get_by_role("button", name="Add to the report").click()
    expect(dialog).to_have_count(0)
    expect(page.get_by_label("Your name")).to_have_count(0)

    page.get_by_test_id("stSidebarNavLink").filter(has_text="Review").click()
    look(page)
    page.get_by_role("button", name="Reject").first.click()
    expect(page.locator(".st-key-footer .tl-good")).to_be_visible()
    with Store(team.db) as store:
        assert [each.by for each in services.list_decisions(store, team.run)] == [LAN]
        assert [each.by for each in services.list_recommendations(store, team.run)] == [LAN]


def restart(team):
    """On the same port, since a cookie is good for one address."""
    team.stop()
    with team.log.open("a") as log:
        team.process = subprocess.Popen(team.process.args, stdout=log, stderr=log, cwd=team.log.parent)
    with httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False) as patient:
        patient.get(f"{team.url}/_stcore/health")


def sign_out(page):
    with page.expect_event("load"):
        page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_signing_out_ends_other_tabs_and_the_old_cookie_for_good(page, team):
    def decisions():
        with Store(team.db) as store:
            return len(services.list_decisions(store, team.run))

    sign_in(page, team, "lan", "report", run=team.run)
    cookies, before = page.context.cookies(), decisions()
    other_tab = page.context.new_page()
    other_tab.goto(f"{team.url}/review?run={team.run}")
    look(other_tab)
    sign_out(page)
    other_tab.get_by_role("button", name="Reject").first.click()
    expect(other_tab.get_by_text("You have signed out")).to_be_visible()
    assert decisions() == before

    restart(team)  # so only the database knows of the sign-out, as on a second dashboard
    page.context.add_cookies(cookies)
    page.goto(f"{team.url}/report?run={team.run}")
    expect(page.get_by_text("You have signed out")).to_be_visible()
    assert "Wallet study" not in page.content()
    sign_in(page, team, "lan")


def test_a_reviewer_cannot_make_the_server_fetch_a_private_address_or_read_a_file(page, team, tmp_path):
    text = "The fee is $2 for each transfer."
    (file := tmp_path / "private.txt").write_text(text)
    with WebServer() as private:
        urls = (private.serve("/fees", text), file.as_uri(), str(file))
        facts = [{"value": "$2", "quote": text, "source_url": url} for url in urls]
        sign_in(page, team, "lan", "upload")
        upload(page, "facts", "facts.json", json.dumps(facts).encode())
        page.get_by_role("button", name="Verify 3 facts").click()
        expect(page.get_by_text("Checked 3 facts")).to_be_visible()
        assert not private.requests
    with Store(team.db) as store:
        run = services.load_run(store, max(info.id for info in services.list_runs(store)))
    assert [each.grade for each in run.facts] == ["REJECTED"] * 3
    assert not any(snapshot.text for snapshot in run.snapshots.values())


def test_a_viewer_reads_reports_and_opens_no_other_page(page, team):
    sign_in(page, team, "minh")
    expect(page.get_by_role("button", name="Download")).to_be_visible()
    expect(page.get_by_test_id("stSidebarNavLink")).to_have_count(2)
    expect(page.get_by_role("button", name="Recommend")).to_have_count(0)
    for name in set(PAGES) - {"report", "audit"}:
        page.goto(f"{team.url}/{name}?run={team.run}")
        expect(page.get_by_text("This is for reviewers.")).to_be_visible()
    refusing = ", ".join(f'a[href*="{name}"]:not([target])' for name in set(PAGES) - {"report", "audit"})
    for path, run, shown in (
        ("report", team.run, "[popover]"),
        ("audit", team.run, ".tl-notice"),
        ("audit", team.audit, ".audit a"),
    ):
        page.goto(f"{team.url}/{path}?run={run}")
        expect(page.locator(shown).first).to_be_attached()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        assert not page.locator(refusing).count()
        assert not page.get_by_test_id("stPageLink").count()
    sign_out(page)


def test_a_failed_sign_in_says_why(page, team, monkeypatch):
    def fails(link, words):
        page.get_by_role("button", name="Sign in").click()
        if link:
            page.get_by_role("link", name=link, exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text(words)

    page.goto(team.url)
    fails("access_denied", "it was cancelled")
    fails("server_error", ERRORS["server_error"])
    monkeypatch.setattr(team.provider, "credentials", "another")
    fails("lan", "invalid_client")
    page.goto(f"{team.url}/oauth2callback?error=Call+this+number&state=1")
    expect(page.get_by_role("alert")).to_contain_text("The sign-in was not completed")
    monkeypatch.setitem(team.provider.routes, "/.well-known/openid-configuration", lambda hangs_up: None)
    fails(None, "could not reach the sign-in provider")
    assert "invalid_client" in team.log.read_text()
    assert SECRETS["OIDC_CLIENT_SECRET"] not in team.log.read_text()


def test_an_account_on_neither_list_sees_nothing(page, team):
    sign_in(page, team, "guest", "report", run=team.run)
    expect(page.get_by_text("No access yet")).to_be_visible()
    assert "Wallet study" not in page.content()


def test_streamlit_run_beyond_loopback_shows_nothing_without_sign_in(visit, tmp_path):
    """The app does not know "127.1" for a loopback address, so the test need not really listen beyond it."""
    server = Dashboard(tmp_path)
    with Store(server.db) as store:
        services.save_run(store, verify_sample(), label="Wallet study", offline=True)
    server.start(f"""
import os, sys
os.environ["TRUSTLADDER_DB"] = sys.argv[1]
from streamlit.web.cli import main
main(["run", {str(ROOT / "app.py")!r}, "--server.address=127.1", "--server.port=" + sys.argv[2]])
""")
    try:
        page = visit(server, "report", run=1)
        expect(page.get_by_text("anyone who can reach this machine")).to_be_visible()
        assert "Wallet study" not in page.content()
    finally:
        server.stop()
