"""What a visitor meets first."""

from playwright.sync_api import expect

from browser.conftest import Dashboard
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


def test_the_demo_opens_on_the_sample_even_when_there_is_a_later_run(visit, tmp_path, request):
    demo = Dashboard(tmp_path)
    with Store(demo.db) as store:
        services.save_run(store, verify_sample(), label="Sample project", offline=True)
    Desk(demo, CONFLICT)
    request.addfinalizer(demo.start(DEMO).stop)
    page = visit(demo, "review")
    expect(page.get_by_role("combobox", name="Study")).to_have_value("Sample project")
