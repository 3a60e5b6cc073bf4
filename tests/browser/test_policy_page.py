from playwright.sync_api import expect

from browser.desk import CONFLICT, Desk


def test_a_newcomer_is_led_to_the_policy_and_regrades(dashboard, visit):
    desk = Desk(dashboard, CONFLICT[:1], policy={"entities": {"Ví Z": {"official": ["z.example"]}}})
    page = visit(dashboard, "review", run=desk.run)
    page.get_by_role("link", name="Mark official sites").click()
    page.get_by_role("combobox", name="Treat it as").click()
    page.get_by_role("option", name="Official site of Ví Y").click()
    page.get_by_role("button", name="Regrade").click()
    expect(page.locator(".tl-tile b")).to_have_text(["0", "1", "0", "0"])
    assert desk.grades() == ["LOW"]  # the first run stays as it was
    page.goto(f"{dashboard.url}/review?run={desk.run}")
    page.get_by_role("link", name=f"Go to run #{desk.run + 1}").click()
    expect(page.locator(".tl-tile b")).to_have_text(["0", "1", "0", "0"])
