"""What a visitor meets first."""

from playwright.sync_api import expect

from browser.desk import CONFLICT, Desk
from trustladder import services
from trustladder.sample import verify_sample
from trustladder.store import Store

DEMO = """
import sys
from trustladder.cli import main
sys.argv[1:] = ["demo", "--no-browser", "--db", sys.argv[1], "--port", sys.argv[2]]
main()
"""


def test_the_demo_opens_on_the_sample_even_when_there_is_a_later_run(cold_dashboard, visit):
    cold_dashboard.stop()
    with Store(cold_dashboard.db) as store:
        services.save_run(store, verify_sample(), label="Sample project", offline=True)
    Desk(cold_dashboard, CONFLICT)
    page = visit(cold_dashboard.start(DEMO), "review")
    expect(page.get_by_role("combobox", name="Study")).to_have_value("Sample project")
