import csv
import io
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from reports import study
from store.study import verified
from store.unknown_names import LAST_YEARS, NOW, PAGES, POLICY
from trustladder import services
from trustladder.pipeline import verify
from trustladder.store import Store


@pytest.fixture(scope="module")
def run_id(dashboard):
    with Store(dashboard.db) as store:
        return study.save(store)


def chart(page, name):
    return page.locator(f".st-key-chart-{name}")


def downloaded(page, name):
    with page.expect_download() as download:
        page.locator(f".st-key-csv-{name} button").click()
    return list(csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))


def click_on(page, point):
    """Plotly takes its clicks on a layer above the points, and only after a hover."""
    box = point.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".hoverlayer .hovertext")).to_be_visible()
    page.mouse.down()
    page.mouse.up()


def test_a_click_on_a_point_shows_its_quote_beside_its_source_and_leads_to_the_desk(dashboard, run_id, visit):
    page = visit(dashboard, "monitor", run=run_id)
    points = chart(page, "per_match").locator(".scatterlayer .point")
    expect(points).to_have_count(len(study.FACTS))
    expect(chart(page, "per_match")).to_contain_text("Threshold")
    rows = downloaded(page, "per_match")
    assert len(rows) == len(study.FACTS)

    quotes = {fact["id"]: fact["quote"] for fact in study.FACTS}
    for place in (-2, -1):  # the second click, too, must be heard
        click_on(page, points.nth(place))
        expect(page.locator(".tl-claim")).to_contain_text(f"Fact {rows[place]['id']}")
    expect(page.locator(".tl-match .tl-passage")).to_contain_text(quotes[rows[-1]["id"]])
    expect(chart(page, "shares")).to_contain_text(f"Of a suspicion of {rows[-1]['suspicion']}")
    page.get_by_role("link", name="Open at the review desk").click()
    expect(page.locator(".tl-article")).to_contain_text(quotes[rows[-1]["id"]])


def test_the_funnel_and_a_drill_in_vietnamese(dashboard, run_id, visit):
    page = visit(dashboard, "monitor", run=run_id, locale="vi-VN", theme="dark")
    page.get_by_role("tab", name="Chốt kiểm và các lớp").click()
    assert [row["left"] for row in downloaded(page, "funnel")] == ["7", "6", "5", "3", "3"]
    expect(chart(page, "heat_map").locator(".hm image")).to_be_visible()

    page.get_by_role("tab", name="So với nhãn").click()
    page.get_by_role("button", name="Chạy diễn tập").click()
    expect(chart(page, "caught")).to_contain_text("URL bịa")
    expect(page.get_by_text("Không cài được vì")).to_contain_text("Số liệu của đối thủ")
    expect(page.locator(".tl-match")).to_be_visible()  # a claim that only a judge can see through
    expect(page.get_by_text("Đọc 10% đáng ngờ nhất")).to_be_visible()
    page.get_by_role("slider").press("End")
    expect(page.get_by_text("Đọc 100% đáng ngờ nhất")).to_be_visible()
    counts = chart(page, "calibration").locator(".x2tick text")
    expect(counts.first).to_be_visible()
    boxes = [count.bounding_box() for count in counts.all()]
    assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(boxes))

    page.get_by_text("English").click()
    expect(page.get_by_text("Reading the top 100%")).to_be_visible()
    page.get_by_label("Seed").fill("7")
    page.keyboard.press("Enter")
    expect(chart(page, "caught")).to_have_count(0)  # those were the results of another seed
    page.get_by_text("Review decisions").click()
    expect(page.get_by_label("Seed")).to_have_count(0)
    page.get_by_text("Tiếng Việt").click()
    expect(page.get_by_role("radio", name="Quyết định")).to_be_checked()


def test_the_share_of_confirmed_contradicted_and_unknown(dashboard, visit):
    with Store(dashboard.db) as store:
        run = verified([NOW | {"agent": "an"}, LAST_YEARS | {"agent": "bo"}], PAGES, POLICY)
        run_id = services.save_run(store, run, label="labels")
    page = visit(dashboard, "monitor", run=run_id)
    page.get_by_role("tab", name="Confirmation").click()
    expect(chart(page, "by_label")).to_contain_text("50%")

    def counts(column):
        rows = downloaded(page, f"by_{column}")
        return {row[column]: (row["confirmed"], row["unknown"], row["contradicted"]) for row in rows}

    assert counts("label") == {"entity": ("2", "0", "0"), "field": ("1", "1", "0"), "period": ("1", "0", "1")}
    assert counts("agent") == {"an": ("2", "1", "0"), "bo": ("2", "0", "1")}


def test_labels_from_a_file_and_from_reviews_and_hostile_text_stays_text(cold_dashboard, visit):
    """Not on the shared server, where these decisions would carry over into other tests' runs."""
    markup = '<a href="https://pixel.example">=1</a>'
    with Store(cold_dashboard.db) as store:
        study.save_hostile(store)
        facts = [{**fact, "agent": markup} for fact in study.FACTS]
        run = verify(facts, study.SOURCES, study.POLICY, offline=True, as_of=study.AS_OF)
        run_id = services.save_run(store, run, label="second")  # "invented" is still rejected
    page = visit(cold_dashboard, "monitor", run=run_id)

    page.get_by_role("tab", name="Against labels").click()
    page.get_by_text("Review decisions").click()
    expect(page.get_by_text("Reviewed facts are not a random sample.")).to_be_visible()
    expect(chart(page, "histograms")).to_contain_text("Labels: 1 wrong, 0 honest.")
    expect(page.get_by_text("This needs both wrong and honest labels.")).to_be_visible()

    def upload(text):
        file = {"name": "labels.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    page.get_by_text("A file", exact=True).click()
    upload("id,label\nnobody,wrong\n")
    expect(page.get_by_role("alert")).to_contain_text("labels.csv, row 2: this run has no fact")
    upload("id,label,kind\ninvented,wrong,=1+1 <b>x</b>\npress,honest,\nalone,honest,\n")
    expect(page.locator(".tl-tile").filter(has_text="AUROC")).to_contain_text("1.00")
    expect(chart(page, "caught")).to_contain_text("=1+1 <b>x</b>")
    [row] = downloaded(page, "caught")
    assert (row["kind"], row["verification"], row["labels"]) == ("'=1+1 <b>x</b>", "1", "1")

    page.get_by_role("tab", name="Agents").click()
    expect(chart(page, "over_runs")).to_contain_text(markup)
    expect(page.locator("a[href*='pixel.example'], a[*|href*='pixel.example']")).to_have_count(0)
    [row] = downloaded(page, "scorecard")
    assert list(row.values()) == [markup, "7", "1", "0", "0", "1", "1"]
    assert {row["run"] for row in downloaded(page, "over_runs")} == {"1", "2"}
    page.get_by_role("tab", name="Against labels").click()
    expect(page.get_by_text("From labels.csv.")).to_be_visible()


def test_a_figure_about_something_else_is_not_listed_as_verified(dashboard, visit):
    with Store(dashboard.db) as store:
        run = services.save_run(store, verified([LAST_YEARS], PAGES, POLICY), label="slip")
    row = visit(dashboard, "monitor", run=run).get_by_role("row").filter(has_text="slip")
    expect(row).to_contain_text("Figure is about something else")
